"""Lam and Teng's stress-strain curve: a parabola, and then a straight branch to the ultimate point (ecu, fcu)."""

import numpy as np

from frpxl.core.arrays import Array


def curve(fco: float, ecu: float, fcu: float, points: int) -> tuple[Array, Array]:
    """Strains and stresses, which are NaN if the branch never starts. Half of the points go to the parabola."""
    Ec, E2 = 4730 * np.sqrt(fco), (fcu - fco) / ecu
    et = 2 * fco / (Ec - E2)
    e = np.interp(np.arange(points), (0, points // 2, points - 1), (0, et, ecu))
    parabola = Ec * e - (Ec - E2) ** 2 * e**2 / (4 * fco)
    return e, np.where(0 < et <= ecu and fcu > 0, np.where(e <= et, parabola, fco + E2 * e), np.nan)
