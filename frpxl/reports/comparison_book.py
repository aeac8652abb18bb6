"""The comparison as a workbook. It holds values, not formulas, so it opens without frpxl."""

from collections.abc import Iterable, Sequence
from math import ceil, isnan
from pathlib import Path

from matplotlib.ticker import MaxNLocator
from xlsxwriter.worksheet import Worksheet

from frpxl import databases
from frpxl.errors import NA, CellError
from frpxl.evaluation.metrics import MEANINGS
from frpxl.models import catalogue
from frpxl.reports import figures, quantities
from frpxl.reports.comparison import MARKS, NEW, Comparison
from frpxl.sheets.builder import charts, style
from frpxl.sheets.builder.charts import Points, Span
from frpxl.sheets.builder.style import FIRST_FREE_ROW, Book
from frpxl.tables import FoundTests
from frpxl.units import FRACTION
from frpxl.version import __version__

MAX_CHARTED_TESTS = 5000
_COLOUR = style.ESTIMATE_COLOUR
_MEANINGS = MEANINGS | {
    "SI": "MAPE, RMSE and MAE, each scaled 0 to 1 over the models that answered every test, averaged"
}
_PATTERNS = {"n": "0", "within30": "0", "MAPE": "0.0", "IAE": "0.0", "COV": "0.0", "unsafe": "0.0"}
_NUMBER = style.CELL | style.CENTRE
_NAME = style.CELL | style.LEFT
_PROSE = style.CELL | style.LEFT | style.WRAP
_NO_ANSWER = CellError(NA)
_CHARTS_ACROSS, _ROWS_PER_CHART, _CHART_WIDTH = 3, 18, 64


def write(output: Path, source_name: str, found: Sequence[FoundTests], comparisons: Sequence[Comparison]) -> None:
    with style.new_book(output, "Models against tests") as book:
        for comparison in comparisons:
            _statistics(book, comparison)
            _charts(book, comparison, _specimens(book, comparison))
        _sources(book, comparisons)
        _notes(book, source_name, found, comparisons)


def _sheet(book: Book, comparison: Comparison, what: str, subtitle: str, widths: Sequence[float]) -> Worksheet:
    name = f"{comparison.problem.name.capitalize()} {what}"
    return book.add_sheet(name, name, subtitle, widths, colour=_COLOUR)


def _heading(book: Book, sheet: Worksheet, row: int, text: str, width: int) -> None:
    book.write_row(sheet, row, 0, [text, *[None] * (width - 1)], style.heading(_COLOUR))
    sheet.set_row(row, 25)


def _statistics(book: Book, comparison: Comparison) -> None:
    unit = quantities.unit(comparison.problem.measured).replace("%", "% strain")
    units = {"RMSE": unit, "MAE": unit, "RSE": unit, "MSE": f"{unit} squared"}
    units |= dict.fromkeys(("MAPE", "IAE", "COV", "unsafe"), "%")
    titles = {"mean": "mean test/pred.", "within30": "within 30 %"}
    headers = [f"{metric} ({units[metric]})" if metric in units else titles.get(metric, metric) for metric in _MEANINGS]
    subtitle = "Each model is scored on the n tests that it answered. An amber n is short of the whole group."
    sheet = _sheet(book, comparison, "statistics", subtitle, [30, *[9.5] * len(headers)])
    look = style.GOOD if comparison.count(NEW) == len(comparison.tests) else style.DOUBTFUL
    book.write_row(sheet, FIRST_FREE_ROW, 0, [comparison.training_note(), *[None] * len(headers)], style.LEFT | look)
    row = FIRST_FREE_ROW + 1
    for group, by_model in comparison.scores.items():
        size = comparison.groups[group].sum()
        _heading(book, sheet, row, f"{group} ({size:,})", len(headers) + 1)
        book.write_row(sheet, row + 1, 0, ["model", *headers], style.header(_COLOUR))
        sheet.set_row(row + 1, 42)
        for at, (name, scores) in enumerate(by_model.items(), start=row + 2):
            book.write(sheet, at, 0, comparison.labels[name], _NAME)
            for column, metric in enumerate(_MEANINGS, start=1):
                short = style.DOUBTFUL if metric == "n" and scores["n"] < size else {}
                pattern = style.number(_PATTERNS.get(metric, "0.000"))
                book.write(sheet, at, column, scores[metric], _NUMBER | pattern | short)
        row += len(by_model) + 3
    sheet.freeze_panes(0, 1)


