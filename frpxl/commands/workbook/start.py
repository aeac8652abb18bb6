"""The start page: the settings, the three jobs as steps, the state of the project, and the main limits."""

from math import ceil

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import LEVEL_COLOURS, Page, Pages, address
from frpxl.commands.workbook.check_sheets import NOT_FAILED, grid_of
from frpxl.core.units import LARGE_AREA
from frpxl.core.verdicts import LABELS, Level
from frpxl.design import CHECKS
from frpxl.estimates.models.catalogue import RECOMMENDED, recipes
from frpxl.estimates.problems import PROBLEMS
from frpxl.xlsx import style
from frpxl.xlsx.style import DESIGN_COLOUR, ESTIMATE_COLOUR, PLAIN_COLOUR, TESTS_COLOUR

_WIDTHS = (22, *[12] * (len(LABELS) + 2))
_LINE_LENGTH = 112  # characters beside the first column
_NAME = style.CELL | style.LEFT | style.BOLD

# Each step names the sheet that it links to. The sheets of a job have its colour.
_JOBS = {
    ("Estimate a specimen (blue tabs). No safety factor: never size a member from these", ESTIMATE_COLOUR): {
        "Cylinders": "Type a row for each wrapped cylinder, and read its ultimate strain, strength and status.",
        "Bond": "Or type a row for each strip bonded to concrete, and read the force that pulls it off.",
        "My tests cylinders": "If you have tested similar specimens, enter them here or on My tests bond.",
        "Cylinder detail": "Choose a row, here or on Bond detail, for its charts and its calibrated estimate.",
    },
    (f"Design columns and beams (brown tabs), by {SOURCE}", DESIGN_COLOUR): {
        "Products": "Enter each FRP system from its maker's data sheet.",
        "Column schedule": "Type a row for each column, choose its product, and read the plies needed and the status.",
        "Column loads": "If a column has several load combinations, list them here. Column diagram draws them.",
        "Beam flexure": "Do the same for beams in bending. Beam shear checks shear, and Bond design an anchorage.",
        "Column calculation": "Choose a member to follow its calculation. For a PDF of all members, click Report on "
        "the FRP tab. In LibreOffice, save this file and run:  frpxl report FILE -o design.pdf",
    },
    ("Compare and retrain with your own tests (green tabs)", TESTS_COLOUR): {
        "My tests bond": "Enter your tests, here or on My tests cylinders.",
        "Compare bond": "See how each model scores on the published tests. For the scores on yours, with tables and "
        "figures for a paper, click Compare on the FRP tab, or run:  frpxl compare FILE",
        "Bond": "Click Retrain, or run:  frpxl train FILE --use.  If you accept the new models, the estimates follow.",
    },
}
_REFERENCE = {
    "Data strain": "The published tests, on five Data sheets, which are not printed. If they are empty, click Get "
    "databases. In LibreOffice, run  frpxl data  and then  frpxl workbook -o full.xlsx",
    "Functions": "Every frpxl function, for your own formulas.",
}
_ADVICE = {
    "Typing": "Type or paste values in the pale yellow cells. You may sort, filter and delete rows. For more rows, "
    "insert copies of an empty one.",
    "Status": "Read it in every row. OK: nothing speaks against the row. Caution: doubt the number. Incomplete: "
    "something is left for you to check. Fails: the member is too weak. Refused: an input is missing or impossible.",
    "Estimates": "The strain and strength models learned from small cylinders, nearly all wrapped in aramid. Other "
    "fibres get the published equations of Teng et al. (2009), so state the fibre.",
    "Design": "Sway, torsion, deflection, fire and seismic detailing are not checked. We took the rules from books and "
    "examples, not from the standard itself: verify them against your copy.",
    "Excel": "This workbook has been tested in LibreOffice Calc, but not yet in Excel. There, click Self-test first.",
}


