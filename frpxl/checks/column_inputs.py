"""What the column check takes, what it refuses, and what it knows that it does not check."""

import re

import numpy as np

from frpxl import headers
from frpxl.arrays import Array, Inputs, Mask
from frpxl.checks import frp, unchecked
from frpxl.checks.declaration import Input, Members
from frpxl.errors import VALUE
from frpxl.mechanics.bars import bar_area
from frpxl.mechanics.sections import Section
from frpxl.quantities import Quantity, Rule, Word, spelled
from frpxl.steps import Reference
from frpxl.units import AREA, FORCE, LENGTH, NUMBER, STRESS
from frpxl.verdicts import Amount, Finding, Level

_SHAPES = spelled(circle="circular, round, circ", rectangle="rectangular, rect", square="sq")
_SPIRALS = spelled(ties="false, no, n, tied, tie", spiral="true, yes, y, spirals")
_SIDE = Quantity("b", "One side, or the diameter of a circle", LENGTH, 100, 450, 10_000)
_LOAD = Quantity("dead", "Unfactored dead load", FORCE, 0, 1.5e6, 1e9, optional=True)
_LENGTH = Quantity("length", "Clear height, for slenderness and the fabric", LENGTH, 100, 3000, 100_000, True)
_COLUMN, _LOADS = "Existing column", "Loads"
INPUTS = (
    Input(Word("shape", 'Section: "circle", "rectangle" or "square"', _SHAPES, ""), _COLUMN),
    Input(
        _SIDE,
        _COLUMN,
        [f"bord bperd bperdiameter bordiameter bdiameter width {headers.joined('column section', 'width')}"],
        ["D"],
        derived=Reference("given as D"),
    ),
    Input(_SIDE._replace(name="D", meaning="The diameter of a circle", optional=True), headers=[headers.DIAMETER]),
    Input(
        _SIDE._replace(name="h", meaning="The other side (unused for a circle)", optional=True),
        _COLUMN,
        [f"depth {headers.joined('column section', 'depth')}"],
        derived=Reference("equal to b"),
    ),
    Input(
        Quantity("rc", "Radius of the corners (unused for a circle)", LENGTH, 0, 25, 5000, True),
        _COLUMN,
        ["cornerradius radiuscorner radiuscorners", "r"],
    ),
    frp.FC._replace(group=_COLUMN),
    Input(
        Quantity("Ast", "Area of the longitudinal steel", AREA, 0, 4000, 1e7),
        _COLUMN,
        [headers.STEEL_AREA],
        ["bars"],
        derived=Reference("from the bars"),
    ),
    Input(
        Word("bars", 'The longitudinal bars, as in "12 #10" or "8T20"', None, ""),
        headers=[
            f"rebar reinforcement {headers.joined('main vertical vert longitudinal long', 'bars rebar reinforcement')}"
        ],
    ),
    Input(
        Quantity("fy", "Yield strength of the longitudinal steel", STRESS, 150, 420, 850),
        _COLUMN,
        ["fyk fsy yieldstrength steelyieldstrength"],
    ),
    Input(
        Word("spiral", 'Transverse steel: "ties" (the default), or "spiral" or TRUE', _SPIRALS, "ties"),
        _COLUMN,
        ["spirals transverse transversesteel tiesorspiral tiesperspiral spiralperties spiralorties tietype"],
        title="Ties or spiral",
    ),
    Input(
        _LENGTH,
        _COLUMN,
        [f"lu lc hc {headers.joined('clear free unsupported unbraced', 'height ht length')}", "length columnlength"],
        derived=Reference("the height"),
    ),
    Input(
        _LENGTH._replace(name="height", meaning="Height of the storey, used where no clear height is given"),
        headers=[f"height ht {headers.joined('storey story floor floortofloor column col', 'height ht')}", "h l"],
    ),
    Input(
        _LENGTH._replace(name="wrapped", meaning="Wrapped height"),
        headers=[headers.joined("wrap wrapped", "height ht")],
    ),
    Input(
        Quantity("k", "Effective length factor", NUMBER, 0.5, 1, 10, True),
        headers=["kfactor effectivelengthfactor"],
        default=1,
    ),
    Input(
        Quantity("Pu", "Factored axial load, compression positive", FORCE, 1e3, 3e6, 1e9, True),
        _LOADS,
        ["nu ned nsd factoredload factoredaxialload"],
        ["plies"],
    ),
    Input(_LOAD, _LOADS, ["deadload pd pdl pdead dl"], default=0),
    Input(_LOAD._replace(name="live", meaning="Unfactored live load"), _LOADS, ["liveload pl pll plive ll"], default=0),
    Input(
        Word(
            "sustained",
            "Whether the live load is sustained, as in a store",
            spelled(no="false, n", yes="true, y"),
            "no",
        ),
        headers=["sustainedll sustainedlive sustainedliveload livesustained"],
    ),
    *frp.INPUTS,
    frp.LAP,
)
UNCHECKED = (
    unchecked.BENDING,
    unchecked.SHEAR,
    *unchecked.STRIPS,
    *unchecked.SLENDERNESS,
    *unchecked.SECTION,
    unchecked.ANGLE,
    unchecked.TENSION,
    unchecked.DAMAGE,
    unchecked.CONCRETE,
    *unchecked.LOADS,
)


