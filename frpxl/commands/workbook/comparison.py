"""A problem's scorecard under both protocols, with charts of the published tests."""

from collections.abc import Mapping

from xlsxwriter.chart import Chart

from frpxl.commands.workbook import published
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, Pages
from frpxl.commands.workbook.estimates import LABELS
from frpxl.core.units import FRACTION
from frpxl.estimates.evaluation.metrics import BAND
from frpxl.estimates.models import catalogue, store
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.models.headline import headline_names
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

# Where the parity charts end: above every test and prediction, which an empty workbook cannot know.
AXIS_ENDS = {STRAIN: 0.06, STRENGTH: 300.0, BOND: 140.0}
HEADER_ROW = 6
_PROTOCOLS = {"series": "Whole series held out", "random": "Random folds"}
_WIDTHS = (20, 11, *[9] * 12, 48)
_CHART_WIDTH, _CHART_ROWS = 460, 18  # three charts across; pixels, and rows of 20 pixels
_ROW_PIXELS = 20


def sheet_name(problem: Problem) -> str:
    """Of a problem's comparison sheet."""
    return f"Compare {problem.name}"


def add_comparison(pages: Pages, problem: Problem, *, filled: bool) -> None:
    """Add the sheet of a problem's scores and charts. Those of the tests print if the Data sheet is `filled`."""
    stored = store.active(problem)
    subtitle = f"Fixed values, from the scorecard of model {stored.id}. frpxl reproduce scores the papers' learners."
    page = pages.add(
        sheet_name(problem), f"{LABELS[problem]}: the models compared", subtitle, _WIDTHS, style.TESTS_COLOUR
    )
    page.paragraph(
        style.FIRST_FREE_ROW,
        "Trust the left half: with whole series held out, a model meets a new laboratory, as it will in your work. "
        "Random folds put repeats of one specimen on both sides, and so flatter the learned models. A model with "
        "fewer tests declined the others. The equations' authors may have used some of these tests. An "
        "unverified equation is never recommended, however well it scores.",
        style.NOTE,
        lines=2,
    )
    page.sheet.set_row(HEADER_ROW - 2, 4)
    row = _write_scores(page, problem, stored.manifest["scorecard"])
    _add_charts(page, problem, row, filled)


def _metrics(problem: Problem) -> dict[str, tuple[str, str]]:
    unit = problem.measured.dimension.si
    return {
        "n": ("Tests", "#,##0"),
        "RMSE": (f"RMSE ({unit})", "0.00") if unit else ("RMSE (strain)", "0.000%"),
        "MAPE": ("MAPE (%)", "0.0"),
        "R2": ("R²", "0.00"),
        "mean": ("Mean test/pred.", "0.00"),
        "COV": ("CoV (%)", "0.0"),
    }


def _write_scores(page: Page, problem: Problem, scorecard: Mapping[str, Mapping[str, Mapping[str, float]]]) -> int:
    """Returns the last row."""
    metrics, header = _metrics(problem), style.header(page.colour)
    for at, title in enumerate(_PROTOCOLS.values()):
        band = style.header(style.PALE) | {"font_color": page.colour}
        page.put(HEADER_ROW - 1, 2 + at * len(metrics), title, band, across=len(metrics))
    titles = [title for title, _ in metrics.values()]
    page.book.write_row(page.sheet, HEADER_ROW, 0, ["Model", "Evidence", *titles * len(_PROTOCOLS), "Source"], header)
    page.sheet.set_row(HEADER_ROW, 30)
    # A model retrained on too few series has no scores with series held out.
    scores = {**scorecard["random"], **scorecard["series"]}
    names = sorted(
        scores, key=lambda name: (name not in scorecard["series"], -scores[name]["n"], scores[name]["RMSE"] or 0)
    )
    for row, name in enumerate(names, HEADER_ROW + 1):
        recipe = catalogue.recipe(problem, name)
        look = style.CELL | (style.MAIN if name == RECOMMENDED else {})
        page.put(row, 0, name, look | style.LEFT)
        page.put(row, 1, recipe.evidence if recipe.kind == "equation" else "learned", look | style.CENTRE)
        cells = [(protocol, metric) for protocol in _PROTOCOLS for metric in metrics]
        for at, (protocol, metric) in enumerate(cells, 2):
            edge = {"left": 1, "left_color": style.GREY} if metric == "n" else {}
            value = scorecard[protocol].get(name, {}).get(metric)
            if value is not None:  # a formatted blank would turn the chart's cached numbers into text
                page.put(row, at, value, look | style.CENTRE | style.number(metrics[metric][1]) | edge)
        page.put(row, page.width - 1, recipe.source, look | style.LEFT | style.NOTE | {"shrink": True})
    return HEADER_ROW + len(names)


