"""Text as people type it, brought to its everyday form."""

import re
import unicodedata

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ªºᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_DASHES = str.maketrans("–—−", "---")
# The square of a length, and a power of ten, are no footnotes.
_FOOTNOTE = re.compile(rf"((?:(?<![a-z])[cm]?m|in|inch|ft)⁻?²|10⁻?[³⁶])|[{RAISED}†‡①-⑳]+|\*+(?!\w)", re.IGNORECASE)


def plain(text: str) -> str:
    """Full-width signs, subscripts and the many dashes become their everyday forms."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip()


def without_footnotes(text: str) -> str:
    """For a header or a word, whose meaning a footnote's mark does not change."""
    return _FOOTNOTE.sub(lambda found: found[1] or "", text)


def tidy(word: str) -> str:
    """Plain, with single spaces, and without a footnote's mark or a full stop."""
    return " ".join(plain(without_footnotes(word)).rstrip(".").split())
