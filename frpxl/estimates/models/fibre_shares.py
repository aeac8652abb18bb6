"""Of which kind each jacket is. What is learned on one kind of fibre is never applied to another."""

from functools import cache

import numpy as np

from frpxl.core.arrays import Array, Texts
from frpxl.estimates.equations.cylinder import Cylinder

GUESSED = ("aramid", "carbon", "glass", "large-strain")


@cache
def _ends(*numbers: float) -> Array:
    return np.array(numbers, np.float64)


def _ramp(values: Array, start: float, end: float) -> Array:
    return np.interp(values, _ends(start, end), _ends(0, 1))


def _guesses(c: Cylinder) -> list[Array]:
    """Regions of modulus and rupture strain, with soft edges that keep the estimates continuous."""
    Ef = c.Ef
    efu = c.ffu / Ef
    large_strain = _ramp(efu, 0.05, 0.06)
    carbon = np.maximum(_ramp(Ef, 132e3, 145e3), _ramp(Ef, 35e3, 45e3) * (1 - _ramp(efu, 0.014, 0.017)))
    carbon *= 1 - large_strain
    rest = 1 - large_strain - carbon
    # Basalt and S-glass fibres reach 90 GPa, and glass stretches further than aramid.
    aramid = rest * _ramp(Ef, 91e3, 97e3) * (1 - _ramp(efu, 0.035, 0.04))
    return [aramid, carbon, rest - aramid, large_strain]


def shares(c: Cylinder) -> dict[str, Array]:
    """How far each jacket is of each kind, adding up to 1. A stated fibre decides; otherwise Ef and ffu do."""
    given = c.fibre
    if isinstance(given, str):
        return {given: np.ones(len(c.Ef))} if given else dict(zip(GUESSED, _guesses(c), strict=True))
    found = {kind: guess * (given == "") for kind, guess in zip(GUESSED, _guesses(c), strict=True)}
    return found | {kind: found.get(kind, 0) + 1.0 * (given == kind) for kind in sorted(set(given) - {""})}


def likeliest(c: Cylinder) -> Texts:
    """One kind for each jacket."""
    found = shares(c)
    return np.array(list(found), dtype=object)[np.argmax(list(found.values()), axis=0)]
