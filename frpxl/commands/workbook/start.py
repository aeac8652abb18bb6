"""What the first sheets of both workbooks share: the settings, links to the other sheets, and the versions."""

from collections.abc import Iterable, Mapping
from math import ceil

from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import Page, Pages
from frpxl.estimates.models.catalogue import RECOMMENDED, recipes
from frpxl.estimates.problems import Problem
from frpxl.xlsx import style

NAME = style.CELL | style.LEFT | style.BOLD
TYPING = (
    "Type or paste values in the pale yellow cells. You may sort, filter and delete rows. For more rows, insert "
    "copies of an empty one."
)
IN_EXCEL = "This workbook has been tested in LibreOffice Calc, but not yet in Excel. There, click Self-test first."
_WIDTHS = (22, *[12] * 8)
_LINE_LENGTH = 112  # characters beside the first column


def add_page(pages: Pages, title: str, subtitle: str, *, us: bool) -> tuple[Page, int]:
    """The sheet with its settings, and its first free row."""
    page = pages.add(units_switch.START, title, subtitle, _WIDTHS, style.PLAIN_COLOUR, landscape=False)
    return page, _write_settings(page, us) + 1


def link(page: Page, row: int, sheet: str, colour: str, text: str) -> None:
    """In the first column."""
    look = page.book.format(NAME | {"font_color": colour, "underline": 1})
    page.sheet.write_url(row, 0, f"internal:'{sheet}'!A1", look, text)


def explain(page: Page, row: int, text: str) -> None:
    """Beside the first column."""
    page.paragraph(row, text, style.CELL | style.LEFT, lines=ceil(len(text) / _LINE_LENGTH), column=1)


def write_links(page: Page, row: int, sheets: Mapping[str, str], colour: str, *, as_steps: bool = False) -> int:
    """A row for each sheet, with what it is for. Returns the first free row."""
    for at, (sheet, text) in enumerate(sheets.items()):
        link(page, row + at, sheet, colour, f"{at + 1}. {sheet}" if as_steps else sheet)
        explain(page, row + at, text)
    return row + len(sheets)


def write_notes(page: Page, row: int, notes: Mapping[str, str]) -> int:
    """A row for each. Returns the first free row."""
    for at, (name, text) in enumerate(notes.items(), row):
        page.put(at, 0, name, NAME)
        explain(page, at, text)
    return row + len(notes)


def write_versions(page: Page, row: int, problems: Iterable[Problem] = ()) -> None:
    """The last row of the sheet."""
    said = '"frpxl "&FRP_VERSION()'
    for problem in problems:
        model = list(recipes(problem)).index(RECOMMENDED) + 2
        said += f'&", {problem.name} model "&INDEX(FRP_MODELS("{problem.name}"),{model},7)'
    missing = "The frpxl add-in is not loaded, so nothing can be recalculated."
    page.put(row, 0, "Calculated with", NAME)
    page.paragraph(row, Formula(f'IFERROR({said},"{missing}")'), style.CELL | style.LEFT, column=1)
    page.sheet.print_area(0, 0, row, page.width - 1)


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
