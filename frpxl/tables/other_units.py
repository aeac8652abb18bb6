"""Stopping where a unit is shown somewhere else than in a column's header or cells."""

import re
from collections.abc import Iterator, Sequence

from frpxl.tables.headings import Heading
from frpxl.tables.number_column import AS_CHOSEN, NumberColumn
from frpxl.tables.remarks import Mention, mentions
from frpxl.tables.sheet import label, shown
from frpxl.tables.spelling import unit_after_number
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import HOW_READ, OUR_TEXTS, RESULT
from frpxl.units import FORCE

_MAX_NOTES = 1000
_CHOSEN = re.compile(rf'column [A-Z]+ "([^"]*)", in (\S+) {AS_CHOSEN}')


def texts_around(table: Table, notes: Sequence[int]) -> list[str]:
    """The sheet's name, its titles, comments and stray cells, and the rows that are notes."""
    sheet = table.sheet
    rows = [*sheet.rows.between(0, table.header_row), *(sheet.rows[at] for at in notes[-_MAX_NOTES:])]
    ours = {heading.index for heading in table.headings if OUR_TEXTS.match(heading.text)}
    lines = ([label(cell) for at, cell in enumerate(row) if at not in ours] for row in rows)
    name = [] if sheet.dialect else [sheet.name]
    texts = [
        *name,
        *sheet.comments,
        *map(label, sheet.rows.strays.values()),
        *(", ".join(filter(None, line)) for line in lines),
    ]
    return [text for text in texts if text and AS_CHOSEN not in text]


def refuse_other_units(
    table: Table, columns: Sequence[NumberColumn], unused: list[Heading], remarks: list[str], are_defaults_chosen: bool
) -> None:
    """Each column that states no unit is held against all that the sheet says of units."""
    unused = [heading for heading in unused if not OUR_TEXTS.match(heading.text) and not RESULT.match(heading.text)]
    for heading in unused:
        if re.search("^units?|units?$", heading.key):
            units = {unit_after_number(label(cell)) for cell in set(table.cells(heading))}
            for column in columns:
                column.refuse_other_units((Mention(str(heading), unit) for unit in units if unit), even_if_stated=True)
            if heading.key != "unit":  # which may be a part of a building
                remarks = [*remarks, *(f"units: {label(cell)}" for cell in set(table.cells(heading)) if cell)]
    if all(column.states_unit for column in columns):
        return
    found = mentions([*remarks, *(h.text for h in unused if h.text.count(" ") > 1 and h.unit is None)])
    for heading in unused:
        found += mentions(cell for cell in set(table.cells(heading)) if type(cell) is str and _has_words(cell))
    if not are_defaults_chosen:  # beside a dead load in tonnes, a bare Pu is hardly in kN
        found += [Mention(str(c.heading), c.unit) for c in columns if c.states_unit and c.unit in FORCE.sizes]
        found += [Mention(str(heading), heading.unit) for heading in unused if heading.unit in FORCE.sizes]
    earlier = dict(_chosen_before(table))
    for column in columns:
        column.refuse_other_units(
            [*found, Mention("the last fill's --column", earlier.get(shown(column.heading.text)))]
        )


def _has_words(text: str) -> bool:
    """A mark such as KN or CM2 is no unit."""
    return (text[:1].isalpha() and not (text.isupper() and " " not in text)) or " " in text or text.startswith("(")


def _chosen_before(table: Table) -> Iterator[tuple[str, str]]:
    """The header and the unit of each column for which the last fill was given one."""
    ours = (table.cells(heading) for heading in table.headings if heading.text == HOW_READ)
    for text in (*table.sheet.comments, *(cell for cells in ours for cell in cells if cell)):
        yield from _CHOSEN.findall(label(text))
