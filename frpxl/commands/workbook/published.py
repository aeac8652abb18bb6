"""The sheets of published tests, and filling them in a workbook that was built without the databases.

Every workbook has these sheets, with tables of their final size that the charts already point at. So to get
the databases is only to write values: see `database_blocks`.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, Pages, address
from frpxl.core.arrays import Tests
from frpxl.core.units import FRACTION
from frpxl.estimates import databases
from frpxl.estimates.databases.loading import count_papers_repeats, load_with_papers_repeats
from frpxl.estimates.models import catalogue, store
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import BOND, Problem
from frpxl.xlsx import style
from frpxl.xlsx.charts import Span

PREDICTED = ("by model A", "by model B")  # which the user picks on the Compare sheet
RATIO = "test/model A"
HEADER_ROW = 7
EMPTY = "Empty: press Get databases on the ribbon. In Calc, see the start page."
_STATE_ROW = 5
_FIRST_ROW = HEADER_ROW + 1
_LEFT_OUT = "left out"


class ValueBlock(NamedTuple):
    """Values to write into a sheet, starting at `cell`, as in A9. None is a blank."""

    sheet: str
    cell: str
    rows: list[list[Any]]


def database_blocks(problem: Problem, headers: Sequence[object] = ()) -> list[ValueBlock]:
    """What "Get databases" writes into an open template, after `databases.download()`, for each of PROBLEMS.

    Write each block's values and nothing else: `Sheets(sheet).Range(cell).Resize(height, width).Value2 = rows`.
    The blocks lie only on the Data sheets, where users type nothing. The charts and the nearest tests then follow
    by themselves. No text starts with = or reads as a number. `headers` are those of the open sheet, which may be an
    earlier template's. Raises FrpxlError if the problem's database is not downloaded.
    """
    tests = load_with_papers_repeats(problem)
    used = tests[tests["left_out"].isna()]
    state = f"{len(used):,} tests, without repeats."
    if RECOMMENDED in headers:
        table = _with_fixed_predictions(problem, used, headers)
        state += f" Predictions are fixed values, by the models {store.active(problem).id}."
    else:
        table = _table(problem, tests)
        if problem is BOND:
            state += (
                f" Then {len(tests) - len(used):,} repeats, which the models leave out. "
                "For the 855 tests of the bond paper, filter source to bond-kim."
            )
    rows = [
        [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row]
        for row in table.to_numpy(object).tolist()
    ]
    return [
        ValueBlock(sheet_name(problem), xl_rowcol_to_cell(_STATE_ROW, 0), [[state]]),
        ValueBlock(sheet_name(problem), xl_rowcol_to_cell(_FIRST_ROW, 0), rows),
    ]


def _table(problem: Problem, tests: Tests) -> Tests:
    headers = _headers(problem)
    return problem.to_cell_units(tests)[list(headers)].rename(columns=headers)


def _with_fixed_predictions(problem: Problem, tests: Tests, headers: Sequence[object]) -> Tests:
    """As in the templates of frpxl 0.1, whose last columns are headed by the names of models."""
    table, specimens = _table(problem, tests), problem.specimens(tests)
    for name in catalogue.shipped_recipes(problem).keys() & set(headers):
        table[name] = catalogue.model(problem, name).predict(specimens) / problem.measured.dimension.size()
    table["test/recommended"] = table[_headers(problem)[problem.measured.name]] / table[RECOMMENDED]
    return table[list(takewhile(lambda header: header in table, headers))]


def sheet_name(problem: Problem) -> str:
    """Of a problem's data sheet."""
    return f"Data {problem.name}"


def span(problem: Problem, key: str) -> Span:
    """The cells of one column of the table."""
    return Span(sheet_name(problem), _FIRST_ROW, _last_row(problem), [*_headers(problem), *PREDICTED, RATIO].index(key))


def is_filled(problem: Problem) -> str:
    """A condition, for a formula."""
    return f"COUNT({_from_header(problem, 't')})>0"


def _from_header(problem: Problem, key: str) -> str:
    cells = span(problem, key)
    return f"{address(HEADER_ROW, cells.column, cells.sheet)}:{address(cells.last_row, cells.column)}"


