"""Reinforcing bars as drawings give them."""

import math
import re

from frpxl.units import INCH

_US_AREAS = {
    3: 0.11,
    4: 0.20,
    5: 0.31,
    6: 0.44,
    7: 0.60,
    8: 0.79,
    9: 1.00,
    10: 1.27,
    11: 1.56,
    14: 2.25,
    18: 4.00,
}  # in²
_METRIC_DIAMETERS = range(6, 58)
_GROUP = re.compile(
    r"\(?(\d{1,3})\)?[\s-]*(?:(?:#|no\.?)\s*(\d\d?)|(?:[tyhndøφϕ⌀]|db|hd)\s*(\d\d?)(?:\s*mm)?)(?: bars)?"
)


def bar_area(text: str) -> float:
    """The area of "12 #10", "8T20" or "4Ø25 + 4Ø20", and NaN for any other text."""
    area = 0.0
    for group in re.split(r"[+&]", text.lower()):
        count, number, diameter = (
            map(int, found.groups("0")) if (found := _GROUP.fullmatch(group.strip())) else (0,) * 3
        )
        metric = math.pi * diameter**2 / 4 if diameter in _METRIC_DIAMETERS else math.nan
        area += count * (_US_AREAS[number] * INCH**2 if number in _US_AREAS else metric)
    return area
