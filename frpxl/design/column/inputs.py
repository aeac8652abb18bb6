"""What the column check takes, and what it knows that it does not check."""

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.quantities import Quantity, Word, spelled
from frpxl.core.records import Record, declared, part
from frpxl.core.units import AREA, FORCE, LENGTH, MOMENT, NUMBER, STRESS
from frpxl.core.words import headers
from frpxl.core.words.headers import joined
from frpxl.core.words.shapes import CIRCLE, SHAPE_SPELLINGS
from frpxl.design import grouping
from frpxl.design.common import concrete, stirrups, unchecked
from frpxl.design.common.frp import LAP, Frp
from frpxl.design.common.loads import SUSTAINED, Unfactored
from frpxl.design.common.plies import PLIES
from frpxl.design.common.stirrups import Stirrups
from frpxl.design.declaration import input_field
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import Reference

_COLUMN = "Existing column"
_BARS = "Bars: give Ast or Bars, and where they lie"
_LOADS = "Loads"
_TIES = "Ties, for shear"

_SPIRALS = spelled(ties=("false", "no", "n", "tied", "tie"), spiral=("true", "yes", "y", "spirals"))
_SIDE = Quantity("b", "One side, or the diameter of a circle", LENGTH, 100, 450, 10_000)
_LENGTH = Quantity("length", "Clear height, for slenderness and the fabric", LENGTH, 100, 3000, 100_000, optional=True)
_BAR_COUNT = Quantity(
    "nb", "Bars on one face along b, corners included, or all the bars of a circle", NUMBER, 2, 4, 100, optional=True
)
_MOMENT = Quantity(
    "Mx", "Factored moment that bends the section with h as its depth", MOMENT, -1e12, 1e8, 1e12, optional=True
)
_SHEAR = Quantity("Vu", "Factored shear, taken along the shorter side", FORCE, -1e9, 1e5, 1e9, optional=True)
_UNFACTORED = Quantity("dead", "Unfactored dead load", FORCE, 0, 1.5e6, 1e9, optional=True)
_FROM_MU = Reference("Mu, or none")
_SPREAD_EVENLY = Reference("spread evenly")


class Ties[T](Stirrups[T]):
    """As stirrups, under their own band of the sheet, which leaves out Vs and Vc."""

    Av: T = declared(stirrups.AV._replace(group=_TIES))
    s: T = declared(stirrups.SPACING._replace(group=_TIES))
    fyt: T = declared(stirrups.FYT._replace(group=_TIES))
    Vs: T = declared(stirrups.VS._replace(group=""))
    Vc: T = declared(stirrups.VC._replace(group=""))


