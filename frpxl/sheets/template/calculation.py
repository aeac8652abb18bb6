"""The one-page calculation of a chosen column of the schedule."""

from frpxl.design.plies import MAX_PLIES
from frpxl.equations.aci_440_2r_17 import SOURCE
from frpxl.functions.column_report import HEADER, MAX_LINES
from frpxl.sheets.builder import grid, style, switch
from frpxl.sheets.builder.formulas import Formula
from frpxl.sheets.builder.pages import Page, Pages, address, fitted
from frpxl.sheets.builder.row_selector import RowSelector
from frpxl.sheets.builder.switch import UNITS
from frpxl.sheets.template.products import PRODUCTS
from frpxl.sheets.template.schedule import COLUMN, SCHEDULE

NAME = "Column calculation"
CHOOSER = (5, 1)
_GIVEN_ROW, _RESULT_ROW, _REPORT_ROW = 7, 20, 26
_LABEL = style.CELL | {"font_color": style.GREY, "align": "left"}
_VALUE = style.CELL | style.LEFT
# Labels in columns A and C, values in B and D.
_GIVEN = (
    ("shape", "b", "h", "rc", "fc", "Ast", "fy", "spiral", "Pu", "Mu", "dead", "live"),
    ("product", "exposure", "Ef", "ffu", "tply", "CE"),
)


def add_calculation(pages: Pages) -> None:
    subtitle = f"DESIGN VALUES by {SOURCE}, chapter 12. Axial load only."
    widths = (13, 35, 41, 11, 6, 33)
    page = pages.add(NAME, "Column calculation", subtitle, widths, style.DESIGN_COLOUR, landscape=False, one_page=True)
    for row, (label, place) in enumerate((("Project", switch.PROJECT_PLACE), ("Prepared by", switch.AUTHOR_PLACE)), 3):
        page.put(row, 0, label, _LABEL)
        page.put(row, 1, Formula(f'{address(*place, switch.START)}&""'), _VALUE)
        page.put(row, 2, ("Date", "Checked by")[row - 3], _right(_LABEL))
        page.put(row, 3, None, style.INPUT | style.LEFT, across=3)
    page.put(CHOOSER[0], 0, "Column", _LABEL)
    chosen = RowSelector(page, SCHEDULE, *CHOOSER)
    _write_given(page, chosen)
    _write_result(page, chosen)
    _write_report(page, chosen)


def _right(look: style.Style) -> style.Style:
    return look | {"align": "right", "indent": 1}


def _label(key: str) -> str:
    return switch.titled(SCHEDULE.fields[key].title, SCHEDULE.fields[key].dimension)


def _write_given(page: Page, chosen: RowSelector) -> None:
    page.heading(_GIVEN_ROW - 1, "Given")
    for row, key in enumerate(_GIVEN[0], _GIVEN_ROW):
        page.put(row, 0, _label(key), _LABEL)
        chosen.put(row, 1, key, _VALUE)
    for row, key in enumerate(_GIVEN[1], _GIVEN_ROW):
        page.put(row, 2, _label(key), _right(_LABEL))
        chosen.put(row, 3, key, _VALUE, across=3)
    for row, key in enumerate(("fibre", "basis", "source"), _GIVEN_ROW + len(_GIVEN[1])):
        page.put(row, 2, PRODUCTS.fields[key].title, _right(_LABEL))
        page.put(row, 3, Formula(f'IFERROR({PRODUCTS.lookup(chosen.cells["product"], key)}&"","")'), _VALUE, across=3)


def _write_result(page: Page, chosen: RowSelector) -> None:
    page.heading(_RESULT_ROW - 1, "Result")
    for row, key in enumerate(("plies", "capacity", "utilisation"), _RESULT_ROW):
        page.put(row, 0, _label(key), _LABEL)
        chosen.put(row, 1, key, _VALUE | style.BOLD | style.number(SCHEDULE.fields[key].look["num_format"]))
    row = _RESULT_ROW + 3
    page.put(row, 0, "Status", _LABEL)
    chosen.put(row, 1, "verdict", _VALUE | style.WRAP | style.BOLD, across=page.width - 1)
    page.sheet.set_row(row, 43)
    page.colour_by_status(row, row, 1, 1)


def _write_report(page: Page, chosen: RowSelector) -> None:
    page.heading(_REPORT_ROW - 2, "Calculation")
    tried = "SUM(FRP_COLUMN_PLIES(" + COLUMN + f",{{Pu}},{{spiral}},{UNITS}))"
    plies = grid.first_of(
        {"ISNUMBER({plies})": "{plies}", grid.starts("verdict", "Fails"): f"IFERROR({tried},{MAX_PLIES})"}, '""'
    )
    row = _REPORT_ROW - 1
    page.put(row, 0, "n (plies)", _LABEL)
    page.put(row, 1, Formula(plies.format(**chosen.cells)), _VALUE)
    failing = f'IF({grid.starts("verdict", "Fails")},"The column fails: these lines show why, and are no design.","")'
    page.put(row, 2, Formula(failing.format(**chosen.cells)), style.BOLD | {"font_color": style.BAD["font_color"]})
    n = address(row, 1)
    report = f"IF(ISNUMBER({n}),FRP_COLUMN_REPORT({COLUMN},{n},{{spiral}},{UNITS}),NA())".format(**chosen.cells)
    small = style.WRAP | {"font_size": 9, "align": "left"}
    digits = style.number("[>=1000]#,##0;[>=1]0.00;0.00000") | {"align": "right"}
    line = [
        small | style.BOLD,
        small,
        small | style.LEFT,
        small | style.BOLD | digits,
        small | style.LEFT,
        small | style.NOTE | {"font_size": 8},
    ]
    header = [style.header(page.colour)] * len(HEADER)
    page.put_table(_REPORT_ROW, 0, fitted(report, MAX_LINES, len(HEADER)), [header, *[line] * (MAX_LINES - 1)])
    last = _REPORT_ROW + MAX_LINES - 1
    for row in range(_REPORT_ROW + 1, last + 1):
        page.sheet.set_row(row, 25)
    rule = {"bottom": 1, "bottom_color": style.RULE}
    page.highlight((_REPORT_ROW + 1, 0, last, page.width - 1), f'$A{_REPORT_ROW + 2}<>""', rule)
    page.sheet.print_area(0, 0, last, page.width - 1)
