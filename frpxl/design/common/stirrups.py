"""What beams and columns share about their stirrups or ties."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import shear as aci318
from frpxl.codes.aci_318_19.columns import UNVERIFIED
from frpxl.core.arrays import Array
from frpxl.core.quantities import Quantity
from frpxl.core.records import Record, declared
from frpxl.core.units import AREA, FORCE, LENGTH, STRESS
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.core.words.headers import joined
from frpxl.design.declaration import Input
from frpxl.design.members import Entries
from frpxl.formulas.expressions import Value, is_given
from frpxl.formulas.steps import ROUNDING, Step, constant, step

# Stronger stirrups yield only once the cracks are wide.
_GREATEST_FYT = Step("fyt,max", "Greatest yield strength of stirrups that counts", 420.0, STRESS, UNVERIFIED)
_NAMES = "stirrup stirrups tie ties link links"
_GROUP = "Stirrups: Av, s and fyt, or Vs"

AV = Input(
    Quantity("Av", "Area of all legs of one stirrup or tie", AREA, 0, 157, 1e4, optional=True),
    group=_GROUP,
    headers=[f"asv asw {joined(_NAMES, 'area')}"],
)
SPACING = Input(
    Quantity("s", "Spacing of the stirrups or ties", LENGTH, 25, 200, 2000, optional=True),
    group=_GROUP,
    headers=[f"sv ss {joined(_NAMES, 'spacing pitch')}"],
)
FYT = Input(
    Quantity("fyt", "Yield strength of the stirrups or ties", STRESS, 150, 420, 700, optional=True),
    group=_GROUP,
    headers=["fyv fyw fywk"],
)
VC = Input(
    Quantity("Vc", "Nominal shear strength of the concrete, before phi", FORCE, 0, 1e5, 1e8, optional=True),
    group=_GROUP,
)
VS = VC.changed(name="Vs", meaning="Nominal shear strength of the stirrups, in place of Av, s and fyt")


class Stirrups[T](Record[T]):
    """The stirrups, or the shares of the shear strength that the engineer worked out."""

    Av: T = declared(AV)
    s: T = declared(SPACING)
    fyt: T = declared(FYT)
    Vs: T = declared(VS)
    Vc: T = declared(VC)


class Web(NamedTuple):
    """The concrete that carries a shear."""

    fc: Value
    b: Value
    d: Value


def prepare(stirrups: Stirrups[Entries]) -> None:
    """Refuse stirrups that are given in part."""
    stirrups.Vs.put(stirrups.Vs.is_blank & (stirrups.Av.values == 0), 0)
    only_as_bars = stirrups.Vs.is_blank & ~stirrups.Av.is_blank
    stirrups.s.require(only_as_bars, beside=stirrups.Av)
    stirrups.fyt.require(only_as_bars, beside=stirrups.Av)


def steel_shear(stirrups: Stirrups[Value], d: Value) -> Value:
    """The lesser, if both Vs and the stirrups are given. A crack can pass between stirrups more than d apart."""
    fyt = np.minimum(stirrups.fyt, constant(_GREATEST_FYT, stirrups.fyt))
    of_bars = aci318.stirrup_shear(stirrups.Av, fyt, d, stirrups.s)
    has_bars = is_given(stirrups.Av) & is_given(stirrups.s) & is_given(stirrups.fyt)
    has_Vs = is_given(stirrups.Vs)
    with_bars = np.where(has_Vs, np.minimum(stirrups.Vs, of_bars), of_bars)
    without_bars = np.where(has_Vs, stirrups.Vs, 0)
    Vs = np.where(stirrups.s > d, 0, np.where(has_bars, with_bars, without_bars))
    return step("Vs,d", "Shear that the stirrups carry", Vs, FORCE, UNVERIFIED)


def knows_concrete_shear(stirrups: Stirrups[Value], web: Web) -> Value:
    """Whether Vc is given, or the stirrups are enough for its equation."""
    return is_given(stirrups.Vc) | (steel_shear(stirrups, web.d) * ROUNDING >= aci318.least_stirrup_shear(*web))


def concrete_shear(stirrups: Stirrups[Value], web: Web) -> Value:
    """As given, or else by the equation."""
    return np.where(is_given(stirrups.Vc), stirrups.Vc, aci318.concrete_shear(*web))


def doubtful_concrete_shear(Vc: Array, web: Web) -> Finding:
    """This takes arrays."""
    usual = aci318.concrete_shear(*web)
    return Finding(Level.CAUTION, Vc > 1.5 * usual, "Vc is far above 0.17 sqrt(fc) b d = {}", [Amount(usual, FORCE)])


def findings(stirrups: Stirrups[Array], web: Web) -> list[Finding]:
    """What speaks against the stirrups and Vc. This takes arrays."""
    are_far_apart = (stirrups.s > web.d / 2 * ROUNDING) & (stirrups.s <= web.d)
    return [
        Finding(Level.CAUTION, are_far_apart, "the stirrups are more than d/2 apart"),
        Finding(Level.OK, stirrups.s > web.d, "stirrups more than d apart carry nothing"),
        Finding(Level.OK, np.isnan(stirrups.Av) & np.isnan(stirrups.Vs), "no stirrups are given, so none count"),
        Finding(Level.OK, stirrups.fyt > _GREATEST_FYT.value, "fyt counts as {}", [_GREATEST_FYT]),
        doubtful_concrete_shear(stirrups.Vc, web),
    ]
