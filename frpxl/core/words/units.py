"""How units are spelled. `frpxl.core.units` has their sizes."""

import re
from collections.abc import Iterator
from functools import cache

from frpxl.core.units import (
    AREA,
    DEGREES,
    FORCE,
    FORCES_WITH_LENGTHS,
    FRACTION,
    LENGTH,
    MOMENT,
    STRESS,
    moment_unit,
    stress_unit,
)
from frpxl.core.words.text import plain

SYSTEMS = {"si": "SI", "metric": "SI", "us": "US", "imperial": "US"}

_SPELLINGS = {
    "mm": ("millimetre", "millimetres", "millimeter", "millimeters"),
    "cm": ("centimetre", "centimetres", "centimeter", "centimeters"),
    "m": ("metre", "metres", "meter", "meters"),
    "µm": ("um", "micron", "microns"),
    "in": ("inch", "inches", '"', "′′"),
    "ft": ("feet", "foot", "'", "′"),
    "in²": ("sqin", "inch2"),
    "mm²": ("sqmm",),
    "MPa": ("nmm-2", "megapascal", "megapascals"),
    "kgf/cm²": ("ksc",),
    "kN": ("kilonewton", "kilonewtons"),
    "N": ("newton", "newtons"),
    "kip": ("kips", "k", "kilopounds"),
    "lbf": ("lb", "lbs", "pound", "pounds"),
    "tonf": ("tonne", "tonnes", "tonnef", "tonne-force", "tonnes-force", "tonnen"),
    "kgf": ("kg", "kilogram", "kilograms", "kilogram-force"),
    "°": ("deg", "degree", "degrees"),
    "%": ("percent", "pct"),
    "‰": ("permille", "mm/m", "10-3", "x10-3", "×10-3"),
    "µε": ("ue", "μe", "microstrain", "microstrains", "μstrain", "μm/m", "10-6", "x10-6", "×10-6"),
    "": ("fraction", "mm/mm", "in/in", "m/m"),
    # t and tf are also a thickness, as in "FRP t mm", so they are a part of these units alone.
    "tonf-m": ("tf-m", "tfm", "t-m", "tm"),
    "tonf/m²": ("t/m2", "tf/m2"),
    "tonf/cm²": ("t/cm2", "tf/cm2"),
}
_TONNES = ("t", "tf", "Tf")


def _key(text: str) -> str:
    return re.sub(r"[\s.^·⋅*]", "", plain(text).casefold())


def _compound_spellings() -> Iterator[tuple[str, str]]:
    """Of each moment and stress, from the spellings of its force."""
    for force, length in FORCES_WITH_LENGTHS:
        for typed in (force, *_SPELLINGS.get(force, ())):
            if (typed, length) != ("k", "in"):  # as in "factor k in"
                yield f"{typed}{length}", moment_unit(force, length)
            yield f"{typed}-{length}", moment_unit(force, length)
            if length in ("in", "ft"):
                yield f"{length}-{typed}", moment_unit(force, length)
            yield f"{typed}/{length}2", stress_unit(force, length)


@cache
def _units() -> dict[str, str]:
    known = [unit for each in (LENGTH, AREA, STRESS, FORCE, MOMENT, FRACTION, DEGREES) for unit in each.sizes if unit]
    spellings = [
        *_compound_spellings(),
        *((unit, unit) for unit in known),
        *((typed, unit) for unit, others in _SPELLINGS.items() for typed in others),
    ]
    return {_key(typed): unit for typed, unit in spellings}


def unit_of(text: str) -> str | None:
    """The unit that this text names and nothing else: "MPa", "[N/mm²]", "in mm"."""
    return _units().get(_key(re.sub(r"^in\s+(?=\S)", "", plain(text).strip("()[]{} "))))


def unit_after_number(text: str) -> str | None:
    """As `unit_of`, for a place where t can only be a unit."""
    return "tonf" if text.strip() in _TONNES else unit_of(text)
