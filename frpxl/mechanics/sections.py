"""The geometry of circular and rectangular sections."""

from typing import NamedTuple

import numpy as np

from frpxl.core.units import AREA, LENGTH
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import GEOMETRY
from frpxl.formulas.steps import step


class Section(NamedTuple):
    """For a circle, b is the diameter and h and rc mean nothing. For a rectangle, short <= long are b and h sorted."""

    circular: Value
    b: Value
    short: Value
    long: Value
    rc: Value
    Ag: Value

    @classmethod
    def of(cls, circular: Value, b: Value, h: Value, rc: Value) -> Section:
        short = step("short", "Shorter side", np.minimum(b, h), LENGTH, GEOMETRY)
        long = step("long", "Longer side", np.maximum(b, h), LENGTH, GEOMETRY)
        Ag = step("Ag", "Gross area", np.where(circular, np.pi * b**2 / 4, b * h), AREA, GEOMETRY)
        return cls(circular, b, short, long, rc, Ag)

    @property
    def rounded_area(self) -> Value:
        """Of a rectangle, less what its rounded corners cut off."""
        return self.Ag - 4 * self.rc**2 + np.pi * self.rc**2

    @property
    def perimeter(self) -> Value:
        straight = 2 * (self.short + self.long - 4 * self.rc)
        girth = np.where(self.circular, np.pi * self.b, straight + 2 * (np.pi * self.rc))
        return step("perimeter", "Perimeter", girth, LENGTH, GEOMETRY)
