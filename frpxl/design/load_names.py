"""What the name of a load says of its factors."""

import re

_LOAD_CASE = re.compile(
    r"(dead|live|sdl|sidl|dl|ll|d|l|[gq]k?|super.*|self.*|sw|wind|w|snow|eq|e|quake|seismic|rs|spec|modal|temp)"
    r"[ _-]?(load|roof)?[ _-]?[xyz]?[ _-]?[\d.]*[pn+-]?",
    re.IGNORECASE,
)
_FACTORED = re.compile(
    r"1[.,][1-7]\d* ?[*x×]? ?[a-z(]|comb|dcon|uls|lrfd|strength|env|^(u|lc|c)[ _-]?\d", re.IGNORECASE
)
_SERVICE = re.compile(r"sls|serv|asd|unfactor|quasi|charact", re.IGNORECASE)


def is_load_case(name: str) -> bool:
    """Whether this is named as one unfactored load is, such as Dead or EQX."""
    return bool(_LOAD_CASE.fullmatch(name))


def is_factored(name: str) -> bool:
    """Whether this is named as a factored combination is, such as 1.2D+1.6L or ULS 3."""
    return bool(_FACTORED.search(name)) and not _SERVICE.search(name)


def seems_unfactored(name: str) -> bool:
    """Whether this is named as a load case, or as a combination with no factors."""
    return is_load_case(name) or bool(_SERVICE.search(name)) or ("+" in name and not is_factored(name))
