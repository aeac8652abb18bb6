"""Headers whose meaning only the rest of the table shows."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from frpxl.core.units import LENGTH
from frpxl.core.words.headers import CAPITAL_T
from frpxl.tables.headings import Heading
from frpxl.tables.vocabulary import MEMBER_KEYS, THICKNESS_KEYS, Kind

# A column under one of these headers holds the shape or the fibre if its cells name one.
_BY_CONTENT = {
    "shape": (
        re.compile(r"(cross)?section(type)?|geometry|form|(specimen|column)?type"),
        re.compile(r"(circ(le|ular)?|cylind(er|rical)|round|square|rect(angle|angular)?|prism|ellip\w+|oval)\b"),
    ),
    "frptype": (re.compile(r"(frp)?material|composite"), re.compile(r".*(carbon|glass|aramid|basalt|\b[abcg]frp)")),
}


def in_context(headings: list[Heading], cells: Callable[[Heading], list[Any]]) -> list[Heading]:
    """The headings, with the keys that their neighbours and their cells give them."""
    keys = {heading.key for heading in headings}

    def key_of(heading: Heading) -> str:
        if heading.key == "t" and heading.name == "T" and heading.unit not in LENGTH.sizes:
            if keys & MEMBER_KEYS:
                return CAPITAL_T
            others = (other.key for other in headings if other is not heading)
            return "" if any(key in THICKNESS_KEYS or "thick" in key for key in others) else "t"
        if heading.key in ("as", "d") and re.search("['′’ʹ]", heading.name):  # of the compression steel
            return f"{heading.key}2"
        for key, (header, content) in _BY_CONTENT.items():
            if key not in keys and header.fullmatch(heading.key):
                is_section = key == "shape" and "section" in heading.key and not keys & MEMBER_KEYS
                texts = (cell.strip().lower() for cell in set(cells(heading)) if isinstance(cell, str))
                if any(content.match(text) or (is_section and re.match(r"(\d+) ?[x×] ?\1\b", text)) for text in texts):
                    keys.add(key)
                    return key
        return heading.key

    return [heading if (key := key_of(heading)) == heading.key else replace(heading, key=key) for heading in headings]


def is_contested(heading: Heading, kind: Kind, keys: set[str]) -> bool:
    """Whether other columns give a one-letter header another meaning than this kind's."""
    against = kind.unless.get(heading.name[:1], "") if len(heading.key) == 1 else ""
    names = against.split()
    return any(name in keys for name in names) and not any(name[1:] in keys for name in names if name[0] == "-")
