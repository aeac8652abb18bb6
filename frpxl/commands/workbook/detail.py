"""One chosen specimen: its estimates, their calibration by the user's tests, charts, and the nearest tests."""

from collections.abc import Sequence
from math import ceil

from frpxl.commands.workbook import detail_charts, my_tests, published
from frpxl.commands.workbook.builder import grid, units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.grid import Grid
from frpxl.commands.workbook.builder.pages import Page, Pages, address, fitted
from frpxl.commands.workbook.builder.row_selector import RowSelector
from frpxl.commands.workbook.estimates import LABELS, PATTERNS, SUBTITLE, specimen
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import Problem
from frpxl.functions.declaration import ANSWERING
from frpxl.functions.estimates import NEAREST_TESTS, RANGE_COLUMNS
from frpxl.xlsx import style

CHOOSER, SERIES = (3, 1), (3, 10)
INPUTS_ROW, ESTIMATES_ROW = 5, 10
_COLUMNS = 12  # as many as FRP_Q_NEAREST gives
_CHART_ROWS = 15
_MODELS_ACROSS = 4  # each has two columns for its name and one for its number
_FIRST_NUMBER, _REMARK_COLUMN, _OBSTACLE_COLUMN = 2, 5, 33
_LABEL = style.CELL | style.LEFT


def add_detail(pages: Pages, name: str, source: Grid, problems: Sequence[Problem]) -> None:
    """Add the sheet about one chosen row of `source`."""
    page = pages.add(name, f"{source.title}: one specimen", SUBTITLE, [13.8] * _COLUMNS, source.colour)
    page.put(CHOOSER[0], 0, "Specimen", style.BOLD)
    chosen = RowSelector(page, source, *CHOOSER, across=2)
    page.put(SERIES[0], SERIES[1] - 1, "Calibrate by my series ", style.BOLD | {"align": "right"})
    page.put(*SERIES, None, style.INPUT | style.LEFT, across=2)
    names = my_tests.TESTS_OF[problems[0]].cells("series", rows=(my_tests.HEADER_ROW + 1, my_tests.LAST_ROW))
    page.sheet.data_validation(*SERIES, *SERIES, {"validate": "list", "source": f"={names}"})
    page.heading(INPUTS_ROW - 1, f"Inputs, from the sheet {source.name}")
    chosen.show(INPUTS_ROW, source.input_keys[1:])
    page.sheet.set_row(ESTIMATES_ROW - 3, 4)
    page.heading(ESTIMATES_ROW - 2, "Estimates with their 90 % range")
    header = style.header(page.colour)
    page.put(ESTIMATES_ROW - 1, 0, None, header, across=_FIRST_NUMBER)
    page.book.write_row(page.sheet, ESTIMATES_ROW - 1, _FIRST_NUMBER, map(str.capitalize, RANGE_COLUMNS), header)
    page.put(ESTIMATES_ROW - 1, _REMARK_COLUMN, "Status", header, across=_COLUMNS - _REMARK_COLUMN)
    row = ESTIMATES_ROW
    for problem in problems:
        _write_estimate(page, chosen, problem, row)
        _write_calibrated(page, chosen, problem, row + 1)
        row += 2
    detail_charts.add_charts(page, chosen, problems, row)
    row += _CHART_ROWS + 1
    page.sheet.set_h_pagebreaks([row])
    for problem in problems:
        row = _write_every_model(pages, page, chosen, problem, row)
    for problem in problems:
        _write_nearest(page, chosen, problem, row)
        row += NEAREST_TESTS + 2
    page.sheet.print_area(0, 0, row - 1, _COLUMNS - 1)


def _number_looks(problem: Problem) -> list[style.Style]:
    look = style.CELL | style.CENTRE | style.number(PATTERNS[problem])
    return [look, look | style.MAIN, look]


def _remark(page: Page, row: int, formula: str) -> None:
    page.put(row, _REMARK_COLUMN, Formula(formula), style.CELL | grid.REMARK, across=_COLUMNS - _REMARK_COLUMN)


def _write_estimate(page: Page, chosen: RowSelector, problem: Problem, row: int) -> None:
    title = units_switch.titled(LABELS[problem], problem.measured.dimension)
    page.put(row, 0, title, _LABEL | style.BOLD, across=_FIRST_NUMBER)
    for at, (key, look) in enumerate(zip(RANGE_COLUMNS, _number_looks(problem), strict=True)):
        chosen.put(row, _FIRST_NUMBER + at, f"{problem.name} {key}", look)
    chosen.put(row, _REMARK_COLUMN, f"{problem.name} level", style.CELL | style.CENTRE | style.BOLD)
    chosen.put(
        row, _REMARK_COLUMN + 1, f"{problem.name} notes", style.CELL | grid.REMARK, across=_COLUMNS - _REMARK_COLUMN - 1
    )
    page.colour_by_level(row, row, _REMARK_COLUMN, _REMARK_COLUMN)
    page.sheet.set_row(row, 52)


