"""New workbook, Design workbook and Get databases."""

from pathlib import Path

from xlsxwriter.utility import xl_cell_to_rowcol

from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.problems import PROBLEMS
from frpxl.hosts.excel import excel_commands, wire
from frpxl.hosts.excel.excel_commands import CellRange, Dialogue
from frpxl.hosts.excel.jobs import in_background

Values = list[tuple[str, str, wire.Grid]]  # a sheet, its first cell, and what goes there
Headers = dict[str, list[object]]  # by problem
_MOST_COLUMNS = 20


def new_workbook(*, design: bool) -> Dialogue[None]:
    with excel_commands.scratch_folder() as folder:
        file = folder / ("FRP design.xlsx" if design else "FRP estimates.xlsx")
        yield from in_background("Building the workbook", _build, file, design)
        yield excel_commands.open_copy(file)


def _build(file: Path, design: bool, _: Progress) -> None:
    from frpxl.commands.workbook import build_template

    build_template(file, design=design)


def get_databases() -> Dialogue[None]:
    book = yield from excel_commands.workbook_if_any()
    headers = (yield from _headers_of_data_sheets(book.name)) if book else {}
    failures, by_problem = yield from in_background("Getting the databases", _download, headers)
    if not by_problem:
        raise FrpxlError("\n".join(failures))
    lines = [f"The published tests are on this computer: {', '.join(by_problem)}."]
    for values in by_problem.values():
        if book and (line := (yield from _fill(book.name, values))):
            lines.append(line)
    yield excel_commands.recalculate()
    yield (excel_commands.refuse if failures else excel_commands.say)("\n".join(lines + failures))


def _headers_of_data_sheets(book: str) -> Dialogue[Headers]:
    from frpxl.commands.workbook import published

    headers = {}
    for problem in PROBLEMS.values():
        if sheet := (yield from excel_commands.sheet_if_any(book, published.sheet_name(problem))):
            row = CellRange(book, sheet.name, published.HEADER_ROW + 1, 1, 1, _MOST_COLUMNS)
            (headers[problem.name],) = yield from excel_commands.read(row)
    return headers


def _download(headers: Headers, _: Progress) -> tuple[list[str], dict[str, Values]]:
    from frpxl.commands.workbook.beam_tests import beam_blocks
    from frpxl.commands.workbook.published import database_blocks
    from frpxl.estimates import databases
    from frpxl.estimates.databases.beams import BEAM_TESTS

    failures = databases.download()
    at_hand = filter(databases.available, PROBLEMS.values())
    values: dict[str, Values] = {
        problem.name: [*database_blocks(problem, headers.get(problem.name, ()))] for problem in at_hand
    }
    values |= {name: [*beam_blocks(name)] for name, table in BEAM_TESTS.items() if table.source.is_at_hand()}
    return failures, values


def _fill(book: str, values: Values) -> Dialogue[str | None]:
    """Only a sheet that the template left empty. The last of `values` is its table."""
    sheet = yield from excel_commands.sheet_if_any(book, values[0][0])
    if sheet is None:
        return None
    blocks = [CellRange(book, name, *_position(cell), len(rows), len(rows[0])) for name, cell, rows in values]
    if any(cell is not None for row in (yield from excel_commands.read(blocks[-1])) for cell in row):
        return f"{sheet.name} is not empty, and was left as it is."
    sheet.check_writable()
    for block, (_, _, rows) in zip(blocks, values, strict=True):
        yield excel_commands.write(block, rows)
    return f"Filled {sheet.name} with {blocks[-1].height:,} tests."


def _position(cell: str) -> tuple[int, int]:
    row, column = xl_cell_to_rowcol(cell)
    return row + 1, column + 1
