"""What the flexure check takes, and what it knows that it does not check."""

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.quantities import Quantity, Word
from frpxl.core.records import Record, declared, part
from frpxl.core.units import AREA, LENGTH, MODULUS, MOMENT, STRESS
from frpxl.core.words import headers
from frpxl.design.beam import inputs as any_beam
from frpxl.design.common import stirrups, unchecked
from frpxl.design.common.frp import Frp
from frpxl.design.common.loads import SUSTAINED
from frpxl.design.common.plies import PLIES
from frpxl.design.declaration import Unchecked, input_field
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference
from frpxl.mechanics.beams import Beam

_FLANGE = "Flange and top steel"
_MOMENTS = "Moments"
_ENDS = "Ends of the FRP"

_STEEL = Quantity("As", "Area of the tension steel", AREA, 10, 1500, 2e5)
_MOMENT = Quantity("Mu", "Factored moment", MOMENT, 1e5, 3e8, 1e11)
_NONE = Reference("none")


class FlexureInputs[T](Record[T]):
    """A row is one section. Each quantity has its least, typical and greatest value in N, mm and MPa."""

    # The section
    b: T = declared(any_beam.B)
    h: T = declared(any_beam.H)
    d: T = declared(any_beam.D)
    As: T = input_field(
        _STEEL,
        group=any_beam.GROUP,
        headers=[f"{headers.STEEL_AREA} as1 tensionsteel"],
        instead=["bars"],
        derived=Reference("from the bars"),
    )
    bars: T = input_field(
        Word("bars", 'The tension bars, as in "3 #9" or "4T20"', default=""),
        headers=["rebar tensionbars bottombars bottomsteel"],
    )
    fy: T = input_field(
        Quantity("fy", "Yield strength of the steel", STRESS, 150, 420, 700),
        group=any_beam.GROUP,
        headers=["fyk fsy yieldstrength"],
    )
    fc: T = declared(any_beam.FC)
    span: T = declared(any_beam.SPAN)
    Es: T = input_field(
        Quantity("Es", "Modulus of the bars, which must be that of steel", MODULUS, 180e3, 200e3, 220e3, optional=True)
    )
    bflange: T = input_field(
        Quantity("bflange", "Effective width of a flange in compression", LENGTH, 50, 1200, 1e4, optional=True),
        group=_FLANGE,
        headers=["beff be flangewidth effectiveflangewidth"],
        default=0,
        derived=_NONE,
    )
    hflange: T = declared(any_beam.FLANGE._replace(group=_FLANGE))
    As2: T = input_field(
        _STEEL._replace(name="As2", meaning="Area of the compression steel", low=0, optional=True),
        group=_FLANGE,
        headers=["compressionsteel topsteel"],
        default=0,
        derived=_NONE,
    )
    d2: T = input_field(
        Quantity("d2", "Depth to its centre", LENGTH, 10, 50, 500, optional=True),
        group=_FLANGE,
        default=0,
        derived=_NONE,
    )

    # The moments
    Mu: T = input_field(_MOMENT, group=_MOMENTS, headers=["med msd factoredmoment"])
    Mdead: T = input_field(
        _MOMENT._replace(name="Mdead", meaning="Unfactored dead moment", low=0),
        group=_MOMENTS,
        headers=["mdl deadmoment", "md"],
    )
    Mlive: T = input_field(
        _MOMENT._replace(name="Mlive", meaning="Unfactored live moment", low=0),
        group=_MOMENTS,
        headers=["mll livemoment", "ml"],
    )
    Mi: T = input_field(
        _MOMENT._replace(name="Mi", meaning="Moment while the FRP is bonded; Mdead if blank", low=0, optional=True),
        group=_MOMENTS,
        headers=["minstall initialmoment"],
        derived=Reference("the dead moment"),
        follows="Mdead",
    )
    sustained: T = declared(SUSTAINED)

    # The ends of the FRP
    Vend: T = declared(
        stirrups.VC.changed(name="Vend", meaning="Factored shear where the FRP ends")._replace(group=_ENDS)
    )
    Vc: T = declared(stirrups.VC._replace(group=_ENDS))
    Awrap: T = input_field(
        Quantity("Awrap", "Section of the U-wraps provided at each end, both legs", AREA, 0, 300, 1e5, optional=True),
        group=_ENDS,
        headers=["afanchor"],
    )
    Ewrap: T = input_field(
        Quantity(
            "Ewrap", "Modulus of the U-wraps, if they are of another product", MODULUS, 5e3, 230e3, 700e3, optional=True
        ),
        group=_ENDS,
    )
    twrap: T = input_field(
        Quantity("twrap", "Their thickness, of all plies", LENGTH, 0.03, 0.3, 10, optional=True), group=_ENDS
    )

    # The FRP
    bf: T = input_field(
        Quantity("bf", "Width of the FRP, all strips together", LENGTH, 10, 250, 5000),
        group="FRP",
        headers=[headers.FRP_WIDTH],
    )
    length: T = declared(any_beam.LENGTH_OF_FRP)
    plies: T = declared(PLIES)
    frp: Frp[T] = part(Frp)


Flexure = FlexureInputs[Value]  # recorded, or as arrays


def section_of(beam: Flexure) -> Beam:
    """The concrete and the steel."""
    return Beam(
        b=beam.b,
        h=beam.h,
        d=beam.d,
        As=beam.As,
        fy=beam.fy,
        fc=beam.fc,
        bflange=beam.bflange,
        hflange=beam.hflange,
        As2=beam.As2,
        d2=beam.d2,
    )


def _may_hog_unsafely(beam: Flexure) -> Mask:
    """With a flange, which would be in tension, or with bars that may be those of the other face."""
    return (beam.hflange > 0) | np.isnan(beam.As)


_PLACE = "(face|position|location|side)$"
UNCHECKED = (
    unchecked.BENDING._replace(note="another moment, or a torsion, is not used"),
    unchecked.SHEAR._replace(note="shear is not checked here: use the shear check"),
    unchecked.SEVERAL_STRIPS._replace(note="bf must be the width of all strips together, and their number is not used"),
    Unchecked(
        "sf",
        "the spacing of strips is not used: let b be their spacing",
        f"^[sp]f(rp)?$|{any_beam.NOT_OF_OTHERS}.*(spacing|pitch|cperc|centres|centers)",
    ),
    Unchecked(
        "layout",
        "the FRP's width is read only from bf",
        "frp|layout|strip|plate",
        harmless="(?!.*(@|c/c)).*",
        numbers=False,
    ),
    unchecked.ANGLE._replace(keys="angle|orient", harmless="(long|axial|along).*|0 ?°"),
    Unchecked(
        "side", "the FRP is taken on the tension face", _PLACE, harmless=r"(?!(both )?(side|web)).*", numbers=False
    ),
    Unchecked("df", "the FRP is taken at the depth h", "^(df|dfrp|frpdepth)$"),
    Unchecked(
        "face",
        "the moment may be hogging: give As of the tension steel, and no flange that is in tension",
        f"{_PLACE}|(type|sign|sense|section|region|zone|condition)$",
        harmless=r"(?!.*\b(hog|neg|cantilever|supports?\b|inverted|top(?! ?(floor|stor|level))|-ve)|-).*",
        numbers=False,
        matters=lambda numbers: _may_hog_unsafely(FlexureInputs(numbers)),
    ),
    *any_beam.UNCHECKED,
    *unchecked.LOADS,
)
