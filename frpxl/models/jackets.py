"""Telling kinds of jacket apart, so that what is learned on one never leaks to another.

Aramid reaches a larger share of its coupon strain than carbon does. A cell gives only Ef and ffu, so kinds
are regions of modulus and rupture strain, with soft edges to keep the estimates continuous.
"""

import numpy as np

from frpxl.arrays import Array, Inputs, Tests
from frpxl.models.base import Doubt

KINDS = ("aramid", "carbon", "glass", "large-strain")
MIN_TESTS = 10  # of one kind, before anything is learned about it


def _ramp(values: Array, start: float, end: float) -> Array:
    return np.interp(values, (start, end), (0, 1))


def membership(inputs: Inputs) -> Array:
    """A row for each jacket, with a share for each of KINDS. The shares add up to 1."""
    Ef = inputs["Ef"]
    efu = inputs["ffu"] / Ef
    large_strain = _ramp(efu, 0.05, 0.06)
    carbon = (1 - large_strain) * np.maximum(
        _ramp(Ef, 132e3, 145e3), _ramp(Ef, 35e3, 45e3) * (1 - _ramp(efu, 0.014, 0.017))
    )
    rest = 1 - large_strain - carbon
    # Basalt and S-glass fibres reach 90 GPa, and glass stretches further than aramid.
    aramid = rest * _ramp(Ef, 91e3, 97e3) * (1 - _ramp(efu, 0.035, 0.04))
    return np.column_stack([aramid, carbon, rest - aramid, large_strain])


def teaching(tests: Tests, inputs: Inputs) -> Array:
    """The membership of tests, for training. Aramid laminates look like glass, and must not teach it."""
    shares = membership(inputs)
    if "source" in tests:
        shares[tests["source"].isin(("strain-aramid", "strength-aramid")).to_numpy(), 1:] = 0
    return shares


def support(shares: Array, counts: Array) -> Array:
    """How far each jacket is of a kind with enough tests, from 0 to 1."""
    return shares[:, counts >= MIN_TESTS].sum(axis=1)


def doubts(shares: Array, counts: Array, consequence: str) -> list[Doubt]:
    unsupported = support(shares, counts) < 0.5
    kind = np.where(counts < MIN_TESTS, shares, 0).argmax(axis=1)
    return [
        Doubt(
            unsupported & (kind == at),
            f"{f'few tests ({count:.0f})' if count >= 0.5 else 'no tests'} of {name} or like jackets stand behind "
            f"this, so {consequence}",
        )
        for at, (name, count) in enumerate(zip(KINDS, counts.tolist(), strict=True))
    ]