def _specimens(book: Book, comparison: Comparison) -> dict[str, Points]:
    """Returns where each model's points stand."""
    problem, tests = comparison.problem, comparison.tests
    given = {quantities.label(argument): quantities.values(argument, tests) for argument in problem.arguments}
    headers = ["row in file", "series", "trained on", *given, f"measured {quantities.label(problem.measured)}"]
    subtitle = f"Estimates of {quantities.label(problem.measured)}, not design values. #N/A: the model has no answer."
    widths = [7, 18, 9, *[8] * len(given), 10, *(max(10, len(name) + 2) for name in comparison.labels.values())]
    sheet = _sheet(book, comparison, "specimens", subtitle, widths)
    top, measured_column = FIRST_FREE_ROW + 1, len(headers) - 1
    book.write_row(sheet, FIRST_FREE_ROW, 0, headers, style.header(style.TESTS_COLOUR) | {"valign": "top"})
    book.write_row(
        sheet, FIRST_FREE_ROW, len(headers), comparison.labels.values(), style.header(_COLOUR) | {"valign": "top"}
    )
    sheet.set_row(FIRST_FREE_ROW, 43)

    def write_column(column: int, values: Iterable[object], look: style.Style) -> None:
        for row, value in enumerate(values, start=top):
            book.write(sheet, row, column, value, look)

    write_column(0, tests["row"].tolist(), _NUMBER)
    write_column(1, tests["series"].tolist(), _NAME)
    for row, mark in enumerate(comparison.marks.tolist(), start=top):
        book.write(sheet, row, 2, mark, _NUMBER if mark == NEW else _NUMBER | style.DOUBTFUL)
    for column, values in enumerate(given.values(), start=3):
        write_column(column, values.tolist(), _NUMBER)
    result = _NUMBER | style.number("0.000" if problem.measured.dimension is FRACTION else "0.00")
    write_column(measured_column, comparison.measured.tolist(), result | style.BOLD)
    for column, predicted in enumerate(comparison.predictions.values(), start=len(headers)):
        write_column(column, (_NO_ANSWER if isnan(value) else value for value in predicted.tolist()), result)
    sheet.autofilter(FIRST_FREE_ROW, 0, top + len(tests) - 1, len(widths) - 1)
    sheet.freeze_panes(top, 1)
    sheet.repeat_rows(FIRST_FREE_ROW)
    sheet.repeat_columns(0)
    sheet.fit_to_pages(ceil(sum(widths) / 200), 0)

    x = Span(sheet.name, top, top + min(len(tests), MAX_CHARTED_TESTS) - 1, measured_column)
    return {
        name: Points("tests", x, x._replace(column=column))
        for column, name in enumerate(comparison.predictions, start=len(headers))
    }


