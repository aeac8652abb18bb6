"""A beam's section and its strains at failure, for the PDF and for the key on its sheet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.core.drawings import Drawing, Key, Label, Shape, Size, Sketch, box
from frpxl.design.beam import shapes as parts
from frpxl.design.beam.flexure.inputs import Flexure


class SolvedBeams(NamedTuple):
    """What the drawings need of a check, as arrays."""

    beam: Flexure
    plies: Array
    c: Array
    ec: Array


class _Section(NamedTuple):
    """A size that the beam does not have is 0."""

    b: float
    h: float
    d: float
    bflange: float
    hflange: float
    d2: float
    bf: float


def _section(title: str, section: _Section) -> Sketch:
    b, h, d, bflange, hflange, d2, bf = section
    side = max(b, bflange) / 2
    shapes = [parts.concrete(b, h, bflange, hflange), parts.layer_of_steel(b, d)]
    sizes = [
        Size("h", (-side, -h), (-side, 0), lane=2),
        Size("d", (-side, -d), (-side, 0)),
        Size("b", (b / 2, -h), (-b / 2, -h), lane=2 if bf else 1),
    ]
    if d2:
        shapes.append(parts.layer_of_steel(b, d2))
    if bf:
        shapes.append(Shape("frp", [(-bf / 2, -h), (bf / 2, -h)]))
        sizes.append(Size("bf", (bf / 2, -h), (-bf / 2, -h)))
    if hflange:
        sizes += [Size("bflange", (-side, 0), (side, 0)), Size("hflange", (side, 0), (side, -hflange))]
    return Sketch(title, shapes, sizes)


def _strains(section: _Section, c: float) -> Sketch:
    h, d = section.h, section.d
    slope = 0.6  # a line through the neutral axis has the right proportions at any slope
    shapes = [
        Shape("strain", [(0, 0), (slope * c, 0), (0, -c)]),
        Shape("strain", [(0, -c), (slope * (c - h), -h), (0, -h)]),
        Shape("thin", [(slope * (c - d), -d), (0, -d)]),
    ]
    notes: list[Size | Label] = [
        Label("ec", (slope * c, 0)),
        Label("es", (0, -min(d, 0.88 * h))),
        Size("c", (0, -c), (0, 0)),
    ]
    if section.bf:
        notes.append(Label("efe", (0, -h)))
    return Sketch("Strains at failure", shapes, notes)


def drawings(solved: SolvedBeams, rows: Indices) -> Iterator[list[Drawing]]:
    """The strains are left out where no equilibrium was found."""
    beam = solved.beam
    for row in rows.tolist():
        section = _Section(
            b=beam.b[row],
            h=beam.h[row],
            d=beam.d[row],
            bflange=beam.bflange[row],
            hflange=beam.hflange[row],
            d2=beam.d2[row] if beam.As2[row] > 0 else 0,
            bf=beam.bf[row] if solved.plies[row] > 0 else 0,
        )
        found: list[Drawing] = [_section("Section; the dots stand for an area of steel", section)]
        if np.isfinite(solved.c[row] + solved.ec[row]):
            found.append(_strains(section, solved.c[row]))
        yield found


def key() -> Key:
    """Of a typical beam."""
    section = _section("", _Section(b=400, h=600, d=520, bflange=1000, hflange=200, d2=100, bf=320)).with_more(
        Label("As", (190, -520)),
        Label("As2", (130, -100)),
        Size("d2", (-130, -100), (-130, 0)),
    )
    elevation = Sketch(
        "",
        [
            Shape("concrete", box(0, -600, 2600, 0)),
            Shape("frp", [(300, -600), (2300, -600)]),
            Shape("frp face", box(300, -600, 500, -150)),
            Shape("frp face", box(2100, -600, 2300, -150)),
            Shape("thin", [(300, -600), (300, 120)]),
        ],
        [
            Size("length", (2300, -600), (300, -600)),
            Label("Vend", (300, 90)),
            Label("U-wraps: Awrap, both legs", (500, -250)),
            Label("Mu, Mdead, Mlive", (800, -480)),
        ],
    )
    return Key([section, elevation])
