"""What the shear check takes, and what it knows that it does not check."""

from collections.abc import Mapping

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.quantities import Quantity, Word, spelled
from frpxl.core.records import Record, declared, part
from frpxl.core.units import DEGREES, FORCE, LENGTH
from frpxl.core.words.headers import joined
from frpxl.design.beam import inputs as any_beam
from frpxl.design.common import unchecked
from frpxl.design.common.frp import LAP, Frp
from frpxl.design.common.loads import SUSTAINED
from frpxl.design.common.plies import PLIES
from frpxl.design.common.stirrups import Stirrups, Web
from frpxl.design.declaration import Unchecked, input_field
from frpxl.formulas.expressions import Value

_SHEARS = "Shears"
_SCHEMES = spelled(
    full=("full wrap", "fully wrapped", "complete", "complete wrap", "closed", "w", "4 sides", "4-sided"),
    U=("u", "u-wrap", "u wrap", "uwrap", "u-wraps", "u-jacket", "3 sides", "3-sided", "three sides"),
    sides=("side", "side strips", "side bonded", "side-bonded", "2 sides", "2-sided", "two sides"),
)
_FORCE = Quantity("Vu", "Factored shear", FORCE, 500, 2.5e5, 1e8)
_STRIP = Quantity("wf", "Width of a strip; blank for a continuous sheet", LENGTH, 10, 150, 3000, optional=True)


class ShearInputs[T](Record[T]):
    """A row is one section. Each quantity has its least, typical and greatest value in N, mm and MPa."""

    # The section
    b: T = declared(any_beam.B)
    h: T = declared(any_beam.H.changed(optional=True, meaning="Overall depth, for the fabric"))
    d: T = declared(any_beam.D)
    hflange: T = declared(any_beam.FLANGE)
    fc: T = declared(any_beam.FC)
    span: T = declared(any_beam.SPAN)
    rc: T = input_field(
        Quantity("rc", "Radius of the wrapped corners", LENGTH, 0, 25, 500, optional=True), headers=["cornerradius"]
    )
    stirrups: Stirrups[T] = part(Stirrups)

    # The shears
    Vu: T = input_field(_FORCE, group=_SHEARS, headers=["ved vsd factoredshear"])
    Vdead: T = input_field(
        _FORCE._replace(name="Vdead", meaning="Unfactored dead shear", low=0),
        group=_SHEARS,
        headers=["vdl deadshear", "vd"],
    )
    Vlive: T = input_field(
        _FORCE._replace(name="Vlive", meaning="Unfactored live shear", low=0),
        group=_SHEARS,
        headers=["vll liveshear", "vl"],
    )
    sustained: T = declared(SUSTAINED)

    # The FRP
    scheme: T = input_field(
        Word("scheme", '"full", "U" or "sides"', _SCHEMES),
        group="FRP",
        headers=["wrapscheme wrappingscheme wraptype form"],
    )
    dfv: T = input_field(
        Quantity("dfv", "From the top of the FRP to the tension steel", LENGTH, 20, 400, 5000),
        group="FRP",
        headers=["dfrp", "df"],
    )
    wf: T = input_field(_STRIP, group="FRP", headers=[f"wfrp {joined('strip frp wrap uwrap', 'width')}"])
    sf: T = input_field(
        _STRIP._replace(name="sf", meaning="Between the centres of the strips, along the beam"),
        group="FRP",
        headers=[f"sfrp {joined('strip frp wrap uwrap', 'spacing pitch')}"],
    )
    angle: T = input_field(
        Quantity(
            "angle",
            "Of the fibres to the beam's axis, across the cracks; 90 if blank",
            DEGREES,
            20,
            90,
            90,
            optional=True,
        ),
        group="FRP",
        headers=["alpha α fibreangle frpangle"],
        default=90,
    )
    length: T = declared(any_beam.LENGTH_OF_FRP)
    plies: T = declared(PLIES)
    frp: Frp[T] = part(Frp)
    lap: T = declared(LAP)


Shear = ShearInputs[Value]  # recorded, or as arrays


def web_of(beam: Shear) -> Web:
    """The concrete that carries the shear."""
    return Web(beam.fc, beam.b, beam.d)


def _has_no_strips(numbers: Mapping[str, Array]) -> Mask:
    return np.isnan(ShearInputs(numbers).sf)


_STRIPS = "strips are read only from wf and sf"
UNCHECKED = (
    unchecked.BENDING._replace(note="bending and torsion are not checked here"),
    unchecked.SHEAR._replace(note="another shear is not used", keys=f"^(?!fy$).*?({unchecked.SHEAR.keys})"),
    unchecked.STRIPS[0]._replace(name="strips", note=_STRIPS),
    Unchecked(
        "width",
        _STRIPS,
        f"^(w|bf|bfrp|pf|frpw|wfpersf)$|{any_beam.NOT_OF_OTHERS}.*(width|wide|spacing|pitch|cperc|centres|centers)",
        matters=_has_no_strips,
    ),
    Unchecked(
        "layout",
        _STRIPS,
        "frp|wrap|layout|fabric|sheet|detail|config|pattern",
        harmless=r"(?!.*(@|c/c|strip|spaced|\bat \d)).*",
        numbers=False,
        matters=_has_no_strips,
    ),
    Unchecked(
        "continuous",
        _STRIPS,
        "^continuous",
        harmless="yes|y|true",
        numbers=False,
        matters=_has_no_strips,
    ),
    Unchecked(
        "stirrups",
        "stirrups are read only from Av, s and fyt",
        "^(exist.*)?(stirrup|link|tie|shearreinf.*)s?$",
        harmless="no|n|nil",
    ),
    unchecked.ANGLE._replace(
        name="direction",
        keys="angle|orient|direction|^(θ|theta)$",
        note="the fibres' direction is read only from angle",
        harmless="vert.*|upright",
    ),
    *any_beam.UNCHECKED,
    *unchecked.LOADS,
)
