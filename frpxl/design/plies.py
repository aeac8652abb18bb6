"""How many plies a column needs, and what decides it."""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from frpxl.arrays import Array, Indices, Mask
from frpxl.design.column import Column, Section, axial_strength, capacity, section

MAX_PLIES = 15  # a practical limit of our own: near the strain cap's ceiling the count runs into hundreds
_ENDLESS_PLIES = 1e9
ROUNDING = 1 + 1e-12  # a load copied from the capacity's cell must pass, in any units


class Governs(IntEnum):
    BARE_COLUMN = auto()
    STRENGTH = auto()
    MINIMUM_CONFINEMENT = auto()
    STRAIN_CAP = auto()
    SHAPE = auto()
    CONCRETE = auto()
    PLY_LIMIT = auto()


class Wrap(NamedTuple):
    section: Section
    plies: Array  # NaN where no wrap works
    governs: Indices
    bare: Array  # phiPn without a wrap
    phiPn: Array  # with `plies`, or with MAX_PLIES where none works
    ceiling: Array  # with any number of plies


def least_wrap(c: Column, Pu: Array) -> Wrap:
    s = section(c)
    plies = np.full_like(Pu, np.nan)
    for n in range(MAX_PLIES, -1, -1):
        plies[capacity(c, s, n).phiPn * ROUNDING >= Pu] = n
    works = ~np.isnan(plies)
    chosen = capacity(c, s, np.where(works, plies, MAX_PLIES))
    one_less = capacity(c, s, np.where(works, np.maximum(plies - 1, 0), 0)).confinement
    ceiling = capacity(c, s, _ENDLESS_PLIES).phiPn
    reasons = {
        Governs.BARE_COLUMN: plies == 0,
        Governs.CONCRETE: s.too_strong,
        Governs.SHAPE: ~s.eligible,
        Governs.PLY_LIMIT: ~works & (Pu <= ceiling),
        Governs.STRAIN_CAP: ~works | chosen.confinement.capped,
        Governs.MINIMUM_CONFINEMENT: one_less.too_light & (axial_strength(c, s, one_less.uncapped_fcc) >= Pu),
    }
    governs = np.select(list(reasons.values()), list(reasons), Governs.STRENGTH)
    return Wrap(s, plies, governs, axial_strength(c, s, c.fc), chosen.phiPn, ceiling)


class BareLoad(NamedTuple):
    """The bare column must carry 1.1 dead + 0.75 live, in case the wrap is lost."""

    least: Array  # of the loads that are known
    fails: Mask
    uncertain: Mask


def bare_load(bare: Array, Pu: Array, dead: Array, live: Array) -> BareLoad:
    """A load that is not given (NaN) may be as large as Pu = 1.2 dead + 1.6 live allows."""
    known_dead, known_live = np.nan_to_num(dead), np.nan_to_num(live)
    unexplained = np.maximum(Pu - 1.2 * known_dead - 1.6 * known_live, 0)
    least = 1.1 * known_dead + 0.75 * known_live
    greatest = least + unexplained * np.select([np.isnan(dead), np.isnan(live)], [1.1 / 1.2, 0.75 / 1.6], 0)
    fails = least > bare * ROUNDING
    return BareLoad(least, fails, ~fails & (greatest > bare * ROUNDING))
