"""An equation together with what is known about it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from frpxl.core.arrays import Array, Mask
from frpxl.formulas.references import Evidence


class Caveat(NamedTuple):
    applies: Callable[[Any], Mask]
    text: str


class Equation(NamedTuple):
    name: str
    formula: Callable[[Any], Array]
    source: str
    evidence: Evidence
    validity: str = ""  # what must hold for the formula to answer
    caveats: tuple[Caveat, ...] = ()
    cap: Caveat | None = None  # one that nearly every specimen meets, so it is no reason for a doubt
    takes_hoop_strain: bool = False  # whether a measured one can take the place of its own
