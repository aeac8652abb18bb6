"""Deciding which kind of table a sheet holds."""

from frpxl.tables.layout import NoTable
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import BEAMS, KINDS, Kind


def kind_of_table(table: Table) -> Kind:
    """The kind that the table is meant as. Stops if it lacks a column of that kind, or fits several."""
    if _shows_signs(table, BEAMS):
        lacks = ", ".join(table.missing(BEAMS, BEAMS.required))
        message = "this is a table of beams, which frpxl does not check yet"
        raise NoTable(
            table.sheet.say(f"{message}{f'. To be checked in flexure it also lacks {lacks}' if lacks else ''}."), 0.9
        )
    meant = [kind for kind in KINDS if _shows_signs(table, kind)]
    complete = [kind for kind in meant or KINDS if not table.missing(kind, kind.required)]
    if not complete:
        nearest = min(meant or KINDS, key=lambda kind: len(table.missing(kind, kind.required)) / len(kind.required))
        table.require(nearest, nearest.required)
    if len(complete) > 1 and complete[0].check is None:
        titles = " and ".join(sorted(kind.title for kind in complete))
        raise table.error(f"the table has the columns of both {titles}. Choose the functions with -f.")
    return complete[0]


def _shows_signs(table: Table, kind: Kind) -> bool:
    return any(
        all(table.has(kind, name.removeprefix("-")) != name.startswith("-") for name in sign.split())
        for sign in kind.signs
    )
