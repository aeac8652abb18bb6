"""The design strength of a column under axial load alone."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_440_2r_17 import bending
from frpxl.codes.aci_440_2r_17 import confinement as aci440
from frpxl.core.arrays import Mask
from frpxl.core.units import AREA
from frpxl.design.column.inputs import Column, is_circle
from frpxl.design.common.frp import design_rupture_strain
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import condition, constant, step
from frpxl.mechanics.sections import Section


class Scope(NamedTuple):
    """What a wrap needs to earn any credit. A circle needs only the first."""

    is_weak_enough: Value
    is_stocky: Value
    is_small_enough: Value
    is_rounded: Value


class Axial:
    """The axial strength with any plies. It is recorded if the column is."""

    def __init__(self, column: Column, us: Mask) -> None:
        self.column = column
        self.section = section = Section.of(is_circle(column), column.b, column.h, column.rc)
        self.efu = design_rupture_strain(column.frp)

        self.scope = scope = Scope(
            is_weak_enough=column.fc < constant(aci440.strongest_concrete(us), column.fc),
            is_stocky=section.long / section.short <= aci440.MAX_ASPECT,
            is_small_enough=section.long <= constant(aci440.longest_side(us), column.b),
            is_rounded=section.rc >= constant(aci440.sharpest_corner(us), column.rc),
        )
        as_rectangle = scope.is_weak_enough & scope.is_stocky & scope.is_small_enough & scope.is_rounded
        in_scope = np.where(section.circular, scope.is_weak_enough, as_rectangle)
        self.in_scope = condition("Scope", "The section is one that a wrap can confine", in_scope, aci440.CHAPTER)

        self.loses_corners = section.rc > section.short / 10
        net_area = step("Ag,net", "Area less the rounded corners", section.rounded_area, AREA, OURS)
        self.area = np.where(self.loses_corners, net_area, section.Ag)

        greatest_fy = constant(aci318.max_fy(us), column.fy)
        self.fy = np.where(column.fy > greatest_fy, greatest_fy, column.fy)

    @cached_property
    def _shape_factors(self) -> aci440.Shape:
        return aci440.shape_factors(self.section, self.column.Ast)

    def confinement(self, plies: Value | float, *, in_bending: bool = False) -> aci440.Confinement:
        """The concrete inside these plies."""
        frp = self.column.frp
        return aci440.wrapped_column(
            self._shape_factors,
            fc=self.column.fc,
            Ef=frp.Ef,
            t=plies * frp.tply,
            efu=self.efu,
            in_scope=self.in_scope,
            max_strain=bending.MAX_STRAIN if in_bending else None,
        )

    def phiPn(self, concrete_strength: Value) -> Value:
        """With fc for a bare column, and with fcc for a wrapped one."""
        has_spiral = self.column.spiral == "spiral"
        return aci318.axial_strength(concrete_strength, self.area, self.column.Ast, self.fy, has_spiral)
