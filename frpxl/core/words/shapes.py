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

_SIZES = re.compile(r"[(\[,]?\s*(?:[øφ⌀]|d\s*=)?\s*\d[\d\s.,x×*/-]*(?:[cm]m|in)?[)\]]?")
_SHORT_FOR_CIRCLE = ("c", "ø", "φ", "⌀")


def is_round_specimen(text: str) -> bool:
    """A laboratory may also write C, or add the size. In a schedule, C may be a channel and a size must be read."""
    text = tidy(text).lower()
    name = _SIZES.sub("", text).strip() or text[:1]
    return SHAPE_SPELLINGS.get(name) == CIRCLE or name in _SHORT_FOR_CIRCLE
