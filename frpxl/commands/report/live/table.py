"""What a sheet of live formulas is made from, whether its rows are members or specimens."""

from collections.abc import Sequence
from typing import NamedTuple

from frpxl.core.arrays import Mask
from frpxl.core.quantities import Quantity, Word
from frpxl.core.verdicts import Verdict
from frpxl.formulas.expressions import Value, entry
from frpxl.formulas.steps import Step


class Following(NamedTuple):
    """An input that only repeats another in some rows, as a square's h does its b."""

    leader: Step
    rows: Mask


class LiveInput(NamedTuple):
    """Each mask has an entry for each row of the steps."""

    step: Step
    argument: Quantity | Word
    is_given: Mask  # or else the step holds a default, or nothing
    follows: Following | None = None

    def is_idle(self, row: int) -> bool:
        """Whether it is blank, with no default that could have been typed. It then has no place in the formulas."""
        if self.is_given[row]:
            return False
        default = entry(self.step, row)
        if isinstance(self.argument, Quantity):
            return not self.argument.low <= default <= self.argument.high
        return not default


class LiveRow(NamedTuple):
    """`at` is its row in the steps."""

    name: str
    place: int  # its row in the user's table, from 1
    at: int
    verdict: Verdict
    is_refused: bool = False


class LiveTable(NamedTuple):
    """`rules` are recorded conditions that the inputs must not meet, each with its reason."""

    name: str
    subtitle: str
    colour: str
    us: bool
    inputs: Sequence[LiveInput]
    results: Sequence[Value]
    rules: Sequence[tuple[Value, str]]
    rows: Sequence[LiveRow]
    headline: Step | None = None  # repeated beside each row's state, and a failure above 1
    results_first: bool = False  # with their working after them, instead of every step in its order
    sheet: str = ""  # of the user's file, where that has several tables
