"""Writing a filled table as CSV."""

import csv
import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from frpxl.commands.fill.result_columns import Filled
from frpxl.tables.number_formats import Formatted
from frpxl.tables.sheet import Dialect

_BATCH = 20_000


def decimal_mark(filled: Filled) -> str:
    """The one that the results are written with."""
    dialect = filled.sheet.dialect
    if dialect is None:
        return "."
    if len(filled.decimals) == 1:
        return min(filled.decimals)
    return "," if dialect.separator == ";" and not filled.decimals else "."


def write_csv(filled: Filled, path: Path) -> None:
    """In the ways of the input, if that is a CSV file too."""
    dialect = filled.sheet.dialect or Dialect()
    encoding = "utf-8" if dialect.encoding == "ascii" else dialect.encoding  # the results may need more
    with path.open("w", encoding=encoding, errors="replace", newline="") as file:
        file.write(dialect.preamble)
        writer = csv.writer(file, delimiter=dialect.separator, lineterminator=dialect.newline)
        for rows in _batches(filled):
            writer.writerows(rows)


def _batches(filled: Filled) -> Iterator[list[Sequence[Any]]]:
    grid, mark, top = filled.sheet.rows, decimal_mark(filled), filled.header_row + 1
    as_text = (lambda cell: cell) if filled.sheet.dialect else _from_workbook
    width, height = max(grid.width, max(filled.positions) + 1), max([len(grid), *(row + 1 for row, _ in grid.strays)])
    starts = [0, *range(top, height, _BATCH)]
    for start, stop in zip(starts, [*starts[1:], height], strict=True):
        filled_stop = max(min(stop, len(grid)), start)
        columns = [grid.column(index, start, filled_stop) for index in range(width)]
        columns = columns if filled.sheet.dialect else [list(map(_from_workbook, cells)) for cells in columns]
        for result in filled.results:
            if start < top:
                columns[result.position][-1] = result.header
            else:
                columns[result.position] = _texts(result.cells[start - top : stop - top], mark)
        rows: list[Sequence[Any]] = [*zip(*columns, strict=True), *[()] * (stop - filled_stop)]
        for (at, column), cell in grid.strays.items():
            if start <= at < stop:
                row = rows[at - start]
                rows[at - start] = [*row[:column], *[""] * (column - len(row)), as_text(cell), *row[column + 1 :]]
        yield rows


def _texts(cells: list[Any], mark: str) -> list[Any]:
    if mark == ".":
        return [f"{cell:.15g}" if type(cell) is float else cell for cell in cells]
    return [f"{cell:.15g}".replace(".", mark) if type(cell) is float else cell for cell in cells]


def _from_workbook(cell: Any) -> Any:
    if isinstance(cell, str | Formatted):
        # CSV has no types, and a spreadsheet would run this text as a formula.
        text = str(cell)
        is_formula = text.lstrip().startswith(("=", "@", "+", "-")) and text.strip(" +-.,0123456789%")
        return f"'{text}" if is_formula else text
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.date | datetime.time):
        return str(cell)
    return f"{cell:.15g}" if isinstance(cell, float) else cell
