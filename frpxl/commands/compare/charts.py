"""A comparison's sheet of native charts, which the user can edit."""

from math import ceil
from textwrap import fill

from matplotlib.ticker import MaxNLocator

from frpxl.commands.compare.chosen_figures import metric_titles
from frpxl.commands.compare.comparison import Comparison
from frpxl.commands.publication import labels, model_names
from frpxl.commands.publication.model_figures import parity_top
from frpxl.estimates.evaluation.metrics import BAND
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span
from frpxl.xlsx.style import FIRST_FREE_ROW, Book

MAX_CHARTED_TESTS = 5000
_ACROSS, _DOWN, _ROWS_PER_CHART, _CHART_WIDTH = 3, 5, 18, 64  # charts on a page; rows; characters
_DATA_COLUMN, _TOP = _ACROSS + 1, FIRST_FREE_ROW + 2


def add_charts(book: Book, comparison: Comparison, measured: Span) -> None:
    """`measured` holds the tests, and the columns after it each model's estimates."""
    name, count = f"{comparison.problem.name.capitalize()} charts", len(comparison.tests)
    subtitle = "Editable charts of the specimens sheet and the cells to their right. Points off the axes are not drawn."
    subtitle += f" The parity charts show the first {MAX_CHARTED_TESTS:,} tests." * (count > MAX_CHARTED_TESTS)
    sheet = book.add_sheet(
        name, name, subtitle, [_CHART_WIDTH] * _ACROSS, colour=style.ESTIMATE_COLOUR, landscape=False
    )
    book.write(sheet, FIRST_FREE_ROW, 0, ".  ".join(model_names.marks_explained(comparison.predictions)), style.NOTE)
    sheet.set_column(_DATA_COLUMN, _DATA_COLUMN + 6, 14)
    top = MaxNLocator(8).tick_values(0, parity_top(comparison.measured, comparison.predictions))[-1]
    guides = charts.write_guides(book, sheet, _TOP, _DATA_COLUMN, top, BAND)

    first = _TOP + 5
    models, column = Span(name, first, first + len(comparison.contenders) - 1, _DATA_COLUMN), _DATA_COLUMN
    for row, caption in enumerate(comparison.predictions, first):
        book.write(sheet, row, _DATA_COLUMN, caption, style.NOTE)
    bar_rows = ceil((170 + 30 * len(comparison.contenders)) / 20)  # any tighter, and Calc drops every other name
    for place, metric in enumerate(("MAPE", "RMSE", "COV")):
        spans = {}
        for group, scores in comparison.scores.items():
            spans[group] = models._replace(column=(column := column + 1))
            book.write(sheet, first - 1, column, f"{metric}: {group}", style.NOTE)
            for row, found in enumerate(scores.values(), first):
                book.write(sheet, row, column, found[metric], style.NOTE | style.number("0.00"))
        chart = charts.bar_chart(
            book, f"{metric} by model", Axis(metric_titles(comparison)[metric], low=0), models, spans
        )
        chart.set_size({"height": 20 * bar_rows - 10})
        sheet.insert_chart(_TOP, place, chart)

    start, quantity = _TOP + bar_rows, str(labels.label(comparison.problem.measured))
    x = measured._replace(last_row=measured.first_row + min(count, MAX_CHARTED_TESTS) - 1)
    for place, caption in enumerate(comparison.predictions):
        points = Points("tests", x, x._replace(column=x.column + 1 + place))
        chart = charts.parity_chart(book, fill(caption, 48), quantity, [points], guides)
        sheet.insert_chart(start + place // _ACROSS * _ROWS_PER_CHART, place % _ACROSS, chart, {"y_offset": 6})
    end = start + ceil(len(comparison.contenders) / _ACROSS) * _ROWS_PER_CHART
    sheet.print_area(0, 0, end - 1, _ACROSS - 1)
    on_first_page = max(_DOWN - ceil(start / _ROWS_PER_CHART), 0)
    sheet.set_h_pagebreaks(list(range(start + on_first_page * _ROWS_PER_CHART, end, _DOWN * _ROWS_PER_CHART)))
