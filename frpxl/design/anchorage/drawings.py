"""The plan of an anchorage, and its resistance against the bonded length, for the PDF and for the key on its sheet."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.core.drawings import Axis, Diagram, Drawing, Key, Label, Series, Shape, Size, Sketch, arrow, box
from frpxl.core.units import FORCE, LENGTH
from frpxl.design.anchorage.inputs import Anchorage


class SolvedAnchorages(NamedTuple):
    """What the drawings need of a check, as arrays."""

    anchorage: Anchorage
    Le: Array
    resistance: Callable[[Indices, Array], Array]  # of some rows, with other bonded lengths


def plan(L: float, bf: float, bc: float, force: str) -> Sketch:
    """A strip on its concrete. `force` is the symbol of what pulls it."""
    back = -0.2 * L
    free_end = 1.25 * L
    shapes = [
        Shape("concrete", box(back, -bc / 2, L, bc / 2)),
        Shape("frp face", box(0, -bf / 2, free_end, bf / 2)),
        arrow((free_end, 0), (1.5 * L, 0)),
    ]
    notes: list[Size | Label] = [
        Size("L", (L, -bc / 2), (0, -bc / 2)),
        Size("bc", (back, -bc / 2), (back, bc / 2), lane=2),
        Size("bf", (back, -bf / 2), (back, bf / 2)),
        Label(force, (1.5 * L, 0)),
    ]
    return Sketch("Plan, to scale", shapes, notes)


def drawings(solved: SolvedAnchorages, rows: Indices) -> Iterator[list[Drawing]]:
    """The diagram runs a little past the effective length."""
    anchorage = solved.anchorage.take(rows)
    lengths = np.linspace(0, 1.25, 41)[:, None] * np.maximum(anchorage.L, solved.Le[rows])
    forces = solved.resistance(rows, lengths)
    for at in range(len(rows)):
        series = [
            Series("design resistance", "strength", lengths[:, at].tolist(), forces[:, at].tolist()),
            Series("load", "load", [anchorage.L[at]], [anchorage.demand[at]]),
        ]
        yield [
            plan(anchorage.L[at], anchorage.bf[at], anchorage.bc[at], "demand"),
            Diagram("Resistance against the bonded length", Axis("Length", LENGTH), Axis("Force", FORCE), series),
        ]


def key() -> Key:
    """Of a typical anchorage."""
    lines = (
        "fc: strength of the concrete",
        "demand: the factored force in the strip",
        "gamma: the partial factor on bond",
    )
    return Key([plan(L=220, bf=55, bc=150, force="demand")], lines)
