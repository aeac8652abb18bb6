"""Adding result columns to a user's table, for `frpxl fill` and the ribbon's Fill button."""

from frpxl.commands.fill.command import FillOutcome, fill_file
from frpxl.commands.fill.result_columns import Filled, fill_cells

__all__ = ["FillOutcome", "Filled", "fill_cells", "fill_file"]
