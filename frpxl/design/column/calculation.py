"""A column's calculation, in the order in which it is printed.

A search on plain arrays first finds the plies, and the load case that governs each row. The steps for that case are
then recorded, from the same rules.
"""

import numpy as np

from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_318_19 import loads as combinations
from frpxl.codes.aci_440_2r_17.confinement import CHAPTER
from frpxl.core.arrays import Indices, Mask
from frpxl.core.units import FORCE, LARGE_AREA, MOMENT, NUMBER
from frpxl.design.batch import Batch
from frpxl.design.column.axial import Axial
from frpxl.design.column.bending import AxialStrength, DesignLoad, bare_bending, wrapped_bending
from frpxl.design.column.drawings import SolvedColumns
from frpxl.design.column.findings import Results, findings
from frpxl.design.column.inputs import Column, is_circle, unfactored_loads
from frpxl.design.column.load_cases import design_moments
from frpxl.design.column.search import GoverningCase, Search, search
from frpxl.design.column.shear import ColumnShear
from frpxl.design.common.loads import stands_if_the_frp_is_lost
from frpxl.design.common.plies import Plies
from frpxl.design.declaration import Calculation
from frpxl.formulas.expressions import Value, is_given, only_if, unless, value_of
from frpxl.formulas.references import GEOMETRY, OURS, Reference
from frpxl.formulas.steps import ROUNDING, Solved, Step, condition, limit, step

_ALL_LOADS = Reference("search over all loads")


def compute(batch: Batch[Column]) -> Calculation:
    """Check every row."""
    trial = Axial(batch.arrays, batch.us)
    shear = ColumnShear(trial, batch.us)
    found = search(batch, shear)
    governing_row = batch.members.row_of_max(found.severity)
    is_stable = ~batch.members.any(found.is_too_slender)

    column = batch.recorded
    axial = Axial(column, batch.us)

    # The load, with what slenderness adds
    Pu = _axial_load(column, found.case)
    about_x, about_y = design_moments(column, Pu, found.case.minimum_about_y)
    load = DesignLoad(Pu, about_x.moment, about_y.moment)
    buckles = condition("Buckling", "The column buckles", about_x.buckles | about_y.buckles, aci318.UNVERIFIED)
    bends = about_x.is_slender | about_y.is_slender | (np.abs(column.Mx) + np.abs(column.My) > 0) | (Pu < 0)
    bends = condition("Bending", "There is a moment or a tension", bends, OURS)
    moment = np.where(is_circle(column), load.Mx, np.sqrt(load.Mx**2 + load.My**2))
    moment = step("Mu,d", "Resultant moment to design for", moment, MOMENT, GEOMETRY)

    # The bare column, which must stand if its wrap is lost
    bare = step("phiPn,bare", "Design axial strength with no wrap", axial.phiPn(column.fc), FORCE, CHAPTER)
    stands = stands_if_the_frp_is_lost("column", "Pbare", unfactored_loads(column), bare)

    # The wrap, under axial load alone
    plies = Plies.of(column, needed=only_if(stands.is_met & is_stable, found.least), otherwise=found.plies)
    is_wrapped = plies.used > 0
    confined = axial.confinement(plies.used)
    axial_strength = np.where(is_wrapped, axial.phiPn(confined.fcc), bare)
    phiPn_max = step("phiPn,max", "Design strength under axial load alone", axial_strength, FORCE, CHAPTER)

    # The strength under the load's moments, as a multiple of the load
    without_wrap = bare_bending(axial, load, found.case)
    with_wrap = wrapped_bending(
        axial, load, found.case, plies.used, without_wrap, AxialStrength(bare, confined, phiPn_max)
    )
    ratio = with_wrap.strength_over_load
    phiPn = step("phiPn", "Design axial strength", np.where(bends, ratio * Pu, axial_strength), FORCE, CHAPTER)
    phiMn = only_if(bends, ratio * moment)
    phiMn = step("phiMn", "Design moment strength, with that axial strength", phiMn, MOMENT, CHAPTER)

    # The limits, and the result
    carries_load = np.where(Pu < 0, np.abs(Pu) <= np.abs(phiPn) * ROUNDING, Pu <= phiPn * ROUNDING)
    carries_load = limit("Axial load", "The column carries the axial load", carries_load, CHAPTER)
    carries_moment = limit("Moment", "The column carries the moment", moment <= phiMn * ROUNDING, CHAPTER)
    in_shear = shear.record(axial, plies.used)
    utilisation = _utilisation(np.where(bends, 1 / ratio, Pu / phiPn), in_shear.utilisation, shear.is_checked)

    unless_it_buckles = [
        only_if(bends, moment),
        bare,
        only_if(column.dead + column.live > 0, stands.limit),
        only_if(is_wrapped, confined.fcc),
        only_if(is_wrapped, confined.eccu),
        *(only_if(bends, each) for each in (phiPn_max, *without_wrap.printed, *with_wrap.printed)),
        phiPn,
        only_if(is_given(Pu), carries_load),
        only_if(bends, only_if(moment > 0, carries_moment)),
        *in_shear.limits,
        utilisation,
        plies.needed,
        _fabric(axial, plies.used, counts=governing_row == np.arange(batch.size)),
    ]
    return Calculation(
        printed=[
            _name_of_case(batch, found, plies),
            Pu,
            about_x.is_stable,
            about_y.is_stable,
            *(unless(buckles, each) for each in unless_it_buckles),
        ],
        findings=findings(batch, trial, found, shear, Results(plies, value_of(utilisation), stands, governing_row)),
        no_design=plies.are_unknown | found.depends_on_layout | ~is_stable | batch.members.any(found.is_unsolved),
        unprinted=[_name_of_governing(batch, governing_row), _weak_axis_slenderness(axial)],
        severity=found.severity,
        details=SolvedColumns(batch.arrays, batch.us, batch.members, found),
    )


