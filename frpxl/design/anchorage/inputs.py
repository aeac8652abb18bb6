"""What the anchorage check takes, and what it knows that it does not check."""

from frpxl.core.quantities import Quantity
from frpxl.core.records import Record, declared, part
from frpxl.core.units import FORCE, NUMBER
from frpxl.core.words import headers
from frpxl.design.common import concrete, unchecked
from frpxl.design.common.frp import Frp
from frpxl.design.common.plies import PLIES
from frpxl.design.declaration import input_field
from frpxl.estimates import specimen_inputs
from frpxl.formulas.expressions import Value

_JOINT = "Joint"
_SAFETY = "Safety and load"


class BondInputs[T](Record[T]):
    """The joint and its load, without the FRP. Each quantity has its least, typical and greatest value."""

    fc: T = declared(concrete.FC._replace(group=_JOINT))
    L: T = input_field(specimen_inputs.L, group=_JOINT, headers=headers.BONDED_LENGTH)
    bf: T = input_field(specimen_inputs.BF, group=_JOINT, headers=[headers.FRP_WIDTH])
    bc: T = input_field(specimen_inputs.BC, group=_JOINT, headers=headers.CONCRETE_WIDTH)
    gamma: T = input_field(
        Quantity(
            "gamma", "Partial factor on bond from your standard, 1 or more; it has no default", NUMBER, 1, 1.25, 5
        ),
        group=_SAFETY,
        headers=["gammab gammam gammaf partialfactor"],
    )
    demand: T = input_field(
        Quantity("demand", "Factored force that the bond must anchor", FORCE, 10, 1e4, 1e7, optional=True),
        group=_SAFETY,
        headers=["designforce anchorageforce factoredforce"],
    )


class AnchorageInputs[T](BondInputs[T]):
    """A row is one strip."""

    plies: T = declared(PLIES.changed(low=1))
    frp: Frp[T] = part(Frp)


Anchorage = AnchorageInputs[Value]  # recorded, or as arrays

UNCHECKED = (
    *unchecked.GROOVES,
    unchecked.SEVERAL_STRIPS,
    unchecked.AVAILABLE,
    unchecked.DAMAGE,
    unchecked.CONCRETE,
    *unchecked.LOADS,
)
