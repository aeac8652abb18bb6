"""One chosen column: its interaction diagram with its loads, and a sketch of its section."""

from xlsxwriter.chart import Chart

from frpxl.commands.workbook.builder import grid, units_switch
from frpxl.commands.workbook.builder.pages import Page, Pages, address, fitted
from frpxl.commands.workbook.builder.row_selector import RowSelector
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.core.units import FORCE, MOMENT
from frpxl.design.column import check
from frpxl.design.column.drawings import DIAGRAM_POINTS
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

NAME = "Column diagram"
CHOOSER = (3, 1)
_SHOWN = ("shape", "b", "h", "fc", "fy", "plies", "plies needed", "utilisation", "governing")
_STATUS_ROW, _INPUTS_ROW, _CHART_ROW, _NOTE_ROW = 5, 7, 10, 33
_DATA_ROW, _DIAGRAM, _SKETCH = 4, 12, 17  # the charts' numbers stand beside the page
_SKETCH_POINTS = 100  # bars, and loads
_NOTE = (
    "The curves are design strengths in the plane of the governing load. The other combinations are drawn at their "
    "resultant moment, though each is checked in its own plane. Moments include slenderness. Where no wrap is enough, "
    "the wrapped curve is for 15 plies."
)


def add_column_diagram(pages: Pages) -> None:
    """Add the sheet."""
    source = grid_of(check.CHECK)
    page = pages.add(NAME, NAME, f"DESIGN VALUES. {check.CHECK.help}", [13] * 9 + [14], style.DESIGN_COLOUR)
    page.sheet.fit_to_pages(1, 1)
    page.put(CHOOSER[0], 0, "Mark", style.BOLD)
    chosen = RowSelector(page, source, *CHOOSER, across=2)
    chosen.show_status(_STATUS_ROW)
    page.sheet.set_row(_INPUTS_ROW, 28)
    for at, key in enumerate(_SHOWN):
        across = 1 + (key == _SHOWN[-1])
        page.put(_INPUTS_ROW, at, grid.header_of(source.fields[key]), style.header(page.colour), across=across)
        chosen.put(_INPUTS_ROW + 1, at, key, style.CELL | source.fields[key].look, across=across)
    arguments = chosen.arguments(page.width + 1)
    for name, left, height, width in (("DIAGRAM", _DIAGRAM, DIAGRAM_POINTS, 4), ("SKETCH", _SKETCH, _SKETCH_POINTS, 6)):
        looks = [[style.NOTE | style.number("0.00")] * width] * (height + 1)
        page.put_table(
            _DATA_ROW, left, fitted(f"FRP_COLUMN_{name}({arguments})", height + 1, width), looks, charted=True
        )
    page.put(_DATA_ROW - 1, _DIAGRAM, "The charts' points (not printed)", style.BOLD | style.NOTE)
    page.sheet.insert_chart(_CHART_ROW, 0, _diagram(page))
    page.sheet.insert_chart(_CHART_ROW, 6, _sketch(page))
    page.paragraph(_NOTE_ROW, _NOTE, style.NOTE, lines=2)
    page.sheet.print_area(0, 0, _NOTE_ROW, page.width - 1)


def _points(page: Page, name: str, left: int, first: int, last: int) -> Points:
    return Points(name, *(Span(page.name, _DATA_ROW + first, _DATA_ROW + last, at) for at in (left, left + 1)))


def _diagram(page: Page) -> Chart:
    titles = []
    for at, title in enumerate((units_switch.titled("Moment", MOMENT), units_switch.titled("Axial load", FORCE))):
        page.put(1, _DIAGRAM + at, title, style.NOTE)
        titles.append(f"={address(1, _DIAGRAM + at, page.name)}")
    chart = charts.xy_chart(page.book, "Interaction diagram", Axis(titles[0], "#,##0", 0), Axis(titles[1], "#,##0"))
    charts.add_line(chart, _points(page, "wrapped", _DIAGRAM + 2, 1, DIAGRAM_POINTS), page.colour)
    charts.add_line(chart, _points(page, "bare", _DIAGRAM, 1, DIAGRAM_POINTS), style.GREY, width=1.5, dashed=True)
    governing, others = (
        _points(page, "governing load", _SKETCH + 4, 1, 1),
        _points(page, "other loads", _SKETCH + 4, 2, _SKETCH_POINTS),
    )
    charts.add_markers(chart, [governing, others], (style.BAD["font_color"], style.ESTIMATE_COLOUR), size=8)
    charts.show_legend(chart)
    chart.set_size({"width": 570, "height": 450})
    return chart


def _sketch(page: Page) -> Chart:
    chart = charts.xy_chart(page.book, "Section", Axis(""), Axis(""))
    charts.add_line(chart, _points(page, "outline", _SKETCH, 1, _SKETCH_POINTS), page.colour, width=2.5)
    charts.add_markers(chart, [_points(page, "bars", _SKETCH + 2, 1, _SKETCH_POINTS)], [style.INK], size=9)
    charts.as_drawing(chart, 0.56, (390, 450), "b, the depth for My", "h, the depth for Mx")
    return chart
