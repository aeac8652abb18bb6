"""What the column check takes, what it refuses, and what it knows that it does not check."""

import re

import numpy as np

from frpxl import headers
from frpxl.arrays import Array, Inputs, Mask
from frpxl.checks import frp
from frpxl.checks.declaration import Input, Members, Unchecked
from frpxl.errors import VALUE
from frpxl.mechanics.bars import bar_area
from frpxl.mechanics.sections import Section
from frpxl.quantities import Quantity, Rule, Word, spelled
from frpxl.steps import Reference
from frpxl.units import AREA, FORCE, LENGTH, MOMENT, NUMBER, STRESS
from frpxl.verdicts import Amount, Finding, Level

_SHAPES = spelled(circle="circular, round, circ", rectangle="rectangular, rect", square="sq")
_SPIRALS = spelled(ties="false, no, n, tied, tie", spiral="true, yes, y, spirals")
_SIDE = Quantity("b", "One side, or the diameter of a circle", LENGTH, 100, 450, 10_000)
_LOAD = Quantity("dead", "Unfactored dead load", FORCE, 0, 1.5e6, 1e9, optional=True)
_COLUMN, _LOADS = "Existing column", "Loads"
WALL = 4  # a longer side than this many times the shorter is no column's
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
        headers=[f"rebar reinforcement {headers.joined('main vertical longitudinal', 'bars rebar reinforcement')}"],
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
        Quantity("length", "Clear height, for slenderness and the fabric", LENGTH, 100, 3000, 100_000, True),
        _COLUMN,
        [
            f"lu lc {headers.joined('clear unsupported unbraced column', 'height length')}",
            f"length height {headers.joined('storey story floor', 'height')}",
            "wrappedheight wrapheight",
            "h l",
        ],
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
        headers=["sustainedlive sustainedliveload livesustained"],
    ),
    *frp.INPUTS,
    frp.LAP,
)
_NO_CAPACITY = "^(?!.*(capac|resist|strength|phi|φ|ϕ|[pv][ncs]|nrd|weight|factor$|case|ratio)).*"
UNCHECKED = (
    Unchecked(
        "Mu",
        "bending is not checked",
        r"^(m(u|ed|sd|d|l|f|dl|ll|dead|live|max|min|top|bot|bottom|major|minor|[xyz0-3])*(k|kn.*|kip.*|kft|kin|nm+|ftk.*)?"
        r"|m[abct]|bm[xy]?|e[xy0]|ecc|tu|ted)$|moment(?!inertia)|bending|eccentricit|torsion|torque",
        r"\b([km]?n|kips?|k|lbf?|tf?)\W{0,3}(mm?|ft|in)\b|\b(ft|in)\W{0,3}(k|kips?|lbf?)\b|^e\W*([mc]?m|in)?\W*$",
        group=_LOADS,
        dimension=MOMENT,
    ),
    Unchecked(
        "Vu",
        "shear is not checked",
        "^(v(u|ed|sd|d|max|[xyz23])*|[qf][xy]|hu)$|shear(?!reinf|link|tie|capac|resist)|lateral(load|force)",
    ),
    Unchecked(
        "sf",
        "strips are not checked, so the numbers are for a continuous wrap",
        "^([ws]f(rp)?|gap|scheme|wraptype|wrapping|coverage)$|(strip|band)(?!thick)|(frp|wrap|sheet)(spacing|gap|pitch)",
        harmless="no|full.*|continuous.*|complete.*",
    ),
    Unchecked(
        "slenderness",
        "slenderness is not checked",
        "^(k?l[ue0o]?[xyz23]|klu?|le|l0|k[xyz23]|k?lu?perr|lambda)$|slender|sway"
        "|(effective|buckling|unbraced|unsupported)(length|height)",
        harmless="no|non.*|braced|short",
    ),
    Unchecked("loss", "damage is not checked", "corro|loss|damage|spall"),
    Unchecked(
        "load",
        "another load is not used",
        f"^(sdl|dl|ll|p)$|{_NO_CAPACITY}(superimposed|dead|live|axial|tension|uplift)",
        rf"{_NO_CAPACITY}\b(kn|mn|kips?|lbf?)\b",
        harmless=".*",
    ),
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
    stray = ~circle & (m["D"] > np.fmax(m["b"], m["h"]))  # a smaller one may be the effective depth
    m.findings.append(Finding(Level.INCOMPLETE, stray, "D is not used: the section is b by h"))
    m.refuse("h", square & (abs(m["h"] / m["b"] - 1) > 1e-3), "a square's h is its b: is h the column's height?")
    m.put("h", square & m.is_blank("h"), m["b"])
    if m.headers.get("h", "").startswith("H"):
        m.refuse("h", m["h"] > WALL * m["b"], "H is several times b, so it may be the column's height: head a side h")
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
