"""A column's section and its interaction diagram, for the PDF, for cells and for the key on its sheet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.drawings import Axis, Diagram, Drawing, Key, Label, Point, Series, Shape, Size, Sketch, arrow, box
from frpxl.core.units import FORCE, MOMENT
from frpxl.design.column import bar_layout
from frpxl.design.column.inputs import Column, depth_for_Mx, is_circle
from frpxl.design.column.interaction import Interaction
from frpxl.design.column.load_cases import Loads
from frpxl.design.column.search import Search
from frpxl.design.groups import Groups
from frpxl.formulas.expressions import Value
from frpxl.mechanics.strain_compatibility import Reinforced

DIAGRAM_POINTS = 91
_ARC_POINTS = 13


class SolvedColumns(NamedTuple):
    """What the drawings need of a check, as arrays."""

    column: Column
    us: Mask
    members: Groups
    found: Search


class Curve(NamedTuple):
    """Points, by their two coordinates."""

    x: Array
    y: Array

    @property
    def points(self) -> list[Point]:
        return list(zip(self.x.tolist(), self.y.tolist(), strict=True))


def diagrams(solved: SolvedColumns, rows: Indices) -> tuple[Curve, Curve]:
    """phi Mn and phi Pn, bare and wrapped, in the plane of each row's load. With no moment, about the weak axis."""
    b = solved.column.b[rows, None]
    h = solved.column.h[rows, None]
    Mx = solved.found.case.loads.Mx[rows, None]
    My = solved.found.case.loads.My[rows, None]
    has_plane = (Mx + My > 0) & np.isfinite(Mx + My)
    Mx = np.where(has_plane, Mx, ~(b < h))
    My = np.where(has_plane, My, b < h)

    # A fan of rays, from pure compression round to pure tension.
    angles = np.linspace(0, np.pi, DIAGRAM_POINTS)
    P, M = np.broadcast_arrays(np.cos(angles), np.sin(angles).round(12) * np.fmin(b, h) / 4)
    rays = Loads(
        row=np.repeat(rows, DIAGRAM_POINTS),
        P=P.ravel(),
        Mx=(M * Mx / np.hypot(Mx, My)).ravel(),
        My=(M * My / np.hypot(Mx, My)).ravel(),
    )
    interaction = Interaction(solved.column, solved.us, solved.found.layout, rays)

    def curve(plies: Array) -> Curve:
        ratio = interaction.strength_over_load(plies, interaction.every_load).reshape(P.shape)
        return Curve(ratio * M, ratio * P)

    return curve(np.zeros(len(rays.row))), curve(solved.found.plies[rays.row])


def section_of(solved: SolvedColumns, row: int) -> Reinforced:
    """One row's section, with its true corners."""
    column = solved.column.take(np.array([row]))
    layout = solved.found.layout
    return Reinforced(
        circular=is_circle(column),
        b=column.b,
        h=depth_for_Mx(column),
        rc=np.where(is_circle(column), column.b / 2, column.rc),
        Ast=column.Ast,
        fy=column.fy,
        nb=layout.nb[[row]],
        nh=layout.nh[[row]],
        edge=layout.edge[[row]],
        turn=solved.found.case.turn[[row]],
    )


def outline(section: Reinforced) -> Curve:
    """From the centre: an arc for each corner, and the first point again."""
    corner = np.append(np.repeat(np.arange(4), _ARC_POINTS), 0)
    angle = (corner + np.append(np.tile(np.linspace(0, 1, _ARC_POINTS), 4), 0)) * np.pi / 2
    return Curve(
        np.choose(corner, [1, -1, -1, 1]) * (section.b / 2 - section.rc) + section.rc * np.cos(angle),
        np.choose(corner, [1, 1, -1, -1]) * (section.h / 2 - section.rc) + section.rc * np.sin(angle),
    )


def bar_centres(section: Reinforced) -> Curve:
    """From the centre."""
    x, y, _ = section.bar_places()
    return Curve(x[:, 0] * section.b, y[:, 0] * section.h)


def _sketch(title: str, section: Reinforced, *, is_wrapped: bool, with_bars: bool) -> Sketch:
    edge = outline(section)
    bars = bar_centres(section)
    right = edge.x.max()
    top = edge.y.max()
    shapes = [Shape("concrete", edge.points)]
    if is_wrapped:
        shapes.append(Shape("frp", edge.points))
    if with_bars:
        shapes.append(Shape("steel", bars.points))
    sizes = [Size("b", (right, -top), (-right, -top)), Size("h", (-right, -top), (-right, top))]
    if not section.circular.item():
        sizes.append(Size("edge", (right, top), (right, bars.y.max())))
    return Sketch(title, shapes, sizes)


def drawings(solved: SolvedColumns, rows: Indices) -> Iterator[list[Drawing]]:
    """Without the bars' places, the diagram is for the assumed ones."""
    found = solved.found
    bare, wrapped = diagrams(solved, rows)
    P = found.case.loads.P
    moments = np.hypot(found.case.loads.Mx, found.case.loads.My)
    is_layout_known = bar_layout.is_known(solved.column)
    for at, row in enumerate(rows.tolist()):
        is_wrapped = found.plies[row] > 0
        is_assumed = found.is_layout_assumed[row]
        is_known = is_layout_known[row]
        what = "with the assumed bars" if is_assumed else "to scale" if is_known else "without its bars"
        sketch = _sketch(
            f"Section, {what}", section_of(solved, row), is_wrapped=is_wrapped, with_bars=is_known or is_assumed
        )

        others = np.flatnonzero(solved.members.member == solved.members.member[row])
        others = others[others != row]
        series = [Series("wrapped", "strength", wrapped.x[at], wrapped.y[at])] if is_wrapped else []
        series += [
            Series("bare", "bare", bare.x[at], bare.y[at]),
            Series("other loads", "other loads", moments[others].tolist(), P[others].tolist()),
            Series("load", "load", [moments[row]], [P[row]]),
        ]
        title = "Design strength in the plane of the load" + ("" if is_known else ", with assumed bars")
        yield [sketch, Diagram(title, Axis("Moment", MOMENT), Axis("Axial load", FORCE), series)]


def key() -> Key:
    """Of a typical column."""
    typical: dict[str, float] = {
        "circular": False,
        "b": 400,
        "h": 520,
        "rc": 55,
        "Ast": 0,
        "fy": 0,
        "nb": 3,
        "nh": 4,
        "edge": 80,
        "turn": 0,
    }
    arrays: dict[str, Value] = {name: np.array([value]) for name, value in typical.items()}
    section = Reinforced(**arrays)
    with_axes = _sketch("", section, is_wrapped=True, with_bars=True).with_more(
        Shape("thin", [(60, 0), (300, 0)]),
        Label("Mx", (300, 0)),
        Shape("thin", [(0, 100), (0, 350)]),
        Label("My", (0, 340)),
        Label("rc", (180, -260)),
    )
    face = box(0, 0, 400, 1400)
    elevation = Sketch(
        "",
        [Shape("concrete", face), Shape("frp face", face), arrow((200, 1900), (200, 1420))],
        [Size("length", (400, 1400), (400, 0)), Label("Pu", (240, 1750))],
    )
    lines = (
        "Mx bends the depth h, and My the depth b",
        "rc: radius of the corners. A circle's diameter is b",
        "bars: such as 10T20 or 10 #8, or their area Ast",
        "cover: from the face to the ties",
        "fc, fy: strength of the concrete and the bars",
    )
    return Key([with_axes, elevation], lines)
