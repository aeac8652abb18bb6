"""Writing filled tables as a workbook."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from frpxl.commands.fill.csv_output import decimal_mark
from frpxl.commands.fill.result_columns import Filled, how_read
from frpxl.core.units import FRACTION
from frpxl.tables.formats.opening import NOTES_SHEET, InputFile
from frpxl.tables.grid import PackedList
from frpxl.tables.numbers import parse
from frpxl.tables.sheet import Sheet, label
from frpxl.xlsx.cells import DECIMAL, GENERAL, PER_CENT
from frpxl.xlsx.editing import write_edited
from frpxl.xlsx.splicing import NewColumn, Patch

_WIDEST = 60


def write_copy(book: InputFile, tables: Sequence[Filled], path: Path) -> None:
    """The user's own workbook, with the results added."""
    patches = {}
    for table in tables:
        headers = dict(enumerate(map(label, table.sheet.rows[table.header_row])))
        headers |= {result.position: result.header for result in table.results}
        patches[table.sheet.name] = Patch(_results(table, with_titles=False), table.header_row, table.growth, headers)
    notes = book.earlier_notes | {table.sheet.name: how_read(table) for table in tables}
    write_edited(book.path, path, patches | {NOTES_SHEET: _notes(notes, book.names)}, NOTES_SHEET)


def write_values(book: InputFile, tables: Sequence[Filled], path: Path) -> None:
    """A new workbook with the values of every sheet, and the results."""
    from xlsxwriter import Workbook

    by_name = {table.sheet.name: table for table in tables}
    empty, notes = BytesIO(), {}
    patches: dict[str, Patch] = {}
    with Workbook(empty, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as workbook:
        for name in (name for name in book.names if name != NOTES_SHEET):
            table = by_name.get(name)
            sheet = table.sheet if table else book.sheet(name)
            columns = (*_values(sheet, table), *(_results(table, with_titles=True) if table else ()))
            tab = workbook.add_worksheet(_tab_name(book.path.stem if sheet.dialect else name, [*patches, NOTES_SHEET]))
            if name not in book.visible and patches:
                tab.hide()
            for position, cell in sheet.rows.strays.items():
                tab.write(*position, cell if type(cell) is float else label(cell))
            patches[tab.name] = Patch(list({column.position: column for column in columns}.values()))
            notes[tab.name] = how_read(table) if table else []
    write_edited(empty, path, patches | {NOTES_SHEET: _notes(notes, list(notes))}, NOTES_SHEET)


def _notes(notes: dict[str, list[str]], sheets: Sequence[str]) -> Patch:
    rows = [("sheet", "how frpxl fill read it (renewed at each fill)")]
    rows += [(name, line) for name in sheets for line in notes.get(name, ())]
    names, lines = map(list, zip(*rows, strict=True))
    return Patch([NewColumn(0, names, width=max(map(len, names)) + 3), NewColumn(1, lines, width=110)])


def _results(table: Filled, *, with_titles: bool) -> list[NewColumn]:
    columns = []
    for result in table.results:
        titles = table.sheet.rows.column(result.position, 0, table.header_row * with_titles)
        texts = (len(cell) for cell in result.cells[:200] if isinstance(cell, str))
        width = min(max(len(result.header) + 2, 8, *texts), _WIDEST) + 2
        number_format = PER_CENT if result.dimension is FRACTION else DECIMAL if result.dimension.si else GENERAL
        cells = PackedList([*(title or None for title in titles), result.header])
        for start in range(0, len(result.cells), 50_000):
            cells.extend(result.cells[start : start + 50_000])
        columns.append(NewColumn(result.position, cells, number_format, width * result.is_new))
    return columns


def _values(sheet: Sheet, table: Filled | None) -> list[NewColumn]:
    columns = []
    for position in range(sheet.width):
        cells = sheet.rows.column(position)
        if sheet.dialect and table:
            typed = {cell: _typed(cell, decimal_mark(table), position in table.numeric) for cell in set(cells)}
            cells = [typed[cell] for cell in cells]
        columns.append(NewColumn(position, PackedList(cells)))
    return columns


def _typed(cell: str, mark: str, is_quantity: bool) -> Any:
    """Text of a CSV file as a number, unless that would lose something, as of 007 or of 1.10 among marks."""
    digits = cell.rstrip("0").rstrip(mark) if is_quantity and mark in cell else cell
    number = parse(cell)
    return number.value if number and f"{number.value:.15g}".replace(".", mark) == digits else cell or None


def _tab_name(name: str, taken: list[str]) -> str:
    """Excel is stricter about these than Calc or a file system."""
    name = "".join(filter(str.isprintable, re.sub(r"[\[\]:*?/\\]", "_", name)))[:31].strip("'") or "Sheet"
    return name if name.casefold() not in map(str.casefold, taken) else f"{name[:25]} ({len(taken)})"
