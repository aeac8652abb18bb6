"""Calling a worksheet function on the columns of a table."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np

from frpxl.core.errors import VALUE, CellError
from frpxl.core.verdicts import Verdict, combined, verdicts
from frpxl.core.words.missing import is_missing
from frpxl.functions.calling import evaluate
from frpxl.functions.declaration import Function
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label

_BATCH = 50_000  # rows; bounds the memory that a model works in


def results(reading: Reading, function: Function, given: Mapping[str, Any] = {}) -> list[list[Any]]:
    """The function's columns, with a cell for each specimen, and a Verdict for a status. `given` replaces arguments."""
    known = {name: _words(cells) for name, cells in reading.words.items()}
    known["units"] = _words(np.where(reading.us, "US", "SI").tolist())
    for quantity in function.quantities:
        unit = np.where(reading.us, quantity.dimension.size(us=True), quantity.dimension.size())
        known[quantity.name] = reading.numbers[quantity.name] / unit
    arguments = [given.get(argument.name, known.get(argument.name)) for argument in function.arguments]
    width = len(function.columns()) or 1
    columns: list[list[Any]] = [[] for _ in range(width)]
    for start in range(0, reading.size, _BATCH):
        batch = [a[start : start + _BATCH] if isinstance(a, np.ndarray) else a for a in arguments]
        answer = evaluate(function, batch, verdicts_as_text=False)
        if not isinstance(answer, list):  # a fault of the whole call
            answer = [[answer] * width] * (min(_BATCH, reading.size - start) + function.header)
        flat = list(chain.from_iterable(answer[function.header :]))
        for at, column in enumerate(columns):
            column += flat[at::width]
    faults = {}
    if None in columns[0]:
        empty = CellError(VALUE, f"{function.quantities[0].name} is missing")
        faults = {at: empty for at, cell in enumerate(columns[0]) if cell is None}
    # The function saw a blank where the reader could not take a cell as a number.
    for quantity in reversed(function.quantities):
        faults |= reading.faults[quantity.name]
    for column in columns:
        for at, fault in (faults | reading.row_faults).items():
            column[at] = fault
    if function.layout == "status":
        found = [Verdict.of_error(cell) if isinstance(cell, CellError) else cell for cell in columns[0]]
        return [with_findings(reading, found)]
    return columns


def with_findings(reading: Reading, found: list[Verdict]) -> list[Verdict]:
    """The verdicts, with what the table's other columns say against each row."""
    if not reading.findings:
        return found
    pairs = zip(verdicts(reading.findings, reading.size, reading.us), found, strict=True)
    return [combined({"table": a, "model": b}, naming=False) if a.notes else b for a, b in pairs]


def _words(cells: list[Any]) -> Any:
    """One word if all rows have the same, and otherwise a column."""
    words = {
        cell: None if is_missing(cell) else cell if isinstance(cell, CellError) else label(cell) for cell in set(cells)
    }
    if len(set(words.values())) == 1:
        return words[cells[0]]
    return np.array([words[cell] for cell in cells], dtype=object)
