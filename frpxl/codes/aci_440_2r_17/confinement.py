"""Chapter 12: the strength and strain of wrapped concrete."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.core.arrays import Mask
from frpxl.core.units import FRACTION, INCH, KSI, LENGTH, NUMBER, STRESS
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import GEOMETRY, Reference
from frpxl.formulas.steps import Step, condition, step
from frpxl.mechanics.sections import Section

CHAPTER = Reference(f"{SOURCE} ch. 12", "secondary")
STRAIN_EFFICIENCY = 0.55
STRAIN_CAP = 0.01
MIN_CONFINEMENT = 0.08  # fl/fc
MAX_FC = 70.0
MAX_ASPECT = 2.0
PEAK_STRAIN = 0.002  # of unconfined concrete


class Confinement(NamedTuple):
    """Confined strength and strain, and what they would be with no minimum and no cap."""

    fcc: Value
    eccu: Value
    uncapped_fcc: Value
    credited: Value
    within_cap: Value


# The guide rounds these three limits differently in each system of units.


def strongest_concrete(us: Mask) -> Step:
    """From this strength up, a wrap gets no credit."""
    recalled = CHAPTER._replace(evidence="unverified")
    return Step("fc,max", "Concrete that a wrap cannot help", np.where(us, 10 * KSI, MAX_FC), STRESS, recalled)


def longest_side(us: Mask) -> Step:
    """Of a rectangle."""
    return Step("side,max", "Longest side that a wrap helps", np.where(us, 36 * INCH, 900.0), LENGTH, CHAPTER)


def sharpest_corner(us: Mask) -> Step:
    """The least radius."""
    return Step("rc,min", "Sharpest corner for a wrap", np.where(us, 0.5 * INCH, 13.0), LENGTH, CHAPTER)


def ultimate_strain(fc: Value, fl: Value, efe: Value, ec: Value | float, kb: Value | float) -> Value:
    """With no minimum and no cap."""
    return ec * (1.5 + 12 * kb * (fl / fc) * (efe / ec) ** 0.45)


def confinement(
    fc: Value, fl: Value, efe: Value, ec: Value | float, ka: Value | float, kb: Value | float, in_scope: Value
) -> Confinement:
    """Of concrete under the pressure fl. A section that is not `in_scope` gets no credit for its wrap."""
    credited = in_scope & condition("Minimum", "Enough confinement to count", fl / fc >= MIN_CONFINEMENT, CHAPTER)
    fcc0 = step("fcc,0", "Confined strength, before the cap", fc + 0.95 * (3.3 * ka * fl), STRESS, CHAPTER)
    eccu0 = step("eccu,0", "Ultimate strain, before the cap", ultimate_strain(fc, fl, efe, ec, kb), FRACTION, CHAPTER)
    within = condition("Strain cap", "Strain within the cap", eccu0 <= STRAIN_CAP, CHAPTER)
    # The cap cuts the straight branch of the curve short, so it lowers the strength too.
    fcc = np.where(credited, np.where(within, fcc0, fc + (fcc0 - fc) * STRAIN_CAP / eccu0), fc)
    eccu = np.where(credited, np.minimum(eccu0, STRAIN_CAP), 0.003)
    return Confinement(
        fcc=step("fcc", "Confined strength", fcc, STRESS, CHAPTER),
        eccu=step("eccu", "Ultimate strain", eccu, FRACTION, CHAPTER),
        uncapped_fcc=fcc0,
        credited=credited,
        within_cap=within,
    )


class Shape(NamedTuple):
    """How well a wrap confines a section."""

    ka: Value
    kb: Value
    D: Value


def shape_factors(s: Section, Ast: Value) -> Shape:
    """A circle's are 1."""
    b, h = s.short, s.long
    rho = step("rho", "Steel ratio", Ast / s.Ag, NUMBER, GEOMETRY)
    arches = ((b / h) * (h - 2 * s.rc) ** 2 + (h / b) * (b - 2 * s.rc) ** 2) / (3 * s.Ag)
    AeAc = step("Ae/Ac", "Share of the concrete that is confined", (1 - arches - rho) / (1 - rho), NUMBER, CHAPTER)
    ka = step("ka", "Shape factor for strength", np.where(s.circular, 1, AeAc * (b / h) ** 2), NUMBER, CHAPTER)
    kb = step("kb", "Shape factor for strain", np.where(s.circular, 1, AeAc * np.sqrt(h / b)), NUMBER, CHAPTER)
    D = step("D", "Diameter or diagonal", np.where(s.circular, s.b, np.sqrt(b**2 + h**2)), LENGTH, CHAPTER)
    return Shape(ka, kb, D)


def wrapped_column(
    shape: Shape, fc: Value, Ef: Value, t: Value, efu: Value, in_scope: Value, max_strain: float | None = None
) -> Confinement:
    """Of a column with a continuous wrap, of thickness t in all."""
    efe = STRAIN_EFFICIENCY * efu if max_strain is None else np.minimum(STRAIN_EFFICIENCY * efu, max_strain)
    efe = step("efe", "Effective strain of the FRP", efe, FRACTION, CHAPTER)
    fl = step("fl", "Confining pressure", 2 * Ef * t * efe / shape.D, STRESS, CHAPTER)
    return confinement(fc, fl, efe, PEAK_STRAIN, shape.ka, shape.kb, in_scope)