@cache
def _last_row(problem: Problem) -> int:
    # The shipped models learned from every published test, so this is known without the databases.
    return HEADER_ROW + store.shipped(problem).manifest["tests"] + count_papers_repeats(problem)


def _headers(problem: Problem) -> dict[str, str]:
    """Of the columns that hold values, by their names among tests."""
    headers = {name: name for name in ("source", "row", "series")}
    if problem.specimen.has_fibre:
        headers["fibre"] = "fibre"
    for quantity in problem.test_screen.quantities:
        unit = quantity.dimension.si
        headers[quantity.name] = f"{quantity.name} ({unit})" if unit else quantity.name
    return headers | ({"left_out": _LEFT_OUT} if problem is BOND else {})


def add_published(pages: Pages, problem: Problem, picked: Sequence[str], *, filled: bool) -> None:
    """Add a problem's data sheet, with its tests if `filled`. The cells `picked` name the models to predict by."""
    headers = [*_headers(problem).values(), *PREDICTED, RATIO]
    widths = [17, *(max(10, len(header) + 4) for header in headers[1:])]
    subtitle = "Other people's tests, with no licence to pass them on. Always in SI. The series are model-labelled."
    page = pages.add(sheet_name(problem), f"Published {problem.name} tests", subtitle, widths, style.PLAIN_COLOUR)
    for row, credit in enumerate(databases.credits(problem), style.FIRST_FREE_ROW):
        page.put(row, 0, credit, style.NOTE)
    # On the columns, not on blank cells: XlsxWriter would store those in the charts as text.
    for at, width in enumerate(widths):
        page.sheet.set_column(at, at, width, page.book.format(style.CENTRE))
    state, rows = (block.rows for block in database_blocks(problem)) if filled else ([[EMPTY]], [])
    page.put(_STATE_ROW, 0, state[0][0], style.BOLD)
    header = page.book.format(style.header(page.colour))
    table = {
        "name": f"Published_{problem.name}",
        "style": "Table Style Light 1",
        "columns": [{"header": title, "header_format": header} for title in headers],
    }
    page.sheet.add_table(HEADER_ROW, 0, _last_row(problem), len(headers) - 1, table)
    for row, values in enumerate(rows, _FIRST_ROW):
        for at, value in enumerate(values):
            if value is not None:
                page.put(row, at, value, style.CENTRE)
    _write_predictions(pages, page, problem, picked)
    page.sheet.set_row(HEADER_ROW, 20)
    page.sheet.freeze_panes(_FIRST_ROW, 0)
    page.print_nothing()


def _write_predictions(pages: Pages, page: Page, problem: Problem, picked: Sequence[str]) -> None:
    """One call for each model. They stand beside the tests, so that a filter takes whole points out of the charts."""
    arguments = [*(_from_header(problem, quantity.name) for quantity in problem.arguments), '"SI"']
    if problem.specimen.has_fibre:
        arguments.append(_from_header(problem, "fibre"))
    last_row = _last_row(problem)
    position = f"ROW()-ROW({address(HEADER_ROW, 0)})+1"
    look = style.CENTRE | style.number("0.0000" if problem.measured.dimension is FRACTION else "0.0")
    for key, model in zip(PREDICTED, picked, strict=True):
        by = f"FRP_{problem.name.upper()}_BY({model},{','.join(arguments)})"
        call = f'IF({is_filled(problem)},IFERROR({by},""),"")'
        (results,) = pages.add_table_call(call, [f"{problem.name} {key}"], last_row - HEADER_ROW + 1)
        formula = Formula(f"IF(ISNUMBER(INDEX({results},{position})),INDEX({results},{position}),NA())")
        column = span(problem, key).column
        page.put(HEADER_ROW - 1, column, Formula(model), style.NOTE | style.CENTRE)
        for row in range(_FIRST_ROW, last_row + 1):
            page.put(row, column, formula, look)
    measured, predicted, ratio = (span(problem, key).column for key in (problem.measured.name, PREDICTED[0], RATIO))
    for row in range(_FIRST_ROW, last_row + 1):
        formula = Formula(f"{xl_rowcol_to_cell(row, measured)}/{xl_rowcol_to_cell(row, predicted)}")
        page.put(row, ratio, formula, style.CENTRE | style.number("0.00"))
    page.hide_gaps((_FIRST_ROW, predicted, last_row, ratio))
