"""Numbers as they are written by hand."""

from fractions import Fraction

import numpy as np

_OF_PI = {np.pi: "π", np.pi / 2: "π/2"}


def rounded(value: float, digits: int) -> float:
    """To this many significant digits. A half goes up, as it does by hand, whichever way the last bit fell."""
    return float(f"{value * (1 + 1e-14):.{digits}g}")


def exact_text(constant: float) -> str:
    """Of a formula's own constant that decimals would round, such as π or 2/3. Empty for any other."""
    thirds = round(3 * constant) if abs(constant) < 1 else 0
    if thirds % 3 and thirds / 3 == constant:
        return str(Fraction(thirds, 3))
    return _OF_PI.get(constant, "")
