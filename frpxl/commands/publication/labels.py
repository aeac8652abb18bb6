"""Quantities as the reports show them: in SI, with strains in per cent as in the papers."""

from typing import NamedTuple

from frpxl.core.arrays import Array, Tests
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION
from frpxl.estimates.models.paper import paper_scale
from frpxl.formulas.notation import symbol_of

_GREEK = {"ε": r"\varepsilon"}


class Label(NamedTuple):
    """A symbol with its unit, and the words before it."""

    letters: str
    subscript: str
    unit: str = ""
    words: str = ""

    def _with(self, symbol: str) -> str:
        return f"{self.words} {symbol}".strip() + f" ({self.unit})" * bool(self.unit)

    def __str__(self) -> str:
        return self._with(self.letters + self.subscript)

    @property
    def symbol_in_tex(self) -> str:
        letters = _GREEK.get(self.letters, self.letters.replace("′", r"^{\prime}"))
        return f"${letters}" + f"_\\mathrm{{{self.subscript}}}" * bool(self.subscript) + "$"

    @property
    def for_figure(self) -> str:
        return self._with(self.symbol_in_tex)


def unit(quantity: Quantity) -> str:
    """Of its values."""
    return "%" if quantity.dimension is FRACTION else quantity.dimension.si


def error_unit(quantity: Quantity) -> str:
    """Of a difference, which must not be taken for a relative one."""
    return unit(quantity).replace("%", "% strain")


def label(quantity: Quantity, words: str = "") -> Label:
    """For an axis or a header."""
    letters, subscript, _ = symbol_of(quantity.name)
    return Label(letters.rstrip("*"), subscript, unit(quantity), words)


def values(quantity: Quantity, tests: Tests) -> Array:
    """In its `unit`."""
    return tests[quantity.name].to_numpy() * paper_scale(quantity)
