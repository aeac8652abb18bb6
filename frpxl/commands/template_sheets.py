"""The one list of the template's own sheets, in this release and in earlier ones, and what each is for."""

from enum import Enum, auto

from frpxl.design import CHECKS
from frpxl.design.declaration import Check
from frpxl.estimates.problems import PROBLEMS
from frpxl.tables.formats.opening import InputFile


class Role(Enum):
    """Of a sheet in a workbook that was made from the template."""

    ROWS = auto()  # members or specimens that the user types
    LOADS = auto()
    TESTS = auto()  # the user's measurements
    DISPLAY = auto()  # it only shows or serves other sheets
    USERS_OWN = auto()


def loads_title(check: Check) -> str:
    """Of a check's sheet of load combinations."""
    return f"{check.name.capitalize()} loads"


def calculation_title(check: Check) -> str:
    """Of the sheet that shows one member's calculation."""
    return f"{check.name.capitalize()} calculation"


_SHEETS = {
    Role.ROWS: ("Cylinders", "Bond", *(check.title for check in CHECKS.values())),
    Role.LOADS: tuple(loads_title(check) for check in CHECKS.values() if check.loads),
    Role.TESTS: ("My tests cylinders", "My tests bond"),
    Role.DISPLAY: (
        "Start",
        "Cylinder detail",
        "Bond detail",
        "Products",
        "Column diagram",
        *map(calculation_title, CHECKS.values()),
        *(f"Compare {problem}" for problem in PROBLEMS),
        *(f"Data {subject}" for subject in (*PROBLEMS, "flexure", "shear")),
        "Functions",
        "Working",
    ),
}


def role_of(book: InputFile, sheet: str) -> Role:
    """In any other workbook, every sheet is the user's own."""
    if not book.is_template:
        return Role.USERS_OWN
    return next((role for role, names in _SHEETS.items() if sheet in names), Role.USERS_OWN)


def sheets_to_read(book: InputFile, chosen: str | None, *roles: Role) -> list[str]:
    """The sheet that the user chose, or else the visible ones that are the user's own or have one of these roles."""
    names = book.chosen(chosen)
    return names if chosen else [name for name in names if role_of(book, name) in (*roles, Role.USERS_OWN)]


def sheets_with_loads(book: InputFile) -> list[str]:
    """Those that may hold a schedule's loads. The template's own count even if they are hidden."""
    if len(book.chosen(None)) < 2 and not book.is_template:
        return []
    return [name for name in book.names if role_of(book, name) is Role.LOADS] + sheets_to_read(book, None)
