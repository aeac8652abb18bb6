"""The charts of a chosen specimen, and the cells beside the printed page that they draw."""

from collections.abc import Sequence

from xlsxwriter.chart import Chart

from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, address
from frpxl.commands.workbook.builder.row_selector import RowSelector
from frpxl.commands.workbook.estimates import LABELS, specimen
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION, LENGTH, STRESS, Dimension
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import BOND, CYLINDER, JOINT, STRAIN, STRENGTH, Problem
from frpxl.estimates.specimen_inputs import THICKNESS, L
from frpxl.functions.curves import CURVE_POINTS
from frpxl.functions.estimates import RANGE_COLUMNS
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

_MULTIPLES = [step / 8 for step in range(2, 17)]  # of the specimen's own value
_HEADER_ROW = 4
_BLOCK = 5  # columns of cells for each chart
_WIDTH, _HEIGHT, _GAP = 299, 296, 6  # pixels
_NUMBER = style.NOTE | style.CENTRE | style.number("0.0000")
_HEADER = style.header(style.GREY) | style.SMALL
_MARK = "#E08E2B"


def add_charts(page: Page, chosen: RowSelector, problems: Sequence[Problem], row: int) -> None:
    """Add four charts side by side, starting in this row."""
    first = page.width + 1
    page.put(1, first, "Chart data (not printed). #N/A is a point that is not drawn.", style.NOTE)
    page.sheet.set_column(first, first + 5 * _BLOCK, 13)
    bands, curve = _CHARTS[problems[0].specimen.title]
    drawn = [_band(page, chosen, *band, first + at * _BLOCK) for at, band in enumerate(bands)]
    drawn += [curve(page, chosen, first + 2 * _BLOCK), _sensitivity(page, chosen, problems, first + 3 * _BLOCK)]
    for at, chart in enumerate(drawn):
        chart.set_size({"width": _WIDTH, "height": _HEIGHT})
        page.sheet.insert_chart(row, 0, chart, {"x_offset": at * (_WIDTH + _GAP), "y_offset": 14})


def _legend(page: Page, column: int, **axes: Dimension) -> str:
    """A series' name that gives the units of y and x. Unlike an axis title, it follows its cell in Calc too."""
    si, us = (
        " against ".join(f"{name} ({units.unit(system)})" if units.si else name for name, units in axes.items())
        for system in (False, True)
    )
    page.put(_HEADER_ROW - 1, column, units_switch.either(si, us), style.NOTE)
    return f"={address(_HEADER_ROW - 1, column, page.name)}"


def _span(page: Page, column: int, points: int) -> Span:
    return Span(page.name, _HEADER_ROW + 1, _HEADER_ROW + points, column)


def _band(page: Page, chosen: RowSelector, problem: Problem, varied: Quantity, column: int) -> Chart:
    what = "FRP thickness" if varied is THICKNESS else "bonded length"
    x = Axis(f"{what[0].upper()}{what[1:]} {varied.name}", low=0)
    pattern = "0.0%" if problem.measured.dimension is FRACTION else "General"
    y = Axis(f"{LABELS[problem]} {problem.measured.name}", pattern, low=0)
    page.book.write_row(page.sheet, _HEADER_ROW, column, [varied.name, *RANGE_COLUMNS], _HEADER)
    for row, multiple in enumerate(_MULTIPLES, _HEADER_ROW + 1):
        page.put(row, column, Formula(f"IFERROR({multiple}*{chosen.cells[varied.name]},0)"), _NUMBER)
    xs, low, estimate, high = (_span(page, column + at, len(_MULTIPLES)) for at in range(4))
    cells = chosen.cells | {varied.name: f"{address(xs.first_row, column)}:{address(xs.last_row, column)}"}
    band = f"FRP_{problem.name.upper()}_RANGE({specimen(problem).format(**cells)})"
    page.put_table(xs.first_row, column + 1, band, [[_NUMBER] * 3] * len(_MULTIPLES), charted=True)
    chart = charts.xy_chart(page.book, f"{problem.name.capitalize()} against {what}", x, y)
    name = _legend(page, column, **{problem.measured.name: problem.measured.dimension, varied.name: LENGTH})
    charts.add_line(chart, Points(name, xs, estimate), page.colour)
    for fractile in (low, high):
        charts.add_line(chart, Points("90 % range", xs, fractile), style.GREY, width=1, dashed=True)
    own = xs.first_row + _MULTIPLES.index(1)
    spans = (span._replace(first_row=own, last_row=own) for span in (xs, estimate))
    charts.add_markers(chart, [Points("Chosen", *spans)], [_MARK], size=8)
    charts.show_legend(chart, without=[2, 3])
    return chart


def _curve(page: Page, column: int, title: str, axes: tuple[Axis, Axis], name: str, formula: str, points: int) -> Chart:
    page.book.write_row(page.sheet, _HEADER_ROW, column, [axis.title for axis in axes], _HEADER)
    page.put_table(_HEADER_ROW + 1, column, formula, [[_NUMBER] * 2] * points, charted=True)
    chart = charts.xy_chart(page.book, title, *axes)
    charts.add_line(chart, Points(name, _span(page, column, points), _span(page, column + 1, points)), page.colour)
    charts.show_legend(chart)
    return chart


def _stress_strain(page: Page, chosen: RowSelector, column: int) -> Chart:
    axes = Axis("Axial strain", "0.0%", low=0), Axis("Axial stress", low=0)
    curve = f'FRP_STRESS_STRAIN({specimen(STRAIN).format(**chosen.cells)},"{RECOMMENDED}")'
    name = _legend(page, column, stress=STRESS, strain=FRACTION)
    chart = _curve(page, column, "Lam and Teng's curve", axes, name, curve, CURVE_POINTS)
    end = (_span(page, at, CURVE_POINTS)._replace(first_row=_HEADER_ROW + CURVE_POINTS) for at in (column, column + 1))
    charts.add_markers(chart, [Points("Estimate", *end)], [_MARK], size=8)
    charts.show_legend(chart, without=[1])
    return chart


def _bond_slip(page: Page, chosen: RowSelector, column: int) -> Chart:
    axes = Axis("Slip", low=0), Axis("Shear stress", low=0)
    curve = f"FRP_BOND_SLIP({{fc}},{{bf}},{{bc}},{units_switch.UNITS})".format(**chosen.cells)
    name = _legend(page, column, stress=STRESS, slip=LENGTH)
    return _curve(page, column, "Bond and slip, by Lu et al.", axes, name, curve, points=3)


def _sensitivity(page: Page, chosen: RowSelector, problems: Sequence[Problem], column: int) -> Chart:
    count, spans = len(problems[0].arguments), {}
    for at, problem in enumerate(problems):
        left = column + 2 * at
        page.book.write_row(page.sheet, _HEADER_ROW, left, ["input", problem.name], _HEADER)
        table = f"FRP_{problem.name.upper()}_SENSITIVITY({specimen(problem).format(**chosen.cells)})"
        page.put_table(_HEADER_ROW + 1, left, table, [[_NUMBER] * 2] * count)
        spans[problem.name] = _span(page, left + 1, count)
    axis = Axis("% change for 1 % more")
    return charts.bar_chart(page.book, "Which inputs matter", axis, _span(page, column, count), spans)


# For each kind of specimen: which estimate is drawn against which input, and its curve.
_CHARTS = {
    CYLINDER.title: (((STRAIN, THICKNESS), (STRENGTH, THICKNESS)), _stress_strain),
    JOINT.title: (((BOND, THICKNESS), (BOND, L)), _bond_slip),
}
