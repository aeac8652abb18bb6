"""A beam's calculation in flexure, in the order in which it is printed."""

from collections.abc import Iterator

import numpy as np

from frpxl.codes.aci_318_19.materials import yield_strain
from frpxl.codes.aci_440_2r_17 import flexure as aci440
from frpxl.codes.aci_440_2r_17.general import RUPTURE_SHARE
from frpxl.core.arrays import Mask
from frpxl.core.units import LARGE_AREA, MOMENT, NUMBER, STRESS
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design.batch import Batch
from frpxl.design.beam.flexure import search
from frpxl.design.beam.flexure.drawings import SolvedBeams
from frpxl.design.beam.flexure.ends import Ends
from frpxl.design.beam.flexure.inputs import Flexure, section_of
from frpxl.design.beam.flexure.strengthened import Strengthened
from frpxl.design.beam.inputs import deep_beams
from frpxl.design.common import stirrups
from frpxl.design.common.concrete import strong_enough_to_bond
from frpxl.design.common.loads import Unfactored, demand, stands_if_the_frp_is_lost
from frpxl.design.common.plies import Plies, least_plies
from frpxl.design.common.requirements import Requirement
from frpxl.design.declaration import Calculation
from frpxl.formulas.expressions import Value, is_given, only_if, value_of
from frpxl.formulas.references import GEOMETRY, OURS
from frpxl.formulas.steps import ROUNDING, limit, step


def compute(batch: Batch[Flexure]) -> Calculation:
    """Check every row."""
    beam = batch.recorded
    arrays = batch.arrays

    # The moment
    moments = Unfactored(beam.Mdead, beam.Mlive, beam.sustained, MOMENT)
    Mu, raised = demand("Mu", beam.Mu, moments)

    # The bare beam, which must stand if its FRP is lost
    bare, bare_balance = aci440.bare_strength(section_of(beam))
    stands = stands_if_the_frp_is_lost("beam", "Mbare", moments, bare)
    can_bond = strong_enough_to_bond(beam.fc, batch.us)

    # The plies
    needs_frp = value_of(bare) * ROUNDING < value_of(Mu)
    trials = search.try_plies(arrays, value_of(Mu), rows=needs_frp & can_bond.is_met)
    least = np.where(needs_frp, least_plies(trials.passes), np.where(is_given(Mu), 0, np.nan))
    otherwise = np.where(np.isnan(least), trials.nearest_plies, least)
    plies = Plies.of(beam, needed=only_if(stands.is_met, least), otherwise=otherwise)
    has_frp = plies.used.value > 0
    no_design = plies.are_unknown | (has_frp & ~can_bond.is_met)
    is_designed = has_frp & ~no_design

    # The strength and the service stresses with those plies
    strengthened = Strengthened(beam, plies.used, Mu, bare)
    is_elastic = _elastic_at_installation(beam, strengthened)
    mode = _failure_mode(strengthened)
    utilisation = step("utilisation", "Moment over strength", Mu / strengthened.phiMn, NUMBER, aci440.CHAPTER)

    # The FRP's length and its ends
    ldf = aci440.development_length(beam.fc, beam.frp.Ef, strengthened.t)
    is_long_enough = _long_enough(beam, ldf)
    ends = Ends(beam, strengthened)

    def with_frp(*values: Value) -> list[Value]:
        return [only_if(plies.used > 0, value) for value in values]

    printed = [
        Mu,
        bare_balance,
        bare,
        stands.limit,
        *with_frp(can_bond.limit, is_elastic.limit, strengthened.balance),
        strengthened.carries,
        np.where(plies.used > 0, mode, ""),
        *with_frp(*(service.holds for service in strengthened.service_limits)),
        *with_frp(ldf, only_if(is_given(beam.length), is_long_enough.limit), *ends.printed()),
        utilisation,
        plies.needed,
        _fabric(beam, plies.used),
    ]
    service_names = [service.name for service in strengthened.service_limits]
    findings = [
        stands.finding(),
        can_bond.finding(has_frp),
        *plies.findings(value_of(utilisation), "FRP"),
        *search.why_none_pass(trials, np.isnan(least) & can_bond.is_met, service_names),
        *search.what_sets_the_plies(trials, plies.needed.value, service_names),
        *_service_stresses(strengthened, has_frp & can_bond.is_met),
        is_elastic.finding(has_frp),
        is_long_enough.finding(is_designed & is_given(arrays.length)),
        *ends.findings(is_designed),
        deep_beams(arrays.span, arrays.h, arrays.d),
        stirrups.doubtful_concrete_shear(arrays.Vc, stirrups.Web(arrays.fc, arrays.b, arrays.d)).within(is_designed),
        *_how_it_fails(arrays, strengthened, is_designed, mode, ldf),
        _unknown_fibre(arrays, strengthened, has_frp),
        *raised,
    ]
    drawn = SolvedBeams(arrays, plies.used.value, strengthened.failure.c, value_of(strengthened.state.ec))
    return Calculation(printed, findings, no_design, details=drawn)


def _elastic_at_installation(beam: Flexure, strengthened: Strengthened) -> Requirement:
    holds = strengthened.steel_strain_at_installation <= yield_strain(beam.fy)
    holds = limit("Installation", "The steel has not yielded as the FRP is bonded", holds, OURS)
    return Requirement(holds, "the steel has yielded under Mi, before the FRP is bonded")


def _failure_mode(strengthened: Strengthened) -> Value:
    ruptures = strengthened.bonded.efd * ROUNDING >= RUPTURE_SHARE * strengthened.efu
    mode = np.where(strengthened.failure.crushes, "crushing", np.where(ruptures, "FRP rupture", "debonding"))
    return step("mode", "How the beam fails", mode, NUMBER, aci440.CHAPTER)


def _long_enough(beam: Flexure, ldf: Value) -> Requirement:
    holds = limit("Length", "The FRP is long enough to develop its force", beam.length >= 2 * ldf, OURS)
    return Requirement(holds, "the FRP is shorter than twice its development length, {}", [ldf])


def _fabric(beam: Flexure, plies: Value) -> Value:
    area = np.where(plies > 0, plies * beam.bf * beam.length, 0)
    return step("fabric", "FRP, with no waste and no U-wraps", area, LARGE_AREA, GEOMETRY)


def _service_stresses(strengthened: Strengthened, rows: Mask) -> Iterator[Finding]:
    for service in strengthened.service_limits:
        amounts = [service.stress, Amount(value_of(service.allowed), STRESS)]
        yield Finding(Level.FAILS, rows & ~value_of(service.holds), f"{service.name}: {{}} exceeds {{}}", amounts)


def _how_it_fails(beam: Flexure, strengthened: Strengthened, rows: Mask, mode: Value, ldf: Value) -> Iterator[Finding]:
    is_brittle = value_of(strengthened.state.es) < yield_strain(beam.fy)
    yield Finding(Level.CAUTION, rows & is_brittle, "the steel does not yield, so the failure is brittle")
    yield Finding(Level.OK, rows, "the failure mode is {}; extend it {} past the cracked part", [mode, ldf])
    yield Finding(Level.OK, rows & strengthened.failure.is_between_modes, "the weaker of two failure modes is used")


def _unknown_fibre(beam: Flexure, strengthened: Strengthened, rows: Mask) -> Finding:
    matters = (beam.frp.fibre == "") & ~value_of(strengthened.creep_rupture.holds)
    return Finding(Level.OK, rows & matters, "with no fibre given, creep rupture is that of glass")
