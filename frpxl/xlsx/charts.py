"""Native, editable charts. Each draws cells, and is placed with `sheet.insert_chart(row, column, chart)`.

Where a model has no answer, leave the cell unwritten or make it #N/A: Excel draws text as zero.
"""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from xlsxwriter.chart import Chart
from xlsxwriter.worksheet import Worksheet

from frpxl.xlsx.style import ESTIMATE_COLOUR, FONT, GREY, INK, NOTE, RULE, Book

SIZE = (440, 340)  # pixels
COLOURS = (ESTIMATE_COLOUR, "#E08E2B", "#2D9C7F", "#B23A48", "#7B61A8", GREY)
_MARKERS = ("circle", "diamond", "triangle", "square")
_SMALL = {"name": FONT, "size": 9.5, "color": INK, "bold": False}


class Span(NamedTuple):
    """Cells of one column, counted from 0, both ends included."""

    sheet: str
    first_row: int
    last_row: int
    column: int

    @property
    def cells(self) -> list[Any]:
        return [self.sheet, self.first_row, self.column, self.last_row, self.column]


class Points(NamedTuple):
    """A named series of x and y cells."""

    name: str  # or a reference to a cell, as in =Sheet!$A$1
    x: Span
    y: Span


class Guides(NamedTuple):
    """The straight lines of a parity chart whose axes end at `top`."""

    top: float
    band: float  # the share by which the outer lines lie above and below
    lines: Sequence[Points]


class Axis(NamedTuple):
    """An axis's title, number format and ends."""

    title: str
    pattern: str = "General"
    low: float | None = None
    high: float | None = None
    log: bool = False


def write_guides(book: Book, sheet: Worksheet, row: int, column: int, top: float, band: float) -> Guides:
    """Write the ends of the guide lines into 3 rows by 6 columns. Any number of charts can share them."""
    ends = {
        "equal": (top, top),
        f"+{100 * band:.0f} %": (top / (1 + band), top),
        f"-{100 * band:.0f} %": (top, top * (1 - band)),
    }
    lines = []
    for at, (name, end) in zip(range(column, column + 6, 2), ends.items(), strict=True):
        for offset, values in enumerate(((f"x, {name}", f"y, {name}"), (0, 0), end)):
            book.write_row(sheet, row + offset, at, values, NOTE | {"align": "right", "num_format": "0.0##"})
        lines.append(Points(name, *(Span(sheet.name, row + 1, row + 2, c) for c in (at, at + 1))))
    return Guides(top, band, lines)


def parity_chart(
    book: Book, title: str, quantity: str, points: Sequence[Points], guides: Guides, pattern: str = "General"
) -> Chart:
    """Predicted (y) against measured (x), with the guides. `quantity` is such as "Pu (kN)"."""
    x, y = (Axis(f"{which} {quantity}", pattern, 0, guides.top) for which in ("Measured", "Predicted"))
    chart = xy_chart(book, title, x, y)
    add_markers(chart, points)
    equal, above, below = guides.lines
    add_line(chart, equal, INK, width=1)
    for line in (above._replace(name=f"±{100 * guides.band:.0f} %"), below):
        add_line(chart, line, GREY, width=1, dashed=True)
    show_legend(chart, without=[len(points) + 2])
    return chart


def bar_chart(book: Book, title: str, axis: Axis, names: Span, series: Mapping[str, Span]) -> Chart:
    """A horizontal bar for each name and each series. Its height grows with the names."""
    chart = _chart(book, title, {"type": "bar"})
    for (name, values), colour in zip(series.items(), cycle(COLOURS)):
        chart.add_series(
            {"name": name, "categories": names.cells, "values": values.cells, "fill": {"color": colour}, "gap": 60}
        )
    # XlsxWriter calls the category axis of a bar chart y.
    chart.set_y_axis(
        {"reverse": True, "num_font": _SMALL, "line": {"color": GREY}, "interval_unit": 1, "label_position": "low"}
    )
    chart.set_x_axis(_axis(axis) | {"label_position": "high"})
    chart.set_size({"width": SIZE[0], "height": max(SIZE[1], 120 + 18 * (names.last_row - names.first_row + 1))})
    if len(series) > 1:
        show_legend(chart)
    return chart