def _axial_load(column: Column, case: GoverningCase) -> Value:
    """Pu, raised to the gravity load where the search found that case to govern."""
    gravity = step("Pg", "Least factored load from dead and live", unfactored_loads(column).gravity, FORCE, OURS)
    has_gravity_load = column.dead + column.live > 0
    at_least_gravity = np.where(has_gravity_load, combinations.raised(column.Pu, gravity), column.Pu)

    # The rest only chooses the formula to print. The search has settled each row's load (load_cases.py).
    # An edit of the live formulas that makes a tension must not be hidden by the gravity load.
    was_raised_from_tension = case.is_raised & (value_of(column.Pu) < 0)
    unless_in_tension = np.where(column.Pu < 0, column.Pu, at_least_gravity)
    raised = np.where(was_raised_from_tension, at_least_gravity, unless_in_tension)
    # A lower Pu stays where another combination stands for gravity, or where it is the worse beside a moment.
    stays_lower = ~case.is_raised & combinations.falls_short(column.Pu, gravity) & (value_of(gravity) > 0)
    may_rise = case.is_raised | (is_given(column.Pu) & ~stays_lower)
    return step("Pu,d", "Axial load to design for", np.where(may_rise, raised, column.Pu), FORCE, OURS)


def _utilisation(of_strength: Value, in_shear: Value, is_shear_checked: Mask) -> Value:
    beside_shear = step("utilisation,P", "Axial load and moments over strength", of_strength, NUMBER, CHAPTER)
    used = np.where(is_shear_checked, np.maximum(beside_shear, in_shear), of_strength)
    return step("utilisation", "Load over strength", used, NUMBER, CHAPTER)


def _fabric(axial: Axial, plies: Value, counts: Mask) -> Value:
    """Only one row of each column `counts` it."""
    area = np.where(plies > 0, plies * (axial.section.perimeter + axial.column.lap) * axial.column.length, 0)
    return step("fabric", "Fabric, with no waste", np.where(counts, area, 0), LARGE_AREA, GEOMETRY)


def _name_of_case(batch: Batch[Column], found: Search, plies: Plies) -> Solved:
    """Which load the steps are for, where others were checked too."""
    column = batch.arrays
    raised = f", raised to {combinations.DEAD_AND_LIVE} or {combinations.DEAD_ALONE}"
    name = np.where(column.combination == "", "the row's load", column.combination)
    name += np.where(found.case.is_raised, raised, "").astype(object)
    name += np.where(found.case.minimum_about_y, ", with the minimum moment as My", "").astype(object)
    has_other_rows = np.bincount(batch.members.member)[batch.members.member] > 1
    is_worth_naming = found.has_several_cases | has_other_rows | (column.Pu < 0)
    rests_on = [*plies.needed.rests_on, plies.used]
    return Solved("case", "The load that governs", np.where(is_worth_naming, name, ""), NUMBER, _ALL_LOADS, rests_on)


def _name_of_governing(batch: Batch[Column], governing_row: Indices) -> Step:
    names = batch.arrays.combination[governing_row]
    return Step("governing", "The combination that governs the column", names, NUMBER, _ALL_LOADS)


def _weak_axis_slenderness(axial: Axial) -> Value:
    column = axial.column
    depth = np.where(axial.section.circular, column.b, axial.section.short)
    ratio = aci318.slenderness(axial.section.circular, depth, column.k * column.length)
    return step("slenderness", "Slenderness about the weak axis", ratio, NUMBER, aci318.UNVERIFIED)
