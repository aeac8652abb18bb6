"""Deciding which kind of table a sheet holds."""

from collections.abc import Sequence

from frpxl.tables.headings import Heading
from frpxl.tables.layout import NoTable
from frpxl.tables.spelling import key_of
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import FORCES, KINDS, Kind, keys_of

_COLUMNS = KINDS[0]


def kind_of_table(table: Table) -> Kind:
    """The kind that the table is meant as. Stops if it lacks a column of that kind, or fits several."""
    refuse_forces(table)
    meant = [kind for kind in KINDS if _shows_signs(table, kind)] or KINDS
    best, *others = sorted(meant, key=lambda kind: -_fit(table, kind))
    table.require(best, best.required)
    rivals = [kind for kind in others if _fit(table, kind) == _fit(table, best) and best.check is None]
    if rivals and not table.missing(rivals[0], rivals[0].required):
        sides = ((best, rivals[0]), (rivals[0], best))
        signs = ", and ".join(f"{_listed(_only_of(table, a, b))} are of {a.title}" for a, b in sides)
        choose = ", or choose the functions with -f" if table.has_options else ""
        raise table.error(f"the table has two kinds of columns: {signs}. Rename those that do not apply{choose}.")
    return best


def refuse_beams(table: Table) -> None:
    """Among tests. A beam's effective depth d must never pass for a cylinder's diameter."""
    if any("d" in kind.required and _shows_signs(table, kind) for kind in KINDS):
        raise NoTable(table.sheet.say("this is a table of beams, and the models are of cylinders and joints."), 0.9)


def refuse_forces(table: Table) -> None:
    """An export has headers in common with the kinds that we answer, and must never pass for one."""
    if _shows_signs(table, FORCES):
        lacks = ", ".join(table.missing(_COLUMNS, _COLUMNS.required))
        advice = "Fill your schedule with it: " + (
            "frpxl fill SCHEDULE --forces EXPORT."
            if table.has_options
            else "go to the schedule, and click Fill with forces."
        )
        message = (
            "the table most resembles the member forces of an analysis program. For the column check it lacks "
            f"{lacks}. {advice}"
        )
        raise NoTable(table.sheet.say(message), 0.5)


def _fit(table: Table, kind: Kind) -> float:
    """The needed columns that it has and those that it lacks, less the columns that only other kinds need."""
    missing = len(table.missing(kind, kind.required))
    against = {heading for other in KINDS if other is not kind for heading in _only_of(table, other, kind)}
    return len(kind.required) - 2 * missing - len(against) + 100 * (not missing and len(against) < len(kind.required))


def _only_of(table: Table, kind: Kind, other: Kind) -> list[Heading]:
    needed = (heading for name in kind.required for group in table.candidates(kind, name) for heading in group)
    return [heading for heading in dict.fromkeys(needed) if heading.key not in keys_of(other)]


def _listed(headings: Sequence[Heading]) -> str:
    return ", ".join(f'"{heading.text}"' for heading in headings)


def _shows_signs(table: Table, kind: Kind) -> bool:
    """A sign may name a column that the kind does not read."""

    def has(name: str) -> bool:
        return table.has(kind, name) if name in kind.headers else any(h.key == key_of(name) for h in table.headings)

    return any(all(map(has, sign.has)) and not any(map(has, sign.lacks)) for sign in kind.signs)
