"""What a wrap is credited with under moments: only what it adds to the bare column's strength by ACI 318.

Strengths are measured along the ray from the origin through the load (Pu, Mx, My), as multiples of that load. The
search for plies and the recorded calculation both use these rules.
"""

import numpy as np

from frpxl.codes.aci_318_19.materials import yield_strain
from frpxl.codes.aci_440_2r_17.bending import SMALL_ECCENTRICITY
from frpxl.core.units import NUMBER
from frpxl.design.column.inputs import Column, is_circle
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import step


def eccentricity(column: Column, Pu: Value, Mx: Value, My: Value) -> Value:
    """Over the depth. A circle has its resultant moment as Mx."""
    of_rectangle = np.sqrt((Mx / column.h) ** 2 + (My / column.b) ** 2)
    e = np.where(is_circle(column), Mx / column.b, of_rectangle) / Pu
    return step("e", "Eccentricity over depth", e, NUMBER, OURS)


def is_far_bar_elastic(far_strain: Value, fy: Value) -> Value:
    """Once it has yielded, a wrap adds nothing."""
    return far_strain <= yield_strain(fy)


def gain(wrap_helps: Value, unwrapped: Value, wrapped: Value) -> Value:
    """From the nominal strengths by the guide's law for concrete, without and with the wrap."""
    factor = np.where(wrap_helps, np.maximum(wrapped / unwrapped, 1), 1)
    return step("gain", "Factor that the wrap adds in bending", factor, NUMBER, OURS)


def strength_over_load(Pu: Value, e: Value, bare: Value, gain: Value, bare_axial: Value, axial: Value) -> Value:
    """`bare` is the design strength over the load with no wrap. The last two are phiPn under axial load alone."""
    nearly_axial = axial / Pu * np.minimum(1, bare * Pu / bare_axial)
    eccentric = np.minimum(axial / Pu, bare * gain)
    in_compression = np.where(e <= SMALL_ECCENTRICITY, nearly_axial, eccentric)
    return step("R", "Design strength over the load", np.where(Pu > 0, in_compression, bare), NUMBER, OURS)
