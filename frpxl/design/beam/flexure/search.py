"""Finding the least plies of beams in flexure. This works on arrays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.units import MOMENT
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.beam.flexure.inputs import Flexure
from frpxl.design.beam.flexure.strengthened import Strengthened
from frpxl.design.common.plies import MAX_PLIES

# A beam's strength may fall as plies are added, so each number is tried, a few at a time.
_PLIES_AT_A_TIME = ((1, 2), (3, 4), (5, 6, 7), (8, 9, 10, 11), tuple(range(12, MAX_PLIES + 1)))
_SERVICE_LIMITS = 3


class Trials(NamedTuple):
    """Each has a row for each number of plies, and a column for each beam. What was not tried is 0 or False."""

    phiMn: Array
    is_strong_enough: Mask
    meets_service_limits: Mask  # such a table for each limit

    @property
    def passes(self) -> Mask:
        return self.is_strong_enough & self.meets_service_limits.all(axis=0)

    @property
    def nearest_plies(self) -> Array:
        """To show why none pass: the least that are strong enough, or else the strongest."""
        strongest = np.maximum(self.phiMn.argmax(axis=0), 1)
        return np.where(self.is_strong_enough.any(axis=0), self.is_strong_enough.argmax(axis=0), strongest)


def try_plies(beams: Flexure, demand: Array, rows: Mask) -> Trials:
    """On these rows, each until some number passes."""
    shape = (MAX_PLIES + 1, len(demand))
    trials = Trials(np.zeros(shape), np.zeros(shape, dtype=bool), np.zeros((_SERVICE_LIMITS, *shape), dtype=bool))
    for counts in _PLIES_AT_A_TIME:
        at = np.flatnonzero(rows & ~trials.passes.any(axis=0))
        if not len(at):
            break
        tried = Strengthened(beams.take(at), np.array(counts, float)[:, None], demand[at])
        cells = np.ix_(np.array(counts), at)
        trials.phiMn[cells] = tried.phiMn
        trials.is_strong_enough[cells] = tried.carries
        for meets, service in zip(trials.meets_service_limits, tried.service_limits, strict=True):
            meets[cells] = service.holds
    return trials


def what_sets_the_plies(trials: Trials, least: Array, service_names: Sequence[str]) -> Iterator[Finding]:
    """The first limit that one ply less would miss."""
    counts = np.nan_to_num(least).astype(int)
    one_less = np.maximum(counts - 1, 0)
    meets = np.array([trials.is_strong_enough, *trials.meets_service_limits])[:, one_less, np.arange(len(least))]
    first_missed = meets.argmin(axis=0)
    for at, name in enumerate(["strength", *service_names]):
        yield Finding(Level.OK, (counts > 0) & (first_missed == at), f"{name} governs")


def why_none_pass(trials: Trials, rows: Mask, service_names: Sequence[str]) -> Iterator[Finding]:
    """For these rows."""
    can_be_strong_enough = trials.is_strong_enough.any(axis=0)
    text = f"up to {MAX_PLIES} plies of this width give at most {{}}"
    yield Finding(Level.FAILS, rows & ~can_be_strong_enough, text, [Amount(trials.phiMn.max(axis=0), MOMENT)])
    for meets, name in zip(trials.meets_service_limits, service_names, strict=True):
        is_never_met = can_be_strong_enough & ~(trials.is_strong_enough & meets).any(axis=0)
        text = f"no number of plies that is strong enough meets the limit on {name}"
        yield Finding(Level.FAILS, rows & is_never_met, text)
