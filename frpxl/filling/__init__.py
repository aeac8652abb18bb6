"""Adding result columns to a user's table, for `frpxl fill` and the ribbon's Fill button."""

from frpxl.filling.engine import Filled, fill_cells
from frpxl.filling.whole_file import FillOutcome, fill_file

__all__ = ["FillOutcome", "Filled", "fill_cells", "fill_file"]