def _add_charts(page: Page, problem: Problem, last_score_row: int, filled: bool) -> None:
    row = last_score_row + 1
    page.heading(row, "Error by model")
    bars = [_bars(page, problem, metric, last_score_row) for metric in ("RMSE", "MAPE")]
    bar_rows = 7 + max(11, round(1.1 * (last_score_row - HEADER_ROW)))
    row = _place(page, row + 1, bars, bar_rows, across=2)
    second_page = row
    page.heading(row, "Predicted against measured, and the error against each input")
    caveat = (
        "The learned models are shown on their own training tests, so they look better here than on new ones: "
        "judge them by the table."
    )
    empty = "These charts are empty until you get the databases: see the start page."
    page.put(row + 1, 0, Formula(f'IF({published.is_filled(problem)},"{caveat}","{empty}")'), style.BOLD)
    page.put(HEADER_ROW - 1, page.width + 1, "Guide lines of the charts (not printed)", style.NOTE)
    guides = charts.write_guides(page.book, page.sheet, HEADER_ROW, page.width + 1, AXIS_ENDS[problem], BAND)
    parities = [_parity(page, problem, name, guides) for name in published.plotted_models(problem)]
    errors = [_error(page, problem, q.name, q.dimension.si) for q in problem.arguments if q.name != "eco"]
    row = _place(page, row + 2, parities, _CHART_ROWS)
    row = _place(page, row, errors, 13)
    page.sheet.set_h_pagebreaks([second_page])
    page.sheet.print_area(0, 0, (row if filled else second_page) - 1, page.width - 1)


def _place(page: Page, row: int, drawn: list[Chart], rows: int, across: int = 3) -> int:
    """Returns the first free row."""
    width = 3 * _CHART_WIDTH // across
    for at, chart in enumerate(drawn):
        chart.set_size({"width": width - 8, "height": rows * _ROW_PIXELS - 10})
        page.sheet.insert_chart(row + at // across * rows, 0, chart, {"x_offset": at % across * width, "y_offset": 6})
    return row + -(-len(drawn) // across) * rows


def _bars(page: Page, problem: Problem, metric: str, last_row: int) -> Chart:
    metrics = _metrics(problem)
    models = Span(page.name, HEADER_ROW + 1, last_row, 0)
    errors = {
        title: models._replace(column=2 + at * len(metrics) + list(metrics).index(metric))
        for at, title in enumerate(_PROTOCOLS.values())
    }
    pattern = "0.0%" if problem.measured.dimension is FRACTION and metric == "RMSE" else "General"
    return charts.bar_chart(
        page.book, f"{metric}: less is better", Axis(metrics[metric][0], pattern, 0), models, errors
    )


def _parity(page: Page, problem: Problem, model: str, guides: charts.Guides) -> Chart:
    measured = problem.measured
    points = Points("Tests", published.span(problem, measured.name), published.span(problem, model))
    title = f"{model}, on its own training tests" if model in headline_names(problem) else model
    quantity = f"{measured.name} ({measured.dimension.si})" if measured.dimension.si else measured.name
    pattern = "0%" if measured.dimension is FRACTION else "General"
    return charts.parity_chart(page.book, title, quantity, [points], guides, pattern)


def _error(page: Page, problem: Problem, name: str, unit: str) -> Chart:
    points = Points("Tests", published.span(problem, name), published.span(problem, published.RATIO))
    axis = Axis(f"{name} ({unit})")
    return charts.error_against_input_chart(page.book, f"{RECOMMENDED} against {name} (training tests)", axis, [points])
