"""Reinforcing bars as drawings give them."""

import math
import re
from typing import NamedTuple

from frpxl.core.units import INCH

_US_AREAS = {3: 0.11, 4: 0.2, 5: 0.31, 6: 0.44, 7: 0.6, 8: 0.79, 9: 1.0, 10: 1.27, 11: 1.56, 14: 2.25, 18: 4.0}  # in²
_METRIC_DIAMETERS = range(6, 58)
_CANADIAN_AREAS = {10: 100, 15: 200, 20: 300, 25: 500, 30: 700, 35: 1000, 45: 1500, 55: 2500}  # mm²
_GROUP = re.compile(
    r"\(?(?P<count>\d{1,3})\)?(?:[\s-]*(?:#|no\.?)\s*(?P<us>\d\d?)|[\s-]+(?P<canadian>\d\d)m"
    r"|[\s-]*(?:[tyhndbøφϕ⌀∅]|db|hd|ha)\s*(?P<mm>\d\d?)(?:\s*mm)?|[\s-]+(?P<mm_first>\d\d?)\s*(?:mm|[øφϕ⌀∅]|mm\s*[øφϕ⌀∅]))"
    r"(?: bars)?"
)


_ALSO_MILLIMETRES = (10, 14, 18)  # outside the US, #14 is also written for a bar of 14 mm


class Bars(NamedTuple):
    """All NaN for text that gives no bars."""

    area: float
    number: float
    largest_diameter: float
    may_be_metric: bool = False  # though it was read as a US size


def read_bars(text: str) -> Bars:
    """Of "12 #10", "8T20", "8-25M" or "4Ø25 + 4Ø20"."""
    areas: list[float] = []
    may_be_metric = False
    for group in re.split(r"[+&,]", text.lower()):
        found = _GROUP.fullmatch(group.strip())
        if not found or not int(found["count"]) or not (area := _area_of_one(found)):
            return Bars(math.nan, math.nan, math.nan)
        areas += [area] * int(found["count"])
        may_be_metric |= int(found["us"] or 0) in _ALSO_MILLIMETRES
    return Bars(math.fsum(areas), len(areas), math.sqrt(4 * max(areas) / math.pi), may_be_metric)


def _area_of_one(group: re.Match[str]) -> float:
    """0 for a size that does not exist."""
    if group["us"]:
        return _US_AREAS.get(int(group["us"]), 0) * INCH**2
    if group["canadian"]:
        return _CANADIAN_AREAS.get(int(group["canadian"]), 0)
    diameter = int(group["mm"] or group["mm_first"])
    return math.pi * diameter**2 / 4 if diameter in _METRIC_DIAMETERS else 0
