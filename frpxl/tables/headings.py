"""What stands over a column: its name and its unit, on one row or on several."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from frpxl.core.words.missing import is_blank, is_missing
from frpxl.core.words.text import plain, without_footnotes
from frpxl.core.words.units import unit_after_number, unit_of
from frpxl.tables import vocabulary
from frpxl.tables.sheet import label, shown
from frpxl.tables.spelling import Spelled, key_of, spelled
from frpxl.tables.vocabulary import KEYS, MEASURED_KEYS, PREDICTED, RESULT
from frpxl.xlsx.addresses import letters

_ABOUT_UNITS = re.compile(r"dimension|unit|length|size|geometr|stress|strength|strain|load|force", re.IGNORECASE)
_AMOUNT = re.compile(r"\d ?[a-zA-Z]")


@dataclass(frozen=True)
class Heading:
    index: int
    text: str
    key: str = ""
    unit: str | None = None
    remark: str = ""  # something beside the name that was not understood: an unknown unit, say
    group: str = ""  # a cell above that spans several columns
    group_unit: str | None = None
    name: str = ""  # as typed, without its unit

    def __str__(self) -> str:
        return f"column {letters(self.index)}" + (f' "{shown(self.text)}"' if self.text else "")


@lru_cache(maxsize=4096)
def recognised(header: str) -> Spelled:
    """With a key of the vocabulary if the header is one, or is words and a symbol: "Bond length, Lf (mm)"."""
    found = spelled(header)
    if RESULT.match(header):
        return Spelled("")
    if (key := found.key + key_of(found.remark)) in KEYS:
        return found._replace(key=key, remark="")
    words = [*found.words, *spelled(found.remark).words]
    for cut in range(1, min(len(words), 12)):
        for described, symbol in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            if agreed := vocabulary.agreed(described, "".join(symbol)):
                return found._replace(key=agreed, remark="")
    counts_plies = vocabulary.COUNTS_PLIES.fullmatch(found.key) and not vocabulary.SEEMS_PLURAL.search(header)
    if found.key not in KEYS and found.unit is None and counts_plies:
        return found._replace(key="plies")
    return found._replace(key="") if found.key == "n" and found.remark else found  # "n (bars)" counts no plies


def headings_of(lines: list[Sequence[Any]]) -> list[Heading]:
    """`lines` are the row above the header, then the header's own rows."""
    headings, group = [], ""
    is_title = sum(not is_blank(cell) for cell in lines[0]) < 2
    for index, (above, *cells) in enumerate(zip(*lines, strict=True)):
        group = label(above) or group
        texts = list(dict.fromkeys(label(cell) for cell in cells if not is_missing(cell)))
        if not is_title and label(above) and all(unit_of(text) is not None for text in texts):
            texts.insert(0, label(above))  # a name that stands over an empty cell, or over its unit
        headings.append(_heading(index, texts, group, is_title))
    return headings


def _heading(index: int, texts: list[str], group: str, is_title: bool) -> Heading:
    text = " ".join(texts)
    if not texts or RESULT.match(text):
        return Heading(index, text)
    names = [at for at, part in enumerate(texts) if recognised(part).key in KEYS and (not at or unit_of(part) is None)]
    named = max(names, default=0)
    key, unit, remark, _ = recognised(texts[named])
    for below in texts[named + 1 :]:
        below = without_footnotes(below)
        said = spelled(below).unit if unit_of(below) is None and not spelled(below).key else unit_of(below)
        if said is not None and unit in (None, said):
            unit = said
        elif said is not None or key_of(below):
            remark = below
    if unit is None and key not in vocabulary.THICKNESS_KEYS and unit_after_number(remark.strip("()[]")) == "tonf":
        unit, remark = "tonf", ""
    if named:
        group, is_title = texts[named - 1], False
    over = spelled(group)
    if not is_title and (together := recognised(f"{group} {texts[named]}")).key in KEYS:
        key = together.key
    elif not is_title and vocabulary.OTHER_MATERIAL.search(group) and key in vocabulary.VAGUE_KEYS:
        key = ""
    if key in MEASURED_KEYS and PREDICTED.search(remark if is_title else f"{group} {remark}"):
        key = ""
    # "Block K" is not in kips.
    states_unit = _ABOUT_UNITS.search(group) or (not is_title and re.search(r"[(\[]", group))
    # "Lift load 1000 kg" gives an amount, and "Loads in t, capacity in kN" leaves the choice open.
    says_more = re.search(r"(?<![a-z])\d|[,;]", plain(group), re.IGNORECASE) if is_title else _AMOUNT.search(group)
    group_unit = over.unit if states_unit and not says_more else unit_of(group)
    name = re.split(r"\s*[(\[]", texts[named])[0]
    if spelled(name).unit is not None:
        name = re.sub(r"[\s,_/:-]+(in\s+)?[^\s,_:]+$", "", name)
    return Heading(index, text, key, unit, remark, "" if is_title else group, group_unit, name)
