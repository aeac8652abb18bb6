"""The recorded steps of a column's strength under moments, around the values that the solver found."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.columns import STRAIN_COMPATIBILITY
from frpxl.codes.aci_318_19.materials import TENSION_FACTOR, reduction_factor
from frpxl.codes.aci_440_2r_17.bending import SMALL_ECCENTRICITY
from frpxl.codes.aci_440_2r_17.confinement import CHAPTER, Confinement
from frpxl.core.arrays import Array
from frpxl.core.units import DEGREES, FORCE, FRACTION, LENGTH, MOMENT, NUMBER, Dimension
from frpxl.design.column import wrap_credit
from frpxl.design.column.axial import Axial
from frpxl.design.column.search import GoverningCase
from frpxl.formulas.expressions import Value, only_if, unless, value_of
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import Solved, condition, set_apart, step

_GUIDES_LAW = CHAPTER._replace(source=f"{CHAPTER.source}, by strain compatibility")
_RECALLED = CHAPTER._replace(evidence="unverified")
_NEAR = 1e-3  # of fc Ag: how close the section's forces must come to the ray through the load


class DesignLoad(NamedTuple):
    """Recorded. The moments are sizes, and include slenderness."""

    Pu: Value
    Mx: Value
    My: Value


class BareBending(NamedTuple):
    """The section with no wrap, at its strength along the ray through the load."""

    printed: list[Value]  # the solver's values, and their check
    far_strain: Value
    strength_over_load: Value
    rests_on: tuple[Value, ...]


class WrappedBending(NamedTuple):
    """The same with the wrap."""

    printed: list[Value]  # the wrapped concrete, where it counts
    strength_over_load: Value


def bare_bending(axial: Axial, load: DesignLoad, case: GoverningCase) -> BareBending:
    """By ACI 318."""
    column = axial.column
    circle = axial.section.circular
    found = case.nominal
    section = (column.b, column.h, column.rc, column.fc, column.fy, column.Ast, column.nb, column.nh, column.edge)
    rests_on = (*section, column.spiral, column.length, column.k, column.Pu, *load)

    def solved(symbol: str, description: str, value: Array, dimension: Dimension) -> Solved:
        return Solved(symbol, f"{description}, with no wrap", value, dimension, STRAIN_COMPATIBILITY, rests_on)

    has_Mx = case.loads.Mx > 0
    has_My = case.loads.My > 0
    bends = has_Mx | has_My  # in tension alone there is no neutral axis, and every bar yields
    slope = np.degrees(np.arctan2(np.sin(found.angle) * value_of(column.h), np.cos(found.angle) * value_of(column.b)))

    c = solved("c", "Depth of the neutral axis", only_if(bends, found.c), LENGTH)
    theta = solved("theta", "Angle of the neutral axis to the side b", only_if(has_Mx & has_My, slope), DEGREES)
    Pn = solved("Pn", "Nominal axial strength", found.P, FORCE)
    Mnx = solved("Mnx", "Nominal strength in Mx", found.Mx * has_Mx, MOMENT)
    Mny = solved("Mny", "Nominal strength in My", unless(circle, found.My * has_My), MOMENT)
    et = solved("et", "Tensile strain of the far bar", only_if(bends, found.far_strain), FRACTION)
    et_either_way = solved("et,max", "The greater with a bar or a gap at the top", case.far_strain, FRACTION)
    Rn = solved("Rn", "Nominal strength over the load", found.factor, NUMBER)

    miss_in_Mx = np.abs(Mnx - Rn * load.Mx)
    miss_in_My = np.abs(Mny - Rn * load.My)
    miss_in_moments = np.where(circle, miss_in_Mx / column.b, miss_in_Mx / column.h + miss_in_My / column.b)
    is_on_the_ray = np.abs(Pn - Rn * load.Pu) + miss_in_moments <= _NEAR * column.fc * axial.section.Ag
    # The live workbook cannot solve again, so this tells it whether the solved values still hold after an edit.
    Rn.check = condition("On the ray", "The section's forces are that many times the load", is_on_the_ray, OURS)

    phi = np.where(bends, reduction_factor(et, column.fy, column.spiral == "spiral"), TENSION_FACTOR)
    ratio = step("R,bare", "Design strength over the load, with no wrap", phi * Rn, NUMBER, STRAIN_COMPATIBILITY)
    return BareBending(
        printed=[c, theta, Pn, Mnx, Mny, et, Rn, Rn.check],
        far_strain=np.where(circle, et_either_way, et),
        strength_over_load=ratio,
        rests_on=rests_on,
    )


class AxialStrength(NamedTuple):
    """Recorded, under axial load alone."""

    bare: Value
    confined: Confinement
    wrapped: Value


def wrapped_bending(
    axial: Axial, load: DesignLoad, case: GoverningCase, plies: Value, bare: BareBending, alone: AxialStrength
) -> WrappedBending:
    """The bare strength, with what the wrap adds."""
    column = axial.column
    confined = axial.confinement(plies, in_bending=True)
    # These steps repeat those under axial load alone with a lower strain, so their symbols get the subscript b.
    set_apart([confined.fcc, confined.eccu], "b", "in bending", shared=[alone.confined.fcc, alone.confined.eccu])

    helps = confined.credited & wrap_credit.is_far_bar_elastic(bare.far_strain, column.fy)
    helps = condition("Wrap helps", "The wrap counts, and the far bar has not yielded", helps, _RECALLED)
    helps = np.where(plies > 0, helps, False)

    what = "Nominal strength over the load by the guide's law"
    wrap = (plies, column.frp.Ef, column.frp.ffu, column.frp.tply, column.frp.CE)
    unwrapped = Solved("Rn,0", f"{what}, with no wrap", case.unwrapped, NUMBER, _GUIDES_LAW, bare.rests_on)
    wrapped = Solved("Rn,f", f"{what}, with the wrap", case.wrapped, NUMBER, _GUIDES_LAW, (*bare.rests_on, *wrap))
    gain = wrap_credit.gain(helps, unwrapped, wrapped)

    e = wrap_credit.eccentricity(column, *load)
    ratio = wrap_credit.strength_over_load(load.Pu, e, bare.strength_over_load, gain, alone.bare, alone.wrapped)
    printed = [
        only_if(load.Pu > 0, only_if(e > SMALL_ECCENTRICITY, only_if(helps, each)))
        for each in (confined.fcc, confined.eccu)
    ]
    return WrappedBending(printed, ratio)
