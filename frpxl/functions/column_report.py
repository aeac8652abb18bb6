"""The lines of FRP_COLUMN_REPORT. Every result is read from the computation that fills the cell."""

import re
from typing import Any

from frpxl.arrays import Array
from frpxl.design.column import Capacity, Column, Section, axial_strength, capacity, section
from frpxl.equations import aci_440_2r_17 as aci
from frpxl.equations.cylinder import CODE_ECO
from frpxl.functions.column_status import exclusions
from frpxl.units import AREA, FORCE, LENGTH, NUMBER, STRESS, Dimension

HEADER = ("Symbol", "Formula", "Numbers put in", "Result", "Unit", "Source")
MAX_LINES = 24  # with the header

_CHAPTER = f"{aci.SOURCE} ch. 12"
_NOT_CHECKED = (
    "Bending, slenderness, shear, fire and seismic loads.",
    "That the bare column carries 1.1 dead + 0.75 live: see FRP_COLUMN_CHECK.",
    "Service stresses, detailing and later editions. Verify against your copy of the guide.",
)


class _Sheet:
    """Collects lines, and puts the numbers of earlier lines into the formulas of later ones."""

    def __init__(self, us: bool) -> None:
        self.us = us
        self.known: dict[str, float] = {}
        self.lines: list[list[Any]] = [list(HEADER)]

    def given(self, dimension: Dimension, **values: Array) -> None:
        self.known |= {symbol: value.item() / dimension.size(self.us) for symbol, value in values.items()}

    def line(
        self, symbol: str, formula: str, value: Array, dimension: Dimension = NUMBER, source: str = _CHAPTER
    ) -> None:
        numbers = self._numbers_in(formula)
        self.given(dimension, **{symbol: value})
        self.lines.append([symbol, formula, numbers, self.known[symbol], dimension.unit(self.us) or None, source])

    def condition(self, name: str, formula: str, outcome: str) -> None:
        self.lines.append([name, formula, self._numbers_in(formula), outcome, None, _CHAPTER])

    def _numbers_in(self, formula: str) -> str:
        def number(match: re.Match[str]) -> str:
            value = self.known.get(match[0])
            return match[0] if value is None else f"{value:.0f}" if value >= 1e5 else f"{value:.5g}"

        return re.sub(r"Ae/Ac|[A-Za-z][A-Za-z0-9,]*[A-Za-z0-9]|[A-Za-z]", number, formula)


def report(c: Column, plies: Array, us: bool) -> list[list[Any]]:
    s = section(c)
    sheet = _Sheet(us)
    sheet.given(LENGTH, b=s.b, h=s.h, rc=c.rc, tply=c.tply)
    sheet.given(STRESS, fc=c.fc, fy=c.fy, Ef=c.Ef, ffu=c.ffu)
    sheet.given(AREA, Ast=c.Ast)
    sheet.given(NUMBER, CE=c.CE, n=plies)
    _section_lines(sheet, c, s)
    wrapped = capacity(c, s, plies)
    _confinement_lines(sheet, c, s, wrapped)
    eccentricity, phi = c.factors
    steel = "spiral" if c.spiral else "ties"
    for symbol, strength, value in (
        ("phiPn,bare", "fc", axial_strength(c, s, c.fc)),
        ("phiPn", "fcc", wrapped.phiPn),
    ):
        formula = f"{eccentricity:.2f} × {phi:.2f} × (0.85 × {strength} × (Ag - Ast) + fy × Ast){'' if us else '/1000'}"
        sheet.line(symbol, formula, value, FORCE, f"{_CHAPTER}, {steel}")
    return sheet.lines + [["Not checked", text, None, None, None, None] for text in _NOT_CHECKED]


def _section_lines(sheet: _Sheet, c: Column, s: Section) -> None:
    sheet.line("D", "b" if c.circular else "sqrt(b^2 + h^2)", s.D, LENGTH)
    sheet.line("Ag", "pi × D^2/4" if c.circular else "b × h", s.Ag, AREA, "geometry")
    if not c.circular:
        sheet.line("rho", "Ast/Ag", s.rho, source="geometry")
        parabolas = "((b/h) × (h - 2 × rc)^2 + (h/b) × (b - 2 × rc)^2)/(3 × Ag)"
        sheet.line("Ae/Ac", f"(1 - {parabolas} - rho)/(1 - rho)", s.AeAc)
    sheet.line("ka", "1" if c.circular else "Ae/Ac × (b/h)^2", s.ka)
    sheet.line("kb", "1" if c.circular else "Ae/Ac × sqrt(h/b)", s.kb)


def _confinement_lines(sheet: _Sheet, c: Column, s: Section, wrapped: Capacity) -> None:
    result, us = wrapped.confinement, sheet.us
    sheet.line("efe", f"{aci.STRAIN_EFFICIENCY} × CE × ffu/Ef", s.efe)
    sheet.line("fl", "2 × Ef × n × tply × efe/D", wrapped.fl, STRESS)
    limits = f"fc < {STRESS.show(c.limits.fc, us)}"
    if not c.circular:
        limits += f"; h/b <= 2; h <= {LENGTH.show(c.limits.h, us)}; rc >= {LENGTH.show(c.limits.rc, us)}"
    excluded = exclusions(c, s, 0, us)
    sheet.condition("Scope", limits, "not met" if excluded else "met")
    sheet.condition("Minimum", f"fl/fc >= {aci.MINIMUM_CONFINEMENT}", "not met" if result.too_light.item() else "met")
    if not result.credited.item():
        why = f"no credit because of {' and '.join(excluded or ['minimum confinement'])}"
        sheet.line("fcc", "fc", result.fcc, STRESS, f"{_CHAPTER}: {why}")
        sheet.line("eccu", f"{aci.UNCONFINED_STRAIN}", result.eccu)
        return
    capped = result.capped.item()
    suffix = ",0" if capped else ""
    sheet.line(f"fcc{suffix}", "fc + 0.95 × 3.3 × ka × fl", result.uncapped_fcc, STRESS)
    sheet.line(
        f"eccu{suffix}",
        f"{CODE_ECO} × (1.5 + 12 × kb × (fl/fc) × (efe/{CODE_ECO})^0.45)",
        result.uncapped_eccu,
    )
    sheet.condition("Strain cap", f"eccu{suffix} <= {aci.STRAIN_CAP}", "cap governs" if capped else "met")
    if capped:
        sheet.line("fcc", f"fc + (fcc,0 - fc) × {aci.STRAIN_CAP}/eccu,0", result.fcc, STRESS)
        sheet.line("eccu", f"{aci.STRAIN_CAP}", result.eccu)
