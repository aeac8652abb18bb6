"""The headers that the field writes for columns that several kinds of table have.

A header is given as its key: lower case, without marks, spaces or unit. A name has groups of keys, best first. A group
is used only if the table has no column of the groups before it.
"""

PROJECT_TITLE = "Project:\N{NO-BREAK SPACE}"  # starts the project's name on the template's sheets, which is no note

Groups = tuple[frozenset[str], ...]


def groups(*keys: str) -> Groups:
    """A group for each string of keys."""
    return tuple(frozenset(group.split()) for group in keys)


def joined(firsts: str, seconds: str) -> str:
    """Every pair in both orders: "FRP width", and "width of FRP"."""
    return " ".join(f"{a}{b} {b}{a}" for a in firsts.split() for b in seconds.split())


FRP = "frp cfrp gfrp afrp bfrp fibre jacket wrap sheet plate strip laminate fabric"
MODULUS = "modulus elasticmodulus tensilemodulus youngsmodulus youngmodulus moduluselasticity"
THICKNESS = f"t tf tfrp tj tp thickness thk {joined(FRP, 'thickness t tf')}"
DIAMETER = f"d dc dia diam diameter {joined('cylinder column concrete core section', 'diameter dia d')}"
UNCONFINED = f"fco fc0 fcoprime {joined('unconfinedconcrete', 'strength compressivestrength')} " + joined(
    "unconfined", "fc strength concretestrength compressivestrength concretecompressivestrength"
)
CONCRETE = "fc fcm fcprime fpc fcyl fccyl fc28 " + joined(
    "concrete cylinder concretecylinder", "fc strength compressivestrength"
)
FRP_MODULUS = f"ef efrp ej ep ecfrp {joined(FRP, f'{MODULUS} e ef')}"
FRP_STRENGTH = f"ffu ff ffrp ffrpu fufrp fj fju sigmafu sigmafrp {joined(FRP, 'strength tensilestrength ffu')}"
STEEL_AREA = "ast as asc astotal " + joined("steel rebar reinforcement longitudinalsteel", "area")
BONDED_LENGTH = (f"lf lb lfrp {joined('bond bonded anchorage', 'length l')}", "l", "length frplength lp")
FRP_WIDTH = f"bf bfrp bp wf wfrp {joined(f'{FRP} bond bonded', 'width')}"
CONCRETE_WIDTH = (f"bc wc {joined('concrete prism block substrate concreteprism concreteblock', 'width')}", "b")
CAPITAL_T = "torsionort"  # the key of a T beside the columns of a member

# Every kind of table knows these.
COMMON = {
    "total": groups(f"nt ntf ntfrp nxt nxtf nftf ntj ttot {joined('total', THICKNESS)}"),
    "thickness": groups(THICKNESS),  # of all plies or of one: see tables/thickness.py
    "tply": groups(f"t1 tf1 {joined('ply perply layer perlayer oneply singleply', THICKNESS)}"),
    "plies": groups(
        "plies ply layers layer wraps turns nf nfrp nply nl "
        + joined("n no nr num number frp provided given", "plies layers frpplies frplayers wraps"),
        "n",
    ),
    "fibre": groups("fibre fibretype typefibre", "frptype typefrp frp"),
    "shape": groups("shape sectionshape columnshape"),
    "units": groups("units unitsystem"),
}
