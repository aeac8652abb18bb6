"""Reading one argument: its shape, and its cells as numbers or words.

A cell is a number, text, TRUE/FALSE, None for a blank, or a CellError. A range is a list of rows. A flat
list is one row; a flat NumPy array is one column, and NaN in an array is a blank.
"""

import math
from itertools import chain
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import NUM, VALUE, CellError, PassedIn
from frpxl.core.quantities import Word
from frpxl.core.words.missing import is_blank

MAX_CELLS = 1_048_576  # a whole column of Excel

Shape = tuple[int, int]
_PLAIN_NUMBERS = {float, int}
_PLAIN_CELLS = {float, str, bool, type(None), CellError}
_RANGES = (list, tuple, np.ndarray)


class FlatCells(NamedTuple):
    flat: Any  # a list or an array, row by row
    shape: Shape | None  # None for a single value


def flatten(name: str, argument: Any) -> FlatCells:
    """Raises the CellError of a range that cannot be used."""
    if not isinstance(argument, _RANGES):
        return FlatCells([argument], None)
    if isinstance(argument, np.ndarray):
        if argument.ndim == 0:
            return FlatCells([argument.item()], None)
        shape = (len(argument), math.prod(argument.shape[1:]))
        _check_size(name, shape)
        flat = argument.ravel()
        return FlatCells(flat if flat.dtype.kind in "fiu" else flat.tolist(), shape)
    rows = argument if argument and isinstance(argument[0], _RANGES) else [argument]
    shape = (len(rows), len(rows[0]))
    _check_size(name, shape)
    if not set(map(type, rows)) <= set(_RANGES) or set(map(len, rows)) != {shape[1]}:
        raise CellError(VALUE, f"the rows of {name} differ in length")
    return FlatCells(list(chain.from_iterable(rows)), shape)


def _check_size(name: str, shape: Shape) -> None:
    if not 0 < shape[0] * shape[1] <= MAX_CELLS:
        raise CellError(VALUE, f"{name} must have 1 to {MAX_CELLS:,} cells")


def repeated(cells: FlatCells, shape: Shape) -> FlatCells:
    """A column repeated across this shape, or a row repeated down it. Anything else stays as it is."""
    if cells.shape is None or cells.shape in ((1, 1), shape):
        return cells
    places = np.broadcast_to(np.arange(len(cells.flat)).reshape(cells.shape), shape).ravel()
    if isinstance(cells.flat, np.ndarray):
        return FlatCells(cells.flat[places], shape)
    return FlatCells([cells.flat[at] for at in places.tolist()], shape)


def as_rows(cells: FlatCells) -> list[list[Any]]:
    flat = cells.flat
    if isinstance(flat, np.ndarray):
        flat = [None if cell != cell else cell for cell in flat.tolist()]
    width = cells.shape[1] if cells.shape else 1
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def plain(name: str, cells: FlatCells) -> FlatCells:
    """With every other kind of number as a float, and an error for what no spreadsheet can hold."""
    if isinstance(cells.flat, np.ndarray) or set(map(type, cells.flat)) <= _PLAIN_CELLS:
        return cells
    return cells._replace(flat=[cell if type(cell) in _PLAIN_CELLS else _plain(name, cell) for cell in cells.flat])


def _plain(name: str, cell: Any) -> Any:
    return str(cell) if isinstance(cell, str) else number(name, cell)


def numbers(name: str, flat: Any, optional: bool = False) -> tuple[Array | float, dict[int, CellError]]:
    """The cells as numbers, NaN where blank or faulty, and the faults by position."""
    if isinstance(flat, np.ndarray):
        values = flat.astype(np.float64, copy=False)
    elif len(flat) == 1:
        only = number(name, flat[0], optional)
        return (math.nan, {0: only}) if isinstance(only, CellError) else (only, {})
    elif (finite := _all_finite(flat)) is not None:
        values = finite
    else:
        return _one_by_one(name, flat, optional)
    return (np.where(_stands_for_a_blank(values), np.nan, values) if optional else values), {}


def _all_finite(flat: list[Any]) -> Array | None:
    if not set(map(type, flat)) <= _PLAIN_NUMBERS:
        return None
    try:
        values = np.array(flat, dtype=np.float64)
    except OverflowError:
        return None
    return values if np.isfinite(values).all() else None


def _one_by_one(name: str, flat: list[Any], optional: bool) -> tuple[Array, dict[int, CellError]]:
    read = [number(name, cell, optional) for cell in flat]
    faults = {at: cell for at, cell in enumerate(read) if type(cell) is not float and isinstance(cell, CellError)}
    for at in faults:
        read[at] = math.nan
    return np.array(read, dtype=np.float64), faults


def _stands_for_a_blank(number: Any) -> Any:
    """Calc passes a blank cell as 0, so that is how an argument that may be left out is left out."""
    return number == 0


def number(name: str, cell: Any, optional: bool = False) -> float | CellError:
    """One cell as a number, or NaN for a blank."""
    if cell is None:
        return math.nan
    if type(cell) in _PLAIN_NUMBERS or (isinstance(cell, Real) and not isinstance(cell, bool)):
        if optional and _stands_for_a_blank(cell):
            return math.nan
        finite = abs(cell) < 1e300 if type(cell) is int else math.isfinite(cell)
        return float(cell) if finite else CellError(NUM, f"{name} is not a finite number")
    if is_blank(cell):
        return math.nan
    if isinstance(cell, CellError):
        return PassedIn(cell.code, cell.reason)
    kind = "the text " if isinstance(cell, str) else ""
    return CellError(VALUE, f"{name} must be a number, not {kind}{_quoted(cell)}")


def word(argument: Word, cell: Any) -> str | CellError:
    if isinstance(cell, CellError):
        return PassedIn(cell.code, cell.reason)
    # Calc passes TRUE and FALSE as 1 and 0.
    is_number = cell is not None and isinstance(cell, Real | np.bool_)
    if is_blank(cell) or (is_number and (_stands_for_a_blank(cell) or cell != cell)):
        return argument.meaning("")
    if not isinstance(cell, str) and argument.spellings is None:
        return CellError(VALUE, f"{argument.name} must be text")
    return argument.meaning(
        cell if isinstance(cell, str) else "TRUE" if is_number and cell == 1 else _quoted(cell)[1:-1]
    )


def _quoted(cell: Any) -> str:
    shown = str(cell) if isinstance(cell, str | bool | float) else type(cell).__name__
    if isinstance(cell, int) and abs(cell) < 1e15:
        shown = str(cell)
    return f'"{shown[:40]}"'


def identity(cell: Any) -> Any:
    """A key that is equal for cells that read as the same word."""
    if isinstance(cell, CellError):
        return cell.args
    return cell if cell is None or isinstance(cell, str | Real | np.bool_) else type(cell)
