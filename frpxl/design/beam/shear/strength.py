"""The shear strength of a beam with any plies, and the spacing of its strips."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.columns import UNVERIFIED
from frpxl.codes.aci_440_2r_17 import shear as aci440
from frpxl.core.arrays import Mask
from frpxl.core.units import FORCE, LENGTH, NUMBER
from frpxl.design.beam.shear.inputs import Shear, web_of
from frpxl.design.common import stirrups
from frpxl.design.common.frp import design_rupture_strain
from frpxl.formulas.expressions import Value, is_given, value_of
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import ROUNDING, limit, step


def radians(beam: Shear) -> Value:
    """The angle of its fibres."""
    return beam.angle * np.pi / 180


class ShearStrength:
    """It is recorded if the beam is."""

    def __init__(self, beam: Shear) -> None:
        self.beam = beam
        self._web = web_of(beam)
        self._is_full_wrap = beam.scheme == aci440.FULL
        Vc = stirrups.concrete_shear(beam.stirrups, self._web)
        self._Vc = step("Vc,d", "Shear that the concrete carries", Vc, FORCE, UNVERIFIED)
        self._Vs = stirrups.steel_shear(beam.stirrups, beam.d)
        self._efu = design_rupture_strain(beam.frp)

        has_no_slab = value_of(beam.hflange) == 0
        room = np.where(has_no_slab | self._is_full_wrap, beam.d, beam.d - beam.hflange)
        self.dfv = step("dfv,d", "Depth of the FRP that counts", np.minimum(beam.dfv, room), LENGTH, OURS)

        share = np.where(is_given(beam.sf), beam.wf / beam.sf, 1)
        coverage = np.where(beam.angle == 90, share, aci440.coverage(share, radians(beam)))
        self._coverage = step(
            "coverage", "Factor for the spacing and angle of the FRP", coverage, NUMBER, aci440.CHAPTER
        )

    def bare(self) -> Value:
        return aci440.bare_strength(*self._web, self._Vc, self._Vs)

    def with_plies(self, plies: Value) -> aci440.Strength:
        beam = self.beam
        t = plies * beam.frp.tply
        kv = aci440.bond_factor(beam.fc, beam.frp.Ef, t, self._efu, self.dfv, on_sides=beam.scheme == aci440.SIDES)
        needs_no_bond = self._is_full_wrap | (plies == 0)
        efe = aci440.effective_strain(self._efu, np.where(needs_no_bond, aci440.MAX_BOND_FACTOR, kv))
        Vf = aci440.frp_shear(2, t, beam.frp.Ef, efe, self.dfv, self._coverage)
        return aci440.strength(*self._web, self._Vc, self._Vs, Vf, self._is_full_wrap)


class Spacing(NamedTuple):
    """Of the strips, against the limit that this much shear reinforcement has."""

    has_gaps: Value
    greatest: Value
    is_allowed: Value  # by the guide, or at least by its 2008 edition

    @classmethod
    def of(cls, beam: Shear, strength: aci440.Strength) -> Spacing:
        across_the_fibres = np.where(beam.angle == 90, beam.sf, beam.sf * np.sin(radians(beam)))
        greatest = aci440.greatest_spacing(*web_of(beam), strength.reinforcement)
        in_2008 = step("sf,2008", "Greatest spacing in the 2008 edition", beam.wf + beam.d / 4, LENGTH, OURS)
        is_allowed = beam.sf <= np.maximum(greatest, in_2008) * ROUNDING
        return cls(
            has_gaps=across_the_fibres > beam.wf * ROUNDING,
            greatest=greatest,
            is_allowed=limit("Spacing", "The strips are close enough", is_allowed, aci440.LIMITS),
        )

    @property
    def is_too_wide(self) -> Mask:
        return value_of(self.has_gaps) & ~value_of(self.is_allowed)
