"""Rows that belong together, such as the loads of one member."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from frpxl.core.arrays import Array, Indices, Mask, Texts
from frpxl.core.verdicts import Amount, Finding


def numbered(keys: Iterable[Hashable]) -> Indices:
    """The same number for equal keys."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.intp)


class Groups:
    """Which member each row is of. Its methods give each row a value of its whole member."""

    def __init__(self, member: Indices | None, size: int) -> None:
        self.member = np.arange(size) if member is None else np.unique(member, return_inverse=True)[1]
        self.count = int(self.member.max(initial=-1)) + 1
        self.are_single = self.count == size

    @property
    def first_rows(self) -> Indices:
        """Of each member, in their order."""
        return np.unique(self.member, return_index=True)[1]

    def max(self, values: Array) -> Array:
        """NaN if any row's is."""
        if self.are_single:
            return values
        greatest = np.full(self.count, -np.inf)
        np.maximum.at(greatest, self.member, values)
        return greatest[self.member]

    def any(self, rows: Mask) -> Mask:
        return rows if self.are_single else np.bincount(self.member, rows, self.count)[self.member] > 0

    def row_of_max(self, values: Array) -> Indices:
        """The first such row. NaN counts as the greatest."""
        rows = np.arange(len(values))
        values = np.where(np.isnan(values), np.inf, values)
        first = -self.max(np.where(values == self.max(values), -rows, -np.inf))
        return first.astype(np.intp)

    def shared(self, finding: Finding, severity: Array, names: Texts) -> Finding:
        """What is found of one row, for the member's other rows. `names` say which row that is."""
        rows = np.broadcast_to(finding.rows, len(severity))
        source = self.row_of_max(np.where(rows, severity, -np.inf))

        def of_source(amount: Any) -> Any:
            values = np.broadcast_to(getattr(amount, "value", amount), len(rows))[source]
            return Amount(values, amount.dimension) if hasattr(amount, "dimension") else values

        amounts = [*map(of_source, finding.amounts), names[source]]
        return Finding(finding.level, self.any(rows) & ~rows, f"{finding.text} [in {{}}]", amounts)
