"""Cells as they cross COM. The other half is workbook/vba/FrpCells.bas.

A number is a float, and an int is an error, by its CVErr number. A range is one flat sequence: its rows, its
columns, and then its cells, column by column. So neither xlwings nor pywin32 can change a shape or lose an error.
A reference that reaches the bottom of its sheet, such as A:A, comes without most of its blank rows: as its true
height, and then such a sequence.
"""

from collections.abc import Sequence
from itertools import chain
from numbers import Real
from typing import Any

from frpxl.core.errors import VALUE, CellError

Grid = list[list[Any]]

ERRORS = {
    2000: "#NULL!",
    2007: "#DIV/0!",
    2015: "#VALUE!",
    2023: "#REF!",
    2029: "#NAME?",
    2036: "#NUM!",
    2042: "#N/A",
    2043: "#GETTING_DATA",
    2045: "#SPILL!",
    2046: "#CONNECT!",
    2047: "#BLOCKED!",
    2048: "#UNKNOWN!",
    2049: "#FIELD!",
    2050: "#CALC!",
}
_NUMBERS = {code: number for number, code in ERRORS.items()}

# Excel's limit for help, and for text in an array that a function returns, unless all of that array is text.
MAX_TEXT_LENGTH = 255


def unpack(packed: Any) -> Any:
    """A single cell, or a list of rows."""
    if not isinstance(packed, tuple):
        return _read(packed)
    height, cells = packed[0], [_read(cell) for cell in packed[2:]]
    return [cells[row::height] for row in range(height)]


def unpack_arguments(arguments: Sequence[Any]) -> list[Any]:
    """A function's arguments. Whole columns end together, at the last row in which any of them holds something."""
    if not any(type(packed) is tuple for packed in arguments):
        return list(map(_read, arguments))
    cut = {at: packed[0] for at, packed in enumerate(arguments) if type(packed) is tuple and len(packed) == 2}
    cells = [unpack(packed[1] if at in cut else packed) for at, packed in enumerate(arguments)]
    taken = {len(rows) for at, rows in enumerate(cells) if at not in cut and isinstance(rows, list)}
    if taken or len(set(cut.values())) > 1:
        taken.add(1)  # one row would be repeated down the other ranges
    for true_height in sorted(set(cut.values())):
        columns = {at: as_grid(cells[at]) for at in cut if cut[at] == true_height}
        height = max(1, *map(_filled_height, columns.values()))
        while height in taken:  # ranges that do not line up must not come to fit each other
            height += 1
        height = true_height if true_height in taken else height  # as beside C:C*D:D, which Excel passes whole
        taken.add(height)
        for at, rows in columns.items():
            cells[at] = rows[:height] + [[None] * len(rows[0])] * (height - len(rows))
    return cells


def _filled_height(rows: Grid) -> int:
    return next((at + 1 for at in reversed(range(len(rows))) if rows[at].count(None) < len(rows[at])), 0)


def _read(cell: Any) -> Any:
    return CellError(ERRORS.get(cell, VALUE)) if type(cell) is int else cell


def as_grid(cells: Any) -> Grid:
    return cells if isinstance(cells, list) else [[cells]]


def pack(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return [len(rows), len(rows[0]), *map(_written, chain.from_iterable(zip(*rows, strict=True)))]


def _written(cell: Any) -> Any:
    if type(cell) is float or isinstance(cell, bool):
        return cell
    if isinstance(cell, CellError):
        return _NUMBERS[cell.code]
    return float(cell) if isinstance(cell, Real) else cell


def shown(result: Any) -> Grid:
    """What Excel is given for a result of `frpxl.call`. It would show a blank as 0."""
    rows = [["" if cell is None else cell for cell in row] for row in as_grid(result)]
    lengths = [len(cell) for row in rows for cell in row if isinstance(cell, str)]
    if 0 < len(lengths) < len(rows) * len(rows[0]) and max(lengths) > MAX_TEXT_LENGTH:
        return [[shortened(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return rows


def shortened(text: str, longest: int = MAX_TEXT_LENGTH) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
