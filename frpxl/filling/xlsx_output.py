"""Writing filled tables as a workbook."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from frpxl.filling.csv_output import decimal_mark
from frpxl.filling.engine import Filled
from frpxl.filling.xlsx_cells import DECIMAL, GENERAL, PER_CENT
from frpxl.filling.xlsx_splice import NewColumn, Patch, splice
from frpxl.tables.opening import InputFile
from frpxl.tables.sheet import Sheet
from frpxl.units import FRACTION

_WIDEST = 60


def write_copy(book: InputFile, tables: Sequence[Filled], path: Path) -> None:
    """The user's own workbook, with the results added."""
    splice(book.path, path, {table.sheet.name: Patch(_results(table), table.header_row) for table in tables})


def write_values(book: InputFile, tables: Sequence[Filled], path: Path) -> None:
    """A new workbook with the values of every sheet, and the results."""
    from xlsxwriter import Workbook

    by_name = {table.sheet.name: table for table in tables}
    empty = BytesIO()
    patches: dict[str, Patch] = {}
    with Workbook(empty, {"in_memory": True}) as workbook:
        for name in book.names:
            table = by_name.get(name)
            sheet = table.sheet if table else book.sheet(name)
            columns = {
                column.position: column for column in (*_values(sheet, table), *(_results(table) if table else ()))
            }
            tab = workbook.add_worksheet(_tab_name(book.path.stem if sheet.dialect else name, list(patches)))
            if name not in book.visible and patches:
                tab.hide()
            patches[tab.name] = Patch(list(columns.values()))
    splice(empty, path, patches)


def _results(table: Filled) -> list[NewColumn]:
    columns = []
    for position, result in zip(table.positions, table.results, strict=True):
        is_new = position >= table.sheet.width
        above = [None if is_new else row[position] or None for row in table.sheet.rows[: table.header_row]]
        texts = (len(cell) for cell in result.cells[:200] if isinstance(cell, str))
        width = min(max(len(result.header) + 2, 8, *texts), _WIDEST) + 2
        number_format = PER_CENT if result.dimension is FRACTION else DECIMAL if result.dimension.si else GENERAL
        columns.append(NewColumn(position, [*above, result.header, *result.cells], number_format, width * is_new))
    return columns


def _values(sheet: Sheet, table: Filled | None) -> list[NewColumn]:
    columns = [[row[position] for row in sheet.rows] for position in range(sheet.width)]
    if sheet.dialect and table:
        columns = [_typed(cells, decimal_mark(table), at in table.numeric) for at, cells in enumerate(columns)]
    return [NewColumn(position, cells, GENERAL) for position, cells in enumerate(columns)]


def _typed(cells: list[str], mark: str, is_quantity: bool) -> list[Any]:
    """Text of a CSV file as numbers, unless that would lose something typed, as of 007 or 1.10 in a column of marks."""
    plain = re.compile(rf"-?(0|[1-9][0-9]{{0,14}})([{mark}][0-9]{{0,15}}[{0 if is_quantity else 1}-9])?")
    typed = {cell: float(cell.replace(",", ".")) if plain.fullmatch(cell) else cell or None for cell in set(cells)}
    return [typed[cell] for cell in cells]


def _tab_name(name: str, taken: list[str]) -> str:
    """Excel is stricter about these than Calc or a file system."""
    name = "".join(filter(str.isprintable, re.sub(r"[\[\]:*?/\\]", "_", name)))[:31].strip("'") or "Sheet"
    return name if name.casefold() not in map(str.casefold, taken) else f"{name[:25]} ({len(taken) + 1})"