def prepare(m: Members) -> None:
    """Settle each row's shape, sides, steel and FRP from whichever inputs give them."""
    only_diameter = m.is_blank("b") & m.is_blank("h") & ~m.is_blank("D")
    if "shape" not in m.headers:
        m.put("shape", m.is_blank("shape"), np.where(only_diameter, "circle", "rectangle").astype(object))
    m.refuse("shape", m.is_blank("shape"), "shape is missing", VALUE)
    circle, square = m["shape"] == "circle", m["shape"] == "square"
    m.refuse("D", circle & (abs(m["b"] / m["D"] - 1) > 1e-3), "b and D give this circle two diameters", VALUE)
    m.put("b", circle & (m["D"] > 0), m["D"])
    stray = ~circle & (m["D"] > np.fmax(m["b"], m["h"]) * m.headers.get("D", "").startswith("d"))  # d may be a depth
    m.findings.append(Finding(Level.INCOMPLETE, stray, "D is not used: the section is b by h"))
    m.refuse("h", square & (abs(m["h"] / m["b"] - 1) > 1e-3), "a square's h is its b: is h the column's height?")
    m.put("h", square & m.is_blank("h"), m["b"])
    if m.headers.get("h", "").startswith("H"):
        doubtful = (m["h"] > 2 * m["b"]) | (m["D"] > 0)
        m.refuse("h", doubtful, "H may be the column's height: head the sides b and h, and the height length")
    # A circle has no second side, so a long h is its height.
    height = np.fmax(m["height"], np.where(circle & (m["h"] > 2 * m["b"]), m["h"], np.nan))
    length = np.fmax(np.where(m.is_blank("length"), height, m["length"]), m["wrapped"])
    m.put("length", length > 0, length)
    for name in ("h", "rc"):
        m.refuse(name, m.is_blank(name), f"{name} is missing", VALUE)
    for name, unused in (("h", circle), ("rc", circle), ("D", ~circle)):
        m.put(name, unused, np.nan)
    m.refuse("Pu", m.is_blank("Pu") & (m.is_blank("plies") | ("Pu" in m.headers)), "Pu is missing", VALUE)
    m.refuse("Pu", m["Pu"] < 0, "Pu is negative: compression is positive here, and tension is not checked")
    if "bars" in m.headers:
        _read_bars(m)
    frp.prepare(m)


def _read_bars(m: Members) -> None:
    bars, needed = m["bars"].tolist(), m.is_blank("Ast") & ~m.is_blank("bars")
    areas = {text: bar_area(text) for text in set(bars)}
    area = np.array([areas[text] for text in bars])
    m.refuse("bars", needed & np.isnan(area), 'bars must be written as "12 #10", "8T20" or "4Ø25 + 4Ø20"', VALUE)
    m.refuse("bars", m["Ast"] > 1.03 * area, "Ast is more than the area of the bars")
    m.put("Ast", needed, area)
    # Outside the US, these are also written for bars of 10, 14 and 18 mm.
    doubtful = needed & ~m.us & np.array([bool(re.search(r"(#|no\.?)\s*1[048]", text)) for text in bars], dtype=bool)
    m.findings.append(
        Finding(Level.CAUTION, doubtful, "the bars are taken as US sizes, so Ast = {}", [Amount(area, AREA)])
    )


def _gross_area(x: Inputs) -> Array:
    return Section.of(np.isnan(x["h"]), x["b"], x["h"], x["rc"]).Ag


def _is_dry_fibre(x: Inputs) -> Mask:
    return (x["Ef"] > np.where(x["fibre"] == "glass", 60e3, 140e3)) | (x["ffu"] > 1800)


RULES = (
    *frp.rules(_is_dry_fibre),
    Rule(
        lambda x: x["Ef"] * x["tply"] > 250e3,
        "Ef × tply exceeds 250 kN/mm, which no ply of a wrap reaches: are both on one basis?",
    ),
    Rule(lambda x: x["rc"] > np.minimum(x["b"], x["h"]) / 2, "rc exceeds half of the shorter side"),
    Rule(lambda x: x["Ast"] > 0.1 * _gross_area(x), "Ast exceeds 10 % of the section: check its unit"),
    Rule(
        lambda x: (x["Ast"] > 0) & (x["Ast"] < 0.001 * _gross_area(x)),
        "Ast is under 0.1 % of the section: give an area, not a ratio, and check its unit",
    ),
    Rule(
        lambda x: x["Pu"] < 0.002 * x["fc"] * _gross_area(x),
        "Pu is under 0.2 % of fc Ag, less than such a column weighs: was it typed in MN?",
    ),
)
