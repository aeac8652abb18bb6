"""The charts of a Compare sheet, and the cells beside the printed page that they draw."""

from collections.abc import Sequence

from xlsxwriter.chart import Chart

from frpxl.commands.publication import model_names
from frpxl.commands.workbook import published, taylor_chart
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, address
from frpxl.commands.workbook.compared_models import METRICS, groups
from frpxl.commands.workbook.live_scores import PROTOCOL_TITLES, LiveScores, metric_title
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION
from frpxl.estimates.evaluation.metrics import BAND
from frpxl.estimates.models import paper
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

# Where the parity charts end: above every test, which an empty workbook cannot know.
AXIS_ENDS = {STRAIN: 0.06, STRENGTH: 300.0, BOND: 140.0}
PICKER_COLUMNS = (2, 5)
_PAGE_WIDTH = 1200  # pixels
_ROW_HEIGHT = 20
_TAYLOR_ROWS = 24
_FIRST_DATA_ROW = 8
# Where each chart's cells start, past the page's last column
_BARS, _GUIDES, _TAYLOR = 2, 10, 18


def add_charts(page: Page, scores: LiveScores, row: int, breaks: Sequence[int], *, filled: bool) -> list[str]:
    """From this row down, after the table's page `breaks`. Gives the cells in which the user picks two models."""
    note = "Chart data (not printed). #N/A is a point that is not drawn."
    page.put(_FIRST_DATA_ROW - 2, page.width + _BARS, note, style.NOTE)
    page.sheet.set_column(page.width, page.width, 70)  # which keeps those cells out of sight
    page.sheet.set_column(page.width + _BARS, page.width + _BARS, 38)
    # The end of a table that has run on to a second page shares that page.
    starts = [*breaks] or [row]
    page.heading(row, "Taylor diagrams: the nearer a model's number is to the tests, the better")
    diagrams = taylor_chart.diagrams(page, scores, _FIRST_DATA_ROW, page.width + _TAYLOR)
    row = _place(page, row + 1, diagrams, _TAYLOR_ROWS, across=2)
    page.paragraph(row, taylor_chart.NOTE, style.NOTE, lines=2)

    starts.append(row := row + 1)
    page.heading(row, "Error by model")
    bars = _bars(page, scores)
    models = sum(len(group.names) for group in groups(scores.problem))
    row = _place(page, row + 1, bars, max(18, 4 + models), across=2)

    starts.append(row)
    picked = _write_pickers(page, scores.problem, row)
    end = _add_charts_of_tests(page, scores.problem, row + 3, picked)
    page.sheet.set_h_pagebreaks(starts)
    page.sheet.print_area(0, 0, (end if filled else row) - 1, page.width - 1)
    return picked


def _place(page: Page, row: int, drawn: Sequence[Chart], rows: int, across: int) -> int:
    """Returns the first free row."""
    width = _PAGE_WIDTH // across
    for at, chart in enumerate(drawn):
        chart.set_size({"width": width - 8, "height": rows * _ROW_HEIGHT - 10})
        page.sheet.insert_chart(row + at // across * rows, 0, chart, {"x_offset": at % across * width, "y_offset": 6})
    last = row + -(-len(drawn) // across) * rows
    for at in range(row, last):  # or Calc would give them its own height
        page.sheet.set_row(at, 15.01)
    return last


def _bars(page: Page, scores: LiveScores) -> list[Chart]:
    problem = scores.problem
    models = [(name, group.is_learned) for group in groups(problem) for name in group.names]
    column = page.width + _BARS
    names = Span(page.name, _FIRST_DATA_ROW, _FIRST_DATA_ROW + len(models) - 1, column)
    for row, (name, _) in enumerate(models, _FIRST_DATA_ROW):
        page.put(row, column, model_names.title(problem, name), style.NOTE)
    drawn = []
    for metric in METRICS[problem][:2]:
        series = {}
        for protocol, title in PROTOCOL_TITLES.items():
            column += 1
            page.put(_FIRST_DATA_ROW - 1, column, f"{protocol} {metric}", style.NOTE)
            series[f"{title}, or an equation" if protocol == "series" else title] = names._replace(column=column)
            for row, (name, is_learned) in enumerate(models, _FIRST_DATA_ROW):
                if is_learned or protocol == "series":
                    page.put(row, column, scores.score(name, protocol, metric), style.NOTE)
        axis = Axis(metric_title(problem, metric), low=0)
        drawn.append(charts.bar_chart(page.book, f"{metric}: less is better", axis, names, series))
    return drawn


def _write_pickers(page: Page, problem: Problem, row: int) -> list[str]:
    """A heading, and the two cells under it."""
    page.heading(row, "Predicted against measured, on the published tests")
    names = [name for group in groups(problem) for name in group.names]
    column = page.width + _BARS - 1
    for at, name in enumerate(names, _FIRST_DATA_ROW):
        page.put(at, column, name, style.NOTE | {"shrink": True})
    choices = f"={address(_FIRST_DATA_ROW, column)}:{address(_FIRST_DATA_ROW + len(names) - 1, column)}"
    label = style.BOLD | {"align": "right", "indent": 1}
    page.put(row + 1, PICKER_COLUMNS[0] - 1, "Pick any model as A", label)
    page.put(row + 1, PICKER_COLUMNS[1] - 2, "and as B", label, across=2)
    first_picks = (RECOMMENDED, paper.BEST.get(problem, problem.anchor))
    for column, name, across in zip(PICKER_COLUMNS, first_picks, (1, 4), strict=True):
        page.put(row + 1, column, name, style.INPUT | style.LEFT | style.BOLD, across=across)
        page.sheet.data_validation(row + 1, column, row + 1, column, {"validate": "list", "source": choices})
    page.sheet.set_row(row + 1, 20)
    caveat = (
        "A learner has seen these tests, so it looks better here than on new ones: judge it by the table. "
        "A test that a model does not answer has no point."
    )
    empty = "These charts are empty until you get the databases: see the start page."
    page.put(row + 2, 0, Formula(f'IF({published.is_filled(problem)},"{caveat}","{empty}")'), style.BOLD)
    return [address(row + 1, column, page.name) for column in PICKER_COLUMNS]


def _add_charts_of_tests(page: Page, problem: Problem, row: int, picked: Sequence[str]) -> int:
    """Returns the first free row."""
    measured = problem.measured
    guides = charts.write_guides(page.book, page.sheet, _FIRST_DATA_ROW, page.width + _GUIDES, AXIS_ENDS[problem], BAND)
    pattern = "0%" if measured.dimension is FRACTION else "General"
    parities = []
    for letter, key, model in zip("AB", published.PREDICTED, picked, strict=True):
        # A series' name follows its cell in Calc too, and a title does not.
        points = Points(f"={model}", published.span(problem, measured.name), published.span(problem, key))
        parities.append(charts.parity_chart(page.book, f"Model {letter}", _titled(measured), [points], guides, pattern))
    row = _place(page, row, parities, 17, across=2)
    errors = [_error(page, problem, quantity) for quantity in problem.arguments if quantity.name != "eco"]
    return _place(page, row, errors, 10, across=3)


def _titled(quantity: Quantity) -> str:
    return f"{quantity.name} ({quantity.dimension.si})" if quantity.dimension.si else quantity.name


def _error(page: Page, problem: Problem, quantity: Quantity) -> Chart:
    points = Points("Tests", published.span(problem, quantity.name), published.span(problem, published.RATIO))
    title = f"Model A's error against {quantity.name}"
    return charts.error_against_input_chart(page.book, title, Axis(_titled(quantity)), [points])
