"""Reading the members that a check asks for."""

import re
from typing import Any

import numpy as np

from frpxl.checks.declaration import Check, Members, Unchecked
from frpxl.errors import CellError, PassedIn
from frpxl.quantities import Quantity, Word
from frpxl.tables.headings import Heading
from frpxl.tables.numbers import is_missing, read_numbers
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label, shown
from frpxl.tables.spelling import plain, spelled
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import KEYS, RESULT, kind_of_check
from frpxl.verdicts import Finding, Level


def read_members(table: Table, check: Check, us: bool | None) -> tuple[Reading, Members]:
    """How the table was read, and its members."""
    kind, arguments = kind_of_check(check), [given.argument for given in check.inputs]
    table.require(kind, kind.required)
    words = [argument for argument in arguments if isinstance(argument, Word)]
    reading = Reading(table, kind, (q for q in arguments if isinstance(q, Quantity)), (w.name for w in words), us)
    members = Members(
        dict(reading.numbers),
        reading.us,
        reading.faults | {"": reading.row_faults},
        {name: heading.text for name, heading in reading.headings.items()},
    )
    for word in words:
        cells = reading.words.get(word.name, [None] * reading.size)
        meanings = {cell: _meaning(word, cell) for cell in set(cells)}
        found = [meanings[cell] for cell in cells]
        members.faults[word.name] = {at: cell for at, cell in enumerate(found) if isinstance(cell, CellError)}
        members.values[word.name] = np.array([cell if type(cell) is str else "" for cell in found], dtype=object)
    for unchecked in check.unchecked:
        members.findings += _unchecked_findings(reading, unchecked)
    return reading, members


def _meaning(word: Word, cell: Any) -> str | CellError:
    if isinstance(cell, CellError):
        return PassedIn(cell.code, f"{word.name} holds the error {cell.code}")
    text = "" if is_missing(cell) else " ".join(plain(label(cell)).rstrip(".").split())
    # A CSV file, and Calc, may have TRUE and FALSE as 1 and 0.
    return word.meaning({"1": "TRUE", "0": "FALSE"}.get(text, text) if word.spellings else text)


def _unchecked_findings(reading: Reading, unchecked: Unchecked) -> list[Finding]:
    chosen = [heading for group in reading.table.candidates(reading.kind, unchecked.name) for heading in group]
    headings = [heading for heading in reading.unused if heading in chosen or _matches(heading, unchecked)]
    if not headings:
        return []
    seen = np.full(reading.size, "", dtype=object)
    for heading in headings:
        cells = reading.table.cells(heading)
        numbers = read_numbers(cells)
        texts = {cells[at] for at in numbers.faults}
        harmless = {text for text in texts if re.fullmatch(unchecked.harmless, label(text).lower(), re.DOTALL)}
        is_entry = (np.abs(numbers.values) > 0) & unchecked.numbers
        is_entry[[at for at in numbers.faults if cells[at] not in harmless]] = True
        entered = is_entry[reading.rows - reading.table.first_row]
        # A line that holds only more loads goes on from the member above it.
        for at in reading.notes:
            if is_entry[at - reading.table.first_row] and at - reading.table.first_row not in numbers.faults:
                entered[: np.searchsorted(reading.rows, at)][-1:] = True
        name = shown(heading.text) or unchecked.name
        seen = np.where(entered, np.where(seen == "", name, seen + f", {name}"), seen)
    if not unchecked.numbers and not np.count_nonzero(seen != ""):
        return []
    reading.explain(unchecked.name, f"{', '.join(map(str, headings))}; {unchecked.note}", headings)
    return [Finding(Level.INCOMPLETE, seen != "", f"{unchecked.note} (see {{}})", [seen])]


def _matches(heading: Heading, unchecked: Unchecked) -> bool:
    """By its name, by its unit, or by the cell above it, as in "Moments" over "Top" and "Bottom"."""
    if RESULT.match(heading.text):
        return False
    group = "" if heading.key in KEYS else heading.group
    text = plain(f"{heading.text} {group}").lower().replace("_", " ")
    by_key = any(key and re.search(unchecked.keys, key) for key in (heading.key, spelled(group).key))
    return by_key or bool(re.search(unchecked.units, " ".join(text.split())))
