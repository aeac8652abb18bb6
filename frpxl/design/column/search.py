"""Finding each column's plies from all of its loads, and the load case that governs each row. This works on arrays."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.columns import MAX_MAGNIFIER
from frpxl.core.arrays import Array, Indices, Mask
from frpxl.design.batch import Batch
from frpxl.design.column import bar_layout
from frpxl.design.column.bar_layout import Layout
from frpxl.design.column.inputs import Column
from frpxl.design.column.interaction import ByTheGuide, Interaction
from frpxl.design.column.load_cases import LoadCases, Loads, load_cases
from frpxl.design.column.shear import ColumnShear
from frpxl.design.common.plies import MAX_PLIES
from frpxl.design.groups import Groups
from frpxl.formulas.expressions import is_given
from frpxl.formulas.steps import ROUNDING
from frpxl.mechanics.strength import Strength


class GoverningCase(NamedTuple):
    """Of each row: the load case that uses most of the strength, and what the solver found for it."""

    loads: Loads
    is_raised: Mask
    minimum_about_y: Mask
    utilisation: Array
    nominal: Strength  # with no wrap
    far_strain: Array  # the greater of the two ways in which a circle's bars may lie
    turn: Array  # of a circle's bars, the worse way
    unwrapped: Array  # nominal strength over the load by the guide's law with no wrap. "Bare" is by ACI 318's.
    wrapped: Array
    is_past_help: Mask  # in tension, or with the far bar yielding
    bare_strength: Array  # the axial load that the bare column carries at this eccentricity


class Search(NamedTuple):
    """Each has an entry for each row."""

    layout: Layout
    least_for_strength: Array  # plies, for the row's own axial load and moments. NaN if none pass.
    least_for_shear: Array
    least: Array  # for all of the column's rows
    plies: Array  # those provided, or else the least, or else the most
    case: GoverningCase
    shear_utilisation: Array
    has_several_cases: Mask
    magnifier: Array  # the greatest among the row's cases
    has_moment: Mask
    is_unsolved: Mask
    is_layout_assumed: Mask
    depends_on_layout: Mask

    @property
    def is_too_slender(self) -> Mask:
        return self.magnifier > MAX_MAGNIFIER

    @property
    def severity(self) -> Array:
        """First a row that buckles, then one that no wrap can save, then the most used."""
        is_hopeless = np.isnan(self.least_for_strength + self.least_for_shear)
        used = np.maximum(self.case.utilisation, self.shear_utilisation)
        return 1e6 * self.is_too_slender + 1e3 * is_hopeless + used


def search(batch: Batch[Column], shear: ColumnShear) -> Search:
    """Try plies against every load case of every row."""
    column = batch.arrays
    members = batch.members
    cases = load_cases(column, members)
    loads = cases.loads
    # `loads`, `interaction` and `utilisation` have an entry for each case. `by_row` gives every case the greatest
    # value among its row's cases, and [first] keeps one entry for each row.
    by_row = Groups(loads.row, len(loads.row))
    first = by_row.first_rows
    layout = bar_layout.completed(column, bar_layout.ASSUMED)
    interaction = Interaction(column, batch.us, layout, loads)

    least_for_strength = by_row.max(interaction.least_plies())[first]
    least_for_shear = shear.least_plies()
    least = members.max(np.maximum(least_for_strength, least_for_shear))
    plies = np.where(is_given(column.plies), column.plies, np.fmin(least, MAX_PLIES))

    guide = interaction.by_the_guide(plies[loads.row], interaction.every_load)
    utilisation = 1 / interaction.strength_over_load(plies[loads.row], interaction.every_load, guide)
    case = _governing_case(cases, interaction, guide, utilisation, at=by_row.row_of_max(utilisation)[first])
    shear_utilisation = shear.utilisation(plies)
    is_unsolved = np.isnan(utilisation) & np.isfinite(interaction.bare_axial + loads.P + loads.Mx + loads.My)

    has_moment = by_row.any(loads.have_moment)[first]
    is_layout_assumed = members.any(has_moment) & ~bar_layout.is_known(column)
    fails_only_in_bending = ~(members.max(case.utilisation) <= ROUNDING) & (members.max(shear_utilisation) <= ROUNDING)
    return Search(
        layout=layout,
        least_for_strength=least_for_strength,
        least_for_shear=least_for_shear,
        least=least,
        plies=plies,
        case=case,
        shear_utilisation=shear_utilisation,
        has_several_cases=np.bincount(loads.row, minlength=batch.size) > 1,
        magnifier=by_row.max(cases.magnifier)[first],
        has_moment=has_moment,
        is_unsolved=by_row.any(is_unsolved)[first],
        is_layout_assumed=is_layout_assumed,
        depends_on_layout=_pass_with_a_favourable_layout(batch, loads, is_layout_assumed & fails_only_in_bending),
    )


def _governing_case(
    cases: LoadCases, interaction: Interaction, guide: ByTheGuide, utilisation: Array, at: Indices
) -> GoverningCase:
    loads = cases.loads.take(at)
    bars_yield = interaction.is_eccentric[at] & ~interaction.is_far_bar_elastic[at]
    return GoverningCase(
        loads=loads,
        is_raised=cases.is_raised[at],
        minimum_about_y=cases.minimum_about_y[at],
        utilisation=utilisation[at],
        nominal=interaction.nominal.take(at),
        far_strain=interaction.far_strain[at],
        turn=interaction.sections.turn[at],
        unwrapped=guide.unwrapped[at],
        wrapped=guide.wrapped[at],
        is_past_help=bars_yield | (loads.P <= 0),
        bare_strength=np.minimum(interaction.bare_axial[at], interaction.bare[at] * loads.P),
    )


def _pass_with_a_favourable_layout(batch: Batch[Column], loads: Loads, rows: Mask) -> Mask:
    """Which of these rows' columns do, with the plies provided or else the most."""
    passes = np.zeros(batch.size, dtype=bool)
    if not rows.any():
        return passes
    column = batch.arrays
    loads = loads.take(rows[loads.row])
    plies = np.where(is_given(column.plies), column.plies, MAX_PLIES)[loads.row]
    for usual in bar_layout.FAVOURABLE:
        interaction = Interaction(column, batch.us, bar_layout.completed(column, usual), loads)
        fails = np.zeros(batch.size, dtype=bool)
        fails[loads.row[interaction.strength_over_load(plies, interaction.every_load) * ROUNDING < 1]] = True
        passes |= ~batch.members.any(fails)
    return rows & passes
