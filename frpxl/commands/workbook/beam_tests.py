"""The sheets of published beam tests, each with a chart of the tests against the design rules.

As on the other Data sheets, the table has its final size from the start, so getting the databases only writes values.
"""

import math
from typing import Any, NamedTuple

from xlsxwriter.chart import Chart
from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.commands.workbook.builder.pages import Page, Pages
from frpxl.commands.workbook.published import EMPTY, ValueBlock
from frpxl.core.units import AREA, DEGREES, FORCE, LENGTH, MODULUS, MOMENT, STRESS, Dimension
from frpxl.estimates.databases.beams import BEAM_TESTS, margins
from frpxl.xlsx import charts, style
from frpxl.xlsx.charts import Axis, Points, Span

_STATE_ROW, _MARGINS_ROW, _CHART_ROW, _HEADER_ROW = 4, 6, 11, 31
_WEB = {"b": LENGTH, "d": LENGTH, "fc": STRESS}
_FRP = {"Ef": MODULUS, "ffu": STRESS, "t": LENGTH}


class _Layout(NamedTuple):
    inputs: dict[str, Dimension]
    result: Dimension
    group: str
    ends: tuple[float, float]  # of the chart's axes
    method: str


_LAYOUTS = {
    "flexure": _Layout(
        _WEB | {"h": LENGTH, "fy": STRESS, "As": AREA, "As2": AREA} | _FRP | {"bf": LENGTH},
        MOMENT,
        "failed by",
        (2, 2000),
        "No beam here failed at the FRP's end, which gives less.",
    ),
    "shear": _Layout(
        _WEB | {"Av": AREA, "s": LENGTH} | _FRP | {"dfv": LENGTH, "wf": LENGTH, "sf": LENGTH, "angle": DEGREES},
        FORCE,
        "scheme",
        (5, 2000),
        "Vc is 0.17 sqrt(fc) b d, even with no stirrups.",
    ),
}
_RESULTS = ("test", "nominal", "design")


def sheet_name(name: str) -> str:
    """Of the data sheet of flexure or shear."""
    return f"Data {name}"


def _columns(name: str) -> dict[str, str]:
    layout = _LAYOUTS[name]
    numbers = layout.inputs | dict.fromkeys(_RESULTS, layout.result)
    named = {"study": "study", "row": "row", "group": layout.group}
    return (
        named
        | {key: f"{key} ({unit.si})" for key, unit in numbers.items()}
        | {"ratio": "test/design", "remark": "remark"}
    )


def beam_blocks(name: str) -> list[ValueBlock]:
    """What "Get databases" writes into the sheet, as `published.database_blocks` says."""
    table, layout, sheet = BEAM_TESTS[name], _LAYOUTS[name], sheet_name(name)
    tests = table.load()
    found = margins(tests)
    units = layout.inputs | dict.fromkeys(_RESULTS, layout.result)
    tests = tests.assign(
        ratio=tests.test / tests.design, **{key: tests[key] / unit.size() for key, unit in units.items()}
    )
    rows = [
        [None if isinstance(cell, float) and math.isnan(cell) else cell for cell in row]
        for group in table.groups
        for row in tests.loc[tests.group == group, list(_columns(name))].to_numpy(object).tolist()
    ]
    return [
        ValueBlock(sheet, xl_rowcol_to_cell(_STATE_ROW, 0), [[f"{len(rows)} tests. The strengths are fixed values."]]),
        ValueBlock(sheet, xl_rowcol_to_cell(_MARGINS_ROW + 1, 1), [list(found[group]) for group in table.groups]),
        ValueBlock(sheet, xl_rowcol_to_cell(_HEADER_ROW + 1, 0), rows),
    ]


