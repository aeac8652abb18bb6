"""What every model offers, and how the catalogue describes one."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from frpxl.core.arrays import Array
from frpxl.core.verdicts import Finding
from frpxl.estimates.evaluation.protocols import Fit
from frpxl.estimates.problems import Problem, Specimens


class Model(Protocol):
    """Anything that gives an estimate."""

    @property
    def no_answer(self) -> str:
        """Why `predict` may give NaN."""

    def predict(self, specimens: Specimens) -> Array:
        """Estimates for screened inputs, in N, mm and MPa."""

    def doubts(self, specimens: Specimens, estimates: Array) -> list[Finding]:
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
