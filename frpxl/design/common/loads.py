"""What every member is checked for, given its dead and live loads: the gravity combinations, and losing its FRP."""

from typing import NamedTuple

from frpxl.codes.aci_318_19 import loads as aci318
from frpxl.codes.aci_440_2r_17 import general as aci440
from frpxl.codes.aci_440_2r_17.general import GUIDE
from frpxl.core.arrays import Array, Mask
from frpxl.core.quantities import Word, spelled
from frpxl.core.units import Dimension
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.common.requirements import Requirement
from frpxl.design.declaration import Input
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import OURS
from frpxl.formulas.steps import ROUNDING, limit, step

SUSTAINED = Input(
    Word(
        "sustained",
        "Whether the live load is sustained, as in a store",
        spelled(no=("false", "n"), yes=("true", "y")),
        default="no",
    ),
    headers=["sustainedll sustainedlive sustainedliveload livesustained"],
)


class Unfactored(NamedTuple):
    """The dead and live axial loads, moments or shears of a member."""

    dead: Value
    live: Value
    sustained: Value  # the word
    dimension: Dimension

    @property
    def gravity(self) -> Value:
        return aci318.gravity_load(self.dead, self.live)

    @property
    def live_factor(self) -> Array:
        """Its share of the live load that the member must carry if its FRP is lost."""
        return aci440.live_factor(value_of(self.sustained) == "yes")

    def if_the_frp_is_lost(self, symbol: str) -> Value:
        return aci440.bare_load(self.dead, self.live, self.sustained == "yes", symbol, self.dimension)


def demand(symbol: str, factored: Value, loads: Unfactored) -> tuple[Value, list[Finding]]:
    """The factored load of this symbol, raised if its own dead and live loads ask for more."""
    load = step(f"{symbol},d", "Load to design for", aci318.raised(factored, loads.gravity), loads.dimension, OURS)
    return load, raised_findings(symbol, aci318.falls_short(factored, load), loads)


def raised_findings(symbol: str, rows: Mask, loads: Unfactored) -> list[Finding]:
    """Say which gravity combination these rows are designed for."""
    dead = value_of(loads.dead)
    live = value_of(loads.live)
    gravity = aci318.gravity_load(dead, live)
    by_dead_alone = gravity > aci318.with_dead_and_live(dead, live)
    amounts = [Amount(gravity, loads.dimension)]
    return [
        Finding(Level.OK, rows & applies, f"designed for {combination} = {{}}, which exceeds {symbol}", amounts)
        for applies, combination in ((by_dead_alone, aci318.DEAD_ALONE), (~by_dead_alone, aci318.DEAD_AND_LIVE))
    ]


def stands_if_the_frp_is_lost(what: str, symbol: str, loads: Unfactored, bare_strength: Value) -> Requirement:
    """`what` is the member, and `symbol` that of the load which it must then carry."""
    load = loads.if_the_frp_is_lost(symbol)
    stands = limit(f"Bare {what}", f"The {what} stands if the FRP is lost", load <= bare_strength * ROUNDING, GUIDE)
    text = f"the bare {what} must carry {aci440.BARE_DEAD_FACTOR} dead + {{:g}} live = {{}}, and carries {{}}"
    return Requirement(stands, text, [loads.live_factor, load, bare_strength])
