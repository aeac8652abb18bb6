"""Writing a filled table as CSV."""

import csv
import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from frpxl.filling.engine import Filled
from frpxl.tables.sheet import Dialect

_BATCH = 20_000


def decimal_mark(filled: Filled) -> str:
    dialect = filled.sheet.dialect
    if dialect is None:
        return "."
    if len(filled.decimals) == 1:
        return min(filled.decimals)
    return "," if dialect.separator == ";" and not filled.decimals else "."


def write_csv(filled: Filled, path: Path) -> None:
    dialect = filled.sheet.dialect or Dialect()
    with path.open("w", encoding=dialect.encoding, errors="replace", newline="") as file:
        file.write(dialect.preamble)
        csv.writer(file, delimiter=dialect.separator, lineterminator=dialect.newline).writerows(_rows(filled))


def _rows(filled: Filled) -> Iterator[list[Any]]:
    sheet, mark, top = filled.sheet, decimal_mark(filled), filled.header_row + 1
    added = [""] * (max(filled.positions) + 1 - sheet.width)
    appended = filled.positions == list(range(sheet.width, sheet.width + len(added)))

    def joined(row: list[Any], cells: Any) -> list[Any]:
        row = row if sheet.dialect else list(map(_from_workbook, row))
        if appended:
            return [*row, *cells]
        row = row + added
        for position, cell in zip(filled.positions, cells, strict=True):
            row[position] = cell
        return row

    for row in sheet.rows[: top - 1]:
        yield (row if sheet.dialect else list(map(_from_workbook, row))) + added
    yield joined(sheet.rows[top - 1], filled.headers)
    for start in range(0, len(sheet.rows) - top, _BATCH):
        columns = (_texts(result.cells[start : start + _BATCH], mark) for result in filled.results)
        yield from map(joined, sheet.rows[top + start : top + start + _BATCH], zip(*columns, strict=True))


def _texts(cells: list[Any], mark: str) -> list[Any]:
    if mark == ".":
        return [f"{cell:.15g}" if type(cell) is float else cell for cell in cells]
    return [f"{cell:.15g}".replace(".", mark) if type(cell) is float else cell for cell in cells]


def _from_workbook(cell: Any) -> Any:
    if isinstance(cell, str):
        # CSV has no types, and a spreadsheet would run this text as a formula.
        is_formula = cell.lstrip().startswith(("=", "@", "+", "-")) and cell.strip(" +-.,0123456789%")
        return f"'{cell}" if is_formula else cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.date | datetime.time):
        return str(cell)
    return f"{cell:.15g}" if isinstance(cell, float) else cell
