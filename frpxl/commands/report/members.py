"""A table's members after their check: each with its name, its verdict and the rows of its loads."""

from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.verdicts import Verdict
from frpxl.design.declaration import Check
from frpxl.design.running import Checked, in_batches
from frpxl.formulas.expressions import entry
from frpxl.tables.names import names_of
from frpxl.tables.schedules import Schedule


class Member(NamedTuple):
    """`row` is its governing one in `checked`, and `rows` are all of its loads, the worst first."""

    name: str
    place: int  # its first row in the user's table, from 1
    checked: Checked
    row: int
    rows: tuple[int, ...]

    @property
    def check(self) -> Check:
        return self.checked.check

    @property
    def us(self) -> bool:
        return bool(self.checked.us[self.row])

    @property
    def verdict(self) -> Verdict:
        return self.checked.verdicts[self.row]

    @property
    def is_refused(self) -> bool:
        return self.row in self.checked.refusals

    @property
    def has_design(self) -> bool:
        return not self.is_refused and not self.checked.no_design[self.row]

    def result(self, symbol: str) -> Any:
        """In N, mm and MPa. NaN where its cell would have no number."""
        steps = self.checked.steps
        return entry(steps[symbol], self.row) if self.has_design and symbol in steps else np.nan

    def given(self, name: str) -> Any:
        """An input, in N, mm and MPa."""
        return entry(self.checked.inputs[name], self.row) if name in self.checked.inputs else ""

    @property
    def content(self) -> tuple[Any, ...]:
        """Equal for members that differ only in their names."""
        steps = [step for name, step in self.checked.inputs.items() if name not in ("mark", "storey")]
        typed = [
            self.checked.is_typed(name, self.row) for name in self.checked.inputs if name not in ("mark", "storey")
        ]
        loads = [repr(step.value[list(self.rows)].tolist()) for step in steps]
        return self.check.name, self.us, self.verdict.status, *typed, *loads


def members_of(check: Check, schedule: Schedule) -> list[Member]:
    """In the order of the table."""
    names, places, members = names_of(schedule.reading), schedule.reading.rows + 1, schedule.members
    origin = np.arange(len(members.us)) if members.origin is None else members.origin
    found = []
    for rows, checked in in_batches(check, members):
        severity = np.where(np.isnan(checked.severity), np.inf, checked.severity)
        order = np.lexsort((-severity, checked.members.member))
        for own in np.split(order, np.flatnonzero(np.diff(checked.members.member[order])) + 1) if len(order) else ():
            first = int(origin[rows[own]].min())
            found.append(Member(names[first], int(places[first]), checked, int(own[0]), tuple(own.tolist())))
    return sorted(found, key=lambda member: member.place)


def told_apart(schedules: list[list[Member]], sheets: list[str]) -> list[list[Member]]:
    """A name that stands in several sheets gets its sheet's, and one that repeats within a sheet gets its row."""
    counts = [Counter(member.name for member in schedule) for schedule in schedules]
    in_sheets = Counter(name for own in counts for name in own)

    def name(member: Member, own: Counter[str], sheet: str) -> str:
        parts = [member.name]
        if in_sheets[member.name] > 1:
            parts.append(sheet)
        if own[member.name] > 1:
            parts.append(f"row {member.place}")
        return ", ".join(parts)

    return [
        [member._replace(name=name(member, own, sheet)) for member in schedule]
        for schedule, own, sheet in zip(schedules, counts, sheets, strict=True)
    ]
