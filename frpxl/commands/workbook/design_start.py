"""The first sheet of the design workbook: the steps, the state of the project, and the main limits."""

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.commands.workbook import start
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import LEVEL_COLOURS, Page, Pages, address
from frpxl.commands.workbook.check_sheets import NOT_FAILED, grid_of
from frpxl.core.units import LARGE_AREA
from frpxl.core.verdicts import LABELS, Level
from frpxl.design import CHECKS
from frpxl.xlsx import style
from frpxl.xlsx.style import DESIGN_COLOUR, PLAIN_COLOUR

_STEPS = {
    "Products": "Enter each FRP system from its maker's data sheet.",
    "Column schedule": "Type a row for each column, choose its product, and read the plies needed and the status.",
    "Column loads": "If a column has several load combinations, list them here. Column diagram draws them.",
    "Beam flexure": "Do the same for beams in bending. Beam shear checks shear, and Bond design an anchorage.",
    "Column calculation": "Choose a member to follow its calculation. For a PDF of all members, click Report on "
    "the FRP tab. In LibreOffice, save this file and run:  frpxl report FILE -o design.pdf",
}
_ADVICE = {
    "Typing": start.TYPING,
    "Status": "Read it in every row. OK: nothing speaks against the row. Caution: doubt the number. Incomplete: "
    "something is left for you to check. Fails: the member is too weak. Refused: an input is missing or impossible.",
    "Limits": "Sway, torsion, deflection, fire and seismic detailing are not checked. We took the rules from books and "
    "examples, not from the standard itself: verify them against your copy.",
    "Estimates": "No learned model enters a design. For the estimates of specimens, and the two papers "
    "behind them, click New workbook on the FRP tab, or run:  frpxl workbook",
    "Excel": start.IN_EXCEL,
}
_REFERENCE = {
    "Data flexure": "Published tests of beams against these rules, here and on Data shear. If they are empty, click "
    "Get databases. In LibreOffice, run  frpxl data  and then  frpxl workbook --design -o full.xlsx",
    "Functions": "Every design function, for your own formulas.",
}


def add_start(pages: Pages, *, us: bool) -> None:
    """Add the first sheet."""
    subtitle = f"Columns, beams and anchorages strengthened with fibre-reinforced polymer (FRP), by {SOURCE}"
    page, row = start.add_page(pages, "frpxl: design", subtitle, us=us)
    page.heading(row, "Design your members", DESIGN_COLOUR)
    row = start.write_links(page, row + 1, _STEPS, DESIGN_COLOUR, as_steps=True)
    row = _write_summary(page, row) + 1
    page.heading(row, "Good to know")
    row = start.write_notes(page, row + 1, _ADVICE)
    row = start.write_links(page, row, _REFERENCE, PLAIN_COLOUR)
    start.write_versions(page, row)


def _write_summary(page: Page, row: int) -> int:
    """The rows of each design sheet by status, and their fabric. Returns the last row."""
    page.heading(row, "Where your design stands")
    header, last = style.header(DESIGN_COLOUR), page.width - 1
    page.book.write_row(page.sheet, row := row + 1, 0, ["Rows", *LABELS.values(), "No formulas"], header)
    page.put(row, last, units_switch.titled("Fabric", LARGE_AREA), header)
    first, area = row + 1, style.CELL | style.CENTRE | style.number("#,##0.0")
    for sheet in (each for grid in map(grid_of, CHECKS.values()) for each in (grid, grid.loads) if each):
        start.link(page, row := row + 1, sheet.name, DESIGN_COLOUR, sheet.name)
        levels = sheet.column("level")
        for at, label in enumerate(LABELS.values(), 1):
            page.put(row, at, Formula(f'COUNTIF({levels},"{label}")'), style.CELL | style.CENTRE)
        page.put(row, last - 1, Formula(sheet.uncalculated()), style.CELL | style.CENTRE)
        has_fabric = "fabric" in sheet.fields
        page.put(
            row, last, Formula(f"SUMIFS({sheet.column('fabric')},{levels},{NOT_FAILED})") if has_fabric else None, area
        )
    for at, level in enumerate((*LABELS, Level.NO_ANSWER), 1):
        look = next(look for levels, look in LEVEL_COLOURS if level in levels)
        page.highlight((first, at, row, at), f"{address(first, at).replace('$', '')}>0", look)
    note = (
        "The examples count until you clear them. Rows with one mark are one column. Members that fail add no fabric."
    )
    page.put(row + 1, 0, note, style.NOTE | style.LEFT)
    return row + 1
