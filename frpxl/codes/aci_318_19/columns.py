"""The strength and the slenderness of a reinforced column."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import SOURCE
from frpxl.codes.aci_318_19.materials import elastic_modulus
from frpxl.core.arrays import Mask
from frpxl.core.units import FORCE, KSI, MOMENT, NUMBER, SECOND_MOMENT, STRESS
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import GEOMETRY, OURS, Reference
from frpxl.formulas.steps import ROUNDING, Step, condition, limit, step
from frpxl.mechanics.sections import Section

UNVERIFIED = Reference(SOURCE, "unverified")
STRAIN_COMPATIBILITY = Reference(f"{SOURCE}, by strain compatibility", "checked")
MAX_SLENDERNESS = 22  # of a short column
MAX_MAGNIFIER = 1.4


def max_fy(us: Value) -> Step:
    """The yield strength that counts in axial strength."""
    return Step("fy,max", "Greatest yield strength that counts", np.where(us, 80 * KSI, 550.0), STRESS, UNVERIFIED)


def axial_strength(fc: Value, area: Value, Ast: Value, fy: Value, spiral: Value) -> Value:
    """phi Pn, with the factor for accidental eccentricity."""
    return np.where(spiral, 0.85, 0.80) * np.where(spiral, 0.75, 0.65) * (0.85 * fc * (area - Ast) + fy * Ast)


def slenderness(circular: Value, depth: Value, kl: Value) -> Value:
    """The effective length over the radius of gyration."""
    return kl / (np.where(circular, 0.25, 0.3) * depth)


class Bent(NamedTuple):
    """A braced column, as it bends about one axis."""

    axis: str  # x or y
    circular: Value
    width: Value
    depth: Value
    fc: Value
    kl: Value  # the effective length; NaN where slenderness is not checked


class Magnified(NamedTuple):
    """The moment about one axis, with what the column's slenderness adds."""

    is_slender: Value
    magnifier: Value  # infinite where the column buckles
    moment: Value
    is_stable: Value
    buckles: Value


def buckling_load(column: Bent) -> Value:
    """With 60 % of the load sustained."""
    Ig = np.where(column.circular, np.pi * column.depth**4 / 64, column.width * column.depth**3 / 12)
    Ig = step(f"Ig,{column.axis}", f"Gross second moment of area for M{column.axis}", Ig, SECOND_MOMENT, GEOMETRY)
    Pc = 0.4 * elastic_modulus(column.fc) * Ig / 1.6 * (np.pi / column.kl) ** 2
    return step(f"Pc,{column.axis}", f"Buckling load for M{column.axis}", Pc, FORCE, UNVERIFIED)


def magnified(column: Bent, Pu: Value, M: Value, takes_minimum: Mask) -> Magnified:
    """`takes_minimum` chooses the rows in which this is the axis that takes the minimum moment."""
    axis = column.axis
    ratio = slenderness(column.circular, column.depth, column.kl)
    ratio = step(f"kl/r,{axis}", f"Slenderness for M{axis}", ratio, NUMBER, UNVERIFIED)
    is_slender = (ratio > MAX_SLENDERNESS * ROUNDING) & (Pu > 0)
    is_slender = condition(f"Slender,{axis}", f"The column is slender for M{axis}", is_slender, UNVERIFIED)

    Pc = buckling_load(column)
    delta = 1 / np.maximum(1 - Pu / (0.75 * Pc), 0)
    delta = step(f"delta,{axis}", f"Magnifier of M{axis}", delta, NUMBER, UNVERIFIED)
    least = Pu * (15 + 0.03 * column.depth)
    least = step(f"M{axis},min", "Minimum moment of a slender column", least, MOMENT, UNVERIFIED)
    moment = np.where(is_slender, delta * np.where(takes_minimum, np.maximum(M, least), M), M)
    moment = step(f"M{axis},d", f"M{axis} to design for", moment, MOMENT, UNVERIFIED)

    is_stable = np.where(Pu < 0.75 * Pc, delta <= MAX_MAGNIFIER, Pu < 0.75 * Pc)
    is_stable = limit(f"Stability,{axis}", f"Slenderness does not magnify M{axis} too far", is_stable, UNVERIFIED)
    return Magnified(
        is_slender=is_slender,
        magnifier=np.where(is_slender, delta, 1),
        moment=moment,
        is_stable=np.where(is_slender, is_stable, True),
        buckles=np.where(is_slender, Pu >= 0.75 * Pc, False),
    )


def negligible_shear(fc: Value, width: Value, depth: Value, Ag: Value, Pu: Value) -> Value:
    """Half of what the concrete carries with no ties, on a depth of 0.8 times the side. Tension lowers it."""
    stress = 0.083 * np.sqrt(fc)
    stress = np.where(Pu < 0, np.maximum(stress + Pu / (6 * Ag), 0), stress)
    return step("V,small", "Shear that is too small to matter", 0.75 * stress * width * 0.8 * depth, FORCE, OURS)


def negligible_torsion(fc: Value, s: Section, Pu: Value) -> Value:
    """A quarter of the torsion that cracks the section. Tension lowers it."""
    in_tension = np.sqrt(np.maximum(1 + Pu / (0.33 * np.sqrt(fc) * s.Ag), 0))
    girth = np.where(s.circular, np.pi * s.b, 2 * (s.short + s.long))
    torsion = 0.75 * (0.083 * np.sqrt(fc)) * s.Ag**2 / girth * np.where(Pu < 0, in_tension, 1)
    return step("T,small", "Torsion that is too small to matter", torsion, MOMENT, OURS)
