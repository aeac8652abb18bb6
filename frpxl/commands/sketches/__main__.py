"""Draws them again: `python -m frpxl.commands.sketches workbook/sketches`."""

import json
import sys
from pathlib import Path
from typing import cast

import typst

from frpxl.commands.report.pdf.pictures import LANE, Mark, Placement, extent, sketch_marks
from frpxl.commands.report.pdf.typesetter import with_marks
from frpxl.commands.sketches import specimens
from frpxl.core.drawings import Key, Label, Point, Size, Sketch
from frpxl.design import CHECKS

_WIDTH = 454  # points
_HEIGHT = 97
_DOTS_PER_INCH = 192
_TOP, _BOTTOM = 15, 25  # the margins, for dimension lines


def _placement(sketch: Sketch, left: float) -> tuple[Placement, float]:
    """As high as the picture allows. Also gives where the next sketch starts."""
    low, high = extent(sketch)
    scale = (_HEIGHT - _TOP - _BOTTOM) / (high[1] - low[1])
    lanes = [note.lane for note in sketch.notes if isinstance(note, Size) and note.start[0] == note.end[0] <= low[0]]
    left += LANE * max(lanes, default=0)

    def place(point: Point) -> Point:
        return left + (point[0] - low[0]) * scale, _TOP + (high[1] - point[1]) * scale

    ends = [place(note.at)[0] + 4 * len(note.symbol) for note in sketch.notes if isinstance(note, Label)]
    return place, max([place((high[0], 0))[0], *ends]) + 1.6 * LANE


def _picture(key: Key) -> bytes:
    marks: list[Mark] = []
    left = 4.0
    for sketch in key.sketches:
        place, left = _placement(sketch, left)
        marks += sketch_marks(sketch, lambda symbol: f'"{symbol}"', place)
    data = {"width": _WIDTH, "height": _HEIGHT, "marks": marks, "indent": left, "lines": list(key.lines)}
    compiler = typst.Compiler(with_marks(Path(__file__).with_name("key.typ")), sys_inputs={"data": json.dumps(data)})
    return cast(bytes, compiler.compile(format="png", ppi=_DOTS_PER_INCH))


def draw_all(folder: Path) -> None:
    """A check's picture is named after it."""
    keys = {"cylinder": specimens.cylinder(), "joint": specimens.joint(), "product": specimens.product()}
    keys |= {check.name: check.key() for check in CHECKS.values() if check.key}
    for name, key in keys.items():
        (folder / f"{name}.png").write_bytes(_picture(key))


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]))
