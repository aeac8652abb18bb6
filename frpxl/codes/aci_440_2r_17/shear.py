"""Chapter 11: FRP that carries shear."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.core.units import FORCE, FRACTION, LENGTH, NUMBER
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import step

CHAPTER = Reference(f"{SOURCE} ch. 11", "checked")
LIMITS = CHAPTER._replace(evidence="secondary")
FULL, U, SIDES = "full", "U", "sides"
PHI = 0.75
MAX_STRAIN = 0.004
MAX_BOND_FACTOR = 0.75


def bond_factor(fc: Value, Ef: Value, t: Value, efu: Value, dfv: Value, on_sides: Value | bool) -> Value:
    """kv, of a U-wrap or of FRP on the sides alone."""
    Le = step("Le", "Active bond length", 23300 / (t * Ef) ** 0.58, LENGTH, CHAPTER)
    k1 = step("k1", "Factor for the concrete", (fc / 27) ** (2 / 3), NUMBER, CHAPTER)
    k2 = np.maximum(np.where(on_sides, dfv - 2 * Le, dfv - Le) / dfv, 0)
    k2 = step("k2", "Factor for the free ends", k2, NUMBER, CHAPTER)
    return step("kv", "Bond factor", np.minimum(MAX_BOND_FACTOR, k1 * k2 * Le / (11900 * efu)), NUMBER, CHAPTER)


def effective_strain(efu: Value, kv: Value | float = MAX_BOND_FACTOR, symbol: str = "efe") -> Value:
    """A full wrap has the greatest kv."""
    return step(symbol, "Effective strain of the FRP in shear", np.minimum(MAX_STRAIN, kv * efu), FRACTION, CHAPTER)


def coverage(share: Value, angle: Value) -> Value:
    """`share` is wf/sf. Slanting strips touch at wf = sf sin a, and we do not count their overlap."""
    return np.minimum(share, np.sin(angle)) * (np.sin(angle) + np.cos(angle))


def frp_shear(legs: Value | float, t: Value, Ef: Value, efe: Value, dfv: Value, covered: Value | None = None) -> Value:
    """`legs` is 2, or pi/2 round a circle. `covered` is the `coverage`, unless the wrap is continuous and upright."""
    Vf = legs * t * Ef * efe * dfv
    return step("Vf", "Shear that the FRP can carry", Vf if covered is None else Vf * covered, FORCE, CHAPTER)


class Strength(NamedTuple):
    """Of a web."""

    phiVn: Value
    reinforcement: Value  # Vs + Vf, as far as they count
    is_capped: Value


def _crushing_limit(fc: Value, b: Value, d: Value) -> Value:
    return 0.66 * np.sqrt(fc) * b * d


def bare_strength(fc: Value, b: Value, d: Value, Vc: Value, Vs: Value) -> Value:
    """Of a web with no FRP."""
    phiVn = PHI * (Vc + np.minimum(Vs, _crushing_limit(fc, b, d)))
    return step("phiVn,bare", "Design shear strength with no FRP", phiVn, FORCE, LIMITS)


def strength(fc: Value, b: Value, d: Value, Vc: Value, Vs: Value, Vf: Value, is_full: Value | bool) -> Strength:
    """The stirrups count first towards the limit that keeps the web from crushing."""
    limit = step("Vs,max", "Greatest shear in stirrups and FRP together", _crushing_limit(fc, b, d), FORCE, LIMITS)
    steel = np.minimum(Vs, limit)
    counted = step("Vf,d", "Shear in the FRP that counts", np.minimum(Vf, limit - steel), FORCE, LIMITS)
    phiVn = PHI * (Vc + steel + np.where(is_full, 0.95, 0.85) * counted)
    return Strength(step("phiVn", "Design shear strength", phiVn, FORCE, LIMITS), steel + counted, Vs + Vf > limit)


def greatest_spacing(fc: Value, b: Value, d: Value, reinforcement: Value) -> Value:
    """Between the centres of strips."""
    usual = np.minimum(d / 2, 600)
    spacing = np.where(reinforcement > 0.33 * np.sqrt(fc) * b * d, usual / 2, usual)
    return step("sf,max", "Greatest spacing of the strips", spacing, LENGTH, LIMITS)
