"""What a cell shows beyond its value: the words of its number format, and raised characters."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

_RAISED = str.maketrans("0123456789+-abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
# Text in quotes, an escaped character, a currency, other things in brackets, padding, and what is left.
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(General|[eE][-+]|.)', re.IGNORECASE)
_CODES = re.compile(r"general|e[-+]|[0-9#?.,%@/]", re.IGNORECASE)


class Formatted(NamedTuple):
    """A number whose format shows words with it, as in 600 kips."""

    value: float
    words: str

    def __str__(self) -> str:
        return f"{self.value:.15g} {self.words}"


class Look(NamedTuple):
    """What a number format does to a number, besides rounding it."""

    words: str = ""
    divisor: int = 1
    is_for_text: bool = False

    def of(self, cell: Any) -> Any:
        """The cell as it is shown."""
        if self.is_for_text and type(cell) is str:
            return f"{cell} ({self.words})"
        if type(cell) not in (float, int):
            return cell
        return Formatted(cell / self.divisor, self.words) if self.words else cell / self.divisor


@lru_cache(maxsize=1024)
def look_of(number_format: str) -> Look | None:
    """None for a format that shows just the number."""
    words, codes = "", ""
    for quoted, escaped, currency, other in _TOKEN.findall(number_format):
        if other == ";":  # the rest is for negative numbers, zero and text
            break
        is_code = _CODES.fullmatch(other)
        codes += other if is_code else ""
        words += " " if is_code else quoted + escaped + currency + other
    if (
        re.search(r"[dmyhs]", re.sub(r'"[^"]*"|\\.|\[[^\]]*\]|General', "", number_format), re.IGNORECASE)
        and "0" not in codes
    ):
        return None  # a date
    # Each comma after the last digit shows the number in thousands.
    commas = re.search(r"[0#?](,+)(?![0#?,])", codes)
    look = Look(" ".join(words.split()).strip("+-() "), 1000 ** len(commas[1]) if commas else 1, "@" in codes)
    return look if look[:2] != ("", 1) else None


def raised(text: str) -> str:
    """The text in Unicode's superscript characters, so that a footnote mark cannot pass for a digit."""
    return text.lower().translate(_RAISED)
