"""A beam's calculation in shear, in the order in which it is printed."""

from collections.abc import Iterator

import numpy as np

from frpxl.codes.aci_440_2r_17 import shear as aci440
from frpxl.codes.aci_440_2r_17.confinement import sharpest_corner
from frpxl.core.arrays import Array, Mask
from frpxl.core.units import FORCE, LARGE_AREA, LENGTH, NUMBER
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.batch import Batch
from frpxl.design.beam.inputs import deep_beams
from frpxl.design.beam.shear.drawings import SolvedWebs
from frpxl.design.beam.shear.inputs import Shear, web_of
from frpxl.design.beam.shear.strength import ShearStrength, Spacing, radians
from frpxl.design.common import stirrups
from frpxl.design.common.concrete import strong_enough_to_bond
from frpxl.design.common.loads import Unfactored, demand, stands_if_the_frp_is_lost
from frpxl.design.common.plies import MAX_PLIES, PLY_COUNTS, Plies, least_plies
from frpxl.design.common.requirements import Requirement
from frpxl.design.declaration import Calculation
from frpxl.formulas.expressions import Value, is_given, only_if, value_of
from frpxl.formulas.references import GEOMETRY
from frpxl.formulas.steps import ROUNDING, limit, step


def compute(batch: Batch[Shear]) -> Calculation:
    """Check every row."""
    beam = batch.recorded
    arrays = batch.arrays
    strength = ShearStrength(beam)

    # The shear
    shears = Unfactored(beam.Vdead, beam.Vlive, beam.sustained, FORCE)
    Vu, raised = demand("Vu", beam.Vu, shears)

    # The bare beam, which must stand if its FRP is lost
    bare = strength.bare()
    stands = stands_if_the_frp_is_lost("beam", "Vbare", shears, bare)
    can_bond = strong_enough_to_bond(beam.fc, batch.us)

    # The plies, from a search on arrays
    trial = ShearStrength(arrays)
    by_plies = trial.with_plies(PLY_COUNTS)
    least = least_plies((by_plies.phiVn * ROUNDING >= value_of(Vu)) & (can_bond.is_met | (PLY_COUNTS == 0)))
    tried = np.where(is_given(arrays.plies), arrays.plies, np.fmin(least, MAX_PLIES))
    has_frp = tried > 0
    is_too_wide = has_frp & Spacing.of(arrays, trial.with_plies(tried)).is_too_wide
    plies = Plies.of(beam, needed=only_if(stands.is_met & ~(is_too_wide & (least > 0)), least), otherwise=tried)

    # The strength with those plies, and the details of the FRP
    found = strength.with_plies(plies.used)
    carries = limit("Shear", "The beam carries the shear", Vu <= found.phiVn * ROUNDING, aci440.LIMITS)
    spacing = Spacing.of(beam, found)
    corners = _round_enough(beam, batch.us)
    wraps_given_corners = is_given(beam.rc) & (beam.scheme != aci440.SIDES)
    utilisation = step("utilisation", "Shear over strength", Vu / found.phiVn, NUMBER, aci440.LIMITS)

    details = (
        can_bond.limit,
        only_if(spacing.has_gaps, spacing.is_allowed),
        only_if(wraps_given_corners, corners.limit),
    )
    printed = [
        Vu,
        bare,
        stands.limit,
        carries,
        *(only_if(plies.used > 0, each) for each in details),
        utilisation,
        plies.needed,
        _fabric(beam, strength.dfv, plies.used),
    ]
    none_pass = np.isnan(least) & can_bond.is_met
    too_wide = "the strips are too far apart: their centres may be at most {}"
    findings = [
        stands.finding(),
        can_bond.finding(has_frp),
        Finding(Level.FAILS, is_too_wide, too_wide, [spacing.greatest]),
        *plies.findings(value_of(utilisation), "FRP"),
        *_why_none_pass(by_plies, none_pass),
        corners.finding(has_frp & value_of(wraps_given_corners)),
        Finding(
            Level.OK,
            has_frp & ~none_pass & value_of(found.is_capped),
            "the web's crushing limit caps what the FRP adds",
        ),
        *(finding.within(has_frp) for finding in _about_the_frp(arrays, spacing, value_of(strength.dfv))),
        deep_beams(arrays.span, arrays.h, arrays.d),
        *raised,
        *stirrups.findings(arrays.stirrups, web_of(arrays)),
    ]
    no_design = plies.are_unknown | (has_frp & ~can_bond.is_met)
    drawn = SolvedWebs(arrays, plies.used.value, value_of(strength.dfv), value_of(Vu), by_plies.phiVn)
    return Calculation(printed, findings, no_design, details=drawn)


def _round_enough(beam: Shear, us: Mask) -> Requirement:
    least = sharpest_corner(us)
    holds = limit("Corners", "The wrapped corners are round enough", beam.rc >= least, least.reference)
    return Requirement(holds, "the wrapped corners need a radius of {}", [least])


def _fabric(beam: Shear, dfv: Value, plies: Value) -> Value:
    two_sides = 2 * (dfv + beam.h - beam.d)
    all_round = 2 * (beam.b + beam.h) + beam.lap
    girth = np.where(
        beam.scheme == aci440.FULL, all_round, np.where(beam.scheme == aci440.U, two_sides + beam.b, two_sides)
    )
    if_slanting = np.minimum(beam.wf / beam.sf / np.sin(radians(beam)), 1)
    share_of_strips = np.where(beam.angle == 90, beam.wf / beam.sf, if_slanting)
    area = plies * girth * beam.length * np.where(is_given(beam.sf), share_of_strips, 1)
    return step("fabric", "Fabric, with no waste", np.where(plies == 0, 0, area), LARGE_AREA, GEOMETRY)


def _why_none_pass(by_plies: aci440.Strength, rows: Mask) -> Iterator[Finding]:
    with_most = [Amount(by_plies.phiVn[-1], FORCE)]
    is_capped = by_plies.is_capped[-1]
    text = "the web's crushing limit holds the strength under {}, whatever the FRP"
    yield Finding(Level.FAILS, rows & is_capped, text, with_most)
    yield Finding(Level.FAILS, rows & ~is_capped, f"even {MAX_PLIES} plies give only {{}}", with_most)


def _about_the_frp(beam: Shear, spacing: Spacing, dfv: Array) -> Iterator[Finding]:
    has_gaps = value_of(spacing.has_gaps)
    only_in_2008 = has_gaps & ~spacing.is_too_wide & (beam.sf > value_of(spacing.greatest) * ROUNDING)
    text = "the strips' centres are over {} apart, which only the 2008 edition allows"
    yield Finding(Level.CAUTION, only_in_2008, text, [spacing.greatest])
    text = "FRP on the sides alone added less than this in two tests of three"
    yield Finding(Level.CAUTION, beam.scheme == aci440.SIDES, text)
    text = "a full wrap must pass through the slab"
    yield Finding(Level.CAUTION, (beam.scheme == aci440.FULL) & (beam.hflange > 0), text)
    yield Finding(Level.OK, beam.dfv > dfv * ROUNDING, "dfv counts as {}", [Amount(dfv, LENGTH)])
    yield Finding(Level.OK, ~is_given(beam.sf), "the sheet is taken as continuous")
    yield Finding(Level.OK, ~has_gaps & (beam.angle < 90), "a slanting sheet counts as wf = sf sin(angle)")
