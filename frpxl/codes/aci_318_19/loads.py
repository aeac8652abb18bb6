"""The gravity combinations, and the raising of a factored load that is less than they are."""

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.steps import ROUNDING

DEAD_ALONE_FACTOR = 1.4
DEAD_FACTOR = 1.2
LIVE_FACTOR = 1.6

DEAD_ALONE = f"{DEAD_ALONE_FACTOR} dead"
DEAD_AND_LIVE = f"{DEAD_FACTOR} dead + {LIVE_FACTOR} live"


def with_dead_and_live(dead: Value, live: Value) -> Value:
    """The usual combination."""
    return DEAD_FACTOR * dead + LIVE_FACTOR * live


def gravity_load(dead: Value, live: Value) -> Value:
    """The least that a member with these loads is designed for."""
    return np.maximum(DEAD_ALONE_FACTOR * dead, with_dead_and_live(dead, live))


def falls_short(factored: Value, gravity: Value) -> Mask:
    """The rows whose factored load is blank, or less than the gravity load by more than rounding."""
    return ~(value_of(factored) * ROUNDING >= value_of(gravity))


def raised(factored: Value, gravity: Value) -> Value:
    """The load to design for. A blank gives way to the gravity load too."""
    return np.fmax(factored, gravity)
