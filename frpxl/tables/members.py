"""Reading the members that a check asks for."""

import re
from typing import Any

import numpy as np

from frpxl.checks import unchecked
from frpxl.checks.declaration import Check, Members
from frpxl.errors import NUM, CellError, PassedIn
from frpxl.quantities import Quantity, Word
from frpxl.tables.numbers import is_missing
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.tables.spelling import plain, without_footnotes
from frpxl.tables.table import Table
from frpxl.tables.unread import unread_findings
from frpxl.tables.vocabulary import kind_of_check
from frpxl.units import FORCE
from frpxl.verdicts import Level

_OTHER_SIGNS = re.compile(
    r"compress\w*\W+((is|are|as|shown|taken|loads?|forces?)\W+)*(neg|-ve|minus)|compression\W*\(-\)"
    r"|tens\w+\W+((is|are|as|shown|taken|loads?|forces?)\W+)*(pos|\+ve)|tension\W*\(\+\)"
    r"|(negative|-ve)\W+((values?|is|are|means?|for|in)\W+)*compress|(positive|\+ve)\W+((values?|is|are|means?|for|in)\W+)*tens",
    re.IGNORECASE,
)


def read_members(table: Table, check: Check, us: bool | None) -> tuple[Reading, Members]:
    """How the table was read, and its members."""
    kind, arguments = kind_of_check(check), [given.argument for given in check.inputs]
    table.require(kind, kind.required)
    words = [argument for argument in arguments if isinstance(argument, Word)]
    quantities = [argument for argument in arguments if isinstance(argument, Quantity)]
    reading = Reading(table, kind, quantities, (word.name for word in words), us)
    for quantity in quantities:
        if quantity.dimension is FORCE and quantity.name in reading.headings:
            _refuse_other_signs(reading, quantity.name)
    members = Members(
        dict(reading.numbers),
        reading.us,
        reading.faults | {"": reading.row_faults},
        {name: heading.text for name, heading in reading.headings.items()},
    )
    for word in words:
        cells = reading.words.get(word.name, [None])
        meanings = {cell: _meaning(word, cell) for cell in set(cells)}
        found = [meanings[cell] for cell in cells]
        texts = np.array([cell if type(cell) is str else "" for cell in found], dtype=object)
        members.values[word.name] = np.broadcast_to(texts, reading.size)
        members.faults[word.name] = {at: cell for at, cell in enumerate(found) if isinstance(cell, CellError)}
    left_out = (*check.unchecked, *(() if reading.knows_plies or not check.unchecked else unchecked.PLIES))
    members.findings += unread_findings(reading, left_out, Level.INCOMPLETE)
    return reading, members


def _refuse_other_signs(reading: Reading, name: str) -> None:
    """Analysis programs write compression as negative. In such a column, a positive force is tension."""
    table, heading, forces = reading.table, reading.headings[name], reading.numbers[name]
    negative, positive = forces[forces < 0], forces[forces > 0]
    is_said = any(_OTHER_SIGNS.search(text) for text in (*reading.remarks, heading.text))
    seems_so = len(negative) and (len(negative) >= len(positive) or -negative.min() > positive.max())
    if (is_said or seems_so) and name not in table.negated:
        error = CellError(
            NUM,
            f"{heading} seems to have compression negative, so a positive {name} may be tension. Compression is "
            f"positive here: change the signs{table.or_option(name, '-' + table.pointer(heading))}",
        )
        # A lone load cannot show the convention, and its own refusal says that it is negative.
        rows = np.abs(forces) > 0 if is_said or len(negative) + len(positive) > 1 else np.zeros(0)
        reading.faults[name] = dict.fromkeys(np.flatnonzero(rows).tolist(), error) | reading.faults[name]


def _meaning(word: Word, cell: Any) -> str | CellError:
    if isinstance(cell, CellError):
        return PassedIn(cell.code, f"{word.name} holds the error {cell.code}")
    text = "" if is_missing(cell) else " ".join(plain(without_footnotes(label(cell))).rstrip(".").split())
    # A CSV file, and Calc, may have TRUE and FALSE as 1 and 0.
    return word.meaning({"1": "TRUE", "0": "FALSE"}.get(text, text) if word.spellings else text)
