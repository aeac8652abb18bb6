"""The names of the shapes of sections."""

import re

from frpxl.core.words.text import tidy

CIRCLE = "circle"
RECTANGLE = "rectangle"
SQUARE = "square"

_NAMES = {
    CIRCLE: ("circle", "circles", "circular", "circ", "round", "cylinder", "cylinders", "cylindrical", "cyl"),
    RECTANGLE: ("rectangle", "rectangular", "rect"),
    SQUARE: ("square", "sq"),
}
_NOUNS = ("", " section", " column", " specimen", " cylinder", " cross-section")
SHAPE_SPELLINGS = {name + noun: shape for shape, names in _NAMES.items() for name in names for noun in _NOUNS}

_STARTS_ROUND = re.compile(r"circ|cyl|round\b|c$|[øφ⌀]")


def is_round_specimen(text: str) -> bool:
    """A laboratory may write C, or say more, as in "Circular, 150 mm". A schedule may not: C may be a channel."""
    text = tidy(text).lower()
    return bool(_STARTS_ROUND.match(text)) and "hollow" not in text
