"""What a number means, and when it cannot be true."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.errors import NUM, VALUE, CellError
from frpxl.core.units import Dimension
from frpxl.core.words.missing import is_missing
from frpxl.core.words.text import tidy


class Quantity(NamedTuple):
    """A named number. `low`, `typical` and `high` are in N, mm and MPa, and values past the limits are refused."""

    name: str
    meaning: str
    dimension: Dimension
    low: float
    typical: float
    high: float
    optional: bool = False

    @property
    def help(self) -> str:
        units = self.dimension
        return f"{self.meaning}, in {units.si} ({units.us} with US units)" if units.si else self.meaning

    def refusal(self, value: float, us: bool) -> CellError:
        if math.isnan(value):
            return CellError(VALUE, f"{self.name} is missing")
        show = self.dimension.show
        reason = f"{self.name} = {show(value, us)} is outside {show(self.low, us)} to {show(self.high, us)}"
        if slip := self._likely_unit(value / self.dimension.size(us)):
            reason += f": was it typed in {slip}?"
        return CellError(NUM, reason)

    def _likely_unit(self, typed: float) -> str:
        misfits = {
            unit: abs(math.log(typed * size / self.typical))
            for unit, size in self.dimension.usual.items()
            if typed * size > 0 and self.low <= typed * size <= self.high
        }
        return min(misfits, key=misfits.__getitem__, default="")


class Word(NamedTuple):
    """An input that is text or TRUE/FALSE. Without `spellings`, any text passes in lower case."""

    name: str
    help: str
    spellings: Mapping[str, str] | None = None  # as typed, in lower case -> meaning
    default: str | None = None

    @property
    def optional(self) -> bool:
        return self.default is not None

    @property
    def choices(self) -> list[str]:
        return list(dict.fromkeys((self.spellings or {}).values()))

    def meaning(self, text: str) -> str | CellError:
        """What this text stands for. A missing word gives the default."""
        typed = _as_word(text)
        if not typed:
            return CellError(VALUE, f"{self.name} is missing") if self.default is None else self.default
        if self.spellings is None:
            return typed
        if typed in self.spellings:
            return self.spellings[typed]
        return CellError(VALUE, f'{self.name} must be {" or ".join(self.choices)}, not "{text[:40]}"')


@lru_cache(maxsize=1024)
def _as_word(text: str) -> str:
    return "" if is_missing(text) else tidy(text).lower()


def spelled(**others: Sequence[str]) -> dict[str, str]:
    """A word's spellings, from each meaning and its other spellings."""
    return {typed: meaning for meaning, spellings in others.items() for typed in (meaning, *spellings)}


class Rule(NamedTuple):
    """A combination of values that is impossible, though each alone is not. `Record.rule` makes one."""

    broken: Callable[[Any], Mask]  # of the inputs by name
    reason: str


class Screen:
    """Finds the rows that cannot be true."""

    def __init__(self, quantities: Sequence[Quantity], rules: Sequence[Rule] = ()) -> None:
        self.quantities = tuple(quantities)
        self.rules = tuple(rules)
        self.names = [quantity.name for quantity in quantities]
        # The slack lets a limit that is typed in US units pass.
        self._low = np.reshape([quantity.low * (1 - 1e-12) for quantity in quantities], (-1, 1))
        self._high = np.reshape([quantity.high * (1 + 1e-12) for quantity in quantities], (-1, 1))
        self._optional = np.array([quantity.optional for quantity in quantities], dtype=bool).reshape(-1, 1)

    def refusals(self, values: Array, us: Mask | bool = False, words: Mapping[str, Any] = {}) -> dict[int, CellError]:
        """The first fault of each bad specimen, by its index.

        `values` is in base units with NaN for a blank: a row for each quantity and a column for each specimen.
        `us` chooses the units of the messages. The rules see the `words` too.
        """
        errors: dict[int, CellError] = {}
        accepted = (values >= self._low) & (values <= self._high) | self._optional & np.isnan(values)
        if np.count_nonzero(accepted) < accepted.size:  # several times quicker than all() on one specimen
            bad = np.flatnonzero(~accepted.all(axis=0))
            first = accepted[:, bad].argmin(axis=0)
            refusal = cache(lambda which, value, in_us: self.quantities[which].refusal(value, in_us))
            systems = np.broadcast_to(us, values.shape[1]).tolist()
            for index, which, value in zip(bad.tolist(), first.tolist(), values[first, bad].tolist(), strict=True):
                errors[index] = refusal(which, value if value == value else math.nan, systems[index])
        inputs = dict(zip(self.names, values, strict=True), **words)
        with np.errstate(all="ignore"):
            for rule in self.rules:
                broken = rule.broken(inputs)
                if np.count_nonzero(broken):
                    error = CellError(NUM, rule.reason)
                    errors = dict.fromkeys(np.flatnonzero(broken).tolist(), error) | errors
        return errors
