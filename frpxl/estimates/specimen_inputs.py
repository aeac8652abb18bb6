"""The inputs and the measured results of test specimens, with their limits."""

from frpxl.core.arrays import Array, Mask
from frpxl.core.quantities import Quantity
from frpxl.core.records import Record, declared
from frpxl.core.units import FORCE, FRACTION, LENGTH, MODULUS, NUMBER, STRESS

# The limits pass every real material and member, and as few slips of units as possible.
D = Quantity("D", "Diameter of the concrete section", LENGTH, 40, 200, 10_000)
FCO = Quantity("fco", "Cylinder strength of the unconfined concrete", STRESS, 3, 35, 200)
EF = Quantity("Ef", "Tensile modulus of the FRP", MODULUS, 2e3, 200e3, 1000e3)
FFU = Quantity("ffu", "Tensile strength of the FRP, on the same basis as Ef", STRESS, 20, 3000, 8000)
THICKNESS = Quantity("t", "Total thickness of the FRP, all plies, on the same basis as Ef", LENGTH, 0.02, 0.4, 50)
PLIES = Quantity("plies", "Number of plies, a whole number", NUMBER, 0, 3, 100)
ECO = Quantity(
    "eco",
    "Strain at the peak of the unconfined concrete, as a fraction; 0.000937 fco^0.25 if omitted",
    FRACTION,
    0.0005,
    0.002,
    0.01,
    optional=True,
)
H = Quantity("H", "Height of the specimen (2 D if omitted)", LENGTH, 40, 600, 100_000, optional=True)

FC = FCO._replace(name="fc", meaning="Mean cylinder strength of the concrete")
L = Quantity("L", "Bonded length", LENGTH, 5, 200, 50_000)
BF = Quantity("bf", "Width of the FRP", LENGTH, 5, 50, 5000)
BC = Quantity("bc", "Width of the concrete", LENGTH, 5, 150, 50_000)

FCU = Quantity("fcu", "Strength of the concrete, tested as cubes", STRESS, 4, 45, 250)
SIDE = Quantity("side", "Side of those cubes (150 mm if omitted)", LENGTH, 50, 150, 250, optional=True)

ECU = Quantity("ecu", "Ultimate axial strain, as a fraction", FRACTION, 0.001, 0.015, 0.25)
EH = Quantity("eh", "Measured hoop strain of the jacket at rupture", FRACTION, 0.0005, 0.01, 0.2, optional=True)
FCC = Quantity("fcc", "Peak strength of the confined concrete", STRESS, 3, 70, 800)
PU = Quantity("Pu", "Bond strength in single-lap shear", FORCE, 100, 15e3, 1000e3)


class CylinderInputs[T](Record[T]):
    """A wrapped cylinder, as it was given: an omitted number is NaN."""

    D: T = declared(D)
    fco: T = declared(FCO)
    Ef: T = declared(EF)
    ffu: T = declared(FFU)
    t: T = declared(THICKNESS)
    eco: T = declared(ECO)
    H: T = declared(H)


class JointInputs[T](Record[T]):
    """FRP that is bonded to concrete."""

    fc: T = declared(FC)
    Ef: T = declared(EF)
    t: T = declared(THICKNESS)
    L: T = declared(L)
    bf: T = declared(BF)
    bc: T = declared(BC)


def _has_impossible_rupture_strain(frp: CylinderInputs[Array]) -> Mask:
    efu = frp.ffu / frp.Ef
    return (efu < 0.002) | (efu > 0.2)


RUPTURE_STRAIN_RULE = CylinderInputs[Array].rule(
    _has_impossible_rupture_strain,
    "ffu/Ef is outside 0.2 to 20 %, the rupture strains of real fibres: check the units of Ef and ffu",
)
WIDTH_RULE = JointInputs[Array].rule(
    lambda joint: joint.bf > joint.bc, "bf exceeds bc: the FRP cannot be wider than the concrete"
)
