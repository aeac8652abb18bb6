"""The forces in reinforced sections whose most compressed point is at the concrete's ultimate strain.

Compression is positive. Mx bends a section with h as its depth. Every array has an entry for each section.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.units import MODULUS
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import Step
from frpxl.mechanics.stress_blocks import over_circle, over_square

ES = 200_000.0  # MPa
STEEL_MODULUS = Step("Es,d", "Modulus of the steel", ES, MODULUS, Reference("usual value"))


def bar_count(circular: Mask, nb: Array, nh: Array) -> Array:
    """A rectangle has nb and nh bars on its faces, corners included. A circle has nb in all."""
    return np.where(circular, nb, 2 * (nb + nh) - 4)


class Reinforced(NamedTuple):
    """Sections with equal bars. A circle has h = b, and nb bars in all, the first `turn` spacings from the top."""

    circular: Mask
    b: Array
    h: Array
    rc: Array  # of the corners that are cut off; 0 leaves them on
    Ast: Array
    fy: Array
    nb: Array
    nh: Array
    edge: Array  # from a face to the bars' centres
    turn: Array

    @property
    def bar_count(self) -> Array:
        return bar_count(self.circular, self.nb, self.nh)

    def take(self, rows: Any) -> Reinforced:
        return Reinforced(*(field[rows] for field in self))

    def bar_places(self) -> tuple[Array, Array, Mask]:
        """x/b and y/h from the centre, with a row for each bar, and which of those rows each section has."""
        bar = np.arange(int(self.bar_count.max(initial=1)))[:, None]
        half = self.bar_count / 2
        # Half of a rectangle's bars lie along its top and down one side. The rest mirror them through the centre.
        along, mirror = bar % half, np.where(bar < half, 1, -1)
        x = mirror * (2 * np.minimum(along / (self.nb - 1), 1) - 1)
        y = mirror * (1 - 2 * np.maximum(along - (self.nb - 1), 0) / np.maximum(self.nh - 1, 1))
        round_the_ring = 2 * np.pi * (bar + self.turn) / self.nb
        x, y = np.where(self.circular, np.sin(round_the_ring), x), np.where(self.circular, np.cos(round_the_ring), y)
        exists = bar < self.bar_count
        return x * exists * (0.5 - self.edge / self.b), y * exists * (0.5 - self.edge / self.h), exists


class Term(NamedTuple):
    """A stress of coefficient × (strain - start)^power, at strains above `start`."""

    power: int
    start: Any
    coefficient: Any


class Concrete(NamedTuple):
    """A stress-strain law, as a sum of terms. For a term of power 0, the concrete that is not there is deducted."""

    ultimate_strain: Any
    terms: Sequence[Term]

    def take(self, rows: Any) -> Concrete:
        def part(values: Any) -> Any:
            return values[rows] if np.ndim(values) else values

        terms = [Term(power, part(start), part(coefficient)) for power, start, coefficient in self.terms]
        return Concrete(part(self.ultimate_strain), terms)


class Forces(NamedTuple):
    """The moments are over the depth that they bend, so all three are forces."""

    P: Array
    Mx_over_h: Array
    My_over_b: Array
    far_strain: Array  # of the bar farthest from the compression, with tension positive


class Analysis:
    """Sections of one shape, with their concrete.

    A section is scaled to unit width and depth. `angle` turns the neutral axis of that scaled section, from 0 for Mx
    to pi/2 for My, and `c` is its depth there.
    """

    def __init__(self, sections: Reinforced, concrete: Concrete, bars: tuple[Array, Array, Mask] | None = None) -> None:
        self.sections, self.concrete = sections, concrete
        self.bars = bars or sections.bar_places()
        self.circular = bool(sections.circular.all())

    def take(self, rows: Any) -> Analysis:
        x, y, exists = self.bars
        return Analysis(self.sections.take(rows), self.concrete.take(rows), (x[:, rows], y[:, rows], exists[:, rows]))

    def millimetres(self, angle: Array) -> Array:
        """The true length of a unit of depth."""
        return 1 / np.hypot(np.sin(angle) / self.sections.b, np.cos(angle) / self.sections.h)

    def forces(self, angle: Array, c: Array) -> Forces:
        s, ultimate = self.sections, self.concrete.ultimate_strain
        sin, cos = np.sin(angle), np.cos(angle)
        top, curvature, bar_area = 0.5 if self.circular else (sin + cos) / 2, ultimate / c, s.Ast / s.bar_count
        x, y, exists = self.bars
        depth = top - (x * sin + y * cos)
        stress = (c - depth) * (ES * curvature)
        np.minimum(np.maximum(stress, -s.fy, out=stress), s.fy, out=stress)  # np.clip is slow with arrays for limits
        totals = np.zeros((3, len(c)))
        for power, start, coefficient in self.concrete.terms:
            reach = c - start / curvature
            block = (over_circle if self.circular else over_square)(sin, cos, reach, power)
            totals += np.multiply(block, coefficient * curvature**power * s.b * s.h)
            if power == 0:
                scale = self.millimetres(angle)
                stress -= coefficient * _share_within(reach - depth, np.sqrt(bar_area) / scale)
                if not self.circular and s.rc.any():
                    totals -= coefficient * self._corners(sin, cos, reach, scale)
        stress *= exists
        totals += bar_area * _sums(stress, x, y)
        return Forces(totals[0], totals[1], totals[2], (depth.max(axis=0) - c) * curvature)

    def _corners(self, sin: Array, cos: Array, reach: Array, scale: Array) -> Array:
        """The area that rounding cuts off, and its moments, as far as it lies within reach."""
        s = self.sections
        area, inset = (1 - np.pi / 4) * s.rc**2, (10 - 3 * np.pi) / (12 - 3 * np.pi) * s.rc
        x, y = np.outer([1, 1, -1, -1], 0.5 - inset / s.b), np.outer([1, -1, 1, -1], 0.5 - inset / s.h)
        depth = (sin + cos) / 2 - (x * sin + y * cos)
        return area * _sums(_share_within(reach - depth, 2 * inset / scale), x, y)


def _share_within(cover: Array, width: Array) -> Array:
    """Of a small area whose centre is this far inside a stress block. A step would leave gaps in the strength."""
    return np.clip(cover / np.maximum(width, 1e-9) + 0.5, 0, 1)


def _sums(stress: Array, x: Array, y: Array) -> Array:
    return np.array([stress.sum(axis=0), np.einsum("ij,ij->j", stress, y), np.einsum("ij,ij->j", stress, x)])
