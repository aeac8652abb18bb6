"""The choice of SI or US units on the start page, and the pieces of formula that follow it."""

from typing import Any

from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import address
from frpxl.core.quantities import Quantity
from frpxl.core.units import Dimension

START = "Start"
UNITS_PLACE, PROJECT_PLACE, AUTHOR_PLACE = (4, 1), (5, 1), (6, 1)
UNITS = address(*UNITS_PLACE, START)


def either(si: float | str, us: float | str) -> Formula:
    """A formula that gives one value in SI and the other in US units."""
    shown = [f'"{value}"' if isinstance(value, str) else f"{value:.10g}" for value in (us, si)]
    return Formula(shown[0] if si == us else f'IF({UNITS}="US",{shown[0]},{shown[1]})')


def titled(title: str, dimension: Dimension, gap: str = " ") -> str:
    """A title with its unit."""
    return either(f"{title}{gap}({dimension.si})", f"{title}{gap}({dimension.us})") if dimension.si else title


def limits(quantity: Quantity) -> tuple[Formula, Formula]:
    """The least and greatest accepted value, in the chosen units."""
    si, us = quantity.dimension.size(), quantity.dimension.size(us=True)
    low, high = (either(limit / si, limit / us) for limit in (quantity.low, quantity.high))
    return low, high


def number_validation(quantity: Quantity, low: str, high: str) -> dict[str, Any]:
    """A rule that lets only numbers within the limits be typed."""
    span = [" to ".join(quantity.dimension.show(v, us) for v in (quantity.low, quantity.high)) for us in (False, True)]
    return {
        "validate": "decimal",
        "criteria": "between",
        "minimum": f"={low}",
        "maximum": f"={high}",
        "input_title": quantity.name,
        "input_message": quantity.meaning + (". Optional." if quantity.optional else "."),
        "error_title": "Check the unit",
        "error_message": f"{quantity.name} must be a number from {', or '.join(dict.fromkeys(span))}.",
    }
