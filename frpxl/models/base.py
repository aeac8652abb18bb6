"""What every model offers, and how the catalogue describes one."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from frpxl.arrays import Array, Inputs
from frpxl.evaluation.protocols import Fit
from frpxl.problems import Problem
from frpxl.verdicts import Finding


class Model(Protocol):
    """Anything that gives an estimate."""

    @property
    def no_answer(self) -> str:
        """Why `predict` may give NaN."""

    def predict(self, inputs: Inputs) -> Array:
        """Estimates for screened inputs, in N, mm and MPa."""

    def doubts(self, inputs: Inputs, estimates: Array) -> list[Finding]:
        """The reasons to doubt some of these estimates."""


class Recipe(NamedTuple):
    """An entry of the catalogue."""

    problem: Problem
    name: str
    kind: Literal["equation", "stored", "paper"]
    source: str
    evidence: str
    load: Callable[[], Model]  # cheap after the first call; raises FrpxlError if the model cannot be had
    fit: Fit  # fits it afresh, for scoring
    validity: str = ""
