"""The shear of a column whose ties are given, by the rules for a fully wrapped beam.

V2 acts along h, V3 along b, and a lone Vu along the shorter side. A circle has its resultant along h.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_440_2r_17 import shear as aci440
from frpxl.codes.aci_440_2r_17.confinement import sharpest_corner
from frpxl.core.arrays import Array, Mask
from frpxl.core.units import FORCE, LENGTH, MOMENT, NUMBER
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.column.axial import Axial
from frpxl.design.column.inputs import Column, depth_for_Mx, is_circle
from frpxl.design.common import stirrups
from frpxl.design.common.plies import PLY_COUNTS, least_plies
from frpxl.design.common.stirrups import Web
from frpxl.formulas.expressions import Value, is_given, only_if, value_of
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import ROUNDING, constant, limit, set_apart, step


class Shears(NamedTuple):
    """Their sizes."""

    along_h: Value
    along_b: Value


def _shears(column: Column) -> Shears:
    lone = np.abs(column.Vu)
    b_is_shorter = column.b < column.h
    along_h = _greater(column.V2, np.where(b_is_shorter, 0, lone), is_given(column.Vu))
    along_b = _greater(column.V3, np.where(b_is_shorter, lone, 0), is_given(column.Vu))
    circle = is_circle(column)
    return Shears(
        along_h=np.where(circle & is_given(column.V3), np.sqrt(along_h**2 + along_b**2), along_h),
        along_b=np.where(circle, 0, along_b),
    )


def _greater(own: Value, lone: Value, has_lone: Mask) -> Value:
    """Of a direction's own shear and the lone Vu in it, either of which may be blank."""
    size = np.abs(own)
    with_lone = np.where(is_given(own), np.maximum(size, lone), lone)
    return np.where(has_lone, with_lone, np.where(is_given(own), size, 0))


def _web(column: Column, along_h: Mask) -> Web:
    circle = is_circle(column)
    side = np.where(circle, column.b, np.where(along_h, column.h, column.b))
    d = np.where(circle | ~is_given(column.edge), 0.8 * side, side - column.edge)
    d = step("dv", "Effective depth for shear", d, LENGTH, aci318.UNVERIFIED)
    return Web(column.fc, b=np.where(circle | along_h, column.b, column.h), d=d)


def _phiVn(axial: Axial, us: Mask, along_h: Mask, plies: Value) -> Value:
    column = axial.column
    web = _web(column, along_h)

    Vc = stirrups.concrete_shear(column.ties, web)
    is_lowered = ~is_given(column.ties.Vc) & (column.Pu < 0)
    Vc = np.where(is_lowered, np.maximum(Vc + column.Pu / (6 * axial.section.Ag) * web.b * web.d, 0), Vc)
    Vc = step("Vc,d", "Shear that the concrete carries", Vc, FORCE, aci318.UNVERIFIED)

    Vs = stirrups.steel_shear(column.ties, web.d)

    efe = aci440.effective_strain(axial.efu, symbol="efe,v")
    is_sharp = column.rc < constant(sharpest_corner(us), column.rc)
    t = np.where(is_sharp, 0, plies * column.frp.tply)
    legs = np.where(axial.section.circular, np.pi / 2, 2)
    Vf = aci440.frp_shear(legs, t, column.frp.Ef, efe, web.d)
    return aci440.strength(*web, Vc, Vs, Vf, is_full=True).phiVn


def _negligible_shear(axial: Axial) -> Value:
    column = axial.column
    return aci318.negligible_shear(column.fc, column.b, depth_for_Mx(column), axial.section.Ag, column.Pu)


def _negligible_torsion(axial: Axial) -> Value:
    return aci318.negligible_torsion(axial.column.fc, axial.section, axial.column.Pu)


class RecordedShear(NamedTuple):
    """The utilisation is NaN where the shear is not checked."""

    utilisation: Value
    limits: list[Value]


class _Direction(NamedTuple):
    V: Value
    phiVn: Value
    has_enough_ties: Value


