"""The names of fibres."""

import re
from collections.abc import Sequence
from functools import lru_cache

from frpxl.core.words.missing import is_unknown
from frpxl.core.words.text import tidy

FIBRES = ("carbon", "glass", "aramid", "basalt", "HM carbon", "UHM carbon", "PET", "PEN", "flax")  # to choose from

_NAMES = {
    "carbon": ("carbon", "cfrp"),
    "glass": ("glass", "gfrp", "e-glass", "s-glass", "fibreglass", "fiberglass"),
    "aramid": ("aramid", "afrp", "kevlar", "kevlar 29", "kevlar 49", "twaron", "technora"),
    "basalt": ("basalt", "bfrp"),
    "flax": ("flax",),
    "jute": ("jute",),
    "hemp": ("hemp",),
    "pbo": ("pbo",),
    "steel": ("steel",),
}
_LARGE_STRAIN = re.compile(r"large.strain|\b(pet|pen|lrs)(frp)?\b")
_ABBREVIATIONS = {"cf": "carbon", "gf": "glass", "af": "aramid", "bf": "basalt"}
_INITIALS = {"c": "carbon", "g": "glass", "a": "aramid", "b": "basalt"}
_GRADES_OF_CARBON = {
    "uhm": ("uhm", "ultra high", "ultra high modulus"),
    "hm": ("hm", "high modulus"),
}
_FORMS = ("fibre", "fiber", "frp", "sheet", "fabric", "wrap", "laminate", "plate", "strip")


def _kinds_in(text: str) -> list[str]:
    kinds = [kind for kind, names in _NAMES.items() if any(name in text for name in names)]
    return [*kinds, "large-strain"] if _LARGE_STRAIN.search(text) else kinds


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str:
    """The kind that a text names, or "" if it is missing. An unknown name, or a hybrid's, is a kind of its own."""
    if is_unknown(name):
        return ""
    text = tidy(name).lower()
    kinds = _kinds_in(text)
    if len(kinds) != 1 or "hybrid" in text:
        return _ABBREVIATIONS.get(text) or _INITIALS.get(text) or text
    for grade, spellings in _GRADES_OF_CARBON.items():
        pattern = "|".join(spellings).replace(" ", ".?")
        if kinds == ["carbon"] and re.search(f"(?<![a-z])({pattern})", text):
            return f"{grade} carbon"
    return kinds[0]


def is_known(name: str) -> bool:
    """Whether this text names a fibre at all."""
    text = name.lower()
    return text in _ABBREVIATIONS or text in _INITIALS or bool(_kinds_in(text))


def whole_spellings(kinds: Sequence[str]) -> dict[str, str]:
    """The texts that name one of these kinds and say nothing more, each with its kind. A grade of carbon is carbon.

    Design takes only these: "carbon NSM" says more, and a lone letter may be the type of a product.
    """
    grades = [each.replace(" ", gap) for spellings in _GRADES_OF_CARBON.values() for each in spellings for gap in " -"]
    found: dict[str, str] = {}
    for kind in kinds:
        names = list(_NAMES[kind])
        if kind == "carbon":
            names += [f"{grade}{gap}{name}" for grade in grades for gap in " -" for name in _NAMES[kind]]
        found |= dict.fromkeys(names, kind)
        found |= dict.fromkeys((f"{name} {form}" for name in names for form in _FORMS), kind)
    return found | {text: kind for text, kind in _ABBREVIATIONS.items() if kind in kinds}
