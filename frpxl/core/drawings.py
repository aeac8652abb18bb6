"""Sketches and diagrams of a member, as data in N, mm and MPa. Whoever prints them chooses the look."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from frpxl.core.units import Dimension

Point = tuple[float, float]
Material = Literal["concrete", "steel", "frp", "frp face", "strain", "solid", "thin"]


class Shape(NamedTuple):
    """Steel is a dot at each point. FRP seen on edge, and a thin line, are lines. All else is an area."""

    material: Material
    points: Sequence[Point]


class Size(NamedTuple):
    """A dimension line with a step's symbol and value. It stands `lane` lanes to the left of its direction."""

    symbol: str
    start: Point
    end: Point
    lane: int = 1


class Label(NamedTuple):
    """A step's symbol and value, to the right of a point."""

    symbol: str
    at: Point


class Sketch(NamedTuple):
    """To scale, with y upwards."""

    title: str
    shapes: Sequence[Shape]
    notes: Sequence[Size | Label]

    def with_more(self, *more: Shape | Size | Label) -> Sketch:
        shapes = [each for each in more if isinstance(each, Shape)]
        notes = [each for each in more if not isinstance(each, Shape)]
        return Sketch(self.title, [*self.shapes, *shapes], [*self.notes, *notes])


class Axis(NamedTuple):
    """Of a diagram."""

    title: str
    dimension: Dimension


class Series(NamedTuple):
    """A line of strength, or the dots of loads."""

    name: str
    look: Literal["strength", "bare", "load", "other loads"]
    x: Sequence[float]
    y: Sequence[float]


class Diagram(NamedTuple):
    """A chart of strength with the loads on it."""

    title: str
    x: Axis
    y: Axis
    series: Sequence[Series]


Drawing = Sketch | Diagram


class Key(NamedTuple):
    """The picture at the top of a sheet: sketches whose symbols have no values, and lines that explain them."""

    sketches: Sequence[Sketch]
    lines: Sequence[str] = ()


def box(left: float, bottom: float, right: float, top: float) -> list[Point]:
    """A rectangle's corners."""
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def disc(radius: float) -> list[Point]:
    """A circle's outline, about the origin."""
    angles = [math.radians(degrees) for degrees in range(0, 361, 6)]
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def arrow(tail: Point, tip: Point) -> Shape:
    """A force."""
    along_x = tip[0] - tail[0]
    along_y = tip[1] - tail[1]
    half = [(0, 0.025), (0.6, 0.025), (0.6, 0.14), (1, 0)]  # along and across, as shares of its length
    outline = half + [(along, -across) for along, across in reversed(half)]
    return Shape(
        "solid", [(tail[0] + a * along_x - b * along_y, tail[1] + a * along_y + b * along_x) for a, b in outline]
    )