def _charts(book: Book, comparison: Comparison, points: dict[str, Points]) -> None:
    subtitle = "These charts are editable, and draw the cells of the specimens sheet and those to their right."
    if len(comparison.tests) > MAX_CHARTED_TESTS:
        subtitle += f" The parity charts show the first {MAX_CHARTED_TESTS:,} tests."
    sheet = _sheet(book, comparison, "charts", subtitle, [_CHART_WIDTH] * _CHARTS_ACROSS)
    captions, data_column = comparison.captions, _CHARTS_ACROSS + 1
    sheet.set_column(data_column, data_column + 6, 14)
    top = figures.parity_top(comparison.measured, comparison.predictions)
    guides = charts.write_guides(book, sheet, FIRST_FREE_ROW, data_column, MaxNLocator(8).tick_values(0, top)[-1])

    first = FIRST_FREE_ROW + 5
    models = Span(sheet.name, first, first + len(captions) - 1, data_column)
    for row, caption in enumerate(captions.values(), start=first):
        book.write(sheet, row, data_column, caption, style.NOTE)
    unit = quantities.unit(comparison.problem.measured)
    column = data_column + 1
    for place, (metric, title) in enumerate({"MAPE": "MAPE (%)", "RMSE": f"RMSE ({unit})", "COV": "COV (%)"}.items()):
        spans = {}
        for group, scores in comparison.scores.items():
            column += 1
            spans[group] = models._replace(column=column)
            book.write(sheet, first - 1, column, f"{metric}: {group}", style.NOTE)
            for row, name in enumerate(captions, start=first):
                book.write(sheet, row, column, scores[name][metric], style.NOTE | style.number("0.00"))
        chart = charts.error_by_model_chart(book, f"{metric} by model", title, models, spans)
        # Any tighter, and Calc drops every other model's name.
        chart.set_size({"height": 170 + 24 * len(captions)})
        sheet.insert_chart(FIRST_FREE_ROW, place, chart)

    start = FIRST_FREE_ROW + ceil(chart.height / 20) + 1
    quantity = quantities.label(comparison.problem.measured)
    for place, (name, caption) in enumerate(captions.items()):
        down, across = divmod(place, _CHARTS_ACROSS)
        chart = charts.parity_chart(book, caption, quantity, [points[name]], guides)
        sheet.insert_chart(start + down * _ROWS_PER_CHART, across, chart, {"y_offset": 6})
    end = start + ceil(len(captions) / _CHARTS_ACROSS) * _ROWS_PER_CHART
    sheet.set_portrait()
    sheet.print_area(0, 0, end - 1, _CHARTS_ACROSS - 1)
    sheet.set_h_pagebreaks(list(range(start, end, 4 * _ROWS_PER_CHART)))


def _prose_rows(book: Book, sheet: Worksheet, row: int, rows: Iterable[Sequence[str]], widths: Sequence[int]) -> int:
    """Write wrapped text, and return the next free row."""
    for texts in rows:
        book.write_row(sheet, row, 0, texts, _PROSE)
        lines = max(ceil(len(text) / width) for text, width in zip(texts, widths, strict=True))
        sheet.set_row(row, 4 + 13 * max(1, lines))
        row += 1
    return row


def _sources(book: Book, comparisons: Sequence[Comparison]) -> None:
    widths = (30, 70, 28, 52)
    sheet = book.add_sheet("Sources", "Sources", f"What to cite. Computed with frpxl {__version__}.", widths)
    row = FIRST_FREE_ROW
    for comparison in comparisons:
        problem = comparison.problem
        _heading(book, sheet, row, problem.title[0].upper() + problem.title[1:], len(widths))
        book.write_row(sheet, row + 1, 0, ["model", "source", "evidence", "answers only with"], style.header())
        recipes = [(label, catalogue.recipe(problem, name)) for name, label in comparison.labels.items()]
        rows = [(label, recipe.source, recipe.evidence, recipe.validity) for label, recipe in recipes]
        rows += [("published tests", credit, "", "") for credit in databases.credits(problem)]
        row = _prose_rows(book, sheet, row + 2, rows, widths) + 1


def _notes(book: Book, source_name: str, found: Sequence[FoundTests], comparisons: Sequence[Comparison]) -> None:
    widths = (24, 130)
    sheet = book.add_sheet("Notes", "Notes", f"The tests are from {source_name}.", widths)
    sections = {
        "The comparison": [(each.problem.name, note) for each in comparisons for note in each.notes()],
        "How the file was read": [(one.problem.name, line) for one in found for line in one.understood],
        "Trained on": list(MARKS.items()),
        "Statistics": list(_MEANINGS.items()),
        "Rows left out": [(one.problem.name, str(rejected)) for one in found for rejected in one.rejected],
    }
    row = FIRST_FREE_ROW
    for title, rows in sections.items():
        if rows:
            _heading(book, sheet, row, title, len(widths))
            row = _prose_rows(book, sheet, row + 1, rows, widths) + 1
