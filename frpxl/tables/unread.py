"""Columns that bear on the answer and that nothing computes. An entry in one keeps its row from OK."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from frpxl.core.verdicts import Finding, Level
from frpxl.core.words.text import plain
from frpxl.design.declaration import Unchecked
from frpxl.tables.headings import Heading
from frpxl.tables.numbers import read_numbers
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label, shown
from frpxl.tables.spelling import spelled
from frpxl.tables.vocabulary import KEYS, RESULT


def unread_findings(reading: Reading, kinds: Iterable[Unchecked], level: Level) -> list[Finding]:
    """A finding for each kind that the table has a column of."""
    return [finding for unchecked in kinds for finding in _findings(reading, unchecked, level)]


def _findings(reading: Reading, unchecked: Unchecked, level: Level) -> list[Finding]:
    table = reading.table
    chosen = [heading for group in table.candidates(reading.kind, unchecked.name) for heading in group]
    # Words such as "CFRP strips" say more than the fibre.
    unused = [*reading.unused, *([reading.headings["fibre"]] if "fibre" in reading.headings else [])]
    headings = [heading for heading in unused if heading in chosen or _matches(heading, unchecked)]
    if not headings:
        return []
    seen = np.full(reading.size, "", dtype=object)
    for heading in headings:
        cells = table.cells(heading)
        numbers = read_numbers(cells)
        texts = {cells[at] for at in numbers.faults}
        harmless = {text for text in texts if re.fullmatch(unchecked.harmless, label(text).lower(), re.DOTALL)}
        is_entry = (np.abs(numbers.values) > 0) & (numbers.values != unchecked.usual) & unchecked.numbers
        is_entry[[at for at in numbers.faults if cells[at] not in harmless]] = True
        entered = is_entry[reading.rows - table.first_row]
        # A line that holds only more loads goes on from the member above it.
        for at in reading.notes:
            if is_entry[at - table.first_row] and at - table.first_row not in numbers.faults:
                entered[: np.searchsorted(reading.rows, at)][-1:] = True
        name = shown(heading.text) or unchecked.name
        longer = {names: f"{names}, {name}" if names else name for names in set(seen.tolist())}
        seen[entered] = [longer[names] for names in seen[entered].tolist()]
    if not unchecked.numbers and not np.count_nonzero(seen != ""):
        return []
    reading.explain(unchecked.name, f"{', '.join(map(str, headings))}; {unchecked.note}", headings)
    matters = unchecked.matters(defaultdict(lambda: np.nan, reading.numbers))
    return [Finding(level, (seen != "") & matters, f"{unchecked.note} (see {{}})", [seen])]


def _matches(heading: Heading, unchecked: Unchecked) -> bool:
    """By its name, by its unit, or by the cell above it, as in "Moments" over "Top" and "Bottom"."""
    if RESULT.match(heading.text):
        return False
    group = "" if heading.key in KEYS else heading.group
    text = plain(f"{heading.text} {group}").lower().replace("_", " ")
    by_key = any(key and re.search(unchecked.keys, key) for key in (heading.key, spelled(group).key))
    return by_key or bool(re.search(unchecked.units, " ".join(text.split())))
