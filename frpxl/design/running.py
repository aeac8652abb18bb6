"""Running a check: the one place where rows are screened, computed and given their verdicts."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from frpxl.core.arrays import Array, Indices
from frpxl.core.errors import NA, CellError
from frpxl.core.quantities import Quantity, Screen, Word
from frpxl.core.records import Computed, Record
from frpxl.core.verdicts import Finding, Level, Verdict, verdicts
from frpxl.design.batch import Batch
from frpxl.design.declaration import UTILISATION, Check, Input
from frpxl.design.groups import Groups
from frpxl.design.members import Entries, Faults, Members
from frpxl.formulas.expressions import Value
from frpxl.formulas.steps import ROUNDING, Step, steps_behind
from frpxl.formulas.terms import Plain

_BATCH = 5000  # rows; every step is held while a batch is checked


@cache
def _screen(check: Check) -> Screen:
    return Screen([each.argument for each in check.inputs if isinstance(each.argument, Quantity)], check.rules)


class Checked:
    """Members after their check. A refused row has NaN for every input, so it shows no number."""

    def __init__(self, check: Check, members: Members) -> None:
        self.check = check
        self.us = members.us
        self.size = len(members.us)
        self.members = Groups(members.member, self.size)
        self.origin = members.origin
        self._headers = members.headers
        _add_blank_inputs(check, members)
        combinations = members.values.get("combination", np.full(self.size, "", object))
        self._names = np.where(combinations == "", "another row", combinations)

        as_read = dict(members.values)
        with np.errstate(all="ignore"):
            check.prepare(check.record(Computed(partial(Entries, members))), members)
            self.refusals = self._refusals(members)
            self.given = {each.name: ~members.is_blank(each.name) for each in check.inputs}
            self.inputs = {each.name: self._input_step(each, members[each.name]) for each in check.inputs}
            arrays = {name: step.value for name, step in self.inputs.items()}
            self._typed = {name: values == as_read[name] for name, values in arrays.items()}
            self.calculation = check.compute(self._batch(arrays))

        self.findings = [*members.findings, *self.calculation.findings]
        results = [*self.calculation.printed, *self.calculation.unprinted]
        self.steps = {step.symbol: step for step in steps_behind(results)}
        if "plies" in self.inputs and "plies" in self.steps:  # which are those given, or else those found
            self.inputs["plies"] = self.steps["plies"]
        self.no_design = np.broadcast_to(self.calculation.no_design, self.size)
        self._worded = {at: Verdict.of_error(error) for at, error in self.refusals.items()}

    def _refusals(self, members: Members) -> Faults:
        screen = _screen(self.check)
        numbers = np.array([members[name] for name in screen.names]).reshape(len(screen.names), self.size)
        words = {name: members[name] for name in members.values.keys() - screen.names}
        refusals = screen.refusals(numbers, self.us, words)
        # An unreadable cell looks like a blank to the screen, so its own fault is the more telling.
        for name in reversed(["", *(each.name for each in self.check.inputs)]):
            refusals |= members.faults.get(name, {})
        return refusals | self._refusals_of_other_rows(refusals)

    def _refusals_of_other_rows(self, refusals: Faults) -> Faults:
        """A member is refused whole, as the rows that are left would give too few plies."""
        if not refusals or self.members.are_single:
            return {}
        is_refused = np.isin(np.arange(self.size), list(refusals))
        source = self.members.row_of_max(is_refused.astype(float))
        found = {}
        for at in np.flatnonzero(self.members.any(is_refused) & ~is_refused).tolist():
            error = refusals[source[at]]
            found[at] = type(error)(error.code, f"{error.reason} [in {self._names[source[at]]}]")
        return found

    def _input_step(self, declared: Input, values: NDArray[Any]) -> Step:
        argument = declared.argument
        if isinstance(argument, Word):
            return Step(argument.name, argument.help, values)
        values = np.where(self.given[argument.name], values, declared.default)
        values[list(self.refusals)] = np.nan
        return Step(argument.name, argument.meaning, values, argument.dimension)

    def _batch(self, arrays: Mapping[str, Value]) -> Batch[Record[Value]]:
        record = self.check.record
        return Batch(
            recorded=record(dict(self.inputs)),
            arrays=record(arrays),
            given=record(self.given),
            typed=record(self._typed),
            headed=record(Computed(self._headers.__contains__)),
            us=self.us,
            members=self.members,
            names=self._names,
        )

    def is_typed(self, name: str, row: int) -> bool:
        """Whether this input is as the user gave it."""
        return bool(self._typed[name][row]) and (name in self._headers or not self._headers)

    @cached_property
    def severity(self) -> Array:
        """Greatest for the row that governs its member."""
        if self.calculation.severity is not None:
            return self.calculation.severity
        return self.steps[UTILISATION.symbol].value if UTILISATION.symbol in self.steps else np.zeros(self.size)

    def governing(self, groups: Indices | None) -> Indices:
        """The row that stands for each of these groups, in their order."""
        found = Groups(groups, self.size)
        return found.row_of_max(self.severity)[found.first_rows]

    @cached_property
    def _utilisation(self) -> Array:
        if UTILISATION.symbol not in self.steps:
            return np.full(self.size, np.nan)
        return np.where(self.no_design, np.nan, self.steps[UTILISATION.symbol].value)

    @cached_property
    def _all_findings(self) -> list[Finding]:
        unexplained = self._utilisation > ROUNDING
        for finding in self.findings:
            if finding.level is Level.FAILS:
                unexplained = unexplained & np.logical_not(finding.rows)
        findings = [*self.findings, Finding(Level.FAILS, unexplained, "utilisation {:.2f}", [self._utilisation])]
        if self.members.are_single:
            return findings
        # What speaks against one row speaks against its member.
        against = [each for each in findings if each.level > Level.OK and np.count_nonzero(each.rows)]
        return [*findings, *(self.members.shared(each, self.severity, self._names) for each in against)]

    def _verdicts_of(self, rows: list[int]) -> list[Verdict]:
        """Wording the notes takes a third of a check's time, so it is done once, and only for the rows asked for."""
        if new := [at for at in rows if at not in self._worded]:
            worded = verdicts(self._all_findings, self.size, self.us, self._utilisation, np.array(new))
            self._worded |= zip(new, worded, strict=True)
        return [self._worded[at] for at in rows]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """One for each row."""
        return self._verdicts_of(list(range(self.size)))

    def cells(self, symbol: str) -> list[Plain | CellError]:
        """A step's value for each row, in the unit of the row's cells, or the error that says why there is none."""
        step = self.steps[symbol]
        values = np.broadcast_to(step.value, self.size)
        missing: list[int] = []
        if values.dtype.kind in "fi":
            values = values / np.where(self.us, step.dimension.size(us=True), step.dimension.size())
            missing = np.flatnonzero(self.no_design | ~np.isfinite(values)).tolist()
        cells = values.tolist()
        for at, verdict in zip(missing, self._verdicts_of(missing), strict=True):
            reason = verdict.remarks if verdict.level >= Level.INCOMPLETE else ""
            cells[at] = CellError(NA, reason or f"this row has no {symbol}")
        for at, error in self.refusals.items():
            cells[at] = error
        return cells


def _add_blank_inputs(check: Check, members: Members) -> None:
    size = len(members.us)
    for each in check.inputs:
        if each.name not in members.values:
            is_word = isinstance(each.argument, Word)
            members.values[each.name] = np.full(size, "", object) if is_word else np.full(size, np.nan)


def in_batches(check: Check, members: Members) -> Iterator[tuple[Indices, Checked]]:
    """Check any number of rows in bounded memory, and say which each batch has. With none, there is one empty batch."""
    size = len(members.us)
    if members.member is None:
        order = np.arange(size)
        cuts = np.arange(_BATCH, size, _BATCH)
    else:  # a member's rows stay together
        order = np.argsort(members.member, kind="stable")
        cuts = np.unique(np.searchsorted(members.member[order], members.member[order[_BATCH::_BATCH]]))
    for rows in np.split(order, cuts[cuts > 0]):
        yield rows, Checked(check, members.part(rows))


def steps_of(check: Check) -> dict[str, Step]:
    """Every step that the check can record, by its symbol."""
    return Checked(check, Members({}, np.zeros(0, dtype=bool))).steps
