"""The ways of writing that there is no value."""

from frpxl.core.words.text import plain

_MISSING = frozenset(
    ["", "-", "--", "---", "/", "n/a", "na", "n.a.", "n.a", "nan", "none", "null", "nr", "n.r.", "n/r"]
)
# These say that there is a value, so they count as missing only where it can be guessed.
_UNKNOWN = frozenset(["?", "unknown"])


def is_blank(cell: object) -> bool:
    """Empty, or nothing but spaces."""
    return cell is None or (isinstance(cell, str) and not cell.strip())


def is_missing(cell: object) -> bool:
    """Blank, NaN, or a text such as "n.a."."""
    return cell is None or cell != cell or (isinstance(cell, str) and plain(cell).lower() in _MISSING)


def is_unknown(text: str) -> bool:
    """Missing, or a text such as "?"."""
    return is_missing(text) or text.strip().lower() in _UNKNOWN
