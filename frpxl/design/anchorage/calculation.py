"""An anchorage's calculation, in the order in which it is printed."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_440_2r_17.general import GUIDE, debonding_strain, rupture_strain
from frpxl.core.arrays import Array, Indices
from frpxl.core.units import FORCE, LENGTH, NUMBER
from frpxl.core.verdicts import Amount, Finding, Level, outside_tests
from frpxl.design.anchorage.drawings import SolvedAnchorages
from frpxl.design.anchorage.inputs import Anchorage, AnchorageInputs, BondInputs
from frpxl.design.batch import Batch
from frpxl.design.common import frp
from frpxl.design.common.concrete import doubt_header_of_fc, strong_enough_to_bond
from frpxl.design.common.frp import Frp
from frpxl.design.common.plies import MAX_PLIES, PLY_COUNTS, Plies, doubt_header_of_plies, least_plies
from frpxl.design.common.requirements import Requirement
from frpxl.design.declaration import Calculation
from frpxl.design.members import Entries, Members
from frpxl.estimates.equations.bond import CHEN_TENG, CHEN_TENG_CHARACTERISTIC, Joint, chen_teng, effective_length
from frpxl.estimates.problems import JOINT
from frpxl.estimates.specimen_inputs import JointInputs
from frpxl.formulas.expressions import Value, is_given, only_if, value_of
from frpxl.formulas.references import GEOMETRY, OURS
from frpxl.formulas.steps import ROUNDING, limit, step

# Tests of stiff FRP scatter more, so above this Ef t (N/mm) the characteristic coefficient falls, down to the least.
_STIFF = 100e3
_LEAST_COEFFICIENT = 0.23


class Strip(NamedTuple):
    """The FRP. t is the thickness of all its plies."""

    Ef: Value
    ffu: Value
    CE: Value
    t: Value

    @classmethod
    def of(cls, product: Frp[Value], plies: Value) -> Strip:
        t = step("t", "Thickness of all plies", plies * product.tply, LENGTH, GEOMETRY)
        return cls(product.Ef, product.ffu, product.CE, t)

    def debonding_strain(self, fc: Value) -> Value:
        return debonding_strain(fc, self.Ef, self.t, rupture_strain(self.CE, self.ffu, self.Ef))


def _joint(bond: BondInputs[Value], strip: Strip, L: Value) -> Joint:
    return Joint.of(JointInputs({"fc": bond.fc, "Ef": strip.Ef, "t": strip.t, "L": L, "bf": bond.bf, "bc": bond.bc}))


def resistance(bond: BondInputs[Value], strip: Strip, L: Value) -> Value:
    """The design resistance with this bonded length."""
    joint = _joint(bond, strip, L)
    lowered = np.maximum(CHEN_TENG_CHARACTERISTIC * (_STIFF / joint.K) ** 0.25, _LEAST_COEFFICIENT)
    a = step("a", "Coefficient for the 5 % fractile", np.minimum(CHEN_TENG_CHARACTERISTIC, lowered), NUMBER, OURS)
    Pk = step("Pk", "Characteristic bond strength", chen_teng(joint, a), FORCE, CHEN_TENG)
    Pf = step("Pf", "Force at which the FRP ruptures", strip.CE * strip.ffu * strip.t * bond.bf, FORCE, GUIDE)
    return step("resistance", "Design resistance", np.minimum(Pk / bond.gamma, Pf), FORCE, CHEN_TENG)


class CheckedStrip(NamedTuple):
    """An anchorage whose FRP is known."""

    printed: list[Value]
    findings: list[Finding]
    utilisation: Array
    Le: Array


def check_strip(bond: BondInputs[Value], strip: Strip, can_bond: Requirement) -> CheckedStrip:
    """This takes steps."""
    carried = resistance(bond, strip, bond.L)
    anchors = limit("Anchorage", "The bond anchors the force", bond.demand <= carried * ROUNDING, CHEN_TENG)
    utilisation = step("utilisation", "Demand over resistance", bond.demand / carried, NUMBER, CHEN_TENG)
    printed = [
        can_bond.limit,
        carried,
        only_if(is_given(bond.demand), anchors),
        strip.debonding_strain(bond.fc),
        utilisation,
    ]

    joint = _joint(bond, strip, bond.L)
    Le = value_of(effective_length(joint.fc, joint.K))
    is_short = value_of(bond.L) < Le
    findings = [
        can_bond.finding(),
        Finding(Level.INCOMPLETE, ~is_given(bond.demand), "give the demand"),
        Finding(Level.OK, can_bond.is_met & is_short, "L is under the effective length, {}", [Amount(Le, LENGTH)]),
        Finding(Level.OK, can_bond.is_met & ~is_short, "L reaches the effective length, so a longer bond adds nothing"),
    ]
    for name, given in joint.given.by_name().items():
        findings += outside_tests(name, given, JOINT.tested[name])
    return CheckedStrip(printed, findings, value_of(utilisation), Le)


def prepare(anchorage: AnchorageInputs[Entries], members: Members) -> None:
    """Before the rows are screened."""
    frp.prepare(anchorage.frp, members)
    doubt_header_of_plies(anchorage.plies, members)
    doubt_header_of_fc(anchorage.fc, members)


def compute(batch: Batch[Anchorage]) -> Calculation:
    """Check every row."""
    anchorage = batch.recorded
    arrays = batch.arrays
    can_bond = strong_enough_to_bond(anchorage.fc, batch.us)

    # The plies, from a search on arrays
    by_plies = resistance(arrays, Strip.of(arrays.frp, PLY_COUNTS), arrays.L)
    least = least_plies((by_plies * ROUNDING >= arrays.demand) & can_bond.is_met)
    is_sought = is_given(arrays.demand) & can_bond.is_met
    plies = Plies.of(anchorage, needed=least, otherwise=np.where(is_sought, MAX_PLIES, 1))
    none_pass = is_sought & np.isnan(least)
    has_plies = plies.are_provided | ~none_pass

    checked = check_strip(anchorage, Strip.of(anchorage.frp, plies.used), can_bond)
    findings = [
        *plies.findings(checked.utilisation, "wrap"),
        Finding(Level.FAILS, none_pass, f"even {MAX_PLIES} plies anchor only {{}}", [Amount(by_plies[-1], FORCE)]),
        Finding(Level.OK, ~is_given(arrays.demand) & ~plies.are_provided, "the numbers are for one ply"),
        *(finding.within(has_plies) for finding in checked.findings),
    ]

    def with_other_lengths(rows: Indices, L: Array) -> Array:
        chosen = arrays.take(rows)
        return resistance(chosen, Strip.of(chosen.frp, plies.used.value[rows]), L)

    return Calculation(
        printed=[*checked.printed, plies.needed],
        findings=findings,
        no_design=~can_bond.is_met | ~has_plies,
        details=SolvedAnchorages(arrays, checked.Le, with_other_lengths),
    )