class ColumnInputs[T](Record[T]):
    """A row is one load on one column. Each quantity has its least, typical and greatest value in N, mm and MPa."""

    mark: T = declared(grouping.MARK)
    storey: T = declared(grouping.STOREY)

    # The section
    shape: T = input_field(
        Word("shape", 'Section: "circle", "rectangle" or "square"', SHAPE_SPELLINGS, default=""), group=_COLUMN
    )
    b: T = input_field(
        _SIDE,
        group=_COLUMN,
        headers=[f"bord bperd bperdiameter bordiameter bdiameter width {joined('column section', 'width')}"],
        instead=["D"],
        derived=Reference("given as D"),
    )
    D: T = input_field(
        _SIDE._replace(name="D", meaning="The diameter of a circle", optional=True), headers=[headers.DIAMETER]
    )
    h: T = input_field(
        _SIDE._replace(name="h", meaning="The other side (unused for a circle)", optional=True),
        group=_COLUMN,
        headers=[f"depth {joined('column section', 'depth')}"],
        derived=Reference("equal to b"),
        follows="b",
    )
    rc: T = input_field(
        Quantity("rc", "Radius of the corners (unused for a circle)", LENGTH, 0, 25, 5000, optional=True),
        group=_COLUMN,
        headers=["cornerradius radiuscorner radiuscorners", "r"],
    )
    fc: T = declared(concrete.FC._replace(group=_COLUMN))
    fy: T = input_field(
        Quantity("fy", "Yield strength of the longitudinal steel", STRESS, 150, 420, 850),
        group=_COLUMN,
        headers=["fyk fsy yieldstrength steelyieldstrength"],
    )
    spiral: T = input_field(
        Word("spiral", 'Transverse steel: "ties" (the default), or "spiral" or TRUE', _SPIRALS, default="ties"),
        group=_COLUMN,
        headers=["spirals transverse transversesteel tiesorspiral tiesperspiral spiralperties spiralorties tietype"],
        title="Ties or spiral",
    )

    # The length
    length: T = input_field(
        _LENGTH,
        group=_COLUMN,
        headers=[f"lu lc hc {joined('clear free unsupported unbraced', 'height ht length')}", "length columnlength"],
        derived=Reference("the height"),
    )
    height: T = input_field(
        _LENGTH._replace(name="height", meaning="Height of the storey, used where no clear height is given"),
        headers=[f"height ht {joined('storey story floor floortofloor column col', 'height ht')}", "h l"],
    )
    wrapped: T = input_field(
        _LENGTH._replace(name="wrapped", meaning="Wrapped height"), headers=[joined("wrap wrapped", "height ht")]
    )
    k: T = input_field(
        Quantity("k", "Effective length factor", NUMBER, 0.5, 1, 10, optional=True),
        headers=["kfactor effectivelengthfactor"],
        default=1,
    )

    # The bars
    Ast: T = input_field(
        Quantity("Ast", "Area of the longitudinal steel", AREA, 0, 4000, 1e7),
        group=_BARS,
        headers=[headers.STEEL_AREA],
        instead=["bars"],
        derived=Reference("from the bars"),
    )
    bars: T = input_field(
        Word("bars", 'The longitudinal bars, as in "12 #10" or "8T20"', default=""),
        group=_BARS,
        headers=[f"rebar reinforcement {joined('main vertical vert longitudinal long', 'bars rebar reinforcement')}"],
    )
    cover: T = input_field(
        Quantity("cover", "Clear cover to the ties", LENGTH, 10, 40, 200, optional=True),
        group=_BARS,
        headers=["clearcover concretecover covertoties"],
    )
    nb: T = input_field(_BAR_COUNT, group=_BARS, headers=["barsalongb"], derived=_SPREAD_EVENLY)
    nh: T = input_field(
        _BAR_COUNT._replace(name="nh", meaning="Bars on one face along h, corners included", high=50),
        group=_BARS,
        headers=["barsalongh"],
        derived=_SPREAD_EVENLY,
    )
    edge: T = input_field(
        Quantity("edge", "From a face to the centres of the bars", LENGTH, 15, 60, 500, optional=True),
        group=_BARS,
        headers=["edgedistance covertobarcentre covertobarcenter"],
        derived=Reference("cover, tie and half a bar"),
    )

    # The loads
    combination: T = declared(grouping.COMBINATION)
    Pu: T = input_field(
        Quantity("Pu", "Factored axial load, compression positive", FORCE, -1e9, 3e6, 1e9, optional=True),
        group=_LOADS,
        headers=["nu ned nsd factoredload factoredaxialload"],
        instead=["plies"],
    )
    Mx: T = input_field(
        _MOMENT, group=_LOADS, headers=["mux mxu mxx mxed medx", "m3 m33 mu3"], default=0, derived=_FROM_MU
    )
    My: T = input_field(
        _MOMENT._replace(name="My", meaning="Factored moment that bends the section with b as its depth"),
        group=_LOADS,
        headers=["muy myu myy myed medy", "m2 m22 mu2"],
        default=0,
        derived=_FROM_MU,
    )
    Mu: T = input_field(
        _MOMENT._replace(name="Mu", meaning="Factored moment, taken about the weak axis"),
        headers=["med msd mult factoredmoment"],
    )
    Vu: T = input_field(_SHEAR, group=_LOADS, headers=["ved vsd factoredshear"], any_sign=True)
    V2: T = input_field(_SHEAR._replace(name="V2", meaning="Factored shear along h"), headers=["vu2"], any_sign=True)
    V3: T = input_field(_SHEAR._replace(name="V3", meaning="Factored shear along b"), headers=["vu3"], any_sign=True)
    torsion: T = input_field(
        _MOMENT._replace(name="torsion", meaning="Torsion from the analysis"), headers=[headers.CAPITAL_T]
    )
    dead: T = input_field(_UNFACTORED, group=_LOADS, headers=["deadload pd pdl pdead dl"], default=0)
    live: T = input_field(
        _UNFACTORED._replace(name="live", meaning="Unfactored live load"),
        group=_LOADS,
        headers=["liveload pl pll plive ll"],
        default=0,
    )
    sustained: T = declared(SUSTAINED)

    ties: Ties[T] = part(Ties)

    # The wrap
    plies: T = declared(PLIES)
    frp: Frp[T] = part(Frp)
    lap: T = declared(LAP)


Column = ColumnInputs[Value]  # recorded, or as arrays


def is_circle(column: Column) -> Mask:
    """No edit of the live formulas changes a shape."""
    return value_of(column.shape) == CIRCLE


def depth_for_Mx(column: Column) -> Value:
    """h, or the diameter of a circle."""
    return np.where(is_circle(column), column.b, column.h)


def unfactored_loads(column: Column) -> Unfactored:
    """They are 0 where blank."""
    return Unfactored(column.dead, column.live, column.sustained, FORCE)


LOADS = ("combination", "Pu", "Mx", "My", "Mu", "Vu", "V2", "V3", "torsion", "dead", "live")
UNCHECKED = (
    unchecked.BENDING,
    unchecked.SHEAR._replace(note="this shear is not checked: head a factored one Vu"),
    *unchecked.STRIPS,
    *unchecked.SLENDERNESS,
    *unchecked.SECTION,
    unchecked.ANGLE,
    unchecked.TENSION,
    unchecked.DAMAGE,
    unchecked.CONCRETE,
    *unchecked.LOADS,
)
