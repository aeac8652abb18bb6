"""Strength (N) of externally bonded FRP in single-lap shear."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.core.units import LENGTH, NUMBER, STRESS
from frpxl.estimates.equations.equation import Equation
from frpxl.estimates.specimen_inputs import JointInputs
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import step

CHEN_TENG = Reference("Chen and Teng (2001)", "checked")
CHEN_TENG_MEAN = 0.427
CHEN_TENG_CHARACTERISTIC = 0.315


class Joint(NamedTuple):
    """Lengths in mm; the mean cylinder strength fc, and Ef, in MPa."""

    fc: Array
    Ef: Array
    t: Array
    L: Array
    bf: Array
    bc: Array
    K: Array  # Ef t
    r: Array  # bf/bc
    given: JointInputs[Array]

    @classmethod
    def of(cls, given: JointInputs[Array]) -> Joint:
        K = given.Ef * given.t
        return cls(given.fc, given.Ef, given.t, given.L, given.bf, given.bc, K, r=given.bf / given.bc, given=given)

    @property
    def fibre(self) -> str:
        """None is stated, as it makes no difference to bond."""
        return ""

    def take(self, rows: Indices) -> Joint:
        return Joint.of(self.given.take(rows))


def cube_strength(fc: Array) -> Array:
    fcu = fc / np.interp(fc, (40, 50, 60, 70, 80), (0.80, 0.83, 0.86, 0.875, 0.89))
    return step("fcu", "Cube strength of the concrete", fcu, STRESS, Reference("usual ratios"))


def _parabola(L: Array, Le: Array) -> Array:
    x = np.minimum(L / Le, 1)
    return x * (2 - x)


def effective_length(fc: Array, K: Array) -> Array:
    """Chen and Teng's: a longer bond carries no more."""
    return step("Le", "Effective bond length", np.sqrt(K / np.sqrt(fc)), LENGTH, CHEN_TENG)


def width_factor(j: Joint) -> Array:
    """Chen and Teng's."""
    return step("kw", "Width factor", np.sqrt((2 - j.r) / (1 + j.r)), NUMBER, CHEN_TENG)


def chen_teng(j: Joint, a: Value | float = CHEN_TENG_MEAN) -> Array:
    Le, kw = effective_length(j.fc, j.K), width_factor(j)
    kL = step("kL", "Length factor", np.sin(np.pi * np.minimum(j.L / Le, 1) / 2), NUMBER, CHEN_TENG)
    return a * kw * kL * np.sqrt(j.fc) * j.bf * Le


def kanakubo(j: Joint) -> Array:
    Le = 0.7 * np.sqrt(j.K / j.fc**0.2)
    L = np.minimum(j.L, Le)
    return (0.7 * np.cos(np.pi * L / Le) + 1.8) * j.fc**0.2 * j.bf * L


class BondSlip(NamedTuple):
    """Straight from (0, 0) to (s0, tmax) to (sf, 0), enclosing the fracture energy Gf."""

    tmax: Array
    s0: Array
    sf: Array
    Gf: Array


def lu_bond_slip(fc: Array, r: Array) -> BondSlip:
    ft = 0.395 * cube_strength(fc) ** 0.55
    bw = np.sqrt((2.25 - r) / (1.25 + r))
    tmax = 1.5 * bw * ft
    s0 = 0.0195 * bw * ft
    Gf = 0.308 * bw**2 * np.sqrt(ft)
    sf = 2 * Gf / tmax
    return BondSlip(tmax, s0, np.where(sf > s0, sf, np.nan), Gf)


def lu(j: Joint) -> Array:
    tmax, s0, sf, Gf = lu_bond_slip(j.fc, j.r)
    l1 = np.sqrt(tmax / (s0 * j.K))
    l2 = np.sqrt(tmax / ((sf - s0) * j.K))
    a = np.arcsin(0.99 * np.sqrt((sf - s0) / sf)) / l2
    Le = a + np.log((l1 + l2 * np.tan(l2 * a)) / (l1 - l2 * np.tan(l2 * a))) / (2 * l1)
    return _parabola(j.L, Le) * j.bf * np.sqrt(2 * j.K * Gf)


def zhou(j: Joint) -> Array:
    fcu = cube_strength(j.fc)
    Gf = 0.0498 * np.sqrt(fcu) * (2.9 - j.r) / (0.6 + j.r)
    Le = 1.6841 * np.sqrt(j.K / fcu ** (2 / 3))
    return _parabola(j.L, Le) * j.bf * np.sqrt(2 * j.K * Gf)


def wu_jiang(j: Joint) -> Array:
    lam = 1 + 0.222 * j.fc**0.304
    kw = lam + (1 - lam) * j.r
    al = 0.094 * j.fc**0.026
    be = 0.134 * np.sqrt(j.K) / (kw * j.fc**0.082)
    z = np.minimum(j.L / be, 40)
    eta = 4.11 * np.exp(-0.3835 * z) - 3.61 * np.exp(-0.4454 * z)
    q = np.sqrt(1 - eta**2)
    length_factor = np.where(z < 40, eta * q * np.sinh(q * z) / (1 + eta * np.cosh(q * z)), 1)
    return al * j.K * j.bf / be * length_factor


def fib(j: Joint) -> Array:
    above_8 = np.where(j.fc > 8, j.fc - 8, np.nan)
    fctm = np.where(j.fc <= 58, 0.3 * above_8 ** (2 / 3), 2.12 * np.log(1 + j.fc / 10))
    Le = np.sqrt(j.K / (2 * fctm))
    kb = np.maximum(1, 1.06 * np.sqrt((2 - np.maximum(j.r, 0.33)) / (1 + j.bf / 400)))
    return 0.64 * kb * j.bf * np.sqrt(j.K * fctm) * _parabola(j.L, Le)


BOND_EQUATIONS = (
    Equation("chen_teng", chen_teng, *CHEN_TENG),
    Equation("kanakubo", kanakubo, "Kanakubo et al. (2003)", "checked"),
    Equation("lu", lu, "Lu et al. (2005)", "checked", "a final slip beyond the slip at peak stress"),
    Equation("zhou", zhou, "Zhou (2009)", "checked"),
    Equation("wu_jiang", wu_jiang, "Wu and Jiang (2013)", "checked"),
    Equation("fib", fib, "fib Bulletin 14, about a mean value", "unverified", "fc > 8 MPa"),
)
