"""Chapter 10: beams with FRP bonded to the tension face."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.materials import CRUSHING_STRAIN, SECONDARY, beta1, elastic_modulus, reduction_factor
from frpxl.codes.aci_440_2r_17 import SOURCE
from frpxl.core.arrays import Array, Mask, Texts
from frpxl.core.units import FORCE, FRACTION, LENGTH, MOMENT, NUMBER, STRESS
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import OURS, Reference
from frpxl.formulas.steps import Solved, set_apart, step
from frpxl.mechanics.beams import Beam, cracked, plus

CHAPTER = Reference(f"{SOURCE} ch. 10", "checked")
LIMITS = CHAPTER._replace(evidence="secondary")
FRP_FACTOR = 0.85
STEEL_STRESS_LIMIT = 0.8  # of fy, in service
CONCRETE_STRESS_LIMIT = 0.6  # of fc
CREEP_RUPTURE_LIMITS = {"carbon": 0.55, "aramid": 0.30, "glass": 0.20}  # of the design strength
END_SHEAR_LIMIT = 0.67  # of Vc
BARE = SECONDARY._replace(source=f"{SECONDARY.source}, by strain compatibility")
_BALANCED = 1e-3  # how near a depth that a checker finds by hand must come
_NOT_WORKED_OUT = np.array(np.nan)
_MAX_STEPS = 100  # about ten are needed


class Bonded(NamedTuple):
    """The FRP of a beam. A bare beam has Af = 0."""

    Af: Value
    Ef: Value
    efd: Value
    ebi: Value

    @classmethod
    def none(cls) -> Bonded:
        zero: Any = 0  # a plain 0 leaves its terms out of a recorded formula
        return cls(Af=zero, Ef=zero, efd=np.ones(1), ebi=zero)


def strains_at_installation(beam: Beam, Mi: Value) -> tuple[Value, Value]:
    """Of the tension face, which the FRP does not share, and of the steel."""
    Ec = elastic_modulus(beam.fc)
    x, Icr = cracked(beam, Ec)
    ebi = step("ebi", "Strain of the face as the FRP is bonded", Mi * (beam.h - x) / (Icr * Ec), FRACTION, CHAPTER)
    return ebi, ebi * (beam.d - x) / (beam.h - x)


def _peak_strain(fc: Value) -> Value:
    return 1.7 * fc / elastic_modulus(fc)


class State(NamedTuple):
    """A section at failure."""

    compression: Value
    tension: Value
    ec: Value
    es: Value
    efe: Value
    Mns: Value
    Mnf: Value

    def design_strength(self, fy: Value, factor: float = FRP_FACTOR) -> Value:
        return reduction_factor(self.es, fy, False) * (self.Mns + factor * self.Mnf)


def _by_mode(crushes: Mask | bool, crushing: Callable[[], Any], otherwise: Callable[[], Value]) -> Value:
    """The search for c knows its mode, and is spared the other's arithmetic."""
    if isinstance(crushes, bool):
        return crushing() if crushes else otherwise()
    return np.where(crushes, crushing(), otherwise())


def state(beam: Beam, frp: Bonded, c: Value, crushes: Mask | bool, *, moments: bool = True) -> State:
    """With the neutral axis at c, as the concrete crushes or else as the FRP reaches efd."""
    ec = _by_mode(crushes, lambda: CRUSHING_STRAIN, lambda: (frp.efd + frp.ebi) * c / (beam.h - c))
    ec = step("ec", "Strain of the compressed face", ec, FRACTION, CHAPTER)
    efe = _by_mode(crushes, lambda: np.maximum(ec * (beam.h - c) / c - frp.ebi, 0), lambda: frp.efd)
    efe = step("efe", "Effective strain of the FRP", efe, FRACTION, CHAPTER)
    es = step("es", "Strain of the tension steel", ec * (beam.d - c) / c, FRACTION, CHAPTER)
    fs = step("fs", "Stress of the tension steel", np.minimum(beam.Es * es, beam.fy), STRESS, CHAPTER)
    fs2 = np.maximum(np.minimum(beam.Es * ec * (c - beam.d2) / c, beam.fy), -beam.fy)
    fs2 = step("fs2", "Compressive stress of the top steel", fs2, STRESS, CHAPTER)
    e0 = step("e0", "Strain at the concrete's peak", _peak_strain(beam.fc), FRACTION, CHAPTER)
    b1 = step(
        "b1",
        "Depth of the stress block over c",
        _by_mode(crushes, lambda: beta1(beam.fc), lambda: (4 * e0 - ec) / (6 * e0 - 2 * ec)),
        NUMBER,
        LIMITS,
    )
    a1 = step(
        "a1",
        "Stress of the block over fc",
        _by_mode(crushes, lambda: 0.85, lambda: (3 * e0 * ec - ec**2) / (3 * b1 * e0**2)),
        NUMBER,
        LIMITS,
    )
    a = step("a", "Depth of the stress block", b1 * c, LENGTH, CHAPTER)
    overhang = (beam.bflange - beam.b) * beam.hflange
    top = beam.has_top_steel
    in_web = beam.reaches_web(a)
    area = np.where(in_web, beam.b * a + overhang, beam.top_width * a)
    in_frp = frp.Af * frp.Ef * efe
    C = step("C", "Compression", plus(top, a1 * beam.fc * area, beam.As2 * fs2), FORCE, CHAPTER)
    T = step("T", "Tension", beam.As * fs + in_frp, FORCE, CHAPTER)
    if not moments:
        return State(C, T, ec, es, efe, Mns=_NOT_WORKED_OUT, Mnf=_NOT_WORKED_OUT)
    yc = np.where(in_web, (beam.b * a**2 + overhang * beam.hflange) / (2 * area), a / 2)
    yc = step("yc", "Depth of the concrete's force", yc, LENGTH, CHAPTER)
    Mns = plus(top, beam.As * fs * (beam.d - yc), beam.As2 * fs2 * (yc - beam.d2))
    Mns = step("Mns", "Moment of the steel", Mns, MOMENT, CHAPTER)
    return State(C, T, ec, es, efe, Mns, step("Mnf", "Moment of the FRP", in_frp * (beam.h - yc), MOMENT, CHAPTER))


