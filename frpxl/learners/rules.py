"""The wording of printed rules."""

from collections.abc import Sequence

import numpy as np

from frpxl.core.arrays import Array


def number(value: float) -> str:
    return f"{value:.6g}"


def conditions(names: Sequence[str], above: Array, up_to: Array) -> str:
    """The box above < x <= up_to, without its infinite sides."""
    parts = []
    for name, low, high in zip(names, above, up_to, strict=True):
        if np.isfinite(low) and np.isfinite(high):
            parts.append(f"{number(low)} < {name} <= {number(high)}")
        elif np.isfinite(low):
            parts.append(f"{name} > {number(low)}")
        elif np.isfinite(high):
            parts.append(f"{name} <= {number(high)}")
    return " and ".join(parts)


def linear_formula(names: Sequence[str], slopes: Array, intercept: float) -> str:
    terms = [
        f"{'-' if slope < 0 else '+'} {number(abs(slope))} * {name}"
        for name, slope in zip(names, slopes, strict=True)
        if slope != 0
    ]
    return " ".join([number(intercept), *terms])
