"""The worksheet functions: cells in, cells out. Units are converted here and nowhere else."""

from typing import Any

from frpxl.core.errors import CellError
from frpxl.estimates.models import store
from frpxl.functions import column_drawings, curves, design_values, estimates, member_checks, specimen_tables, tools
from frpxl.functions.calling import evaluate
from frpxl.functions.declaration import Function

FUNCTIONS: dict[str, Function] = {
    function.name: function
    for module in (estimates, specimen_tables, curves, member_checks, column_drawings, design_values, tools)
    for function in module.FUNCTIONS
}


def call(name: str, *arguments: Any) -> Any:
    """What a cell with this formula gets.

    Ranges go in and come out as lists of rows, a blank is None, and an error is a CellError.
    """
    function = FUNCTIONS.get(name.upper()) if isinstance(name, str) else None
    if function is None:
        return CellError("#NAME?", f"there is no function {name!r}")
    with store.snapshot():
        return evaluate(function, arguments)
