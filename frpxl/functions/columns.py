"""The FRP_COLUMN functions and FRP_CE."""

from typing import Any

import numpy as np

from frpxl.arrays import Array, Inputs, Mask
from frpxl.design.column import ENVIRONMENTAL_FACTORS, SI_LIMITS, US_LIMITS, Column, capacity, section
from frpxl.design.plies import MAX_PLIES, bare_load, least_wrap
from frpxl.equations.aci_440_2r_17 import SOURCE
from frpxl.functions.column_report import report
from frpxl.functions.column_status import verdicts
from frpxl.functions.declaration import DESIGN, UNITS, Answer, Argument, Function, Rows, Word
from frpxl.problems import EF, FC, FFU, PLIES, RUPTURE_STRAIN_RULE
from frpxl.quantities import Quantity, Rule
from frpxl.units import AREA, FORCE, LENGTH, NUMBER, STRESS


def _spelled(**spellings: str) -> dict[str, str]:
    return {typed: meaning for meaning, others in spellings.items() for typed in (meaning.lower(), *others.split())}


SHAPE = Word(
    "shape",
    '"circle" or "rectangle"',
    _spelled(circle="circular round circ", rectangle="rectangular rect square"),
)
SPIRAL = Word(
    "spiral",
    "TRUE for a spiral, FALSE (the default) for ties",
    _spelled(TRUE="yes y spiral", FALSE="no n ties tied"),
    "FALSE",
)
FIBRE = Word("fibre", '"carbon", "glass" or "aramid"', _spelled(carbon="cfrp", glass="gfrp", aramid="afrp"))
EXPOSURE = Word("exposure", '"interior", "exterior" or "aggressive"', {name: name for name in ENVIRONMENTAL_FACTORS})
CE = Quantity("CE", "Environmental reduction factor, from FRP_CE", NUMBER, 0.3, 0.85, 1)
LOAD = Quantity("Pu", "Factored axial load, compression positive", FORCE, 1e3, 3e6, 1e9)
DEAD = Quantity("dead", "Unfactored dead load", FORCE, 10, 1.5e6, 1e9, optional=True)
LIVE = DEAD._replace(name="live", meaning="Unfactored live load")
COLUMN_ARGUMENTS = (
    SHAPE,
    Quantity("b", "One side, or the diameter of a circle", LENGTH, 100, 450, 10_000),
    Quantity("h", "The other side (unused for a circle)", LENGTH, 100, 450, 10_000),
    Quantity("rc", "Radius of the corners (unused for a circle)", LENGTH, 0, 25, 5000),
    FC._replace(meaning="Specified cylinder strength of the concrete"),
    Quantity("Ast", "Area of the longitudinal steel", AREA, 0, 4000, 1e7),
    Quantity("fy", "Yield strength of the longitudinal steel", STRESS, 150, 420, 850),
    EF,
    FFU._replace(meaning="The maker's tensile strength of the FRP, before CE"),
    Quantity("tply", "Thickness of one ply, on the same basis as Ef and ffu", LENGTH, 0.03, 0.3, 10),
    CE,
)


def _gross_area(x: Inputs) -> Array:
    return np.where(np.isnan(x["h"]), np.pi / 4 * x["b"] ** 2, x["b"] * x["h"])


def _loads_exceed_pu(x: Inputs) -> Mask:
    return np.nan_to_num(x["dead"]) + np.nan_to_num(x["live"]) > x["Pu"]


_SECTION_RULES = (
    RUPTURE_STRAIN_RULE,
    Rule(lambda x: x["rc"] > np.minimum(x["b"], x["h"]) / 2, "rc exceeds half of the shorter side"),
    Rule(lambda x: x["Ast"] > 0.1 * _gross_area(x), "Ast exceeds 10 % of the section: check its unit"),
    Rule(
        lambda x: (x["Ast"] > 0) & (x["Ast"] < 0.001 * _gross_area(x)),
        "Ast is under 0.1 % of the section: give an area, not a ratio, and check its unit",
    ),
)
_WHOLE_PLIES = Rule(lambda x: x["plies"] % 1 > 0, "plies must be a whole number")
_LOAD_IN_MN = Rule(
    lambda x: x["Pu"] < 0.002 * x["fc"] * _gross_area(x),
    "Pu is under 0.2 % of fc Ag, less than such a column weighs: was it typed in MN?",
)
_LOADS_RULE = Rule(_loads_exceed_pu, "dead + live exceeds the factored load Pu")


def _column(rows: Rows) -> Column:
    x = rows.numbers
    return Column(
        rows.words["shape"] == "circle",
        rows.words["spiral"] == "TRUE",
        US_LIMITS if rows.us else SI_LIMITS,
        Ef=x["Ef"],
        **{name: x[name] for name in ("b", "h", "rc", "fc", "Ast", "fy", "ffu", "tply", "CE")},
    )


def _capacity(rows: Rows) -> Answer:
    column = _column(rows)
    return Answer(capacity(column, section(column), rows.numbers["plies"]).phiPn)


def _plies(rows: Rows) -> Answer:
    wrap = least_wrap(_column(rows), rows.numbers["Pu"])
    return Answer(wrap.plies, f"no wrap of up to {MAX_PLIES} plies carries Pu; FRP_COLUMN_CHECK says why")


def _check(rows: Rows) -> Answer:
    column = _column(rows)
    Pu, dead, live = (rows.numbers[name] for name in ("Pu", "dead", "live"))
    wrap = least_wrap(column, Pu)
    return Answer(verdicts(column, wrap, bare_load(wrap.bare, Pu, dead, live), Pu, rows.us))


def _report(rows: Rows) -> Answer:
    return Answer(report(_column(rows), rows.numbers["plies"], rows.us))


def _declare(name: str, help: str, body: Any, more: tuple[Argument, ...], *rules: Rule, **options: Any) -> Function:
    return Function(
        f"FRP_COLUMN_{name}",
        f"{help} {SOURCE}, chapter 12; axial load only.",
        DESIGN,
        (*COLUMN_ARGUMENTS, more[0], SPIRAL, UNITS, *more[1:]),
        body,
        rules=(*_SECTION_RULES, *rules),
        unused=lambda words: ("h", "rc") if words["shape"] == "circle" else (),
        **options,
    )


FUNCTIONS = [
    _declare(
        "CAPACITY",
        "Design axial capacity phi Pn (kN or kip) of a wrapped column.",
        _capacity,
        (PLIES,),
        _WHOLE_PLIES,
        result=FORCE,
    ),
    _declare(
        "PLIES",
        f"The least plies that carry Pu: 0 if the bare column does, #N/A if {MAX_PLIES} do not. "
        "Read FRP_COLUMN_CHECK too.",
        _plies,
        (LOAD,),
        _LOAD_IN_MN,
    ),
    _declare(
        "CHECK",
        "OK, Incomplete or Fails, with the plies and what governs.",
        _check,
        (LOAD, DEAD, LIVE),
        _LOAD_IN_MN,
        _LOADS_RULE,
        layout="status",
    ),
    _declare(
        "REPORT",
        "The calculation of one column's capacity, line by line.",
        _report,
        (PLIES,),
        _WHOLE_PLIES,
        layout="table",
    ),
    Function(
        "FRP_CE",
        f"The environmental reduction factor of {SOURCE}.",
        DESIGN,
        (FIBRE, EXPOSURE),
        lambda rows: Answer([ENVIRONMENTAL_FACTORS[rows.words["exposure"]][rows.words["fibre"]]] * rows.size),
    ),
]