def error_against_input_chart(
    book: Book, title: str, input: Axis, points: Sequence[Points], error: str = "Test / predicted"
) -> Chart:
    """A chart of test over predicted against one input."""
    chart = xy_chart(book, title, input, Axis(error, "0.0"))
    add_markers(chart, points)
    if len(points) > 1:
        show_legend(chart)
    return chart


def xy_chart(book: Book, title: str, x: Axis, y: Axis) -> Chart:
    """Empty axes, for `add_markers` and `add_line`."""
    chart = _chart(book, title, {"type": "scatter"})
    chart.set_x_axis(_axis(x))
    chart.set_y_axis(_axis(y))
    return chart


def add_markers(chart: Chart, points: Sequence[Points], colours: Sequence[str] = COLOURS, size: int = 0) -> None:
    """Draw each series as points."""
    for series, colour, shape in zip(points, cycle(colours), cycle(_MARKERS)):
        crowded = series.x.last_row - series.x.first_row > 400
        paint = {"fill": {"color": colour}, "border": {"color": colour}}
        chart.add_series(_series(series) | {"marker": {"type": shape, "size": size or (2 if crowded else 4), **paint}})


def add_labelled_markers(chart: Chart, points: Points, labels: Sequence[str], colour: str | None) -> None:
    """Draw a label beside each point. With no `colour`, the labels stand alone."""
    paint = {"type": "circle", "size": 5, "fill": {"color": colour}, "border": {"color": colour}}
    written = {
        "value": True,
        "position": "right" if colour else "above",
        "font": _SMALL | {"color": colour or GREY},
        "custom": [{"value": label} for label in labels],
    }
    chart.add_series(_series(points) | {"marker": paint if colour else {"type": "none"}, "data_labels": written})


def as_polar_plot(chart: Chart, x: Axis, top: float) -> None:
    """No grid and no y axis: the series draw their own."""
    no_grid = {"major_gridlines": {"visible": False}}
    chart.set_x_axis(_axis(x) | no_grid | {"major_unit": 0.25})
    chart.set_y_axis(_axis(Axis("", low=0, high=top)) | no_grid | {"visible": False})
    chart.set_plotarea({"layout": {"x": 0.14, "y": 0.08, "width": 0.72, "height": 0.71}})


def add_line(chart: Chart, points: Points, colour: str, *, width: float = 2, dashed: bool = False) -> None:
    """Draw a series as a line."""
    line = {"color": colour, "width": width, "dash_type": "dash" if dashed else "solid"}
    chart.add_series(_series(points) | {"marker": {"type": "none"}, "line": line})


def as_drawing(chart: Chart, half_width: float, size: tuple[int, int], x_title: str, y_title: str) -> None:
    """Give both axes one scale about the origin, and show only their titles."""
    hidden = {"label_position": "none", "major_tick_mark": "none", "line": {"none": True}, "crossing": "min"}
    for set_axis, title in ((chart.set_x_axis, x_title), (chart.set_y_axis, y_title)):
        set_axis(
            _axis(Axis(title, low=-half_width, high=half_width)) | hidden | {"major_gridlines": {"visible": False}}
        )
    chart.set_size({"width": size[0], "height": size[1]})
    chart.set_plotarea({"layout": {"x": 0.12, "y": 0.15, "width": 0.8, "height": 0.8 * size[0] / size[1]}})


def show_legend(chart: Chart, without: Sequence[int] = ()) -> None:
    """Show the legend under the chart."""
    chart.set_legend({"position": "bottom", "font": _SMALL, "delete_series": list(without)})


def _series(points: Points) -> dict[str, Any]:
    return {"name": points.name, "categories": points.x.cells, "values": points.y.cells}


def _chart(book: Book, title: str, kind: dict[str, str]) -> Chart:
    chart = book.workbook.add_chart(kind)
    chart.set_title({"name": title, "name_font": _SMALL | {"size": 11, "bold": True}})
    chart.set_legend({"none": True})
    chart.set_chartarea({"border": {"color": RULE}})
    chart.set_size({"width": SIZE[0], "height": SIZE[1]})
    return chart


def _axis(axis: Axis) -> dict[str, Any]:
    return {
        "name": axis.title,
        "name_font": _SMALL,
        "num_font": _SMALL,
        "num_format": axis.pattern,
        "min": axis.low,
        "max": axis.high,
        "log_base": 10 if axis.log else None,
        "label_position": "low",
        "line": {"color": GREY},
        "major_gridlines": {"visible": True, "line": {"color": "#E6E9ED", "width": 0.5}},
    }
