"""Taking a header apart into a name and a unit, however it was typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from frpxl.core.words.text import plain, without_footnotes
from frpxl.core.words.units import unit_of

_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_BREAK = re.compile(r"\s+in\s+|[\s,_/:-]+|(?=[%‰])")
# Words that change nothing about what a column holds.
_NEUTRAL = re.compile(r"(?<![^\W_])(?:the|of|exp|expt|experimental|test|tested|measured|nominal|specimen)(?![^\W_])")
_GREEK = str.maketrans(
    {
        "ε": "eps",
        "ɛ": "eps",
        "є": "eps",
        "σ": "sigma",
        "γ": "gamma",
        "ø": "dia",
        "φ": "dia",
        "⌀": "dia",
        "ʹ": "",
        "ʼ": "",
    }
)


class Spelled(NamedTuple):
    key: str  # the name in lower case, without marks, spaces or unit
    unit: str | None = None  # as in frpxl.units
    remark: str = ""  # what stood in brackets and is no unit
    words: tuple[str, ...] = ()  # the keys of the name's parts


def key_of(text: str) -> str:
    text = re.sub(r"^\?(?=_?c)", "ε", plain(text))  # Excel saves ε as ? in a Western CSV file
    words = _NEUTRAL.sub("", text.casefold().translate(_GREEK)).replace("/", "per")
    return re.sub(r"[\W_]", "", words).replace("varepsilon", "eps").replace("epsilon", "eps").replace("fiber", "fibre")


@lru_cache(maxsize=4096)
def spelled(header: str) -> Spelled:
    text = plain(without_footnotes(header[:200]))
    unit, remarks = None, []
    for inside in _BRACKETS.findall(text):
        # "(total, mm)" and "(mm/ply)" hold both a remark and a unit.
        for piece in re.split(r"[,;]|/(?=ply|layer)| (?=per )", inside, flags=re.IGNORECASE):
            if (found := unit_of(piece)) is not None:
                unit = found
            elif key_of(piece):
                remarks.append(piece.strip())
    name = _BRACKETS.sub(" ", text).strip()
    if unit is None:
        name, unit = _without_trailing_unit(name)
    words = tuple(filter(None, map(key_of, re.split(r"[\s,:]+", name))))
    return Spelled(key_of(name), unit, " ".join(remarks), words)


def _without_trailing_unit(text: str) -> tuple[str, str | None]:
    for gap in _BREAK.finditer(text):
        name, rest = text[: gap.start()], text[gap.end() :]
        # One letter after an underscore is a subscript, as in P_n or f_k, unless it is the newton.
        subscript = len(rest) == 1 and rest.isalpha() and rest != "N" and gap[0] == "_"
        if name and not subscript and (unit := unit_of(rest)) is not None:
            return name, unit
    return text, None
