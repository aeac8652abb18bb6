"""Rectangular and T-sections of beams, with the flange in compression, and their cracked elastic state."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.units import AREA, FIRST_MOMENT, LENGTH, NUMBER, SECOND_MOMENT
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import constant, step
from frpxl.mechanics.strain_compatibility import STEEL_MODULUS

CRACKED = Reference("cracked elastic section", "checked")


class Beam(NamedTuple):
    """Depths run from the compressed face. With no flange or no top steel, its sizes are 0."""

    b: Value
    h: Value
    d: Value
    As: Value
    fy: Value
    fc: Value
    bflange: Value
    hflange: Value
    As2: Value
    d2: Value

    @property
    def Es(self) -> Value:
        return constant(STEEL_MODULUS, self.fy)

    @property
    def has_flange(self) -> Mask:
        return value_of(self.hflange) > 0

    @property
    def has_top_steel(self) -> Mask:
        return value_of(self.As2) > 0

    @property
    def top_width(self) -> Value:
        return np.where(self.has_flange, self.bflange, self.b)

    def reaches_web(self, depth: Value) -> Value:
        """Whether a compression this deep is T-shaped."""
        return np.where(self.has_flange, depth > self.hflange, False)


def plus(rows: Mask, value: Value, more: Value) -> Value:
    """A sum whose last term is printed only in the rows that have it."""
    return np.where(rows, value + more, value)


def cracked(beam: Beam, Ec: Value, AfEf: Value | None = None) -> tuple[Value, Value]:
    """The depth of the neutral axis and the second moment of area. `AfEf` is of FRP on the tension face."""
    which, state = (",0", "before strengthening") if AfEf is None else ("", "with the FRP")
    n, top = step("ns", "Modular ratio of the steel", beam.Es / Ec, NUMBER, CRACKED), beam.has_top_steel
    area = n * plus(top, beam.As, beam.As2)
    moment = n * plus(top, beam.As * beam.d, beam.As2 * beam.d2)
    if AfEf is not None:
        area, moment = area + AfEf / Ec, moment + AfEf / Ec * beam.h
    area = step(f"At{which}", f"Transformed area of the reinforcement, {state}", area, AREA, CRACKED)
    moment = step(f"St{which}", f"Its first moment about the compressed face, {state}", moment, FIRST_MOMENT, CRACKED)
    width, overhang = beam.top_width, (beam.bflange - beam.b) * beam.hflange
    in_flange = (np.sqrt(area**2 + 2 * width * moment) - area) / width
    trial = step(f"xf{which}", f"Depth of the neutral axis if in the flange, {state}", in_flange, LENGTH, CRACKED)
    area, moment = area + overhang, moment + overhang * beam.hflange / 2
    in_web = beam.reaches_web(trial)
    x = (np.sqrt(area**2 + 2 * beam.b * moment) - area) / beam.b
    x = np.where(beam.has_flange, np.where(in_web, x, trial), in_flange)
    x = step(f"x{which}", f"Depth of the elastic neutral axis, {state}", x, LENGTH, CRACKED)
    concrete = np.where(in_web, width * x**3 / 3 - (width - beam.b) * (x - beam.hflange) ** 3 / 3, width * x**3 / 3)
    Icr = concrete + n * plus(top, beam.As * (beam.d - x) ** 2, beam.As2 * (x - beam.d2) ** 2)
    if AfEf is not None:
        Icr = Icr + AfEf / Ec * (beam.h - x) ** 2
    return x, step(f"Icr{which}", f"Cracked second moment of area, {state}", Icr, SECOND_MOMENT, CRACKED)
