"""Taylor diagrams as native charts: a model's angle is its correlation with the tests, and its radius its spread."""

import math
from collections.abc import Sequence

from xlsxwriter.chart import Chart
from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page
from frpxl.commands.workbook.compared_models import groups
from frpxl.commands.workbook.live_scores import PROTOCOL_TITLES, LiveScores
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

NOTE = (
    "A model's distance from the origin is the standard deviation of its predictions over that of the tests, and the "
    "rays mark its correlation R with them. Its distance from the tests is its RMSE once its bias is removed, in "
    "standard deviations. A model that lies outside the frame is not drawn."
)
_REACH = 1.5
_LEFT = -0.25
_RIGHT = 1.75
_CORRELATIONS = (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99)
_ARC_POINTS = 25
_GUIDE = "#B8C0C9"


class _Columns:
    """Hands out pairs of columns for the x and y of a series."""

    def __init__(self, page: Page, row: int, column: int) -> None:
        self.page = page
        self.row = row
        self._free = column

    def take(self, count: int = 1) -> int:
        self._free += count
        return self._free - count

    def fixed(self, name: str, points: Sequence[tuple[float, float]]) -> Points:
        column = self.take(2)
        for row, point in enumerate(points, self.row):
            for at, value in enumerate(point, column):
                self.page.put(row, at, round(value, 4), style.NOTE)
        x = Span(self.page.name, self.row, self.row + len(points) - 1, column)
        return Points(name, x, x._replace(column=column + 1))


def diagrams(page: Page, scores: LiveScores, row: int, column: int) -> list[Chart]:
    """For random folds, as the papers draw it, and for series held out. Their cells start at this row and column."""
    columns = _Columns(page, row, column)
    ends = [(_REACH * R, _REACH * math.sqrt(1 - R**2)) for R in _CORRELATIONS]
    lines = [columns.fixed("arc", _arc(radius)) for radius in (0.5, 1, _REACH)]
    lines.append(columns.fixed("rays", [point for end in ends for point in ((0, 0), end)]))
    labelled_ends = columns.fixed("R", ends)
    tests = columns.fixed("The tests", [(1, 0)])
    drawn = []
    for protocol in reversed(PROTOCOL_TITLES):
        x = Axis("Standard deviation over that of the tests", "0.00", _LEFT, _RIGHT)
        chart = charts.xy_chart(page.book, PROTOCOL_TITLES[protocol], x, Axis(""))
        for line in lines:
            charts.add_line(chart, line, _GUIDE, width=0.5)
        charts.add_labelled_markers(chart, labelled_ends, [f"R {R:g}" for R in _CORRELATIONS], None)
        charts.add_markers(chart, [tests], [style.INK], size=9)
        number = 1
        for group, colour in zip(groups(scores.problem), charts.COLOURS, strict=False):
            labels = [str(number + at) for at in range(len(group.names))]
            charts.add_labelled_markers(
                chart, _models(columns, scores, protocol, group.title, group.names), labels, colour
            )
            number += len(group.names)
        charts.as_polar_plot(chart, x, top=1.6)
        charts.show_legend(chart, without=range(len(lines) + 1))
        drawn.append(chart)
    return drawn


def _arc(radius: float) -> list[tuple[float, float]]:
    """From the axis to the left edge of the frame."""
    widest = math.acos(_LEFT / radius)
    angles = (widest * step / (_ARC_POINTS - 1) for step in range(_ARC_POINTS))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def _models(columns: _Columns, scores: LiveScores, protocol: str, title: str, names: Sequence[str]) -> Points:
    page, first = columns.page, columns.take(4)
    for row, name in enumerate(names, columns.row):
        R, spread = xl_rowcol_to_cell(row, first), xl_rowcol_to_cell(row, first + 1)
        page.put(row, first, scores.score(name, protocol, "R"), style.NOTE)
        page.put(row, first + 1, scores.score(name, protocol, "spread"), style.NOTE)
        page.put(row, first + 2, Formula(f"{spread}*{R}"), style.NOTE)
        page.put(row, first + 3, Formula(f"{spread}*SQRT(1-{R}*{R})"), style.NOTE)
    x = Span(page.name, columns.row, columns.row + len(names) - 1, first + 2)
    return Points(title, x, x._replace(column=first + 3))