def add_beam_tests(pages: Pages, name: str, *, filled: bool) -> None:
    """Add the sheet, with its tests if `filled`."""
    table, layout, columns = BEAM_TESTS[name], _LAYOUTS[name], _columns(name)
    subtitle = "Other people's tests, with no licence to pass them on. Always in SI."
    widths = [30, *[11] * (len(columns) - 2), 28]
    page = pages.add(sheet_name(name), f"Published beam tests: {name}", subtitle, widths, style.PLAIN_COLOUR)
    page.put(style.FIRST_FREE_ROW, 0, table.source.full_credit, style.NOTE)
    patterns = dict.fromkeys((*_RESULTS, "As", "As2", "Av", "fc", "fy", "ffu", "Ef", "d", "dfv", "sf"), "0.0") | {
        "ratio": "0.00",
        "t": "0.000",
    }
    looks = [
        style.LEFT if key in ("study", "remark") else style.CENTRE | style.number(patterns.get(key, "General"))
        for key in columns
    ]
    for at, (width, look) in enumerate(zip(widths, looks, strict=True)):
        page.sheet.set_column(at, at, width, page.book.format(look))
    state, found, rows = (block.rows for block in beam_blocks(name)) if filled else ([[EMPTY]], [], [])
    page.put(_STATE_ROW, 0, state[0][0], style.BOLD)
    page.print_nothing()
    _write_margins(page, name, found)
    header = page.book.format(style.header(page.colour))
    titles = [{"header": title, "header_format": header} for title in columns.values()]
    options = {"name": f"Published_{name}", "style": "Table Style Light 1", "columns": titles}
    page.sheet.add_table(_HEADER_ROW, 0, _HEADER_ROW + sum(table.groups.values()), len(columns) - 1, options)
    page.sheet.set_row(_HEADER_ROW, 42)
    for row, values in enumerate(rows, _HEADER_ROW + 1):
        for at, value in enumerate(values):
            if value is not None:
                page.put(row, at, value, looks[at])
    note = f"Nominal: every factor 1. Design: with phi and psi, and CE = 1. {layout.method}"
    page.put(_CHART_ROW - 1, 0, note, style.NOTE)
    page.sheet.insert_chart(_CHART_ROW, 0, _chart(page, name, "design"))
    page.sheet.insert_chart(_CHART_ROW, 6, _chart(page, name, "nominal"))


def _write_margins(page: Page, name: str, found: list[list[Any]]) -> None:
    titles = (_LAYOUTS[name].group, "tests", "mean test/ nominal", "CoV", "below design")
    page.book.write_row(page.sheet, _MARGINS_ROW, 0, titles, style.header(page.colour))
    page.sheet.set_row(_MARGINS_ROW, 28)
    for at, group in enumerate(BEAM_TESTS[name].groups):
        page.put(_MARGINS_ROW + 1 + at, 0, group, style.CELL | style.LEFT | style.BOLD)
        for column, pattern in enumerate(("0", "0.00", "0.00", "0")):
            look = style.CELL | style.CENTRE | style.number(pattern)
            page.put(_MARGINS_ROW + 1 + at, 1 + column, found[at][column] if found else None, look)


def _chart(page: Page, name: str, strength: str) -> Chart:
    layout, keys = _LAYOUTS[name], list(_columns(name))
    points, first = [], _HEADER_ROW + 1
    for group, count in BEAM_TESTS[name].groups.items():
        points.append(
            Points(group, *(Span(page.name, first, first + count - 1, keys.index(key)) for key in (strength, "test")))
        )
        first += count
    x, y = (
        Axis(f"{title} ({layout.result.si})", "#,##0", *layout.ends, log=True)
        for title in (f"{strength.capitalize()} strength", "Test")
    )
    chart = charts.xy_chart(page.book, f"Tests against the {strength} strength", x, y)
    charts.add_markers(chart, points)
    for row, end in enumerate(layout.ends):
        page.put(row, len(keys) + 1, end, {"font_color": "#FFFFFF"})
    ends = Span(page.name, 0, 1, len(keys) + 1)
    charts.add_line(chart, Points("equal", ends, ends), style.INK, width=1)
    charts.show_legend(chart)
    chart.set_size({"width": 610, "height": 385})
    return chart
