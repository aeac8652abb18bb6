"""The parts that every drawing of a beam has. The top of the web's middle is at (0, 0)."""

from frpxl.core.drawings import Point, Shape


def concrete(b: float, h: float, bflange: float, hflange: float) -> Shape:
    """A rectangle, or a T."""
    if hflange > 0:
        half: list[Point] = [(b / 2, -h), (b / 2, -hflange), (bflange / 2, -hflange), (bflange / 2, 0)]
    else:
        half = [(b / 2, -h), (b / 2, 0)]
    return Shape("concrete", half + [(-x, y) for x, y in reversed(half)])


def layer_of_steel(b: float, depth: float) -> Shape:
    """It stands for an area of steel, whatever its bars are."""
    return Shape("steel", [(x * b, -depth) for x in (-0.3, 0, 0.3)])