class ColumnShear:
    """It is made from arrays, for the search and the findings. `record` gives the steps."""

    def __init__(self, axial: Axial, us: Mask) -> None:
        column = axial.column
        self._axial = axial
        self._us = us
        self._shears = _shears(column)
        self._along_h = np.ones(len(us), dtype=bool)
        self._has_shear = self._shears.along_h + self._shears.along_b > 0
        # An analysis gives both shears whether or not they matter.
        self._is_from_an_analysis = is_given(column.V2) & is_given(column.V3) & ~(abs(column.Vu) > 0)
        self.is_checked = self._has_shear
        if self._has_shear.any():
            for along_h in (self._along_h, ~self._along_h):
                self.is_checked = self.is_checked & stirrups.knows_concrete_shear(column.ties, _web(column, along_h))

    def _shares(self, plies: Array) -> Shears:
        """Of the strength in each direction."""
        return Shears(
            along_h=self._shears.along_h / _phiVn(self._axial, self._us, self._along_h, plies),
            along_b=self._shears.along_b / _phiVn(self._axial, self._us, ~self._along_h, plies),
        )

    def utilisation(self, plies: Array) -> Array:
        """0 where the shear is not checked. The two directions' shares are added as the sides of a right triangle."""
        if not self.is_checked.any():
            return np.zeros(np.broadcast_shapes(plies.shape, self.is_checked.shape))
        return np.where(self.is_checked, np.hypot(*self._shares(plies)), 0)

    def least_plies(self) -> Array:
        return least_plies(self.utilisation(PLY_COUNTS) <= ROUNDING)

    def record(self, axial: Axial, plies: Value) -> RecordedShear:
        """`axial` is recorded. The direction that counts more has the plain symbols."""
        column = axial.column
        shears = _shears(column)
        main_is_along_h = self._along_h
        if self.is_checked.any():
            shares = self._shares(value_of(plies))
            main_is_along_h = ~(shares.along_h < shares.along_b)
        main = self._direction(axial, shears, main_is_along_h, plies)
        other = self._direction(axial, shears, ~main_is_along_h, plies)
        set_apart(other, "other", "in the other direction", shared=[main.V, main.phiVn])

        has_two = other.V > 0
        of_both = np.sqrt((main.V / main.phiVn) ** 2 + (other.V / other.phiVn) ** 2)
        used = np.where(has_two, of_both, main.V / main.phiVn)
        used = only_if(self.is_checked, only_if(main.has_enough_ties, only_if(other.has_enough_ties, used)))
        used = step("utilisation,V", "Shear over strength", used, NUMBER, aci440.LIMITS)
        carries = np.where(has_two, used <= ROUNDING, main.phiVn * ROUNDING >= main.V)
        carries = limit("Shear", "The column carries the shear", carries, aci440.LIMITS)

        is_small = np.less_equal(np.sqrt(shears.along_h**2 + shears.along_b**2), _negligible_shear(axial))
        is_small = limit("Small shear", "The shear is small enough to need no ties", is_small, OURS)
        little_torsion = np.less_equal(np.abs(column.torsion), _negligible_torsion(axial))
        little_torsion = limit("Torsion", "The torsion may be neglected", little_torsion, OURS)
        limits = [
            np.where(self.is_checked, carries, only_if(self._is_from_an_analysis, is_small)),
            only_if(is_given(column.torsion), little_torsion),
        ]
        return RecordedShear(used, limits)

    def _direction(self, axial: Axial, shears: Shears, along_h: Mask, plies: Value) -> _Direction:
        ties = axial.column.ties
        V = np.where(along_h, shears.along_h, shears.along_b)
        are_enough = stirrups.knows_concrete_shear(ties, _web(axial.column, along_h))
        are_enough = limit("Ties", "The ties reach the minimum", are_enough, aci318.UNVERIFIED)
        return _Direction(
            V=step("Vu,d", "Shear to design for", V, FORCE, OURS),
            phiVn=_phiVn(axial, self._us, along_h, plies),
            has_enough_ties=np.where(is_given(ties.Vc), True, are_enough),
        )

    def findings(self) -> Iterator[Finding]:
        """What an analysis gives unasked passes with no ties while it is too small to matter."""
        column = self._axial.column
        if not (self._has_shear | is_given(column.torsion)).any():
            return
        resultant = np.hypot(*self._shears)
        small_shear = _negligible_shear(self._axial)
        may_be_neglected = self._is_from_an_analysis & (resultant <= small_shear)
        has_ties = is_given(column.ties.Av) | is_given(column.ties.Vs)
        advice = np.where(
            has_ties, "the ties are under ACI 318's minimum, so give Vc", "give the ties as Av, s and fyt"
        )
        is_unchecked = self._has_shear & ~self.is_checked & ~may_be_neglected
        yield Finding(Level.INCOMPLETE, is_unchecked, "the shear is not checked: {}", [advice])

        torsion = abs(column.torsion)
        small_torsion = _negligible_torsion(self._axial)
        text = "torsion is not checked, and {} is more than the {} that may be neglected"
        amounts = [Amount(torsion, MOMENT), Amount(small_torsion, MOMENT)]
        yield Finding(Level.INCOMPLETE, torsion > small_torsion, text, amounts)

        is_sharp = column.rc < sharpest_corner(self._us).value
        yield Finding(Level.OK, self.is_checked & is_sharp, "round corners this sharp, a wrap carries no shear")
        along_shorter_side = _web(column, along_h=~(column.b < column.h))
        for finding in stirrups.findings(column.ties, along_shorter_side):
            yield finding.within(self.is_checked & (resultant > small_shear))
