"""Fill sheet."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from frpxl.commands.fill.forces import Forces
from frpxl.commands.fill.result_columns import Filled, fill_table
from frpxl.core.errors import FrpxlError
from frpxl.estimates.models.stored_model import digest
from frpxl.hosts.excel import excel_commands, wire
from frpxl.hosts.excel.excel_commands import CellRange, Dialogue, OpenSheet
from frpxl.hosts.excel.open_sheet import read_sheet
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import STATUS
from frpxl.xlsx.addresses import letters

_LOADS_SHEET = "Column loads"  # as the template names it


class _Run(NamedTuple):
    """Cells of one column, one under another."""

    block: CellRange
    old: list[Any]
    new: list[Any]


def fill_with_forces() -> Dialogue[None]:
    yield from excel_commands.active_workbook()
    if chosen := (yield excel_commands.choose_file("Choose the column forces of ETABS or SAP2000")):
        yield from fill_sheet(Forces.of_file(Path(chosen)))


def fill_sheet(forces: Forces | None = None) -> Dialogue[None]:
    book = yield from excel_commands.active_workbook()
    sheet = yield from excel_commands.sheet_if_any(book.name, book.active_sheet)
    if sheet is None:
        raise FrpxlError("Go to the worksheet that holds the table first.")
    sheet.check_writable()
    shown, rows = yield from read_sheet(sheet)
    if forces is None and (beside := (yield from excel_commands.sheet_if_any(book.name, _LOADS_SHEET))):
        loads, _ = yield from read_sheet(beside)
        forces = Forces(lambda: [loads])
    filled = fill_table(Table(shown, has_options=False), (), None, how_read=True, forces=forces)
    runs = list(_runs(sheet, rows, filled))
    if not (yield from _may_overwrite(sheet, runs)):
        return
    for run in runs:
        yield excel_commands.write(run.block, [[cell] for cell in run.new])
    for area, right in filled.growth.items():
        yield excel_commands.grow(sheet, area, area._replace(right=right))
    written = [filled.headers, *(row for row in filled.cells if row[_status_at(filled)] is not None)]
    yield excel_commands.mark(sheet, _fingerprint(cell for row in written for cell in row))
    tally = ", ".join(f"{count:,} {word}" for word, count in filled.tally.most_common())
    summary = f"Filled columns {_columns(runs)}: {tally}. These are values: fill again if an input changes."
    left_over = forces.left_over() if forces else []
    yield excel_commands.say(
        "\n".join([summary, *left_over, "", *(line for line in filled.understood if line not in left_over)])
    )


def _status_at(filled: Filled) -> int:
    return [result.name for result in filled.results].index(STATUS)


def _runs(sheet: OpenSheet, rows: wire.Grid, filled: Filled) -> Iterator[_Run]:
    """Around what stands under the results, such as their mean, which may be a formula."""
    table, status = [filled.headers, *filled.cells], _status_at(filled)
    for at, column in enumerate(filled.positions):
        cells = [
            (row + 1, rows[row][column] if column < len(rows[row]) else None, results[at], results[status])
            for row, results in enumerate(table, filled.header_row)
        ]
        for kept, group in groupby(cells, lambda c: c[1] is not None and c[1] == c[2] and c[3] is None):
            if not kept:
                numbers, old, new, _ = map(list, zip(*group, strict=True))
                yield _Run(CellRange(sheet.book, sheet.name, numbers[0], column + 1, len(old), 1), old, new)


def _may_overwrite(sheet: OpenSheet, runs: list[_Run]) -> Dialogue[bool]:
    occupied = [run for run in runs if any(cell is not None for cell in run.old)]
    ours = not occupied or _fingerprint(cell for run in occupied for cell in run.old) in sheet.mark
    for run in occupied:
        ours = ours and not (yield excel_commands.has_formulas(run.block))
    question = (
        f"Overwrite the results in columns {_columns(runs)}? They are not as Fill sheet left them on this sheet, and "
        "may hold your own values or formulas. This cannot be undone."
    )
    return ours or (yield excel_commands.confirm(question))


def _fingerprint(cells: Iterable[Any]) -> str:
    """The same after the table is sorted or moved."""
    packed = wire.pack([[cell for cell in cells if cell is not None]])
    return digest(repr(sorted(map(repr, packed))).encode())[:16]


def _columns(runs: list[_Run]) -> str:
    columns = sorted({run.block.column - 1 for run in runs})
    if columns[-1] - columns[0] == len(columns) - 1:
        return f"{letters(columns[0])} to {letters(columns[-1])}"
    return ", ".join(map(letters, columns))
