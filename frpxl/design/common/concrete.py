"""The concrete of a member, and whether FRP can bond to it."""

import re

from frpxl.codes.aci_440_2r_17.general import GUIDE, weakest_concrete
from frpxl.core.arrays import Mask
from frpxl.core.verdicts import Level
from frpxl.core.words import headers
from frpxl.design.common.requirements import Requirement
from frpxl.design.declaration import Input
from frpxl.design.members import Entries, Members
from frpxl.estimates import specimen_inputs
from frpxl.formulas.expressions import Value
from frpxl.formulas.steps import limit

FC = Input(
    specimen_inputs.FC._replace(meaning="Specified cylinder strength of the concrete"),
    group="Concrete",
    headers=(headers.CONCRETE, headers.UNCONFINED),
)


def doubt_header_of_fc(fc: Entries, members: Members) -> None:
    """The estimates take a mean strength under the same headers."""
    if re.match(r".*((?<!g)f\W?c_?m|mean|average)", fc.header, re.IGNORECASE):
        members.note(Level.CAUTION, ~fc.is_blank, "fc is headed as a mean strength, and design needs the specified one")


def strong_enough_to_bond(fc: Value, us: Mask) -> Requirement:
    """For FRP that works by its bond."""
    weakest = weakest_concrete(us)
    holds = limit("Concrete", "The concrete is strong enough to bond to", fc >= weakest, GUIDE)
    return Requirement(holds, "bonded FRP needs fc >= {}", [weakest])
