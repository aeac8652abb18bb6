"""The shear that concrete and stirrups carry."""

import numpy as np

from frpxl.formulas.expressions import Value


def concrete_shear(fc: Value, b: Value, d: Value) -> Value:
    """Only with the minimum of stirrups: with fewer, ACI 318-19 gives much less."""
    return 0.17 * np.sqrt(fc) * b * d


def stirrup_shear(Av: Value, fyt: Value, d: Value, s: Value) -> Value:
    """Of upright stirrups."""
    return Av * fyt * d / s


def least_stirrup_shear(fc: Value, b: Value, d: Value) -> Value:
    """What the minimum of stirrups carries."""
    return np.maximum(0.062 * np.sqrt(fc), 0.35) * b * d
