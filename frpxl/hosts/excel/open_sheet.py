"""Reading the sheet that is open in Excel as `frpxl fill` would read it from a file."""

from typing import Any

from frpxl.core.errors import FrpxlError
from frpxl.hosts.excel import excel_commands
from frpxl.hosts.excel.excel_commands import CellRange, Dialogue, OpenSheet
from frpxl.tables.grid import COLUMN_GAP, MAX_STRAYS, ROW_GAP, Grid
from frpxl.tables.limits import MAX_CELLS_IF_SPARSE
from frpxl.tables.number_formats import look_of
from frpxl.tables.numbers import looks_numeric
from frpxl.tables.sheet import Sheet
from frpxl.xlsx.addresses import Area, letters

_SMALL = 100_000  # cells, which are read without asking where the table ends


def read_sheet(sheet: OpenSheet) -> Dialogue[tuple[Sheet, list[list[Any]]]]:
    """The sheet as it is shown, and its plain values. Both start at A1, so that messages name the user's cells."""
    whole = CellRange(sheet.book, sheet.name, 1, 1, sheet.last_row, sheet.last_column)
    block = whole if whole.height * whole.width <= _SMALL else (yield from _without_strays(whole))
    if block.height * block.width > MAX_CELLS_IF_SPARSE:
        raise FrpxlError(
            f"This sheet reaches row {block.height:,} and column {letters(block.width - 1)}, past the limit "
            f"of {MAX_CELLS_IF_SPARSE:,} cells. Delete the stray cells far from the table, or use frpxl fill."
        )
    rows = yield from excel_commands.read(block)
    columns = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        columns.append((yield from _as_shown(block._replace(column=index + 1, width=1), list(cells))))
    ranges, comments = yield from excel_commands.ranges_and_comments(sheet)
    grid = Grid(zip(*columns, strict=True))
    return Sheet(sheet.name, grid, comments=comments, sortable=list(map(Area.parse, ranges))), rows


def _without_strays(whole: CellRange) -> Dialogue[CellRange]:
    """Up to the first wide band of empty rows and of empty columns, if only a few cells lie beyond."""
    height, width = ROW_GAP, COLUMN_GAP
    while height < whole.height and (yield excel_commands.count(_band(whole, height, "row", "height", ROW_GAP))):
        height += ROW_GAP
    while width < whole.width and (yield excel_commands.count(_band(whole, width, "column", "width", COLUMN_GAP))):
        width += COLUMN_GAP
    near = whole._replace(height=min(height, whole.height), width=min(width, whole.width))
    return near if (yield excel_commands.count(whole)) - (yield excel_commands.count(near)) <= MAX_STRAYS else whole


def _band(whole: CellRange, after: int, start: str, size: str, gap: int) -> CellRange:
    changes: dict[str, Any] = {start: after + 1, size: min(gap, getattr(whole, size) - after)}
    return whole._replace(**changes)


def _as_shown(column: CellRange, cells: list[Any]) -> Dialogue[list[Any]]:
    if numbers := [at for at, cell in enumerate(cells) if type(cell) is float]:
        codes = yield from excel_commands.of_each_cell("number formats", _span(column, numbers))
        for at, code in enumerate(codes, numbers[0]):
            if look := look_of(code):
                cells[at] = look.of(cells[at])
    if texts := [at for at, cell in enumerate(cells) if type(cell) is str and looks_numeric(cell)]:
        marks = yield from excel_commands.of_each_cell("superscripts", _span(column, texts))
        for at in texts:
            cells[at] += "ᵃ" * marks[at - texts[0]]  # which of its digits are raised does not matter
    return cells


def _span(column: CellRange, rows: list[int]) -> CellRange:
    return column._replace(row=rows[0] + 1, height=rows[-1] - rows[0] + 1)
