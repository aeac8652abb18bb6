"""A beam's section and strips, and its strength against the plies, for the PDF and for the key on its sheet."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_440_2r_17.shear import FULL, SIDES, U
from frpxl.core.arrays import Array, Indices
from frpxl.core.drawings import Axis, Diagram, Drawing, Key, Label, Series, Shape, Size, Sketch, box
from frpxl.core.units import FORCE, NUMBER
from frpxl.design.beam import shapes as parts
from frpxl.design.beam.shear.inputs import Shear


class SolvedWebs(NamedTuple):
    """What the drawings need of a check, as arrays."""

    beam: Shear
    plies: Array
    dfv: Array
    Vu: Array
    phiVn_by_plies: Array  # a row for each number


class _Wrapped(NamedTuple):
    b: float
    h: float
    d: float
    hflange: float
    scheme: str  # "" with no FRP
    dfv: float
    wf: float
    sf: float  # NaN for a continuous sheet
    angle: float

    @property
    def top(self) -> float:
        """Of the FRP."""
        return 0 if self.scheme == FULL else self.dfv - self.d

    @property
    def side(self) -> float:
        """From the middle to the edge of the stub that stands for a slab."""
        return 0.9 * self.b if self.hflange > 0 else self.b / 2


def _section(beam: _Wrapped) -> list[Shape]:
    shapes = [parts.concrete(beam.b, beam.h, 2 * beam.side, beam.hflange), parts.layer_of_steel(beam.b, beam.d)]
    left = [(-beam.b / 2, beam.top), (-beam.b / 2, -beam.h)]
    right = [(beam.b / 2, -beam.h), (beam.b / 2, beam.top)]
    lines = {"": [], SIDES: [left, right], U: [left + right], FULL: [[*left, *right, left[0]]]}
    return shapes + [Shape("frp", line) for line in lines[beam.scheme]]


def _elevation(beam: _Wrapped, left: float) -> list[Shape | Size]:
    """Three strips, or a piece of a continuous sheet."""
    h, top = beam.h, beam.top
    lean = (h + top) / np.tan(np.radians(beam.angle))
    first = left + h / 8
    if np.isnan(beam.sf):
        width = h
        starts = [first]
    else:
        width = min(beam.wf / np.sin(np.radians(beam.angle)), beam.sf)
        starts = [first + at * beam.sf for at in range(3)]
    found: list[Shape | Size] = [Shape("concrete", box(left, -h, starts[-1] + width + lean + h / 8, 0))]
    found += [Shape("frp face", [(x, -h), (x + width, -h), (x + width + lean, top), (x + lean, top)]) for x in starts]
    if len(starts) > 1:
        found.append(Size("sf", (starts[2] + width / 2, -h), (starts[1] + width / 2, -h)))
        if beam.angle == 90:
            found.append(Size("wf", (first, 0), (first + width, 0)))
    return found


def _sketch(beam: _Wrapped, dfv_symbol: str) -> Sketch:
    b, h, d, side = beam.b, beam.h, beam.d, beam.side
    sizes = [Size("b", (b / 2, -h), (-b / 2, -h)), Size("d", (-side, -d), (-side, 0))]
    if not beam.scheme:
        return Sketch("Section", _section(beam), sizes)
    sizes.append(Size(dfv_symbol, (side, beam.dfv - d), (side, -d)))
    return Sketch("Section and elevation", _section(beam), sizes).with_more(*_elevation(beam, left=side + h / 2))


def drawings(solved: SolvedWebs, rows: Indices) -> Iterator[list[Drawing]]:
    """A beam with no h is drawn with a usual cover."""
    beam = solved.beam
    for row in rows.tolist():
        plies = solved.plies[row]
        wrapped = _Wrapped(
            b=beam.b[row],
            h=1.1 * beam.d[row] if np.isnan(beam.h[row]) else beam.h[row],
            d=beam.d[row],
            hflange=beam.hflange[row],
            scheme=beam.scheme[row] if plies > 0 else "",
            dfv=solved.dfv[row],
            wf=beam.wf[row],
            sf=beam.sf[row],
            angle=beam.angle[row],
        )
        counts = np.arange(min(max(int(plies) + 3, 6), len(solved.phiVn_by_plies)))
        series = [
            Series("design strength", "strength", counts.tolist(), solved.phiVn_by_plies[counts, row].tolist()),
            Series("load", "load", [plies], [solved.Vu[row]]),
        ]
        yield [
            _sketch(wrapped, "dfv,d"),
            Diagram("Shear strength against the plies", Axis("Plies", NUMBER), Axis("Shear", FORCE), series),
        ]


def key() -> Key:
    """Of a typical beam, with each scheme."""
    beam = _Wrapped(b=280, h=600, d=530, hflange=0, scheme=U, dfv=400, wf=130, sf=260, angle=90)

    def named(scheme: str) -> Label:
        return Label(scheme, (-0.45 * beam.b, -0.4 * beam.h))

    others = [Sketch("", _section(beam._replace(scheme=scheme)), [named(scheme)]) for scheme in (FULL, SIDES)]
    u_wrap = _sketch(beam, "dfv").with_more(named(U), Size("h", (-beam.side, -beam.h), (-beam.side, 0), lane=2))
    lines = ("Av, s, fyt: the stirrups", "angle: of the fibres to the beam", "length: of the part with strips")
    return Key([*others, u_wrap], lines)
