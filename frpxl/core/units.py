"""Units, and their sizes in N, mm and MPa: the base units of everything below `functions/`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

INCH = 25.4  # mm
FOOT = 12 * INCH
KIP = 4448.2216152605  # N
KSI = KIP / INCH**2  # MPa
KGF = 9.80665  # N

_METRIC_LENGTHS = {"mm": 1.0, "cm": 10.0, "m": 1e3}
_US_LENGTHS = {"in": INCH, "ft": FOOT}
_METRIC_FORCES = {"kN": 1e3, "N": 1.0, "MN": 1e6, "tonf": KGF * 1e3, "kgf": KGF, "daN": 10.0}
_US_FORCES = {"kip": KIP, "lbf": KIP / 1e3}
_LENGTHS = _METRIC_LENGTHS | _US_LENGTHS
_FORCES = _METRIC_FORCES | _US_FORCES
_NAMED_STRESSES = {
    "MPa": 1.0,
    "GPa": 1e3,
    "kPa": 1e-3,
    "Pa": 1e-6,
    "psi": KSI / 1e3,
    "ksi": KSI,
    "Msi": KSI * 1e3,
    "ksf": KSI / 144,
}
# The units of moment and stress are built from these.
FORCES_WITH_LENGTHS = (*product(_METRIC_FORCES, _METRIC_LENGTHS), *product(_US_FORCES, _US_LENGTHS))


def moment_unit(force: str, length: str) -> str:
    """As in kNm and kip-ft."""
    return force + length if force.endswith("N") else f"{force}-{length}"


def stress_unit(force: str, length: str) -> str:
    """As in kgf/cm², unless it has a name of its own."""
    size = _FORCES[force] / _LENGTHS[length] ** 2
    return next((name for name, own in _NAMED_STRESSES.items() if math.isclose(own, size)), f"{force}/{length}²")


_AREAS = {f"{length}²": size**2 for length, size in _LENGTHS.items()}
_MOMENTS = {moment_unit(force, length): _FORCES[force] * _LENGTHS[length] for force, length in FORCES_WITH_LENGTHS}
_STRESSES = {
    stress_unit(force, length): _FORCES[force] / _LENGTHS[length] ** 2 for force, length in FORCES_WITH_LENGTHS
} | _NAMED_STRESSES


class Dimension(NamedTuple):
    """A kind of quantity: the unit that cells use in SI and in US units, and the size of each known unit."""

    si: str
    us: str
    sizes: Mapping[str, float]
    usual_units: Sequence[str] = ()  # where some of the known ones are rare

    @property
    def usual(self) -> dict[str, float]:
        """The sizes of the units that a number may have been typed in without saying so."""
        return {unit: self.sizes[unit] for unit in self.usual_units or self.sizes}

    def unit(self, us: bool = False) -> str:
        return self.us if us else self.si

    def size(self, us: bool = False) -> float:
        """What to multiply a cell's number by to get base units."""
        return self.sizes[self.unit(us)]

    def show(self, value: float, us: bool = False) -> str:
        """A value in base units as text, in the unit of the cells."""
        return self.show_all([value], us)[0]

    def show_all(self, values: Iterable[float], us: bool = False) -> list[str]:
        """As `show`, and quicker for many."""
        size = self.size(us)
        unit = f" {self.unit(us)}".rstrip()
        numbers = (value / size for value in values)
        return [f"{number:,.0f}{unit}" if 9999.5 <= abs(number) < 1e12 else f"{number:.4g}{unit}" for number in numbers]


_USUAL_STRESSES = ("MPa", "GPa", "kPa", "Pa", "psi", "ksi", "Msi", "kgf/cm²")
_USUAL_MOMENTS = (
    *("kNm", "Nm", "Nmm", "kNmm", "kNcm", "MNm"),
    *("kip-ft", "kip-in", "lbf-ft", "lbf-in"),
    *("tonf-m", "kgf-m", "kgf-cm"),
)

LENGTH = Dimension("mm", "in", _METRIC_LENGTHS | {"µm": 1e-3} | _US_LENGTHS)
AREA = Dimension("mm²", "in²", _AREAS, ("mm²", "cm²", "m²", "in²"))
LARGE_AREA = Dimension("m²", "ft²", _AREAS, ("m²",))
FIRST_MOMENT = Dimension("mm³", "in³", {"mm³": 1.0, "in³": INCH**3})
SECOND_MOMENT = Dimension("mm⁴", "in⁴", {"mm⁴": 1.0, "in⁴": INCH**4})
DEGREES = Dimension("°", "°", {"°": 1.0})
STRESS = Dimension("MPa", "ksi", _STRESSES, _USUAL_STRESSES)
MODULUS = Dimension("GPa", "ksi", _STRESSES, _USUAL_STRESSES)
FORCE = Dimension("kN", "kip", _FORCES, ("kN", "N", "MN", "kip", "lbf", "tonf", "kgf"))
MOMENT = Dimension("kNm", "kip-ft", _MOMENTS, _USUAL_MOMENTS)
FRACTION = Dimension("", "", {"": 1.0, "%": 1e-2, "‰": 1e-3, "µε": 1e-6})
STIFFNESS = Dimension("kN/mm", "kip/in", {"kN/mm": 1e3, "kip/in": KIP / INCH})
PER_CENT = Dimension("%", "%", {"%": 1e-2})
NUMBER = Dimension("", "", {"": 1.0})
