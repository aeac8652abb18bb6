"""What holds for every member: the FRP's design strain, the load on the bare member, and the limits on bond."""

import numpy as np

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.core.units import FRACTION, KSI, STRESS, Dimension
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import Step, step

GUIDE = Reference(SOURCE, "secondary")
BARE_DEAD_FACTOR = 1.1  # on the dead load that a member must carry if its FRP is lost
RUPTURE_SHARE = 0.9  # of the rupture strain, which caps the debonding strain
ENVIRONMENTAL_FACTORS = {
    "interior": {"carbon": 0.95, "glass": 0.75, "aramid": 0.85},
    "exterior": {"carbon": 0.85, "glass": 0.65, "aramid": 0.75},
    "aggressive": {"carbon": 0.85, "glass": 0.50, "aramid": 0.70},
}


def rupture_strain(CE: Value, ffu: Value, Ef: Value) -> Value:
    """`ffu` is the maker's strength. Ef is not reduced."""
    return step("efu", "Design rupture strain of the FRP", CE * ffu / Ef, FRACTION, GUIDE)


def live_factor(sustained: Value) -> Value:
    """The share of the live load that the member must carry if its FRP is lost."""
    return np.where(sustained, 1.0, 0.75)


def bare_load(dead: Value, live: Value, sustained: Value, symbol: str, dimension: Dimension) -> Value:
    """The load that the member must carry if its FRP is lost."""
    return step(
        symbol, "Load if the FRP is lost", BARE_DEAD_FACTOR * dead + live_factor(sustained) * live, dimension, GUIDE
    )


def weakest_concrete(us: Value) -> Step:
    """For FRP that works by its bond."""
    return Step("fc,min", "Weakest concrete for bonded FRP", np.where(us, 2.5 * KSI, 17.0), STRESS, GUIDE)


def debonding_strain(fc: Value, Ef: Value, t: Value, efu: Value) -> Value:
    """The limit on FRP strain in a beam. It is no lap strength."""
    efd = np.minimum(0.41 * np.sqrt(fc / (Ef * t)), RUPTURE_SHARE * efu)
    return step("efd", "Debonding strain in a beam", efd, FRACTION, Reference(f"{SOURCE} ch. 10", "secondary"))
