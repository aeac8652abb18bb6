"""Concrete in bending, and the strength reduction factor."""

import numpy as np

from frpxl.codes.aci_318_19 import SOURCE
from frpxl.core.arrays import Array
from frpxl.core.units import MODULUS, NUMBER
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import constant, step
from frpxl.mechanics.strain_compatibility import STEEL_MODULUS, Concrete, Term

CRUSHING_STRAIN = 0.003
TENSION_FACTOR = 0.9  # phi, where the bars have yielded far
SECONDARY = Reference(SOURCE, "secondary")


def elastic_modulus(fc: Value) -> Value:
    """Of normal-weight concrete."""
    return step("Ec", "Modulus of the concrete", 4700 * np.sqrt(fc), MODULUS, SECONDARY)


def beta1(fc: Value) -> Value:
    """The depth of the stress block, over that of the neutral axis."""
    return np.minimum(np.maximum(0.85 - 0.05 * (fc - 28) / 7, 0.65), 0.85)


def stress_block(fc: Array) -> Concrete:
    """0.85 fc over beta1 c."""
    return Concrete(CRUSHING_STRAIN, [Term(0, CRUSHING_STRAIN * (1 - beta1(fc)), 0.85 * fc)])


def yield_strain(fy: Value) -> Value:
    """Of steel."""
    return fy / constant(STEEL_MODULUS, fy)


def reduction_factor(et: Value, fy: Value, spiral: Value | bool) -> Value:
    """`et` is the tensile strain of the farthest bar."""
    least = np.where(spiral, 0.75, 0.65)
    ey = yield_strain(fy)
    ductile = np.maximum(0.005, ey + 0.003)
    between = least + (TENSION_FACTOR - least) * (et - ey) / (ductile - ey)
    phi = np.where(et <= ey, least, np.where(et >= ductile, TENSION_FACTOR, between))
    return step("phi", "Strength reduction factor", phi, NUMBER, SECONDARY)
