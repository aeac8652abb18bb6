"""Chapter 12: wrapped concrete under axial load with bending."""

import numpy as np

from frpxl.codes.aci_318_19.materials import elastic_modulus
from frpxl.core.arrays import Array
from frpxl.mechanics.strain_compatibility import Concrete, Term

MAX_STRAIN = 0.004  # of the FRP
SMALL_ECCENTRICITY = 0.1  # of the depth. Up to it, the axial equation applies.


def confined_concrete(fc: Array, fcc: Array, eccu: Array) -> Concrete:
    """A parabola, and then a line up to (eccu, fcc). With fcc = fc and eccu = 0.003 it is the law with no wrap."""
    Ec, E2 = elastic_modulus(fc), (fcc - fc) / eccu
    bend = (Ec - E2) ** 2 / (4 * fc)
    # From the transition strain on, the last term straightens the parabola.
    return Concrete(eccu, [Term(1, np.zeros_like(fc), Ec), Term(2, 0.0, -bend), Term(2, 2 * fc / (Ec - E2), bend)])
