"""The axial strength and the slenderness of a reinforced column."""

import numpy as np

from frpxl.codes.aci_318_19 import SOURCE
from frpxl.mechanics.sections import Section
from frpxl.steps import Reference, Step, Value, step
from frpxl.units import KSI, NUMBER, STRESS

UNVERIFIED = Reference(SOURCE, "unverified")
MAX_SLENDERNESS = 22  # of a short column


def max_fy(us: Value) -> Step:
    """The yield strength that counts in axial strength."""
    return Step("fy,max", "Greatest yield strength that counts", np.where(us, 80 * KSI, 550.0), STRESS, UNVERIFIED)


def axial_strength(fc: Value, area: Value, Ast: Value, fy: Value, spiral: Value) -> Value:
    """phi Pn, with the factor for accidental eccentricity."""
    return np.where(spiral, 0.85, 0.80) * np.where(spiral, 0.75, 0.65) * (0.85 * fc * (area - Ast) + fy * Ast)


def slenderness(s: Section, k: Value, length: Value) -> Value:
    """About the weak axis."""
    r = np.where(s.circular, 0.25 * s.b, 0.3 * s.short)
    return step("slenderness", "Slenderness about the weak axis", k * length / r, NUMBER, UNVERIFIED)
