"""The sheets of published tests, and filling them in a workbook that was built without the databases.

Every workbook has these sheets, with tables of their final size that the charts already point at. So to get
the databases is only to write values: see `database_blocks`.
"""

import math
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.commands.workbook.builder.pages import Pages, address
from frpxl.core.units import FRACTION
from frpxl.estimates import databases
from frpxl.estimates.models import catalogue, store
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.models.headline import headline_names
from frpxl.estimates.problems import Problem
from frpxl.xlsx import style
from frpxl.xlsx.charts import Span

RATIO = "test/recommended"
_STATE_ROW, _HEADER_ROW, _FIRST_ROW = 5, 7, 8
EMPTY = "Empty: press Get databases on the ribbon. In Calc, see the start page."


class ValueBlock(NamedTuple):
    """Values to write into a sheet, starting at `cell`, as in A9. None is a blank."""

    sheet: str
    cell: str
    rows: list[list[Any]]


def database_blocks(problem: Problem) -> list[ValueBlock]:
    """What "Get databases" writes into an open template, after `databases.download()`, for each of PROBLEMS.

    Write each block's values and nothing else: `Sheets(sheet).Range(cell).Resize(height, width).Value2 = rows`.
    The blocks lie only on the Data sheets, where users type nothing.
    The charts and the nearest tests then follow by themselves. Writing them again is harmless, and brings the
    predictions up to date with the active models. No text starts with = or reads as a number. A workbook without
    these sheets is not the template. Raises FrpxlError if the problem's database is not downloaded.
    """
    tests, unit = databases.load(problem), problem.measured.dimension.size()
    with store.snapshot():
        inputs = problem.specimens(tests)
        predicted = {name: catalogue.model(problem, name).predict(inputs) / unit for name in plotted_models(problem)}
        labels = ", ".join(catalogue.label(problem, name) for name in predicted)
    tests = problem.to_cell_units(tests)
    table = tests.assign(**predicted, **{RATIO: tests[problem.measured.name] / predicted[RECOMMENDED]})
    rows = [
        [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row]
        for row in table[list(_columns(problem))].to_numpy(object).tolist()
    ]
    state = f"{len(tests):,} tests, without repeats. Predictions are fixed values, by {labels}."
    name = sheet_name(problem)
    return [
        ValueBlock(name, xl_rowcol_to_cell(_STATE_ROW, 0), [[state]]),
        ValueBlock(name, xl_rowcol_to_cell(_FIRST_ROW, 0), rows),
    ]


def sheet_name(problem: Problem) -> str:
    """Of a problem's data sheet."""
    return f"Data {problem.name}"


def plotted_models(problem: Problem) -> list[str]:
    """The models whose predictions stand beside the tests."""
    return [*headline_names(problem), problem.anchor]


def span(problem: Problem, key: str) -> Span:
    """The cells of one column of the table."""
    return Span(sheet_name(problem), _FIRST_ROW, _last_row(problem), list(_columns(problem)).index(key))


def is_filled(problem: Problem) -> str:
    """A condition, for a formula."""
    cells = span(problem, "t")
    return f"COUNT({address(_HEADER_ROW, cells.column, cells.sheet)}:{address(cells.last_row, cells.column)})>0"


def _last_row(problem: Problem) -> int:
    # The shipped models learned from every published test, so this is known without the databases.
    return _HEADER_ROW + store.shipped(problem).manifest["tests"]


def _columns(problem: Problem) -> dict[str, tuple[str, str]]:
    """Each column's header and number format."""
    columns = {name: (name, "General") for name in ("source", "row", "series")}
    for quantity in problem.test_screen.quantities:
        unit = quantity.dimension.si
        columns[quantity.name] = (f"{quantity.name} ({unit})" if unit else quantity.name, "General")
    pattern = "0.0000" if problem.measured.dimension is FRACTION else "0.0"
    return columns | {name: (name, pattern) for name in plotted_models(problem)} | {RATIO: (RATIO, "0.00")}


def add_published(pages: Pages, problem: Problem, *, filled: bool) -> None:
    """Add a problem's data sheet, with its tests if `filled`."""
    columns = _columns(problem)
    widths = [max(11.0, len(header) + 5) for header, _ in columns.values()]
    widths[0] = 17
    subtitle = "Other people's tests, with no licence to pass them on. Always in SI. The series are model-labelled."
    page = pages.add(sheet_name(problem), f"Published {problem.name} tests", subtitle, widths, style.PLAIN_COLOUR)
    for row, credit in enumerate(databases.credits(problem), style.FIRST_FREE_ROW):
        page.put(row, 0, credit, style.NOTE)
    looks = [style.CENTRE | style.number(pattern) for _, pattern in columns.values()]
    # On the columns, not on blank cells: XlsxWriter would store those in the charts as text.
    for at, (width, look) in enumerate(zip(widths, looks, strict=True)):
        page.sheet.set_column(at, at, width, page.book.format(look))
    state, rows = (block.rows for block in database_blocks(problem)) if filled else ([[EMPTY]], [])
    page.put(_STATE_ROW, 0, state[0][0], style.BOLD)
    header = page.book.format(style.header(page.colour))
    table = {
        "name": f"Published_{problem.name}",
        "style": "Table Style Light 1",
        "columns": [{"header": title, "header_format": header} for title, _ in columns.values()],
    }
    page.sheet.add_table(_HEADER_ROW, 0, _last_row(problem), len(columns) - 1, table)
    for row, values in enumerate(rows, _FIRST_ROW):
        for at, value in enumerate(values):
            if value is not None:
                page.put(row, at, value, looks[at])
    page.sheet.set_row(_HEADER_ROW - 1, 6)
    page.sheet.set_row(_HEADER_ROW, 20)
    page.sheet.freeze_panes(_FIRST_ROW, 0)
    page.print_nothing()
