"""What the column check says of each row. This works on arrays. Notes of one level are shown in this order."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_318_19 import loads as combinations
from frpxl.codes.aci_440_2r_17 import confinement as aci440
from frpxl.codes.aci_440_2r_17.general import BARE_DEAD_FACTOR
from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.units import FORCE, LENGTH, MOMENT
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.batch import Batch
from frpxl.design.column.axial import Axial
from frpxl.design.column.inputs import Column, is_circle, unfactored_loads
from frpxl.design.column.load_cases import heaviest
from frpxl.design.column.search import GoverningCase, Search
from frpxl.design.column.shear import ColumnShear
from frpxl.design.common.loads import raised_findings
from frpxl.design.common.plies import MAX_PLIES, Plies
from frpxl.design.common.requirements import Requirement
from frpxl.design.groups import Groups
from frpxl.formulas.expressions import is_given
from frpxl.formulas.steps import ROUNDING
from frpxl.mechanics.sections import Section

# Our own limits on the longer side over the shorter. The lower one holds if that side could be a storey's height.
_WALL_ASPECT = 4
_DOUBTFUL_ASPECT = 2
_SHORTEST_HEIGHT = 2000  # mm


class Results(NamedTuple):
    """What the findings need of the recorded calculation."""

    plies: Plies
    utilisation: Array
    stands: Requirement  # if the wrap is lost
    governing_row: Indices  # of each row's column

    @property
    def governs(self) -> Mask:
        return self.governing_row == np.arange(len(self.governing_row))


def findings(batch: Batch[Column], trial: Axial, found: Search, shear: ColumnShear, results: Results) -> list[Finding]:
    """`trial` gives the axial strength with any plies."""
    column = batch.arrays
    has_answer = ~(found.depends_on_layout | batch.members.any(found.is_too_slender | found.is_unsolved))
    of_strength = [
        *results.plies.findings(results.utilisation, "wrap"),
        *_why_no_wrap_is_enough(trial, found, batch.us),
        *_what_sets_the_plies(trial, found, batch.members, results),
    ]
    is_magnified = (found.magnifier > 1) & ~found.is_too_slender
    return [
        Finding(Level.INCOMPLETE, ~is_given(column.Pu), "axial capacity only, as the table gives no Pu to check"),
        Finding(Level.NO_ANSWER, found.is_unsolved, "the section's strength was not found for this load"),
        results.stands.finding(),
        *_too_slender(found),
        *(finding.within(has_answer) for finding in of_strength),
        *_governing_load(batch, found, results),
        *raised_findings("Pu", found.case.is_raised & is_given(column.Pu), unfactored_loads(column)),
        Finding(Level.OK, is_magnified, "slender: moments magnified up to {:.2f} times", [found.magnifier]),
        Finding(Level.OK, column.Pu < 0, "Pu is negative, so it is taken as tension"),
        Finding(Level.OK, column.fy > trial.fy, "fy counts as {} in the axial strength", [aci318.max_fy(batch.us)]),
        *_layout(batch, found),
        *_if_the_wrap_is_lost(batch, found, results.plies),
        *shear.findings(),
        *_length(batch),
        _wall(trial.section),
    ]


def _too_slender(found: Search) -> Iterator[Finding]:
    buckles = np.isinf(found.magnifier)
    yield Finding(Level.FAILS, buckles, "the column buckles under this load, and no wrap can help")
    text = f"too slender: the moments are magnified {{:.2f}} times, over {aci318.MAX_MAGNIFIER}, and no wrap can help"
    yield Finding(Level.FAILS, found.is_too_slender & ~buckles, text, [found.magnifier])


def _why_no_wrap_is_enough(trial: Axial, found: Search, us: Mask) -> Iterator[Finding]:
    case = found.case
    fails = np.isnan(found.least_for_strength) & ~np.isnan(case.loads.P)
    if fails.any():
        is_past_help = case.loads.need_analysis & case.is_past_help
        yield from _past_help(case, fails & is_past_help)
        yield from _out_of_scope(trial, case, us, fails & ~is_past_help & ~trial.in_scope)
        yield from _too_few_plies(trial, found, fails & ~is_past_help & trial.in_scope)
    text = "no wrap is enough for the shear: utilisation {:.2f}"
    yield Finding(Level.FAILS, np.isnan(found.least_for_shear), text, [found.shear_utilisation])


def _past_help(case: GoverningCase, rows: Mask) -> Iterator[Finding]:
    for applies, why in (
        (case.loads.P < 0, "tension governs"),
        (case.loads.P >= 0, "bending governs and the bars yield first"),
    ):
        text = f"no wrap can help, because {why}: utilisation {{:.2f}}"
        yield Finding(Level.FAILS, rows & applies, text, [case.utilisation])


def _out_of_scope(trial: Axial, case: GoverningCase, us: Mask, rows: Mask) -> Iterator[Finding]:
    scope = trial.scope
    rectangle = ~trial.section.circular
    limits: list[tuple[Mask, str, object]] = [
        (~scope.is_weak_enough, "the concrete's strength (fc >= {})", aci440.strongest_concrete(us)),
        (rectangle & ~scope.is_stocky, "the shape (h/b > {:g})", aci440.MAX_ASPECT),
        (rectangle & ~scope.is_small_enough, "the shape (a side over {})", aci440.longest_side(us)),
        (rectangle & ~scope.is_rounded, "the shape (corner radius under {})", aci440.sharpest_corner(us)),
    ]
    for applies, why, bound in limits:
        yield Finding(Level.FAILS, rows & applies, f"no credit for a wrap because of {why}", [bound])
    bends = case.loads.need_analysis
    bare = Amount(trial.phiPn(trial.column.fc), FORCE)
    yield Finding(Level.FAILS, rows & ~bends, "the bare column carries {}", [bare])
    yield Finding(Level.FAILS, rows & bends, "the bare column's utilisation is {:.2f}", [case.utilisation])


def _too_few_plies(trial: Axial, found: Search, rows: Mask) -> Iterator[Finding]:
    case = found.case
    ceiling = trial.phiPn(trial.confinement(plies=1e9).fcc)
    is_capped = ceiling < case.loads.P
    text = "the strain cap keeps the capacity under {} with any number of plies"
    yield Finding(Level.FAILS, rows & is_capped, text, [Amount(ceiling, FORCE)])

    bends = case.loads.need_analysis
    with_most = trial.phiPn(trial.confinement(MAX_PLIES).fcc)
    text = f"the limit on plies governs: {MAX_PLIES} plies carry only {{}}"
    yield Finding(Level.FAILS, rows & ~is_capped & ~bends, text, [Amount(with_most, FORCE)])
    text = f"with these moments, even {MAX_PLIES} plies are too few: utilisation {{:.2f}} with {{:g}}"
    yield Finding(Level.FAILS, rows & ~is_capped & bends, text, [case.utilisation, found.plies])


def _what_sets_the_plies(trial: Axial, found: Search, members: Groups, results: Results) -> Iterator[Finding]:
    is_wrapped = results.governs & (results.plies.needed.value > 0)
    by_shear = members.max(found.least_for_shear) > members.max(found.least_for_strength)
    yield Finding(Level.OK, is_wrapped & by_shear, "shear governs")

    by_axial_load = is_wrapped & ~by_shear & ~found.case.loads.need_analysis
    if not by_axial_load.any():
        return
    least = np.nan_to_num(found.least)
    by_cap = ~trial.confinement(least).within_cap
    one_less = trial.confinement(least - 1)
    by_minimum = ~by_cap & ~one_less.credited & (trial.phiPn(one_less.uncapped_fcc) >= found.case.loads.P)
    for applies, what in (
        (by_cap, f"the strain cap ({aci440.STRAIN_CAP})"),
        (by_minimum, f"minimum confinement (fl/fc >= {aci440.MIN_CONFINEMENT})"),
        (~by_cap & ~by_minimum, "strength"),
    ):
        yield Finding(Level.OK, by_axial_load & applies, f"{what} governs")


def _governing_load(batch: Batch[Column], found: Search, results: Results) -> Iterator[Finding]:
    governs = results.governs
    is_named = batch.arrays.combination != ""
    loads = found.case.loads
    amounts = [batch.names, Amount(loads.P, FORCE), Amount(loads.Mx, MOMENT), Amount(loads.My, MOMENT)]
    has_moments = ~np.isinf(found.magnifier)
    yield Finding(Level.OK, governs & is_named & has_moments, "{} governs: Pu = {}, Mx = {}, My = {}", amounts)
    yield Finding(Level.OK, governs & ~is_named & batch.members.any(~governs), "this row governs its column")
    yield Finding(Level.OK, ~governs, "{} governs this column", [batch.names[results.governing_row]])


def _layout(batch: Batch[Column], found: Search) -> Iterator[Finding]:
    text = "it fails with the assumed bars and passes with other usual ones, so the layout decides"
    yield Finding(Level.INCOMPLETE, found.depends_on_layout, text)

    circle = is_circle(batch.arrays)
    is_typed = batch.typed.nb & batch.typed.edge & (batch.typed.nh | circle)
    is_derived = found.has_moment & ~is_typed & ~found.is_layout_assumed
    layout = found.layout
    for rows, bars, counts in (
        (~circle, "{:g} by {:g} bars", [layout.nb, layout.nh]),
        (circle, "a ring of {:g} bars", [layout.nb]),
    ):
        amounts = [*counts, Amount(layout.edge, LENGTH)]
        text = f"the layout is assumed, as {bars} at {{}} from the face: give bars and cover, or nb, nh and edge"
        yield Finding(Level.INCOMPLETE, rows & found.is_layout_assumed, text, amounts)
        yield Finding(Level.OK, rows & is_derived, f"taken as {bars} at {{}} from the face", amounts)


def _if_the_wrap_is_lost(batch: Batch[Column], found: Search, plies: Plies) -> Iterator[Finding]:
    """Where the bare column may not stand: a dead or live load that is not given may be as large as Pu allows."""
    column = batch.arrays
    loads = unfactored_loads(column)
    # The part of Pu that the given loads do not explain may all be the load that is not given.
    unexplained = np.maximum(column.Pu - combinations.with_dead_and_live(column.dead, column.live), 0)
    if_it_is_dead = BARE_DEAD_FACTOR / combinations.DEAD_FACTOR
    if_it_is_live = loads.live_factor / combinations.LIVE_FACTOR
    on_the_bare_column = np.select([~batch.given.dead, ~batch.given.live], [if_it_is_dead, if_it_is_live], 0)
    at_most = loads.if_the_frp_is_lost("Pbare") + unexplained * on_the_bare_column

    needs_wrap = (plies.needed.value > 0) & (batch.members.max(found.least_for_strength) > 0) & (found.case.loads.P > 0)
    in_doubt = needs_wrap & (at_most > found.case.bare_strength * ROUNDING)
    has_both = batch.given.dead & batch.given.live
    is_heaviest = heaviest(column.Pu, batch.members)
    amounts = [Amount(found.case.bare_strength, FORCE), loads.live_factor]
    load = f"{BARE_DEAD_FACTOR} dead + {{:g}} live"
    text = f"give dead and live, because the bare column ({{}}) must carry {load}"
    yield Finding(Level.INCOMPLETE, in_doubt & ~has_both & (is_heaviest | (unexplained > 0)), text, amounts)
    text = f"at this eccentricity the bare column carries {{}}: check it for {load} with their moments"
    yield Finding(Level.INCOMPLETE, in_doubt & has_both & is_heaviest, text, amounts)


def _length(batch: Batch[Column]) -> Iterator[Finding]:
    column = batch.arrays
    lacks_length = ~is_given(column.length)
    is_unbraced = column.k > 1
    yield Finding(
        Level.INCOMPLETE, lacks_length & is_unbraced, "k is given with no length, so slenderness is not checked"
    )
    left_it_blank = lacks_length & (batch.headed.length | batch.headed.height | batch.headed.wrapped)
    yield Finding(Level.OK, left_it_blank & ~is_unbraced, "it has no length, so slenderness is not checked")
    text = "length = {} is very short: is it in the right unit?"
    yield Finding(Level.CAUTION, column.length < 1500, text, [Amount(column.length, LENGTH)])


def _wall(section: Section) -> Finding:
    could_be_a_height = section.long >= _SHORTEST_HEIGHT
    is_too_long = section.long > np.where(could_be_a_height, _DOUBTFUL_ASPECT, _WALL_ASPECT) * section.short
    text = "one side is {:.1f} times the other: this is a wall, or h is the height"
    return Finding(Level.INCOMPLETE, is_too_long, text, [section.long / section.short])