def add_start(pages: Pages, *, us: bool) -> None:
    """Add the first sheet."""
    subtitle = "Concrete strengthened with fibre-reinforced polymer (FRP): estimates, design and test data"
    page = pages.add(units_switch.START, "frpxl", subtitle, _WIDTHS, PLAIN_COLOUR, landscape=False, one_page=True)
    row = _write_settings(page, us)
    for (job, colour), steps in _JOBS.items():
        page.heading(row := row + 1, job, colour)
        for number, (sheet, text) in enumerate(steps.items(), 1):
            _link(page, row := row + 1, sheet, colour, f"{number}. {sheet}")
            _explain(page, row, text)
    row = _write_summary(page, row + 1)
    page.heading(row := row + 1, "Good to know")
    for name, text in _ADVICE.items():
        page.put(row := row + 1, 0, name, _NAME)
        _explain(page, row, text)
    for sheet, text in _REFERENCE.items():
        _link(page, row := row + 1, sheet, PLAIN_COLOUR, sheet)
        _explain(page, row, text)
    _write_versions(page, row + 1)


def _link(page: Page, row: int, sheet: str, colour: str, text: str) -> None:
    look = page.book.format(_NAME | {"font_color": colour, "underline": 1})
    page.sheet.write_url(row, 0, f"internal:'{sheet}'!A1", look, text)


def _explain(page: Page, row: int, text: str) -> None:
    page.paragraph(row, text, style.CELL | style.LEFT, lines=ceil(len(text) / _LINE_LENGTH), column=1)


def _write_settings(page: Page, us: bool) -> int:
    """Returns the last row."""
    page.heading(style.FIRST_FREE_ROW, "First, your project")
    settings = (
        (
            units_switch.UNITS_PLACE,
            "Units",
            "US" if us else "SI",
            "SI or US. Choose first: what you have typed is not converted.",
        ),
        (units_switch.PROJECT_PLACE, "Project", None, "Printed at the top of each sheet."),
        (units_switch.AUTHOR_PLACE, "Prepared by", None, "Printed on the calculations."),
    )
    for (row, column), label, value, note in settings:
        page.put(row, 0, label, style.LEFT | style.BOLD)
        page.put(row, column, value, style.INPUT | style.LEFT, across=3)
        page.put(row, column + 3, note, style.NOTE | style.LEFT)
        page.sheet.set_row(row, 18)
    page.sheet.data_validation(
        *units_switch.UNITS_PLACE, *units_switch.UNITS_PLACE, {"validate": "list", "source": ["SI", "US"]}
    )
    page.sheet.set_selection(*units_switch.UNITS_PLACE, *units_switch.UNITS_PLACE)
    return row


def _write_summary(page: Page, row: int) -> int:
    """The rows of each design sheet by status, and their fabric. Returns the last row."""
    page.heading(row, "Where your design stands")
    header, last = style.header(DESIGN_COLOUR), page.width - 1
    page.book.write_row(page.sheet, row := row + 1, 0, ["Rows", *LABELS.values(), "No formulas"], header)
    page.put(row, last, units_switch.titled("Fabric", LARGE_AREA), header)
    first, area = row + 1, style.CELL | style.CENTRE | style.number("#,##0.0")
    for sheet in (each for grid in map(grid_of, CHECKS.values()) for each in (grid, grid.loads) if each):
        _link(page, row := row + 1, sheet.name, DESIGN_COLOUR, sheet.name)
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


def _write_versions(page: Page, row: int) -> None:
    ids = "&".join(
        f'", {name} model "&_xlfn.CONCAT(INDEX(FRP_MODELS("{name}"),{list(recipes(problem)).index(RECOMMENDED) + 2},7))'
        for name, problem in PROBLEMS.items()
    )
    missing = "The frpxl add-in is not loaded, so nothing can be recalculated."
    versions = Formula(f'IFERROR("frpxl "&_xlfn.CONCAT(FRP_VERSION())&{ids},"{missing}")')
    page.put(row, 0, "Calculated with", style.CELL | style.LEFT | style.BOLD)
    page.paragraph(row, versions, style.CELL | style.LEFT, column=1)
