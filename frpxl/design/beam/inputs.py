"""What the flexure and shear checks of beams both take."""

from collections.abc import Iterable

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.quantities import Quantity
from frpxl.core.records import Record, declared
from frpxl.core.units import LENGTH
from frpxl.core.verdicts import Finding, Level
from frpxl.design.common import concrete, stirrups, unchecked
from frpxl.design.declaration import Input, Unchecked
from frpxl.design.members import Entries
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference

GROUP = "Existing beam"

B = Input(
    Quantity("b", "Width of the web, or of a strip of slab", LENGTH, 50, 300, 5000),
    group=GROUP,
    headers=["bw width webwidth beamwidth"],
)
H = Input(
    Quantity("h", "Overall depth", LENGTH, 60, 600, 5000),
    group=GROUP,
    headers=["overalldepth totaldepth beamdepth height", "depth"],
)
D = Input(
    Quantity("d", "Depth to the centre of the tension steel", LENGTH, 40, 540, 5000),
    group=GROUP,
    headers=["deff effectivedepth"],
)
FC = concrete.FC._replace(group=GROUP)
LENGTH_OF_FRP = Input(
    Quantity("length", "Length of beam that the FRP covers, for the fabric", LENGTH, 100, 4000, 1e5, optional=True),
    group="FRP",
    headers=["frplength lengthfrp lf lfrp"],
)
SPAN = Input(
    Quantity("span", "Clear span, which tells a deep beam", LENGTH, 300, 6000, 1e5, optional=True),
    headers=["ln clearspan"],
)
FLANGE = Input(
    Quantity("hflange", "Thickness of the flange or slab", LENGTH, 20, 120, 1000, optional=True),
    group=GROUP,
    headers=["hf flangethickness flangedepth slabthickness slabdepth"],
    default=0,
    derived=Reference("none"),
)


class BeamSection[T](Record[T]):
    """The inputs that every check of a beam has."""

    b: T = declared(B)
    h: T = declared(H)
    d: T = declared(D)
    hflange: T = declared(FLANGE)
    fc: T = declared(FC)
    Vc: T = declared(stirrups.VC)


RULES = (
    BeamSection[Value].rule(lambda beam: beam.hflange >= beam.d, "hflange reaches the tension steel"),
    BeamSection[Value].rule(
        lambda beam: beam.Vc > 0.5 * np.sqrt(beam.fc) * beam.b * beam.d,
        "Vc is more than any concrete gives: check its unit",
    ),
    BeamSection[Value].rule(
        lambda beam: beam.d >= beam.h,
        "d must be less than h: it runs to the centre of the tension steel",
    ),
    BeamSection[Value].rule(
        lambda beam: beam.d < 0.5 * beam.h,
        "d is under half of h: it runs from the compressed face to the tension steel",
    ),
)

# Not of what stands round the FRP, such as the bars.
NOT_OF_OTHERS = "^(?!.*(bar|steel|stirrup|link|tie|beam|joist|rib|flange|slab|support|column|trib|crack|roll))"
UNCHECKED = (
    *unchecked.GROOVES,
    unchecked.DAMAGE,
    unchecked.CONCRETE,
    Unchecked(
        "prestress",
        "prestress is not checked",
        "prestress|posttens|pretens|tendon|strand|^(aps|fpu|fpe|fse|pt)$",
        harmless="no|n|false",
    ),
    unchecked.described(
        "kind",
        "a prestressed, lightweight or deep beam is not checked",
        r"prestress|post.?tens|pt\b|lightweight|lwc|deep",
    ),
    Unchecked(
        "lightweight", "lightweight concrete is not checked", "lightweight|^(lambda|λ)$", harmless="no|n|false", usual=1
    ),
    Unchecked("opening", "an opening is not checked", "opening|hollow|void", harmless="no|n|false|solid"),
    Unchecked("a/d", "the shear span is not used, and a deep beam is not checked", "^av?perd$|shearspan"),
    Unchecked(
        "bar type",
        "only steel bars are checked",
        "(bar|reinforcement|stirrup)s?(type|material)",
        harmless="(?!.*frp).*",
        numbers=False,
    ),
)


def deep_beams(span: Array, h: Array, d: Array) -> Finding:
    """Plane sections do not stay plane in them."""
    is_deep = span <= 4 * np.fmax(h, d)
    return Finding(Level.INCOMPLETE, is_deep, "the span is at most 4 times the depth, and a deep beam is not checked")


def refuse_negative(loads: Iterable[Entries], advice: str) -> None:
    """Name the sign, where the limits alone would only give a range."""
    for load in loads:
        load.refuse(load.values < 0, f"{load.name} is negative: {advice}")
