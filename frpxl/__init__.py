"""Spreadsheet functions for FRP-confined concrete and FRP-concrete bond."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from frpxl.core.errors import CellError, FrpxlError
from frpxl.core.version import __version__

if TYPE_CHECKING:
    from frpxl import learners
    from frpxl.functions import call
    from frpxl.functions.python_interface import bond, strain, strength

__all__ = ["CellError", "FrpxlError", "__version__", "bond", "call", "learners", "strain", "strength"]


def __getattr__(name: str) -> Any:
    """Libraries load at first use, so that Excel's server can report one that is broken."""
    if name not in __all__:
        raise AttributeError(f"module 'frpxl' has no attribute {name!r}")
    if name == "learners":
        return import_module("frpxl.learners")
    globals()[name] = getattr(
        import_module("frpxl.functions" if name == "call" else "frpxl.functions.python_interface"), name
    )
    return globals()[name]