class Failure(NamedTuple):
    """How sections fail."""

    c: Array
    crushes: Mask
    is_between_modes: Mask  # neither stress block, or both, can balance the tension


def _where_modes_meet(beam: Beam, frp: Bonded) -> tuple[Value, Value]:
    """The greatest c at which the FRP fails, and the least at which the concrete crushes."""
    # The parabola means nothing past twice its peak's strain.
    greatest = np.minimum(CRUSHING_STRAIN, 2 * _peak_strain(beam.fc))
    by_frp, by_crushing = (beam.h * ec / (ec + frp.efd + frp.ebi) for ec in (greatest, CRUSHING_STRAIN))
    return by_frp, by_crushing


def failure(beam: Beam, frp: Bonded) -> Failure:
    """The two stress blocks jump where the modes meet, so a section may balance in both or in neither.

    The lower strength is then taken. Nothing of this search is recorded.
    """
    arrays = np.broadcast_arrays(*map(value_of, (*beam, *frp)))
    shape = arrays[0].shape
    flat = [each.ravel() for each in arrays]

    def part(rows: Any) -> tuple[Beam, Bonded]:
        return Beam(*(each[rows] for each in flat[: len(beam)])), Bonded(*(each[rows] for each in flat[len(beam) :]))

    def excess(sections: tuple[Beam, Bonded], crushes: bool) -> Callable[[Array], Array]:
        def of(c: Array) -> Array:
            found = state(*sections, c, crushes, moments=False)
            return found.compression - found.tension

        return of

    beam, frp = whole = part(slice(None))
    has_frp = frp.Af > 0
    least = 1e-9 * beam.h
    by_frp, by_crushing = _where_modes_meet(beam, frp)
    by_crushing = np.where(has_frp, by_crushing, least)
    frp_balances = has_frp & (excess(whole, False)(by_frp) >= 0)
    crushing_balances = excess(whole, True)(by_crushing) <= 0
    if len(at := np.flatnonzero(frp_balances)):
        by_frp[at] = _root(excess(part(at), False), least[at], by_frp[at])
    if len(at := np.flatnonzero(crushing_balances)):
        by_crushing[at] = _root(excess(part(at), True), by_crushing[at], beam.h[at])
    crushes = ~has_frp | crushing_balances
    is_between = has_frp & (frp_balances == crushing_balances)
    if len(at := np.flatnonzero(is_between)):
        if_frp_fails = state(*part(at), by_frp[at], crushes=False).design_strength(beam.fy[at])
        if_crushed = state(*part(at), by_crushing[at], crushes=True).design_strength(beam.fy[at])
        crushes[at] = if_crushed < if_frp_fails
    c = np.where(crushes, by_crushing, by_frp)
    return Failure(c.reshape(shape), crushes.reshape(shape), is_between.reshape(shape))


