"""Columns that bear on a member and that no check computes yet, as people head them."""

from frpxl.design.declaration import Unchecked

_CAPACITY = r"capac|resist|strength|phi|φ|ϕ|\b(pn|v[ncs]|nrd)\b"
_NO_CAPACITY = rf"^(?=.*(req|demand)|(?!.*({_CAPACITY})))"

BENDING = Unchecked(
    "moment",
    "this moment, torsion or eccentricity is not used: head a factored moment Mx, My or Mu",
    r"^(m(u|ult|ed|sd|d|l|f|dl|ll|dead|live|max|min|top|bot|bottom|major|minor|weak|strong|c[xy]|n?s|[xyz0-3])*"
    r"(k|kn.*|kip.*|kft|kin|nm+|ftk.*)?|m[abct]|bm[xy]?|e[xy0]|ecc[xy]?|eper[hbd]|tu|ted)$"
    r"|moment(?!inertia)|bending|eccentricit|torsion|torque",
    r"^(?!(phi|φ|ϕ) ?mn\b).*?"  # which is a strength
    r"(\b([km]?n|kips?|k|lbf?|tf?|tonf)[^\w(\[/]{0,3}(mm?|ft|in)\b|\b(ft|in)\W{0,3}(k|kips?|lbf?)\b)"
    r"|^e\W*([mc]?m|in)?\W*$"
    r"|\bm(u?[xy]|u)\b",  # the symbol as a word, whatever stands beside it
)
SHEAR = Unchecked(
    "shear",
    "shear is not checked",
    "^(v(u|ult|f|ed|sd|d|max|[xyz23])*|[qf][xy]|hu)$|shear(?!reinf|link|tie|capac|resist)|lateral(load|force)",
    r"\bvu\b",
)
_STRIPS = "strips are not checked, so the numbers are for a continuous wrap"
STRIPS = (
    Unchecked(
        "sf",
        _STRIPS,
        "^([ws]f(rp)?|gap|coverage|clearspacing)$|(strip|band)(?!thick)|(frp|wrap|sheet)(spacing|gap|pitch|cover)"
        "|wrapped(sides|faces)|(sides|faces)wrapped",
        harmless="no|full.*|continuous.*|all",
    ),
    Unchecked("full wrap", _STRIPS, "^(full|fully|continuous)wrap", harmless="yes|y|true", numbers=False),
    Unchecked(
        "scheme",
        _STRIPS,
        "^(frp|wrap|wrapping|confinement)?(scheme|type|layout|pattern|config.*)?$",
        harmless="(?!u$|.*(strip|band|u.?wrap|partial|side|intermit|spaced|discont)).*",
        numbers=False,
    ),
)
_PLIES = 'the plies are not read: give their number under "plies"'
_NO_COUNT = r"(?!.*(\d|single|double|one|two|three|four)[ -]?(pl[yi]|lay|l\b)).*"
PLIES = (  # for a table that has no column of plies
    Unchecked("layup", _PLIES, "^((no|number)?[cg]?frp|wrap|layup|jacket|sheets)(provided)?$", harmless=_NO_COUNT),
    Unchecked(
        "wrap",
        _PLIES,
        "^(?!.*(note|remark|req|need)).*(wrap|jacket|frp|scheme|config|confinement|strengthening|provided)",
        harmless=_NO_COUNT,
        numbers=False,
    ),
)
_SLENDER = "slenderness is checked only from length and k, for a braced column"
SLENDERNESS = (
    Unchecked(
        "slenderness",
        _SLENDER,
        "^(k?l(u|e|eff|cr|0|o|b)?[xyz23]?|k[xyz23]|k?lu?perr|lambda)$|slender|sway"
        "|^(?!.*(lap|splice|develop|anchor|roll|fabric|bar|hook|weight|storey|story|floor)).*(length|height|ht$)",
        harmless="no|n|false|non.*|braced|short",
    ),
    Unchecked("braced", _SLENDER, "^(is)?braced$", harmless="yes|y|true|braced"),
    Unchecked("frame", _SLENDER, "frame|bracing", harmless="(?!sway|unbraced).*", numbers=False),
)


def described(name: str, note: str, words: str) -> Unchecked:
    """For words under a header such as Type, Condition or Method."""
    headers = "(type|technique|method)$|^(condition|loading|substrate|(cross)?section|sense|system|tperc|cpert|state)$"
    return Unchecked(name, note, headers, harmless=rf"(?!.*\b({words})).*", numbers=False)


_OTHER_SECTION = "a hollow or irregular section is not checked"
SECTION = (
    Unchecked("void", _OTHER_SECTION, "hollow|void|opening|inner(dia|d$)", harmless="no|n|false|solid"),
    described("section", _OTHER_SECTION, r"hollow|box|oval|ellip|[ltch][ -]?(shape|section)"),
)
ANGLE = Unchecked(
    "angle",
    "fibres at an angle are not checked",
    "(fibre|wrap|frp|ply)(angle|direction|orient)|^(θ|theta)$",
    harmless="(hoop|horiz|circum|transv).*|0 ?°",
)
TENSION = described("sense", "a tension must be given as a negative Pu", "tension|tensile|uplift|t$")
GROOVES = (
    Unchecked("groove", "FRP in a groove is not checked", "groove|^nsm$", harmless="no|n|false"),
    described("technique", "only FRP that is glued on concrete is checked", "nsm|ebr[oi]g|groove|steel|masonry|timber"),
)
SEVERAL_STRIPS = Unchecked("strips", "the numbers are for one strip", "^(n|no|number)strips$|^strips$", usual=1)
AVAILABLE = Unchecked("room", "the available length is not used", "avail.*length|length.*avail")
DAMAGE = Unchecked("loss", "damage is not checked", "corro|loss|damage|spall|delamin", harmless="no|n|nil|false")
CONCRETE = Unchecked(
    "strength",
    "another strength of the concrete is not used",
    "^fc(?!c$)|(concrete|core|cube|insitu)strength",
    harmless=".*",
)
LOADS = (
    Unchecked(
        "load",
        "another load is not used",
        "^(sdl|dl|ll|p|[gq]k?|[tfnp](u|ed|sd)(max|min|new|top|bot.*|[0-9])?)$"
        f"|{_NO_CAPACITY}(?!.*(factor$|case$|comb|ratio|zone|categ|class|speed|type|tribut))"
        ".*(load|force|demand|superimposed|dead|live|axial|(?<!ex)tension|uplift|wind(?!ow)|snow|seismic|selfweight)",
        rf"{_NO_CAPACITY}.*\b(kn|mn|kips?|lbf|tonf)\b(?!\s*/)",
        harmless=".*",
    ),
    Unchecked("sustained load", "a sustained load is not checked", "sustain|longterm", harmless="no|n|false"),
)
