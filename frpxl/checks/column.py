"""A wrapped column under axial load."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from frpxl.arrays import Array, Mask
from frpxl.checks import column_inputs, frp
from frpxl.checks.declaration import PLIES_NEEDED, UTILISATION, Calculation, Check, Output
from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_440_2r_17 import SOURCE, general
from frpxl.codes.aci_440_2r_17 import confinement as aci440
from frpxl.mechanics.sections import Section
from frpxl.steps import GEOMETRY, OURS, ROUNDING, Step, Value, step, value_of
from frpxl.units import AREA, FORCE, LARGE_AREA, NUMBER
from frpxl.verdicts import Amount, Finding, Level


class _Strength:
    """The strength of columns with any plies. It is recorded if `x` holds steps, and not if it holds arrays."""

    def __init__(self, x: Any, limits: Iterable[Value]) -> None:
        fc_max, side_max, rc_min, fy_max = limits
        s = self.section = Section.of(x.shape == "circle", x.b, x.h, x.rc)
        self.x, self.efu = x, general.rupture_strain(x.CE, x.ffu, x.Ef)
        weak, stocky, small, rounded = (
            x.fc < fc_max,
            s.long / s.short <= aci440.MAX_ASPECT,
            s.long <= side_max,
            s.rc >= rc_min,
        )
        in_scope = np.where(s.circular, weak, weak & stocky & small & rounded)
        self.in_scope = step("Scope", "A wrap can get credit", in_scope, NUMBER, aci440.CHAPTER)
        self.exclusions = (
            (~weak, "the concrete's strength (fc >= {})", fc_max),
            (~(stocky | s.circular), "the shape (h/b > {:g})", aci440.MAX_ASPECT),
            (~(small | s.circular), "the shape (a side over {})", side_max),
            (~(rounded | s.circular), "the shape (corner radius under {})", rc_min),
        )
        self.area = np.where(
            s.rc > s.short / 10, step("Ag,net", "Area less the rounded corners", s.rounded_area, AREA, OURS), s.Ag
        )
        self.fy = np.where(x.fy > fy_max, fy_max, x.fy)

    def confinement(self, plies: Value) -> aci440.Confinement:
        x = self.x
        return aci440.wrapped_column(self.section, x.fc, x.Ast, x.Ef, plies * x.tply, self.efu, self.in_scope)

    def phiPn(self, concrete: Value) -> Value:
        return aci318.axial_strength(concrete, self.area, self.x.Ast, self.fy, self.x.spiral == "spiral")


def _compute(x: Any) -> Calculation:
    limits = (*aci440.limits(x.us), aci318.max_fy(x.us))
    column, trial = _Strength(x, limits), _Strength(x.plain, map(value_of, limits))
    with_loads = x.given.dead | x.given.live
    dead_alone, both = 1.4 * x.dead, 1.2 * x.dead + 1.6 * x.live
    greatest = np.maximum(np.where(x.given.Pu, x.Pu, 0), np.maximum(dead_alone, both))
    demand = step("Pu,d", "Axial load to design for", np.where(with_loads, greatest, x.Pu), FORCE, OURS)
    bare = step("phiPn,bare", "Design strength with no wrap", column.phiPn(x.fc), FORCE, aci440.CHAPTER)
    bare_load = general.bare_load(x.dead, x.live, x.sustained == "yes")
    stands = step("Bare column", "It stands if the wrap is lost", bare_load <= bare * ROUNDING, NUMBER, general.GUIDE)

    tried = trial.confinement(frp.PLY_COUNTS)
    carried = trial.phiPn(tried.fcc) * ROUNDING
    least = frp.least_plies(carried >= demand.value)
    for_Pu = Step(
        "plies for Pu", "Least plies for Pu as it is given", frp.least_plies(carried >= x.plain.Pu), NUMBER, frp.SEARCH
    )
    needed, plies = frp.ply_steps(x, np.where(stands.value, least, np.nan), np.fmin(least, frp.MAX_PLIES))
    confined = column.confinement(plies)
    phiPn = step("phiPn", "Design axial strength", column.phiPn(confined.fcc), FORCE, aci440.CHAPTER)
    utilisation = step("utilisation", "Load over strength", demand / phiPn, NUMBER, aci440.CHAPTER)
    slenderness = aci318.slenderness(column.section, x.k, x.length)
    fabric = plies * (column.section.perimeter + x.lap) * x.length
    fabric = step("fabric", "Fabric, with no waste", np.where(plies == 0, 0, fabric), LARGE_AREA, GEOMETRY)

    short, long = trial.section.short, trial.section.long
    raised = demand > x.Pu * ROUNDING
    findings = [
        Finding(Level.INCOMPLETE, ~x.given.Pu, "axial capacity only, as the table gives no Pu to check"),
        Finding(
            Level.FAILS,
            ~stands,
            "the bare column must carry 1.1 dead + {:g} live = {}, and carries {}",
            [general.live_factor(x.sustained == "yes"), bare_load, bare],
        ),
        *frp.ply_findings(x, needed, utilisation),
        *_governing(column, trial, tried, least, demand.value, needed.value > 0),
        Finding(Level.OK, raised & (dead_alone > both), "designed for 1.4 dead = {}, which exceeds Pu", [demand]),
        Finding(
            Level.OK, raised & (dead_alone <= both), "designed for 1.2 dead + 1.6 live = {}, which exceeds Pu", [demand]
        ),
        Finding(Level.OK, x.fy > column.fy, "fy counts as {}", [limits[-1]]),
        _unknown_loads(x, bare_load.value, bare, ~np.isnan(needed.value)),
        Finding(
            Level.INCOMPLETE,
            slenderness > aci318.MAX_SLENDERNESS * ROUNDING,
            "slenderness is not checked, and k length/r = {:.1f} exceeds {}",
            [slenderness, aci318.MAX_SLENDERNESS],
        ),
        Finding(Level.CAUTION, x.length < 1500, "length = {} is very short: is it in the right unit?", [x.length]),
        Finding(
            Level.INCOMPLETE,
            long > np.where(long < 2000, 4, 2) * short,
            "one side is {:.1f} times the other: this is a wall, or h is the height",
            [long / short],
        ),
    ]
    steps = [
        demand,
        confined.fcc,
        confined.eccu,
        bare,
        phiPn,
        needed,
        utilisation,
        np.where(with_loads, stands, True),
        slenderness,
        fabric,
    ]
    return Calculation(steps, findings, no_design=~x.given.plies & np.isnan(needed.value), unprinted=[for_Pu])


def _governing(
    column: _Strength, trial: _Strength, tried: aci440.Confinement, least: Array, demand: Array, wrapped: Mask
) -> list[Finding]:
    """What decides the least plies, or why none are enough."""
    none = np.isnan(least) & ~np.isnan(demand)
    chosen = np.fmin(least, frp.MAX_PLIES).astype(int), np.arange(len(least))
    one_less = np.maximum(chosen[0] - 1, 0), chosen[1]
    capped = ~tried.within_cap[chosen]
    too_light = ~capped & ~tried.credited[one_less] & (trial.phiPn(tried.uncapped_fcc[one_less]) >= demand)
    bare, most, ceiling = (
        Amount(trial.phiPn(fcc), FORCE) for fcc in (trial.x.fc, tried.fcc[-1], trial.confinement(1e9).fcc)
    )
    no_credit = [
        Finding(Level.FAILS, none & rows, f"no credit for a wrap because of {why}", [limit])
        for rows, why, limit in column.exclusions
    ]
    return [
        *no_credit,
        Finding(Level.FAILS, none & ~trial.in_scope, "the bare column carries {}", [bare]),
        Finding(
            Level.FAILS,
            none & trial.in_scope & (demand > ceiling.value),
            "the strain cap holds the capacity under {} with any number of plies",
            [ceiling],
        ),
        Finding(
            Level.FAILS,
            none & (demand <= ceiling.value),
            f"the limit on plies governs: {frp.MAX_PLIES} plies carry only {{}}",
            [most],
        ),
        Finding(Level.OK, wrapped & capped, f"the strain cap ({aci440.STRAIN_CAP}) governs"),
        Finding(Level.OK, wrapped & too_light, f"minimum confinement (fl/fc >= {aci440.MIN_CONFINEMENT}) governs"),
        Finding(Level.OK, wrapped & ~capped & ~too_light, "strength governs"),
    ]


def _unknown_loads(x: Any, bare_load: Array, bare: Value, designed: Mask) -> Finding:
    """A load that is not given may be as large as Pu = 1.2 dead + 1.6 live allows."""
    p, factor = x.plain, general.live_factor(x.plain.sustained == "yes")
    unexplained = np.maximum(p.Pu - 1.2 * p.dead - 1.6 * p.live, 0)
    greatest = bare_load + unexplained * np.select([~x.given.dead, ~x.given.live], [1.1 / 1.2, factor / 1.6], 0)
    text = "give dead and live, because the bare column ({}) must carry 1.1 dead + {:g} live"
    return Finding(Level.INCOMPLETE, designed & (greatest > bare * ROUNDING), text, [bare, factor])


CHECK = Check(
    name="column",
    title="Column schedule",
    source=SOURCE,
    help=f"Wrapped columns under axial load, by {SOURCE}, chapter 12.",
    inputs=column_inputs.INPUTS,
    prepare=column_inputs.prepare,
    rules=column_inputs.RULES,
    compute=_compute,
    outputs=(PLIES_NEEDED, Output("phiPn", "φPn", "#,##0"), UTILISATION, Output("fabric", "Fabric", "#,##0.0", False)),
    unchecked=column_inputs.UNCHECKED,
    not_checked="Bending, shear, slender columns, fire, seismic loads and service stresses are not checked.",
    signs=("Ef Ast Pu", "Ef Ast CE"),
    sheet_rows=250,
    place=1,
    examples=(
        "mark, shape, b, h, rc, Ast, Pu, dead, live, Mu, plies, spiral, fc, fy, length, product, exposure",
        "C1, rectangle, 450|18, 450|18, 30|1.25, 3900|6.3, 3900|920, 1900|450, 1000|235, , , ties, 30|4.4, 420|60, "
        "2600|102, Example carbon sheet, interior",
        "C2, rectangle, 400|16, 600|24, 30|1.25, 4800|7.6, 4500|1050, 2200|510, 1150|270",
        "C3, circle, 500|20, , , 3900|6.3, 5000|1170, 2300|535, 1400|330, , , spiral",
        "C4, circle, 500|20, , , 3900|6.3, 4200|980, 2000|470, 1100|255, , 2",
        "C5, rectangle, 500|20, 500|20, 30|1.25, 4900|8, 3600|840, 1800|420, 900|210",
        "C6, rectangle, 450|18, 450|18, 30|1.25, 3900|6.3, 3800|890, 1900|445, 950|222, 120|90",
        "C7, circle, 500|20, , , 3900|6.3, 4100|960, , ",
        "C8, rectangle, 400|16, 1000|40, 30|1.25, 6000|9.5, 7000|1620, 3500|810, 1750|405",
    ),
)
