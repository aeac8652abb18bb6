"""Reading the members that a check asks for."""

from functools import cache
from typing import Any

import numpy as np

from frpxl.core.errors import CellError, PassedIn
from frpxl.core.quantities import Quantity, Word
from frpxl.core.units import FORCE
from frpxl.core.verdicts import Finding, Level
from frpxl.core.words import fibres
from frpxl.core.words.missing import is_blank, is_missing
from frpxl.core.words.text import tidy
from frpxl.design.common import unchecked
from frpxl.design.declaration import Check
from frpxl.design.members import Members
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label, shown
from frpxl.tables.signs import refuse_other_signs
from frpxl.tables.table import Table
from frpxl.tables.unread import unread_findings
from frpxl.tables.vocabulary import kind_of_check


def read_members(
    table: Table, check: Check, us: bool | None, *, of_loads: bool = False, loads_apart: bool = False
) -> tuple[Reading, Members]:
    """How the table was read, and its members. A table `of_loads` goes with a schedule that has its `loads_apart`."""
    kind, arguments = kind_of_check(check), [given.argument for given in check.inputs]
    table.require(kind, (name for name in kind.required if not (loads_apart and name in check.loads)))
    words = [argument for argument in arguments if isinstance(argument, Word)]
    quantities = [argument for argument in arguments if isinstance(argument, Quantity)]
    reading = Reading(table, kind, quantities, (word.name for word in words), us, has_summaries=not of_loads)
    for given in check.inputs:
        name = given.argument.name
        if getattr(given.argument, "dimension", None) is FORCE and name in reading.headings and not given.any_sign:
            refuse_other_signs(reading, name)
    names = {given.argument.name for given in check.inputs if given.as_typed}
    members = Members(
        dict(reading.numbers),
        reading.us,
        reading.faults | {"": reading.row_faults},
        {name: heading.text for name, heading in reading.headings.items()},
    )
    for word in words:
        cells = reading.words.get(word.name, [None])
        meanings = {cell: _name(cell) if word.name in names else _meaning(word, cell) for cell in set(cells)}
        found = [meanings[cell] for cell in cells]
        texts = np.array([cell if type(cell) is str else "" for cell in found], dtype=object)
        members.values[word.name] = np.broadcast_to(texts, reading.size)
        members.faults[word.name] = {at: cell for at, cell in enumerate(found) if isinstance(cell, CellError)}
    members.findings += [*reading.findings, *_other_fibres(reading)]
    left_out = (*check.unchecked, *(() if reading.knows_plies or of_loads or not check.unchecked else unchecked.PLIES))
    members.findings += unread_findings(reading, left_out, Level.INCOMPLETE)
    return reading, members


def _other_fibres(reading: Reading) -> list[Finding]:
    """A column such as Material that names another fibre than the row's own."""
    kind = cache(lambda cell: fibres.kind_of(label(cell)).split()[-1] if fibres.is_known(label(cell)) else "")
    findings = []
    for heading in reading.unused if "fibre" in reading.words else ():
        if heading.key == "frptype":
            pairs = zip(map(kind, reading.words["fibre"]), map(kind, reading.cells(heading)), strict=True)
            differs = np.array([bool(own and other and own != other) for own, other in pairs], dtype=bool)
            names = np.broadcast_to(np.array(shown(heading.text), dtype=object), reading.size)
            findings.append(Finding(Level.INCOMPLETE, differs, "{} names another fibre, which is not used", [names]))
    return findings


def _name(cell: Any) -> str:
    return "" if is_blank(cell) else " ".join(label(cell).split())[:255]


def _meaning(word: Word, cell: Any) -> str | CellError:
    if isinstance(cell, CellError):
        return PassedIn(cell.code, f"{word.name} holds the error {cell.code}")
    text = "" if is_missing(cell) else tidy(label(cell))
    if not word.spellings:
        return text or word.meaning("")
    return word.meaning({"1": "TRUE", "0": "FALSE"}.get(text, text))  # as a CSV file, and Calc, may have them
