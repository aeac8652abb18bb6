"""A sketch or a diagram as plain marks on a canvas, in points from its top left corner, for marks.typ to draw."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.drawings import Diagram, Drawing, Label, Point, Size, Sketch

WIDTH, HEIGHT = 238, 150
LANE = 13  # between dimension lines
_MARGINS = (40, 6, 8, 36)  # of a diagram: left, top, right and bottom
Mark = dict[str, Any]
Placement = Callable[[Point], Point]  # from a sketch to the canvas
Caption = Callable[[str], str]  # a step's symbol with its value, as mathematics; empty if it has none


def picture(drawing: Drawing, caption: Caption, us: bool) -> dict[str, Any]:
    """Its title and its marks."""
    marks = sketch_marks(drawing, caption, _centred(drawing)) if isinstance(drawing, Sketch) else _diagram(drawing, us)
    return {"title": drawing.title, "width": WIDTH, "height": HEIGHT, "marks": marks}


def _shape(look: str, points: Iterable[Point]) -> Mark:
    return {"look": look, "points": [[round(x, 2), round(y, 2)] for x, y in points if math.isfinite(x + y)]}


def _text(text: str, x: float, y: float, align: str = "center", *, upright: bool = False, math: bool = False) -> Mark:
    return {"look": "text", "text": text, "at": [x, y], "align": align, "upright": upright, "math": math}


def sketch_marks(sketch: Sketch, caption: Caption, place: Placement) -> list[Mark]:
    """The shapes, then the notes that have a caption."""
    marks = [_shape(shape.material, map(place, shape.points)) for shape in sketch.shapes]
    for note in sketch.notes:
        if not (text := caption(note.symbol)):
            continue
        if isinstance(note, Size):
            marks += _dimension(np.array(place(note.start)), np.array(place(note.end)), note.lane, text)
        else:
            x, y = place(note.at)
            marks.append(_text(text, x + 4, y, "left", math=True))
    return marks


def extent(sketch: Sketch) -> tuple[Array, Array]:
    """The least and the greatest x and y of its shapes."""
    points = np.array([point for shape in sketch.shapes for point in shape.points], dtype=float)
    return points.min(axis=0), points.max(axis=0)


def _centred(sketch: Sketch) -> Placement:
    """As large as the canvas allows, with room for its notes."""
    low, high = extent(sketch)
    labels = 60 if any(isinstance(note, Label) for note in sketch.notes) else 0
    scale = min((WIDTH - 6 * LANE - labels) / (high[0] - low[0]), (HEIGHT - 4 * LANE) / (high[1] - low[1]))

    def place(point: Point) -> Point:
        x, y = (np.array(point) - (low + high) / 2) * scale
        return (WIDTH - labels) / 2 + x, HEIGHT / 2 - LANE / 2 - y

    return place


def _dimension(start: Any, end: Any, lane: int, text: str) -> list[Mark]:
    along = (end - start) / max(np.hypot(*(end - start)), 1e-9)
    out = np.array([along[1], -along[0]])
    offset = out * (lane * LANE - 6)
    marks = [_shape("thin", [start + offset, end + offset])]
    marks += [_shape("thin", [point + offset - 3 * out, point + offset + 3 * out]) for point in (start, end)]
    x, y = (start + end) / 2 + offset + 6 * out
    return [*marks, _text(text, x, y, upright=bool(abs(along[1]) > 0.5), math=True)]


def _ticks(values: Sequence[float]) -> list[float]:
    """Round numbers from 0, or from below it, that take in all the values."""
    low, high = min(0, *values), max(1e-9, *values)
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(factor * power for factor in (1, 2, 5, 10) if (high - low) / (factor * power) <= 6)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step * 1.01) + 1)]


def _diagram(diagram: Diagram, us: bool) -> list[Mark]:
    left, top, right, bottom = _MARGINS[0], _MARGINS[1], WIDTH - _MARGINS[2], HEIGHT - _MARGINS[3]
    sizes = [axis.dimension.size(us) for axis in (diagram.x, diagram.y)]
    drawn = {
        series[:2]: points
        for series in diagram.series
        if (points := [(x / sizes[0], y / sizes[1]) for x, y in zip(*series[2:], strict=True) if math.isfinite(x + y)])
    }
    xs, ys = (_ticks([0, *(point[axis] for points in drawn.values() for point in points)]) for axis in (0, 1))

    def placed(point: Point) -> Point:
        across, up = ((value - ticks[0]) / (ticks[-1] - ticks[0]) for value, ticks in zip(point, (xs, ys), strict=True))
        return left + across * (right - left), bottom - up * (bottom - top)

    marks = []
    for tick in xs:
        x = placed((tick, 0))[0]
        marks += [_shape("grid" if tick else "thin", [(x, top), (x, bottom)]), _text(f"{tick:,.6g}", x, bottom + 6)]
    for tick in ys:
        y = placed((0, tick))[1]
        text = f"{tick:,.6g}".replace("-", "−")
        marks += [_shape("grid" if tick else "thin", [(left, y), (right, y)]), _text(text, left - 3, y, "right")]
    titles = [f"{title} ({unit})" if (unit := kind.unit(us)) else title for title, kind in (diagram.x, diagram.y)]
    marks += [_text(titles[0], (left + right) / 2, bottom + 16), _text(titles[1], 4, (top + bottom) / 2, upright=True)]
    x, y = float(left - 10), HEIGHT - 6
    for (name, look), points in drawn.items():
        key = [(x + 6, y)] if "load" in look else [(x, y), (x + 12, y)]
        marks += [_shape(look, map(placed, points)), _shape(look, key), _text(name, x + 15, y, "left")]
        x += 24 + 3.6 * len(name)
    return marks
