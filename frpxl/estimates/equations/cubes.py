"""The cylinder strength of concrete that was tested as cubes, by Table 2 of Kim et al. (2022)."""

import numpy as np

from frpxl.core.arrays import Array

USUAL_SIDE = 150.0  # mm
TOO_STRONG = "the table of cube strengths ends at 90 MPa (13 ksi) for a 150 mm cube"

_OVER_USUAL_CUBE = {50: 1.10, 100: 1.05, 150: 1.0, 200: 0.95, 250: 0.90}  # by the side, in mm
_CYLINDER_OVER_CUBE = {50: 0.80, 60: 0.83, 70: 0.86, 80: 0.875, 90: 0.89}  # by the usual cube's strength, in MPa
_ROUNDING = 1 + 1e-9


def _between(table: dict[int, float], at: Array) -> Array:
    return np.interp(at, list(table), list(table.values()))


def cylinder_strength(fcu: Array, side: Array) -> Array:
    """In MPa, and NaN above the table. A `side` of NaN is the usual one."""
    usual_cube = fcu / _between(_OVER_USUAL_CUBE, np.where(np.isnan(side), USUAL_SIDE, side))
    is_in_table = usual_cube <= max(_CYLINDER_OVER_CUBE) * _ROUNDING
    return np.where(is_in_table, usual_cube * _between(_CYLINDER_OVER_CUBE, usual_cube), np.nan)
