"""The calculation of a chosen member."""

from frpxl.commands.template_sheets import calculation_title
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, Pages, address, fitted
from frpxl.commands.workbook.builder.row_selector import RowSelector
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.design.declaration import Check
from frpxl.design.running import steps_of
from frpxl.formulas.text import LINE_HEADER
from frpxl.xlsx import style

CHOOSER = (5, 1)
_STATUS_ROW, _REPORT_ROW = 7, 10
_WIDTHS = (12, 28, 41, 46, 11, 5, 17, 9)  # of FRP_REPORT's columns but its last
_LABEL = style.CELL | {"font_color": style.GREY, "align": "left"}
_SMALL = style.WRAP | style.SMALL | {"align": "left"}
# As one part of a format, General does not shorten a number to fit, and Calc shows ###.
_DIGITS = style.number("[>=1000]#,##0;[>=1]0.0##;0.0####") | {"align": "right"}
_LINE = [
    _SMALL | style.BOLD,
    *[_SMALL] * 3,
    _SMALL | style.BOLD | _DIGITS,
    _SMALL | style.LEFT,
    *[_SMALL | style.NOTE] * 2,
]


def add_calculation(pages: Pages, check: Check) -> None:
    """Add the sheet that shows FRP_REPORT for one row of the check's sheet."""
    name, subtitle = calculation_title(check), f"DESIGN VALUES. {check.help}"
    page = pages.add(name, name, subtitle, _WIDTHS, style.DESIGN_COLOUR)
    for row, (label, place) in enumerate(
        (("Project", units_switch.PROJECT_PLACE), ("Prepared by", units_switch.AUTHOR_PLACE)), 3
    ):
        page.put(row, 0, label, _LABEL)
        page.put(row, 1, Formula(f'{address(*place, units_switch.START)}&""'), style.CELL | style.LEFT)
        page.put(row, 3, ("Date", "Checked by")[row - 3], _LABEL | {"align": "right", "indent": 1})
        page.put(row, 4, None, style.INPUT | style.LEFT, across=4)
    page.put(CHOOSER[0], 0, "Mark", _LABEL)
    chosen = RowSelector(page, grid_of(check), *CHOOSER)
    chosen.show_status(_STATUS_ROW)
    page.paragraph(
        _STATUS_ROW + 1, f"{check.not_checked} Verify each rule against your copy of the standard.", style.NOTE
    )
    _write_report(page, check, chosen)


def _write_report(page: Page, check: Check, chosen: RowSelector) -> None:
    height = len(steps_of(check).keys() | {given.argument.name for given in check.inputs if given.group}) + 1
    report = f'FRP_REPORT("{check.name}",{chosen.arguments(page.width + 1)})'
    looks = [[style.header(page.colour)] * page.width, *[_LINE] * (height - 1)]
    # The lines with no source repeat what stands above.
    page.put_table(_REPORT_ROW, 0, fitted(report, height, page.width), looks, only_with=LINE_HEADER.index("Source"))
    last = _REPORT_ROW + height - 1
    for at in range(_REPORT_ROW + 1, last + 1):
        page.sheet.set_row(at, 38)
    rule = {"bottom": 1, "bottom_color": style.RULE}
    page.highlight((_REPORT_ROW + 1, 0, last, page.width - 1), f'$A{_REPORT_ROW + 2}<>""', rule)
    page.sheet.repeat_rows(_REPORT_ROW)
    page.print_rows_in_use(_REPORT_ROW, last, 1)
