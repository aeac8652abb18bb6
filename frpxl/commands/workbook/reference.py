"""The function reference, from the registry."""

from math import ceil

from frpxl.commands.workbook.builder.pages import Page, Pages
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import DESIGN, ESTIMATE, TOOL
from frpxl.functions.reference import arguments_by_family
from frpxl.xlsx import style

NAME = "Functions"
_WIDTHS = (28, 52, 91)
_COLOURS = {ESTIMATE: style.ESTIMATE_COLOUR, DESIGN: style.DESIGN_COLOUR, TOOL: style.PLAIN_COLOUR}


def add_reference(pages: Pages, subject: str) -> None:
    """Add the sheet that lists the functions of this category, the tools, and their arguments."""
    subtitle = "Use them in any workbook. An argument takes a cell or a range, and one in [brackets] is optional."
    page = pages.add(NAME, "Function reference", subtitle, _WIDTHS, style.PLAIN_COLOUR)
    errors = (
        "#VALUE!: text, a missing value or ranges of different shapes.   #NUM!: an impossible value, often a slip of "
        "units.   #N/A: the model has no answer.   The CHECK functions say why."
    )
    page.put(style.FIRST_FREE_ROW, 0, errors, style.NOTE)
    row = style.FIRST_FREE_ROW + 1
    functions = [function for function in FUNCTIONS.values() if function.category in (subject, TOOL)]
    for category in (subject, TOOL):
        lines = [(f.name, f.signature.removeprefix(f.name), f.help) for f in functions if f.category == category]
        row = _write_table(page, row, category, _COLOURS[category], ("Function", "Arguments", "Gives"), lines)
    arguments = [(argument.name, families, argument.help) for argument, families in arguments_by_family(functions)]
    _write_table(page, row, "Arguments", page.colour, ("Argument", "In", "Meaning"), arguments)


def _write_table(
    page: Page, row: int, title: str, colour: str, header: tuple[str, ...], lines: list[tuple[str, str, str]]
) -> int:
    """Returns the first free row."""
    page.heading(row, title, colour)
    page.book.write_row(page.sheet, row + 1, 0, header, style.header(colour) | style.LEFT)
    look = style.CELL | style.LEFT | style.WRAP
    for at, line in enumerate(lines, row + 2):
        page.put(at, 0, line[0], look | style.BOLD | {"font_color": colour})
        page.book.write_row(page.sheet, at, 1, line[1:], look)
        page.sheet.set_row(at, 4 + 13 * max(ceil(len(text) / width) for text, width in zip(line, _WIDTHS, strict=True)))
    return row + 2 + len(lines)
