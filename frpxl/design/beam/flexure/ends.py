"""The ends of the FRP. Where the shear there is high, they need U-wraps, or they peel the cover off."""

from collections.abc import Iterator

import numpy as np

from frpxl.codes.aci_318_19.shear import concrete_shear
from frpxl.codes.aci_440_2r_17 import flexure as aci440
from frpxl.codes.aci_440_2r_17.shear import bond_factor
from frpxl.core.arrays import Mask
from frpxl.core.units import AREA, FORCE, LENGTH
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.beam.flexure.inputs import Flexure
from frpxl.design.beam.flexure.strengthened import Strengthened
from frpxl.design.common.frp import THICK_PLY
from frpxl.formulas.expressions import Value, is_given, only_if, unless, value_of
from frpxl.formulas.references import GEOMETRY, OURS
from frpxl.formulas.steps import ROUNDING, condition, limit, step

_RECALLED = aci440.CHAPTER._replace(evidence="unverified")
_STIFFEST_LAMINATE = 120e3  # MPa. A thick ply that is stiffer is a pultruded plate, which cannot be bent into a U.


class Ends:
    """The recorded steps, and the findings."""

    def __init__(self, beam: Flexure, strengthened: Strengthened) -> None:
        self._beam = beam
        frp = beam.frp

        Vc = np.where(is_given(beam.Vc), beam.Vc, concrete_shear(beam.fc, beam.b, beam.d) / 2)
        self._Vc = step("Vc,d", "Shear strength of the concrete; half of the usual unless given", Vc, FORCE, OURS)
        hold = beam.Vend <= aci440.END_SHEAR_LIMIT * self._Vc * ROUNDING
        self._hold = condition("Ends", "The FRP's ends hold with no U-wraps", hold, _RECALLED)

        force = strengthened.bonded.Af * frp.Ef * strengthened.state.efe
        self._force = step("Tf", "Force that the U-wraps must anchor", force, FORCE, _RECALLED)

        # The U-wraps are of the beam's own FRP, unless another is given.
        has_own_product = is_given(beam.Ewrap)
        self._is_plate = ~has_own_product & (frp.tply >= THICK_PLY) & (frp.Ef > _STIFFEST_LAMINATE)
        modulus = np.where(has_own_product, beam.Ewrap, frp.Ef)
        self._thickness = np.where(has_own_product, beam.twrap, frp.tply)
        kv = bond_factor(beam.fc, modulus, self._thickness, strengthened.efu, beam.d - beam.hflange, on_sides=False)
        self._fit = limit("Web", "The web is deep enough for U-wraps", kv > 0, _RECALLED)

        area = self._force / (modulus * kv * strengthened.efu)
        self._area = step("Awrap,req", "Section of the U-wraps at each end, both legs", area, AREA, _RECALLED)
        self._width = step("w,wrap", "Their width at each end", self._area / (2 * self._thickness), LENGTH, GEOMETRY)
        are_enough = self._area <= beam.Awrap * ROUNDING
        self._are_enough = limit("U-wraps", "The U-wraps provided are enough", are_enough, _RECALLED)

    def printed(self) -> Iterator[Value]:
        """Beside a plate, only the force that U-wraps of another product must anchor."""
        for of_wraps in (self._width, only_if(is_given(self._beam.Awrap), self._are_enough)):
            needed = np.where(self._is_plate, self._force, only_if(self._fit, of_wraps))
            yield only_if(is_given(self._beam.Vend), unless(self._hold, needed))

    def findings(self, rows: Mask) -> Iterator[Finding]:
        """Of these rows, which have FRP."""
        beam = self._beam
        text = "the ends are not checked: give Vend, the shear where the FRP ends"
        yield Finding(Level.INCOMPLETE, rows & ~is_given(beam.Vend), text)

        need_wraps = rows & is_given(beam.Vend) & ~value_of(self._hold)
        is_plate = value_of(self._is_plate)
        text = "each end needs U-wraps for {}: give their Ewrap and twrap"
        yield Finding(Level.INCOMPLETE, need_wraps & is_plate, text, [self._force])
        text = "the ends need U-wraps, and the web is too shallow for any"
        yield Finding(Level.FAILS, need_wraps & ~is_plate & ~value_of(self._fit), text)

        are_sized = need_wraps & ~is_plate & value_of(self._fit)
        are_provided = is_given(beam.Awrap)
        are_enough = value_of(self._are_enough)
        sizes = [self._area, self._width, Amount(value_of(self._thickness), LENGTH)]
        text = "each end needs U-wraps of {}, such as {} wide and {} thick"
        yield Finding(Level.CAUTION, are_sized & ~are_provided, f"{text}: give Awrap once they are detailed", sizes)
        yield Finding(Level.FAILS, are_sized & are_provided & ~are_enough, f"{text}, which is more than Awrap", sizes)
        yield Finding(Level.OK, are_sized & are_enough, "the ends have the U-wraps of {} that they need", [self._area])
        yield Finding(Level.OK, need_wraps & ~is_given(beam.Vc), "with no Vc given, it is taken as only {}", [self._Vc])
