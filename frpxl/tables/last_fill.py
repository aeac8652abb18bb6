"""The lines of a fill's notes that the next reading of the same table depends on."""

import re
from collections.abc import Iterable

from frpxl.core.errors import FrpxlError
from frpxl.tables.sheet import label, shown
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import HOW_READ

SEPARATOR = " | "  # between the lines, where they share a cell
_CHOICE = re.compile(r'--column: (\w+) is "(.*)"(?: in (\S+))?')
_WROTE, _FORCES = "results: ", "forces from: "


class NeedsForces(FrpxlError):
    """The table was last filled with a file of forces, and now has none."""


def choice_lines(table: Table) -> list[str]:
    """One for each column that the user named."""
    return [
        f'--column: {name} is "{shown(heading.text)}"{f" in {unit}" if unit else ""}'
        for name, (heading, unit) in table.chosen.items()
        if heading and heading.text
    ]


def results_line(headers: Iterable[str]) -> str:
    """Names the columns that are ours."""
    return _WROTE + ", ".join(headers)


def results_written(table: Table) -> list[str]:
    """The headers of the last fill's results, if its notes are still there."""
    return next((line.removeprefix(_WROTE).split(", ") for line in _lines(table) if line.startswith(_WROTE)), [])


def refuse_forgotten_choices(table: Table) -> None:
    """Without its --column, a column of plies would go unread, or one of kips be read as kN."""
    headings = {shown(heading.text): heading for heading in table.headings}
    for name, header, unit in (found.groups("") for found in map(_CHOICE.fullmatch, _lines(table)) if found):
        if header in headings and not table.choice(name):
            heading = headings[header]
            raise table.error(
                f"the last fill was told that {heading} is {name}{f' in {unit}' if unit else ''}. If that still "
                f"holds, {table.remedy(name, heading, unit)}; if not, give it another header."
            )


def forces_line(name: str) -> str:
    """Names the file that the loads came from."""
    return f"  {_FORCES}{name}"


def refuse_forgotten_forces(table: Table) -> None:
    """Without them, the schedule would be checked for its own loads alone."""
    if name := next((line.removeprefix(_FORCES) for line in _lines(table) if line.startswith(_FORCES)), ""):
        again = "Give --forces again" if table.has_options else "Click Fill with forces"
        advice = "To do without them, first delete what that fill said of how it read the table."
        raise NeedsForces(table.sheet.say(f"the last fill took its loads from {name}. {again}. {advice}"))


def _lines(table: Table) -> list[str]:
    cells = (cell for heading in table.headings if heading.text == HOW_READ for cell in table.cells(heading) if cell)
    return [*table.sheet.last_notes, *(line for cell in cells for line in label(cell).split(SEPARATOR))]
