"""Draws them again: `python -m frpxl.commands.sketches workbook/sketches`."""

import json
import sys
from pathlib import Path
from typing import cast

import matplotlib
import typst

from frpxl.commands.report.pdf.pictures import LANE, Mark, Placement, extent, sketch_marks
from frpxl.commands.report.pdf.typesetter import with_marks
from frpxl.commands.sketches import specimens
from frpxl.core.drawings import Key, Label, Point, Size, Sketch
from frpxl.design import CHECKS

_WIDTH = 454  # points
_HEIGHT = 116
_DOTS_PER_INCH = 192
_TOP, _BOTTOM = 20, 20  # the margins, for a lane of dimension lines
_LETTER = 5  # its width
_FONTS = Path(matplotlib.get_data_path()) / "fonts" / "ttf"  # Typst brings no sans-serif type


def _placement(sketch: Sketch, left: float) -> tuple[Placement, float]:
    """As high as the picture allows. Also gives where the next sketch starts."""
    low, high = extent(sketch)
    sizes = [note for note in sketch.notes if isinstance(note, Size)]
    lanes_left = max((size.lane for size in sizes if size.start[0] == size.end[0] <= low[0]), default=0)
    lanes_below = max((size.lane for size in sizes if size.start[1] == size.end[1] <= low[1]), default=1)
    scale = (_HEIGHT - _TOP - _BOTTOM - LANE * (lanes_below - 1)) / (high[1] - low[1])
    left += LANE * lanes_left + 4

    def place(point: Point) -> Point:
        return left + (point[0] - low[0]) * scale, _TOP + (high[1] - point[1]) * scale

    ends = [place(note.at)[0] + _LETTER * len(note.symbol) for note in sketch.notes if isinstance(note, Label)]
    has_size_right = any(size.start[0] == size.end[0] >= high[0] for size in sizes)
    return place, max([place((high[0], 0))[0] + LANE * has_size_right, *ends]) + LANE


def _picture(key: Key) -> bytes:
    marks: list[Mark] = []
    left = 2.0
    for sketch in key.sketches:
        place, left = _placement(sketch, left)
        marks += [mark | {"math": False} for mark in sketch_marks(sketch, str, place)]
    data = {"width": _WIDTH, "height": _HEIGHT, "marks": marks, "indent": left + 4, "lines": list(key.lines)}
    source = with_marks(Path(__file__).with_name("key.typ"))
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[_FONTS])
    compiler = typst.Compiler(source, font_paths=fonts, sys_inputs={"data": json.dumps(data)})
    return cast(bytes, compiler.compile(format="png", ppi=_DOTS_PER_INCH))


def draw_all(folder: Path) -> None:
    """A check's picture is named after it."""
    keys = {"cylinder": specimens.cylinder(), "joint": specimens.joint(), "product": specimens.product()}
    keys |= {check.name: check.key() for check in CHECKS.values() if check.key}
    for name, key in keys.items():
        (folder / f"{name}.png").write_bytes(_picture(key))


if __name__ == "__main__":
    draw_all(Path(sys.argv[1]))
