"""The kinds of table, and the headers that the field writes for their columns, as keys of `core.words.headers`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from frpxl.core.units import FORCE, FRACTION, STRESS, Dimension
from frpxl.core.words.headers import (
    BONDED_LENGTH,
    CAPITAL_T,
    COMMON,
    CONCRETE,
    CONCRETE_WIDTH,
    DIAMETER,
    FRP,
    FRP_MODULUS,
    FRP_STRENGTH,
    FRP_WIDTH,
    MODULUS,
    UNCONFINED,
    Groups,
    groups,
    joined,
)
from frpxl.design import CHECKS
from frpxl.design.declaration import Check, Sign
from frpxl.estimates.problems import CYLINDER, JOINT, Specimen
from frpxl.tables.spelling import key_of


class Kind(NamedTuple):
    """A kind of table."""

    title: str
    required: tuple[str, ...]
    headers: Mapping[str, Groups]
    instead: Mapping[str, Sequence[str]] = {}  # columns that together take the place of a required one
    signs: Sequence[Sign] = ()  # a table that shows one of these is meant as this
    measured: Sequence[str] = ()
    # A one-letter header, as typed, is not taken beside one of these keys, unless one after a - is there too.
    unless: Mapping[str, str] = {}
    dimensions: Sequence[Dimension] = ()  # of the usual columns
    check: Check | None = None


def _letters(**against: str) -> dict[str, str]:
    """In both cases."""
    return {case: keys for letter, keys in against.items() for case in (letter, letter.upper())}


_OF_BEAMS = "span bw beam mu vu mdead"
_CUBE = (
    joined("cube cubes", "f fc fcm fco strength compressivestrength concretestrength")
    + " "
    + joined("concretecube unconfinedcube", "strength compressivestrength")
)
_SPECIMEN = COMMON | {
    "Ef": groups(FRP_MODULUS, f"e {MODULUS}"),
    "ffu": groups(FRP_STRENGTH, "tensilestrength ultimatetensilestrength"),
    "model": groups("model"),
    "side": groups(joined("cube cubes", "side size sidelength dimension edge")),
    "series": groups(
        "series seriesid seriesname programme program",
        "study author authors researcher researchers paper",
        "reference references ref source",
        "lab laboratory",
    ),
    "mode": groups(
        joined("failure fail", "mode modes type types pattern mechanism"), "failure observedfailure mode fm"
    ),
}

CYLINDERS = Kind(
    CYLINDER.title,
    ("D", "fco", "Ef", "ffu", "t"),
    _SPECIMEN
    | {
        "D": groups(DIAMETER),
        "b": groups("b width side sidelength sectionwidth"),
        "rc": groups("rc r cornerradius radiuscorner radiuscorners corner"),
        "fibre": (*COMMON["fibre"], *groups("jackettype", "jacket", "wraptype", "wrap", "fabric", "product")),
        "fco": groups(UNCONFINED, CONCRETE, "compressivestrength"),
        "fcube": groups(_CUBE),  # among cylinders, the header fcu may be the stress at failure
        "eco": groups("eco ec0 epsco epsc0 " + joined("unconfined", "strain peakstrain concretestrain")),
        "H": groups(f"h height {joined('cylinder column', 'height h')}", "l length"),
        "ecu": groups(
            "ecu epscu eccu epsccu ultimateaxialstrain axialultimatestrain",
            "ecc epscc",
            "eps ultimatestrain axialstrain",
        ),
        "eh": groups(
            joined("eh epsh ehoop epshoop", "rup rupt r u")
            + " "
            + joined("hoop lateral", "rupturestrain strainatrupture ultimatestrain")
            + " ultimatehoopstrain",
            "eh epsh hoopstrain",
        ),
        "fcc": groups(
            "fcc fccprime " + joined("confined", "strength concretestrength compressivestrength peakstrength"),
            "fccu peakstrength peakstress",
        ),
    },
    instead={"fco": ["fcube"]},
    measured=("ecu", "fcc"),
    unless=_letters(d=f"{_OF_BEAMS} bc lf", l=f"{_OF_BEAMS} bc") | {"d": f"{_OF_BEAMS} bc lf b bf as"},
    dimensions=[*(q.dimension for q in CYLINDER.arguments if not q.optional), STRESS, FRACTION],
)
JOINTS = Kind(
    JOINT.title,
    ("fc", "Ef", "t", "L", "bf", "bc"),
    _SPECIMEN
    | {
        "fc": groups(CONCRETE, UNCONFINED, "compressivestrength"),
        "fcube": groups(f"fcu {_CUBE}"),
        "L": groups(*BONDED_LENGTH),
        "bf": groups(FRP_WIDTH),
        "bc": groups(*CONCRETE_WIDTH),
        "Pu": groups(
            "pu pexp ptest puexp putest pmax pult fmax bondstrength bondcapacity "
            + joined("ultimate failure peak maximum max debonding", "load force"),
            "p load",
        ),
    },
    instead={"fc": ["fcube"]},
    measured=("Pu",),
    unless=_letters(b=f"{_OF_BEAMS} as ast fy", l=f"{_OF_BEAMS} dead", p="v2 m3"),
    dimensions=[*(q.dimension for q in JOINT.arguments), FORCE],
)
FORCES = Kind(
    "member forces",
    (),
    {"axial": groups("p n fz fx axial"), "moment": groups("m2 m3 mx my mz"), "fc": groups(CONCRETE)},
    signs=(Sign(has=("axial", "moment"), lacks=("fc",)),),
)


@cache
def kind_of_check(check: Check) -> Kind:
    """The table that a member check reads."""
    headers = dict(COMMON) | {unchecked.name: groups() for unchecked in check.unchecked}
    for given in check.inputs:
        name = given.argument.name
        spellings = groups(*given.headers) or COMMON.get(name) or groups("")
        is_listed = name == "t" or any({key_of(name), CAPITAL_T} & group for group in spellings)
        headers[name] = spellings if is_listed else (spellings[0] | {key_of(name)}, *spellings[1:])
    return Kind(
        f"the {check.name} check" if check.name else check.title,
        tuple(given.argument.name for given in check.inputs if given.instead or not given.argument.optional),
        headers,
        {given.argument.name: given.instead for given in check.inputs if given.instead},
        check.signs,
        unless={} if "L" in headers else _letters(l="dead deadload dl pd -live -liveload -ll -pl"),
        check=check,
    )


def kind_of_specimen(specimen: Specimen) -> Kind:
    """The table that holds such specimens."""
    return {CYLINDER.title: CYLINDERS, JOINT.title: JOINTS}[specimen.title]


def keys_of(kind: Kind) -> set[str]:
    """All that a kind of table reads."""
    return {key for spellings in kind.headers.values() for group in spellings for key in group}


def resembled_by_units(units: Sequence[str]) -> Kind | None:
    """The kind of specimens whose columns have most nearly these units."""

    def misfit(kind: Kind) -> int:
        left, lacking = list(units), 0
        for dimension in kind.dimensions:
            if fitting := [unit for unit in left if unit in dimension.sizes]:
                left.remove(fitting[0])
            lacking += not fitting
        return lacking + len(left)

    nearest = min((JOINTS, CYLINDERS), key=misfit)
    return nearest if misfit(nearest) <= 2 else None


KINDS = (*map(kind_of_check, CHECKS.values()), JOINTS, CYLINDERS)
_MEANINGS = [spellings for kind in KINDS for spellings in kind.headers.values()]
KEYS = frozenset(key for kind in KINDS for key in keys_of(kind))
THICKNESS_KEYS = frozenset(key for basis in ("total", "thickness", "tply") for key in COMMON[basis][0])
MEMBER_KEYS = frozenset(
    ["fy", "ast", "as", "bars", "demand", "v2", "v3", "m2", "m3", "mx", "my", "mz", "vx", "vy", "vu", "mu"]
)  # no specimen has these
MEASURED_KEYS = frozenset(
    key for kind in KINDS for name in kind.measured for group in kind.headers[name] for key in group
)
NAMES = sorted({name for kind in KINDS for name in kind.headers} - {"total", "thickness"} | {"t"})

# Headers that may hold what is wanted, but are never taken for it unless the user says so.
_NOT_CYLINDER = {
    "fcu": "often means cube strength, and frpxl needs cylinder strength",
    "fck": "is a characteristic strength, and in some countries that of cubes",
    **dict.fromkeys(_CUBE.split(), "is cube strength, and frpxl needs cylinder strength"),
}
DOUBTFUL = {
    "fco": _NOT_CYLINDER,
    "fc": _NOT_CYLINDER,
    "fcc": {"fcu": "may be cube strength, or the stress at failure"},
    "Pu": dict.fromkeys(("p", "load", "axialload"), "may not be a factored load"),
    "tply": {CAPITAL_T: "is taken for a torsion"},
}

# The columns that `frpxl fill` wrote. Their case tells them from a user's own "FRP_strength".
RESULT = re.compile(r"FRP_(STRAIN|STRENGTH|BOND|COLUMN|CE|DEBOND)(?![A-Za-z0-9])")
STATUS, UNITS, MODELS, HOW_READ = "status", "result units", "model ids", "how it was read"
OUR_TEXTS = re.compile(f"((FRP )?{STATUS}|{UNITS}|{MODELS}|{HOW_READ})$")
PREDICTED = re.compile(r"\b(pred|calc|theor|model|estimat|analyt)", re.IGNORECASE)
COUNTS_PLIES = re.compile(
    r"(?!.*(thick|req|need|least|min|max|perply|perlayer|bar|steel|paint|coat|supplies|width|length|area|spac))"
    r"(.*(plies|layers|wraps|lagen|capas|couches|strati|camadas|层数|層数).*|(ply|layer|wrap|sheet)(count|no|number|qty)"
    r"|(n|no|nr|num|number)(ply|layer|wrap|sheets|turns|laminates))"
)
SEEMS_PLURAL = re.compile(r"(?i:wrap|layer)([\W_]+[sS]|S[a-z])")  # "Wrap size" has "wraps" in its key

# "Thickness" under "Adhesive" is not the FRP's, and nor is "Modulus" under "Concrete".
OTHER_MATERIAL = re.compile(r"concrete|steel|adhesive|epoxy|resin|mortar", re.IGNORECASE)
VAGUE_KEYS = frozenset(f"e t thickness tensilestrength {MODULUS}".split())

(_SYMBOLS,) = groups("fco fc ef efrp ffu ffrp tply eco epsco ecu epscu fcc lf bf bc pu ast fy rc")
_PLAIN_WORDS = frozenset(
    f"""{FRP} concrete cylinder steel longitudinal elastic elasticity youngs modulus tensile compressive yield strength
    stress strain ultimate peak axial at load factored bond bonded width length area corner radius mean average
    specified""".split()
)


def agreed(described: Sequence[str], symbol: str) -> str | None:
    """The key of a header that has both words and a symbol, if they mean the same: "Diameter D"."""
    words = "".join(described)
    if symbol in COMMON["thickness"][0] and any(words in COMMON[basis][0] for basis in ("total", "tply")):
        return words
    for spellings in _MEANINGS:
        ranks = {key: rank for rank, group in enumerate(spellings) for key in (symbol, words) if key in group}
        if len(ranks) == 2:
            return min(ranks, key=ranks.__getitem__)
    if symbol in COMMON["total"][0] and words in COMMON["thickness"][0]:
        return symbol
    # "Strain at fcc" is no fcc.
    return symbol if symbol in _SYMBOLS and set(described) <= _PLAIN_WORDS and described[-1] != "at" else None