def _write_calibrated(page: Page, chosen: RowSelector, problem: Problem, row: int) -> None:
    tests, wanted = my_tests.TESTS_OF[problem], address(*SERIES)
    series, measured = tests.cells("series"), tests.cells(problem.measured.name)
    table = tests.cells("specimen", tests.word)
    count = f"SUMPRODUCT(ISNUMBER({measured})*({series}={wanted}){tests.counted})"
    below = tests.cells(problem.measured.name, rows=(my_tests.LAST_ROW + 1, 100 * my_tests.LAST_ROW))
    obstacles = {
        f"NOT(ISNUMBER({chosen.cells[f'{problem.name} estimate']}))": "",
        f"COUNTA({measured})=1": f"Enter tests with {problem.measured.name} on the sheet {tests.name}.",
        f"COUNTA({below})>0": "Too many tests to calibrate by: retrain instead.",
        f'AND({wanted}="",COUNTA({series})>1)': "Choose one of your series at the top of this sheet.",
        f"{count}=0": f"No test of this series has {problem.measured.name}.",
    }
    # Two cells beside the page find the first obstacle.
    first, obstacle = (address(row, _OBSTACLE_COLUMN + at) for at in range(2))
    cases = [(condition, f'"{text}"') for condition, text in obstacles.items()]
    for at, part in enumerate((cases[:3], [(f'{first}<>"none"', first), *cases[3:]])):
        page.put(row, _OBSTACLE_COLUMN + at, Formula(grid.first_of(dict(part), '"none"')), style.NOTE)
    # The header and the rows of that series. A blank would become 0 in an array.
    own = f'IF(({series}="series")+({series}={wanted}),IF({table}="","",{table}),"")'
    calibrated = f"FRP_{problem.name.upper()}_CALIBRATED({own},{specimen(problem).format(**chosen.cells)})"
    page.put(row, 0, "calibrated by my tests", _LABEL | {"indent": 2}, across=_FIRST_NUMBER)
    page.put_table(row, _FIRST_NUMBER, f'IF({obstacle}<>"none","",{calibrated})', [_number_looks(problem)])
    answered = f"ISNUMBER({address(row, _FIRST_NUMBER)})"
    remarks = {f'{obstacle}<>"none"': obstacle, answered: f'"Your tests used, as one series: "&{count}'}
    _remark(
        page,
        row,
        grid.first_of(
            remarks,
            f'"Refused: a row of {tests.name} is incomplete or implausible, or none has this fibre."',
        ),
    )
    page.highlight((row, _REMARK_COLUMN, row, _REMARK_COLUMN), f'AND({obstacle}="none",NOT({answered}))', style.BAD)
    page.sheet.set_row(row, 19)


def _write_every_model(pages: Pages, page: Page, chosen: RowSelector, problem: Problem, row: int) -> int:
    """Returns the first free row."""
    page.heading(row, units_switch.titled(f"{LABELS[problem]} by every model that answers", problem.measured.dimension))
    count = len(catalogue.recipes(problem))
    cells = {key: f"'{page.name}'!{cell}" for key, cell in chosen.cells.items()}
    call = f'FRP_{problem.name.upper()}_ALL({specimen(problem).format(**cells)},"{ANSWERING}")'
    columns = pages.add_table_call(fitted(call, 2, count), [""] * count, 2)
    number = style.CELL | style.LEFT | style.BOLD | style.number(PATTERNS[problem])
    for at, column in enumerate(columns):
        down, across = divmod(at, _MODELS_ACROSS)
        answers = f"ISNUMBER(INDEX({column},2))"
        page.put(row + 1 + down, 3 * across, Formula(f'IF({answers},INDEX({column},1),"")'), _LABEL, across=2)
        page.put(row + 1 + down, 3 * across + 2, Formula(f'IF({answers},INDEX({column},2),"")'), number)
    return row + 1 + ceil(count / _MODELS_ACROSS)


def _write_nearest(page: Page, chosen: RowSelector, problem: Problem, row: int) -> None:
    page.heading(row, f"The nearest published {problem.name} tests")
    nearest = f"FRP_{problem.name.upper()}_NEAREST({specimen(problem).format(**chosen.cells)})"
    # Reading the data sheet keeps published rows out of a workbook without them, and wakes this formula when they come.
    formula = fitted(f"IF({published.is_filled(problem)},{nearest},NA())", NEAREST_TESTS + 1, _COLUMNS)
    inputs = ["[>=100]0;[>=1]0.0#;0.000#"] * 6
    patterns = [*["General"] * 3, *inputs, PATTERNS[problem], "0.00", "0.00"]
    line = [style.CELL | style.CENTRE | style.number(pattern) for pattern in patterns]
    page.put_table(row + 1, 0, formula, [[style.header(page.colour)] * _COLUMNS, *[line] * NEAREST_TESTS])
    why = grid.first_of(
        {
            f"NOT({published.is_filled(problem)})": '"They need the databases: see the start page."',
            f'{address(row + 1, 0)}=""': '"None: the specimen is refused, or this computer lacks the databases."',
        },
        '"A distance of 1 is a clearly different specimen."',
    )
    look = style.heading(page.colour) | style.NOTE | {"bold": False, "align": "right"}
    page.put(row, _COLUMNS - 1, Formula(why), look)
