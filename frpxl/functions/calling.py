"""The cell rules: broadcasting, blanks, errors and units, for every function."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.core.errors import NA, VALUE, CellError, FrpxlError, PassedIn
from frpxl.core.quantities import Quantity, Word
from frpxl.core.verdicts import Verdict
from frpxl.core.words.missing import is_blank
from frpxl.functions import cells
from frpxl.functions.cells import FlatCells, Shape
from frpxl.functions.declaration import ANSWERING, SHOW, Block, Function, Rows

MAX_RESULT_CELLS = 10_000_000

Faults = dict[int, CellError]
_SINGLE_CELLS = {float, int, str, type(None)}


def evaluate(function: Function, arguments: Sequence[Any], *, verdicts_as_text: bool = True) -> Any:
    """What the cell or cells get. A fault of the whole call gives one CellError."""
    try:
        if function.layout == "cell" and (sound := _one_sound_row(function, arguments)):
            return _run(function, *sound, {})[0]
        return _Call(function, arguments).result(verdicts_as_text)
    except CellError as error:
        shown = _shown(function, error)
        return shown.status if isinstance(shown, Verdict) and verdicts_as_text else shown


def _one_sound_row(function: Function, arguments: Sequence[Any]) -> tuple[dict[str, Any], Array] | None:
    """The words and numbers of the commonest call: single values, none at fault. `_Call` explains any other."""
    if len(arguments) > len(function.arguments):
        return None
    typed = []
    words = {}
    for declared, given in zip_longest(function.arguments, arguments):
        if type(given) not in _SINGLE_CELLS:
            return None
        if type(declared) is Word and type(word := cells.word(declared, given)) is str:
            words[declared.name] = word
        elif (
            type(declared) is Quantity
            and type(number := cells.number(declared.name, given, declared.optional)) is float
        ):
            typed.append(number)
        else:
            return None
    if not typed or function.unused(words):
        return None
    us = words.get("units") == "US"
    values = np.array(typed, np.float64)[:, None] * function.unit_sizes[us]
    return None if function.screen(()).refusals(values, us) else (words, values)


def _shown(function: Function, error: CellError) -> CellError | Verdict:
    if function.layout == "status" and not isinstance(error, PassedIn):
        return Verdict.of_error(error)
    return CellError(error.code, error.reason)


class _Call:
    def __init__(self, function: Function, arguments: Sequence[Any]) -> None:
        if len(arguments) > len(function.arguments):
            raise CellError(VALUE, f"too many arguments for {function.signature}")
        self.function = function
        self.blocks: dict[str, list[list[Any]]] = {}
        self.numbers: list[tuple[Quantity, FlatCells]] = []
        self.words: list[tuple[Word, FlatCells]] = []
        for declared, given in zip_longest(function.arguments, arguments):
            flattened = cells.flatten(declared.name, given)
            if isinstance(declared, Quantity):
                self.numbers.append((declared, flattened))
            elif isinstance(declared, Block):
                plain = cells.plain(declared.name, flattened)
                is_ready = plain is flattened and type(given) is list and set(map(type, given)) == {list}
                self.blocks[declared.name] = given if is_ready else cells.as_rows(plain)
            else:
                self.words.append((declared, flattened))
        self.shape = self._common_shape()
        self.size = self.shape[0] * self.shape[1] if self.shape else 1
        self.width = len(function.columns()) if function.layout == "columns" else 1
        self._check_shape()
        if self.shape and min(self.shape) > 1:
            self.numbers = [(quantity, cells.repeated(given, self.shape)) for quantity, given in self.numbers]
            self.words = [(word, cells.repeated(given, self.shape)) for word, given in self.words]
        self.typed, self.unreadable = self._read_numbers()

    def _common_shape(self) -> Shape | None:
        shapes = {given.shape: quantity.name for quantity, given in self.numbers if given.shape}
        shapes |= {given.shape: word.name for word, given in self.words if given.shape}
        if not shapes:
            return None
        # A column is repeated across and a row down, as in Excel's own functions.
        heights, widths = (set(sizes) - {1} for sizes in zip(*shapes, strict=True))
        if len(heights) > 1 or len(widths) > 1:
            shapes.pop((1, 1), None)
            sizes = ", ".join(f"{name} is {rows} by {columns}" for (rows, columns), name in shapes.items())
            raise CellError(VALUE, f"the ranges differ in shape: {sizes}")
        return max(heights, default=1), max(widths, default=1)

    def _check_shape(self) -> None:
        name, layout = self.function.name, self.function.layout
        if layout == "table" and self.size > 1:
            raise CellError(VALUE, f"{name} takes one specimen at a time")
        if layout == "columns" and self.shape and min(self.shape) > 1:
            raise CellError(VALUE, f"{name} takes single columns or single rows")
        if self.size > cells.MAX_CELLS:
            raise CellError(VALUE, f"a two-way table may have {cells.MAX_CELLS:,} cells")
        if self.size * self.width > MAX_RESULT_CELLS:
            raise CellError(VALUE, f"{name} takes at most {MAX_RESULT_CELLS // self.width:,} specimens at once")

    def _read_numbers(self) -> tuple[Array, dict[str, Faults]]:
        """A row for each numeric argument, as typed, and the cells of each that hold no number."""
        typed = np.empty((len(self.numbers), self.size))
        unreadable = {}
        for row, (quantity, given) in enumerate(self.numbers):
            typed[row], faults = cells.numbers(quantity.name, given.flat, quantity.optional)
            if faults:
                single = len(given.flat) == 1
                unreadable[quantity.name] = dict.fromkeys(range(self.size), faults[0]) if single else faults
        return typed, unreadable

    def result(self, verdicts_as_text: bool) -> Any:
        answers = self._answers()
        layout = self.function.layout
        if layout == "status" and verdicts_as_text:
            answers = [answer.status if isinstance(answer, Verdict) else answer for answer in answers]
        if layout == "columns":
            rows = [row if type(row) is list else [row] * self.width for row in answers]
            return self._under_header(rows) if self.function.header else rows
        if self.shape is None or layout == "table":
            return answers[0]
        return [[cell] for cell in answers] if self.shape[1] == 1 else cells.as_rows(FlatCells(answers, self.shape))

    def _under_header(self, rows: list[list[Any]]) -> list[list[Any]]:
        table = [list(self.function.columns()), *rows]
        if not any(word is SHOW and cells.word(word, given.flat[0]) == ANSWERING for word, given in self.words):
            return table
        # With no answer at all, the errors must stay in view.
        kept = [at for at in range(self.width) if any(type(row[at]) is float for row in rows)]
        return [[row[at] for at in kept] for row in table] if kept else table

    def _answers(self) -> list[Any]:
        """One entry for each specimen, which is None if its row is empty."""
        answers: list[Any] = [None] * self.size
        for words, positions in self._groups(self._filled_rows()):
            values, faults = self._screen(words, positions)
            for at, fault in faults.items():
                answers[positions[at]] = _shown(self.function, fault)
            if faults:
                values, positions = (
                    np.delete(values, list(faults), axis=1),
                    np.delete(positions, list(faults)),
                )
            if len(positions) == self.size:
                return _run(self.function, words, values, self.blocks)
            if len(positions):
                for position, answer in zip(
                    positions.tolist(), _run(self.function, words, values, self.blocks), strict=True
                ):
                    answers[position] = answer
        return answers

    def _filled_rows(self) -> Indices:
        """Single values beside ranges do not fill a row, and nor do options or a model's name."""
        blanks = []
        for row, (quantity, given) in enumerate(self.numbers):
            if not quantity.optional and len(given.flat) == self.size:
                blanks.append(np.isnan(self.typed[row]))
                if not np.count_nonzero(blanks[-1]):
                    return np.arange(self.size)
        for word, given in self.words:
            if word.spellings and not word.optional and len(given.flat) == self.size:
                blanks.append(np.array([is_blank(cell) for cell in given.flat]))
        if not blanks:
            return np.arange(self.size)
        empty = np.all(blanks, axis=0)
        for quantity, given in self.numbers:
            if len(given.flat) == self.size:
                empty[list(self.unreadable.get(quantity.name, ()))] = False
        return np.flatnonzero(~empty)

    def _groups(self, positions: Indices) -> Iterator[tuple[dict[str, Any], Indices]]:
        """The rows that share their words. A word that cannot be read is a CellError."""
        varying = [given.flat for _, given in self.words if len(given.flat) > 1]
        groups = [positions] if len(positions) else []
        if varying:
            members = defaultdict(list)
            keys = list(zip(*(map(cells.identity, flat) for flat in varying), strict=True))
            for position in positions.tolist():
                members[keys[position]].append(position)
            groups = [np.array(group) for group in members.values()]
        for group in groups:
            first = group[0]
            yield (
                {w.name: cells.word(w, given.flat[first % len(given.flat)]) for w, given in self.words},
                group,
            )

    def _screen(self, words: dict[str, Any], positions: Indices) -> tuple[Array, Faults]:
        """The group's numbers in base units, and the faults by their place in the group."""
        values = self.typed if len(positions) == self.size else self.typed[:, positions]
        us = words.get("units") == "US"
        unused = self.function.unused(words)
        values = values * self.function.unit_sizes[us]
        screen = self.function.screen(unused)
        for name in unused:
            values[screen.names.index(name)] = np.nan
        # Each source overrides those before it, so that the most telling fault is the one shown.
        sources = [screen.refusals(values, us)] if self.numbers else [{}]
        for name, found in reversed(self.unreadable.items()):
            mine = {at: found[p] for at, p in enumerate(positions.tolist()) if p in found}
            sources.append({at: f for at, f in mine.items() if name not in unused or isinstance(f, PassedIn)})
        sources += [dict.fromkeys(range(len(positions)), w) for w in words.values() if isinstance(w, CellError)]
        if len(sources) == 1:
            return values, sources[0]
        faults = {at: fault for source in sources for at, fault in source.items()}
        return values, faults | {at: f for source in sources for at, f in source.items() if isinstance(f, PassedIn)}


def _run(function: Function, words: dict[str, str], values: Array, blocks: dict[str, list[list[Any]]]) -> list[Any]:
    numbers = dict(zip(function.screen(()).names, values, strict=True))
    rows = Rows(numbers, words, blocks, values.shape[1])
    try:
        answer = function.body(rows)
    except CellError as error:
        return [_shown(function, error)] * rows.size
    except FrpxlError as error:
        return [_shown(function, CellError(NA, str(error)))] * rows.size
    if function.layout == "table":
        return [answer.values]
    if isinstance(answer.values, list):
        return answer.values
    results = answer.values / function.result.size(rows.us)
    unanswered = ~np.isfinite(results)
    if np.count_nonzero(unanswered):
        results = results.astype(object)
        results[unanswered] = CellError(NA, answer.no_answer)
    return results.tolist()
