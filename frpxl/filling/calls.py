"""Calling a worksheet function on the columns of a table."""

import sys
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from frpxl.errors import VALUE, CellError
from frpxl.functions import FUNCTIONS, call
from frpxl.functions.calling import REFUSED
from frpxl.functions.cells import word
from frpxl.functions.declaration import Function, Word
from frpxl.quantities import Quantity
from frpxl.tables.numbers import is_missing
from frpxl.tables.reading import Faults, Reading
from frpxl.tables.sheet import label
from frpxl.tables.spelling import plain
from frpxl.units import NUMBER, Dimension

_BATCH = 50_000  # rows; bounds the memory that a model works in


class Result(NamedTuple):
    header: str
    cells: list[Any]
    dimension: Dimension = NUMBER


def results(reading: Reading, name: str, given: Mapping[str, Any] = {}) -> list[list[Any]]:
    """The function's columns, with a cell for each specimen. `given` takes the place of the table's arguments."""
    function = FUNCTIONS[name]
    known = {**reading.numbers, **_words(reading, function), **given}
    for quantity in function.quantities:
        unit = np.where(reading.us, quantity.dimension.size(True), quantity.dimension.size())
        known[quantity.name] = known[quantity.name] / unit
    arguments = [known.get(argument.name) for argument in function.arguments]
    width = len(function.columns()) or 1
    columns: list[list[Any]] = [[] for _ in range(width)]
    for start in range(0, reading.size, _BATCH):
        size = min(_BATCH, reading.size - start)
        answer = call(name, *(a[start : start + size] if isinstance(a, np.ndarray) else a for a in arguments))
        if not isinstance(answer, list):  # one answer for all: every row has the same words and no number
            answer = [[answer] * width] * (size + function.header)
        flat = list(chain.from_iterable(answer[function.header :]))
        if function.layout == "status":  # long texts, most of them alike
            flat = [sys.intern(cell) if type(cell) is str else cell for cell in flat]
        for at, column in enumerate(columns):
            column += flat[at::width]
    faults = _faults(reading, function, known, given)
    if None in columns[0]:
        empty = CellError(VALUE, f"{next(a for a in function.arguments if not a.optional).name} is missing")
        faults = {at: empty for at, cell in enumerate(columns[0]) if cell is None} | faults
    for column in columns:
        for at, fault in faults.items():
            column[at] = REFUSED + fault.reason if function.layout == "status" else fault
    return columns


def _words(reading: Reading, function: Function) -> dict[str, Any]:
    names = [a.name for a in function.arguments if isinstance(a, Word) and a.name in reading.words]
    words = {name: _column_or_single(reading.words[name]) for name in names}
    mixed = reading.us.any() and not reading.us.all()
    return words | {"units": np.where(reading.us, "US", "SI") if mixed else "US" if reading.us.any() else "SI"}


def _column_or_single(cells: list[Any]) -> Any:
    tidied = {cell: _tidy(cell) for cell in set(cells)}
    if len(set(tidied.values())) == 1:
        return tidied[cells[0]]
    return np.array([tidied[cell] for cell in cells], dtype=object)


def _tidy(cell: Any) -> Any:
    """A CSV file has TRUE and FALSE, or 1 and 0, as text."""
    if is_missing(cell):
        return None
    text = plain(label(cell)).rstrip(".")
    return cell if isinstance(cell, CellError) else {"1": "TRUE", "0": "FALSE"}.get(text, text)


def _faults(reading: Reading, function: Function, known: Mapping[str, Any], given: Iterable[str]) -> Faults:
    """Cells that the reader could not take as numbers. The function saw them as blanks."""

    def is_used(quantity: Quantity, at: int) -> bool:
        words: dict[str, Any] = {
            a.name: word(a, cell[at] if isinstance(cell := known.get(a.name), np.ndarray) else cell)
            for a in function.arguments
            if isinstance(a, Word)
        }
        return quantity.name not in function.unused(words)

    return {
        at: fault
        for quantity in reversed(function.quantities)
        if quantity.name not in given
        for at, fault in reading.faults[quantity.name].items()
        if is_used(quantity, at)
    } | reading.row_faults
