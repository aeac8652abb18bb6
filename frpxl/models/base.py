"""What every model offers, and how the catalogue describes one."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, Protocol

from frpxl.arrays import Array, Inputs, Mask
from frpxl.evaluation.protocols import Fit
from frpxl.problems import Problem

# The least and greatest value of some arguments among the tests behind a model.
Ranges = Mapping[str, tuple[float, float]]


class Doubt(NamedTuple):
    rows: Mask
    text: str


class Model(Protocol):
    @property
    def ranges(self) -> Ranges:
        """CHECK names the arguments that lie outside these."""

    @property
    def no_answer(self) -> str:
        """Why `predict` may give NaN."""

    def predict(self, inputs: Inputs) -> Array:
        """Estimates for screened inputs, in N, mm and MPa."""

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        """Reasons, other than the ranges, to doubt some rows."""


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
