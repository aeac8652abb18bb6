"""Running a check: the one place where rows are screened, computed and given their verdicts."""

from collections.abc import Iterator
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from frpxl.checks.declaration import UTILISATION, Check, Members
from frpxl.errors import NA, CellError
from frpxl.quantities import Quantity, Screen
from frpxl.steps import GIVEN, ROUNDING, Step, steps_behind, value_of
from frpxl.units import NUMBER
from frpxl.verdicts import Finding, Level, Verdict, verdicts

_BATCH = 5000  # rows; every step of every ply count is held while a batch is checked


@cache
def _screen(check: Check) -> Screen:
    return Screen([given.argument for given in check.inputs if isinstance(given.argument, Quantity)], check.rules)


class Checked:
    """Members after their check. A refused row has NaN for every input, so it shows no number."""

    def __init__(self, check: Check, members: Members) -> None:
        self.us, self.size = members.us, len(members.us)
        for argument in (given.argument for given in check.inputs):
            blank = np.full(self.size, np.nan) if isinstance(argument, Quantity) else np.full(self.size, "", object)
            members.values.setdefault(argument.name, blank)
        typed = dict(members.values)
        with np.errstate(all="ignore"):
            check.prepare(members)
            self.refusals = self._refusals(check, members)
            x = self._inputs(check, members, typed)
            self.calculation = check.compute(x)
        self.inputs: list[Step] = [getattr(x, given.argument.name) for given in check.inputs]
        self.findings = [*members.findings, *self.calculation.findings]
        self.steps = {
            step.symbol: step for step in steps_behind([*self.calculation.steps, *self.calculation.unprinted])
        }
        self._no_design = np.broadcast_to(value_of(self.calculation.no_design), self.size)

    def _refusals(self, check: Check, members: Members) -> dict[int, CellError]:
        screen = _screen(check)
        numbers = np.array([members[name] for name in screen.names]).reshape(len(screen.names), self.size)
        words = {name: members[name] for name in members.values.keys() - screen.names}
        refusals = screen.refusals(numbers, self.us, words)
        # An unreadable cell looks like a blank to the screen, so its own fault is the more telling.
        for name in reversed(["", *(given.argument.name for given in check.inputs)]):
            refusals |= members.faults.get(name, {})
        return refusals

    def _inputs(self, check: Check, members: Members, typed: dict[str, Any]) -> SimpleNamespace:
        plain, steps, is_given = {}, {}, {}
        for given in check.inputs:
            argument, name = given.argument, given.argument.name
            values, is_given[name] = members[name], ~members.is_blank(name)
            if isinstance(argument, Quantity):
                values = np.where(is_given[name], values, given.default)
                values[list(self.refusals)] = np.nan
            meaning, dimension = argument[1], getattr(argument, "dimension", NUMBER)
            is_typed = (name in members.headers or not members.headers) and (values == typed[name]).all()
            reference = GIVEN if is_typed else given.derived
            plain[name], steps[name] = values, Step(name, meaning, values, dimension, reference)
        return SimpleNamespace(**steps, plain=SimpleNamespace(**plain), given=SimpleNamespace(**is_given), us=self.us)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """One for each row."""
        findings, used = self.findings, np.full(self.size, np.nan)
        if UTILISATION.symbol in self.steps:
            used = np.where(self._no_design, np.nan, self.steps[UTILISATION.symbol].value)
            unexplained = used > ROUNDING
            for finding in findings:
                unexplained = unexplained & ~(value_of(finding.rows) & (finding.level is Level.FAILS))
            findings = [*findings, Finding(Level.FAILS, unexplained, "utilisation {:.2f}", [used])]
        found = verdicts(findings, self.size, self.us, used)
        for at, error in self.refusals.items():
            found[at] = Verdict.of_error(error)
        return found

    def cells(self, symbol: str) -> list[Any]:
        """A step's value for each row, in the unit of the row's cells, or the error that says why there is none."""
        step = self.steps[symbol]
        values = np.broadcast_to(step.value, self.size)
        cells = values.tolist()
        if values.dtype.kind in "fi":
            values = values / np.where(self.us, step.dimension.size(us=True), step.dimension.size())
            cells = values.tolist()
            for at in np.flatnonzero(self._no_design | ~np.isfinite(values)).tolist():
                reason = self.verdicts[at].remarks if self.verdicts[at].level >= Level.INCOMPLETE else ""
                cells[at] = CellError(NA, reason or f"this row has no {symbol}")
        for at, error in self.refusals.items():
            cells[at] = error
        return cells


def in_batches(check: Check, members: Members) -> Iterator[Checked]:
    """Check any number of members in bounded memory. With none, there is one empty batch."""
    for start in range(0, max(len(members.us), 1), _BATCH):
        yield Checked(check, members.part(slice(start, start + _BATCH)))


def steps_of(check: Check) -> dict[str, Step]:
    """Every step that the check can record, by its symbol."""
    return Checked(check, Members({}, np.zeros(0, dtype=bool))).steps
