"""A limit that a member must meet, together with what is said of a row that does not."""

from collections.abc import Sequence
from typing import NamedTuple

from frpxl.core.arrays import Mask
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.formulas.expressions import Value, value_of


class Requirement(NamedTuple):
    """`text` and `amounts` are as for a `Finding`."""

    limit: Value  # for the printed calculation
    text: str
    amounts: Sequence[Value | Amount] = ()

    @property
    def is_met(self) -> Mask:
        return value_of(self.limit)

    def finding(self, rows: Mask | bool = True) -> Finding:
        """Fails, for those of these rows that do not meet it."""
        return Finding(Level.FAILS, rows & ~self.is_met, self.text, self.amounts)
