"""Stopping where a unit is shown somewhere else than in a column's header or cells."""

import re
from collections.abc import Sequence

from frpxl.core.units import FORCE, MOMENT
from frpxl.core.words.headers import PROJECT_TITLE
from frpxl.core.words.units import unit_after_number
from frpxl.tables.headings import Heading
from frpxl.tables.number_column import NumberColumn
from frpxl.tables.remarks import Mention, mentions
from frpxl.tables.sheet import label
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import OUR_TEXTS, RESULT

_MOMENT_BESIDE = {"tonf": "tonf-m", "kgf": "kgf-m", "MN": "MNm", "N": "Nmm", "lbf": "lbf-ft"}
_MAX_NOTES = 1000
_LOADS = ("Pu", "demand")  # a note on their unit must agree even with a header that states one


def texts_around(table: Table, notes: Sequence[int]) -> list[str]:
    """The sheet's name, its titles, comments and stray cells, and the rows that are notes."""
    sheet = table.sheet
    rows = [*sheet.rows.between(0, table.header_row), *(sheet.rows[at] for at in notes[-_MAX_NOTES:])]
    ours = {heading.index for heading in table.headings if OUR_TEXTS.match(heading.text)}
    lines = (
        [label(cell) for at, cell in enumerate(row) if at not in ours and not _names_project(cell)] for row in rows
    )
    name = [] if sheet.dialect else [sheet.name]
    texts = [
        *name,
        *sheet.comments,
        *map(label, sheet.rows.strays.values()),
        *(", ".join(filter(None, line)) for line in lines),
    ]
    return [text for text in texts if text]


def _names_project(cell: object) -> bool:
    return isinstance(cell, str) and cell.startswith(PROJECT_TITLE)


def refuse_other_units(
    table: Table, columns: Sequence[NumberColumn], unused: list[Heading], remarks: list[str], are_defaults_chosen: bool
) -> None:
    """Each column that states no unit is held against all that the sheet says of units."""
    unused = [heading for heading in unused if not OUR_TEXTS.match(heading.text) and not RESULT.match(heading.text)]
    for heading in unused:
        if re.search("^units?|units?$", heading.key):
            # A bare "Unit" may be a part of a building.
            cells = {label(cell) for cell in set(table.cells(heading)) if len(label(cell)) > (heading.key == "unit")}
            for column in columns:
                found = [Mention(str(heading), unit_after_number(cell)) for cell in cells]
                column.refuse_other_units(found, even_if_stated=True)
            remarks = [*remarks, *(f"units: {cell}" for cell in cells if heading.key != "unit")]
    if all(column.states_unit and column.quantity.dimension is not FORCE for column in columns):
        return
    found = mentions([*remarks, *(h.text for h in unused if h.text.count(" ") > 1 and h.unit is None)])
    for heading in unused:
        texts = (cell for cell in set(table.cells(heading)) if type(cell) is str and _has_words(cell))
        found += mentions(texts, guessing=False)
    if not are_defaults_chosen:  # beside a dead load in tonnes, a bare Pu is hardly in kN
        found += [Mention(str(c.heading), c.unit) for c in columns if c.states_unit and c.unit in FORCE.sizes]
        found += [Mention(str(heading), heading.unit) for heading in unused if heading.unit in FORCE.sizes]
        stated = [(str(c.heading), _MOMENT_BESIDE.get(c.unit or "", c.unit)) for c in columns if c.states_unit]
        found += [Mention(where, unit) for where, unit in stated if unit in MOMENT.sizes]
    for column in columns:
        column.refuse_other_units(found)
        if column.quantity.name in _LOADS:
            column.refuse_other_units((each for each in found if each.is_of_all_loads), even_if_stated=True)


def _has_words(text: str) -> bool:
    """A mark such as KN or CM2 is no unit."""
    return (text[:1].isalpha() and not (text.isupper() and " " not in text)) or " " in text or text.startswith("(")