@np.errstate(all="ignore")
def _root(function: Callable[[Array], Array], old: Array, new: Array) -> Array:
    """Between two ends of opposite sign, by Anderson and Björck's false position, which keeps the root between them."""
    at_old, at_new = function(old), function(new)
    for _ in range(_MAX_STEPS):
        move = at_new * (old - new) / (at_new - at_old)
        move[~np.isfinite(move)] = 0
        if not (abs(move) > 1e-11 * new).any():
            break
        value = function(new + move)
        has_crossed, shrink = value * at_new < 0, 1 - value / at_new
        old, at_old = (
            np.where(has_crossed, new, old),
            np.where(has_crossed, at_new, at_old * np.where(shrink > 0, shrink, 0.5)),
        )
        new, at_new = new + move, value
    return new


def solved_state(beam: Beam, frp: Bonded, found: Failure, has_frp: Value | None = None) -> tuple[State, Value]:
    """The recorded state at a depth that `failure` found, and the check that this depth is right.

    `has_frp` is the recorded condition under which this state counts. A bare beam has none.
    """
    is_bare = has_frp is None
    rests_on = beam if is_bare else (*beam, *frp)
    c = Solved("c", "Depth of the neutral axis at failure", found.c, LENGTH, CHAPTER, rests_on)
    at_failure = state(beam, frp, c, is_bare or found.crushes)
    ratio = step("C/T", "Compression over tension", at_failure.compression / at_failure.tension, NUMBER, CHAPTER)
    holds = np.abs(ratio - 1) <= _BALANCED
    if not is_bare:
        holds = holds & np.where(found.crushes, at_failure.efe <= frp.efd, at_failure.ec <= CRUSHING_STRAIN)
    c.check = step("Balance", "The forces balance, and no strain is past its limit", holds, NUMBER, CHAPTER)
    c.may_be_replaced = True if has_frp is None else _is_only_mode(beam, frp, found.crushes, has_frp, shared=[c.check])
    return at_failure, c.check


def _is_only_mode(beam: Beam, frp: Bonded, crushes: Mask, has_frp: Value, shared: list[Value]) -> Value:
    """Whether the other mode cannot balance the section, as `failure` tests it."""
    c = step("c", "Depth of the neutral axis", np.where(crushes, *_where_modes_meet(beam, frp)), LENGTH, CHAPTER)
    other = state(beam, frp, c, ~crushes, moments=False)
    holds = np.where(crushes, other.compression < other.tension, other.compression > other.tension)
    set_apart([holds], "other", "where the other mode would start", shared)
    return step(
        "Same mode", "Only the issued mode of failure is possible", np.where(has_frp, holds, True), NUMBER, OURS
    )


def bare_strength(beam: Beam) -> tuple[Value, Value]:
    """phi Mn with no FRP, and the check of its neutral axis. The steel may not yield. This takes steps."""
    found, balance = solved_state(beam, Bonded.none(), failure(beam, Bonded.none()))
    strength = found.design_strength(beam.fy)
    set_apart([strength, balance], "bare", "with no FRP", shared=[])
    return step("phiMn,bare", "Design moment strength with no FRP", strength, MOMENT, BARE), balance


class Service(NamedTuple):
    """Stresses under the service moment."""

    steel: Value
    frp: Value
    concrete: Value


def service_stresses(beam: Beam, frp: Bonded, Ms: Value) -> Service:
    """In the cracked elastic section."""
    Ec = elastic_modulus(beam.fc)
    x, Icr = cracked(beam, Ec, frp.Af * frp.Ef)
    arm = beam.h - np.where(beam.reaches_web(x), np.minimum(x / 3, beam.hflange / 2), x / 3)
    missing = step(
        "Mbi", "Moment that the FRP misses by starting at ebi", frp.ebi * frp.Af * frp.Ef * arm, MOMENT, CHAPTER
    )
    fss = (Ms + missing) * (beam.d - x) * beam.Es / (Ec * Icr)
    fss = step("fss", "Service stress of the steel", fss, STRESS, CHAPTER)
    ffs = fss * (frp.Ef / beam.Es) * (beam.h - x) / (beam.d - x) - frp.ebi * frp.Ef
    return Service(
        fss,
        step("ffs", "Service stress of the FRP", ffs, STRESS, CHAPTER),
        step("fcs", "Service stress of the concrete", fss * (Ec / beam.Es) * x / (beam.d - x), STRESS, CHAPTER),
    )


def creep_rupture_limit(fibre: Texts) -> Array:
    """The share of its design strength that FRP may carry in service. An unknown fibre gets the least."""
    shares = CREEP_RUPTURE_LIMITS
    return np.select([fibre == name for name in shares], list(shares.values()), min(shares.values()))


def development_length(fc: Value, Ef: Value, t: Value) -> Value:
    """Beyond the point where the moment falls to the cracking moment."""
    return step("ldf", "Development length, past the cracked part", np.sqrt(Ef * t / np.sqrt(fc)), LENGTH, LIMITS)
