"""Beams in flexure: the published examples and structuralcodes, pins of the traps, and invariants."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import brentq

from frpxl import CellError
from frpxl.codes.aci_440_2r_17 import flexure
from frpxl.commands.fill import fill_cells
from frpxl.mechanics.beams import Beam
from tests.design.members import FRP, converted, results
from tests.tables.invented import table

GUIDE = {"b": 12, "h": 24, "d": 21.5, "As": 3, "fy": 60, "fc": 5, "bf": 12, "plies": 2, "tply": 0.04, "Ef": 5360}
GUIDE |= {"ffu": 0.015 * 5360, "CE": 0.95, "fibre": "carbon", "Mdead": 72, "Mlive": 130, "Mu": 294.4}
SIMPSON = GUIDE | {"b": 14, "h": 27, "d": 24, "As": 4, "fc": 4, "plies": 1, "tply": 0.08, "Ef": 14200, "CE": 0.85}
SIMPSON |= {"ffu": 0.009 * 14200, "Mdead": 215, "Mlive": 125, "Mu": 458}
BEAM = {"b": 300, "h": 600, "d": 540, "As": 1900, "fy": 420, "fc": 40, "bf": 300, "fibre": "carbon"} | FRP
BEAM |= {"Mu": 400, "Mdead": 100, "Mlive": 175, "Vend": 90, "Vc": 160}  # needs one ply
FLANGE = {"bflange": 1200, "hflange": 120}


def beam(*names, base=BEAM, without="", units=None, **changes):
    rows = results("FLEXURE", table(base, without, **changes), *names, units=units)
    return rows[0] if len(rows) == 1 else rows


@pytest.mark.parametrize("units", ["US", "SI"])
@pytest.mark.parametrize(
    ("example", "printed"),
    [
        # The guide's constant for psi and inches is 2 % above 0.41, and the examples round ebi.
        (GUIDE, {"phiMn,bare": (266, 0.5), "ebi": (0.00061, 1e-5), "efd": (0.009, 3e-4), "c": (5.17, 0.02)}),
        (GUIDE, {"Mns": (292, 0.5), "Mnf": (85, 2.5), "phiMn": (327, 1), "fss": (40.4, 0.1), "ffs": (5.5, 0.05)}),
        (GUIDE, {"x": (0.343 * 21.5, 0.03)}),
        (SIMPSON, {"phiMn,bare": (387, 0.5), "ebi": (0.0013, 5e-5), "efd": (0.0049, 1e-4), "x": (0.3709 * 24, 0.03)}),
        (SIMPSON, {"fss": (46.1, 0.15), "ffs": (8.6, 14200 * 5e-5), "fcs": (0.84 * 4, 0.01)}),
    ],
)
def test_the_published_examples(example, printed, units):
    found = dict(zip(printed, beam(*printed, base=converted(example, "US", units), units=units), strict=True))
    assert converted(found, units, "US") == {
        name: approx(value, abs=within) for name, (value, within) in printed.items()
    }


def test_simpsons_beam_fails_on_its_concretes_service_stress():
    (status,) = beam("status", base=SIMPSON, units="US")
    assert status.startswith("Fails") and "the concrete's service stress: 3.36 ksi exceeds 2.4 ksi" in status


def test_the_strength_agrees_with_structuralcodes_within_the_difference_of_the_stress_blocks():
    """Theirs has the guide's parabola in both modes. Ours has a block with its force and centroid, or ACI 318's."""
    from tests.mechanics import oracle

    draw, misses = np.random.default_rng(5), {}
    for _ in range(40):
        b, h, fc, rho, plies = draw.uniform((200, 350, 25, 0.004, 1), (450, 800, 55, 0.025, 6))
        row = BEAM | {
            "b": b,
            "h": h,
            "d": h - 55,
            "fc": fc,
            "As": rho * b * h,
            "bf": 0.9 * b,
            "plies": int(plies),
            "Mi": 0,
        }
        row |= {"As2": 400, "d2": 50} if draw.random() < 0.5 else {}
        row |= {"bflange": 2.5 * b, "hflange": 70} if draw.random() < 0.4 else {}
        Mns, Mnf, Af, efd, mode = beam("Mns", "Mnf", "Af", "efd", "mode", base=row, Vc=None)
        miss = abs((Mns + Mnf) / oracle.beam_strength(row, Af, efd) - 1)
        misses.setdefault((mode == "crushing", "bflange" in row), []).append(miss)
    assert max(misses[False, False]) < 1e-4 and max(misses[False, True]) < 0.01
    assert max(misses[True, False] + misses[True, True]) < 0.04


def sweep(fc, ratios):
    size = len(ratios)
    section = Beam(*(np.full(size, 1.0) * each for each in (300, 600, 540, ratios * 162e3, 420, fc, 0, 0, 0, 0)))
    frp = flexure.Bonded(np.full(size, 100.0), 230e3, 0.008, 0.0005)
    c, crushes, is_between = flexure.failure(section, frp)
    return section, frp, flexure.state(section, frp, c, crushes), crushes, is_between


@pytest.mark.parametrize(("fc", "equilibria"), [(20, 0), (60, 2)])
def test_where_the_modes_meet_the_lower_strength_counts(fc, equilibria):
    section, frp, found, crushes, is_between = sweep(fc, np.linspace(0.001, 0.03, 3000))
    balances = np.isclose(found.compression, found.tension, rtol=1e-7)
    assert is_between.any() and balances[~is_between].all() and balances[is_between].all() == bool(equilibria)
    strength = found.design_strength(420)
    balanced = 600 * 0.003 / (0.003 + 0.0085)
    for at in np.flatnonzero(is_between)[::10] if equilibria else ():

        def state(c, mode, at=at):
            one = flexure.state(section, frp, c, mode)
            return (one.compression - one.tension)[at], one.design_strength(420)[at]

        both = [
            state(brentq(lambda c, mode: state(c, mode)[0], *span, (mode,)), mode)[1]
            for mode, span in ((False, (20, balanced)), (True, (balanced, 500)))
        ]
        assert strength[at] == approx(min(both))
    assert (abs(np.diff(strength)) < 0.04 * strength[1:]).all() and crushes[-1] and not crushes[0]


def test_the_parabola_is_not_used_past_twice_its_peak_strain():
    section, frp, found, crushes, _ = sweep(10, np.linspace(0.0002, 0.01, 500))
    c = flexure.failure(section, frp).c
    assert ((0.0085 * c / (600 - c))[~crushes] <= 2 * 1.7 * 10**0.5 / 4700 * (1 + 1e-9)).all() and (found.Mns > 0).all()


def test_the_bare_beams_steel_may_not_yield():
    As, b1 = 9000, 0.85
    c = max(np.roots([0.85 * 25 * 300 * b1, 600 * As, -600 * As * 540]))
    assert beam("phiMn,bare", As=As, fc=25) == [approx(0.65 * 0.85 * 25 * 300 * b1 * c * (540 - b1 * c / 2) / 1e6)]


def test_more_plies_can_lower_the_strength_and_the_least_that_pass_are_still_found():
    heavy = BEAM | {"As": 3300, "fc": 35, "Mdead": 50, "Mlive": 50, "Mu": 100}
    strengths = [row[0] for row in beam("phiMn", base=heavy, plies=list(range(16)))]
    assert min(np.diff(strengths)) < 0
    best = int(np.argmax(strengths))
    assert beam("plies needed", base=heavy, Mu=strengths[best]) == [best]


@pytest.mark.parametrize(
    ("changes", "level", "words"),
    [
        ({}, "OK", "1 ply, utilisation 0.90; strength governs"),
        ({"Mu": 200, "Mlive": 50, "Vend": None, "fc": 15}, "OK", "no FRP needed"),
        ({"Vend": None}, "Incomplete", "give Vend"),
        ({"Vend": 150}, "Caution", "each end needs U-wraps of"),
        ({"Vend": 150, "Awrap": 2000}, "OK", "have the U-wraps"),
        ({"Vend": 150, "Awrap": 20}, "Fails", "more than Awrap"),
        ({"Vc": None}, "Caution", "with no Vc given"),
        ({"Vend": 150, "Ef": 165, "ffu": 2800, "tply": 1.2, "bf": 150}, "Incomplete", "Ewrap"),
        ({"Mu": 100}, "OK", "designed for 1.2 dead + 1.6 live"),
        ({"Mdead": 300, "Mlive": 50}, "Fails", "the bare beam must carry"),
        ({"Mdead": 170, "Mlive": 180, "sustained": "yes"}, "Fails", "1.1 dead + 1 live"),
        ({"fc": 15}, "Fails", "fc >= 17"),
        ({"Mu": 900}, "Fails", "give at most"),
        ({"Mi": 500}, "Fails", "yielded under Mi"),
        ({"Mdead": 200, "Mlive": 140, "bflange": 1500, "hflange": 150}, "OK", "the steel's service stress governs"),
        ({"Mi": 0, "Ef": 70, "ffu": 500, "fibre": "glass", "plies": 3}, "Fails", "creep rupture"),
        ({"Mu": -400}, "Refused", "negative"),
        ({"bf": 1200}, "Refused", "bflange"),
        ({"bflange": 1200}, "Refused", "hflange is missing"),
        ({"d": 650}, "Refused", "less than h"),
        ({"Vu": 200}, "Incomplete", "shear is not checked"),
        ({"Pu (kN)": 200}, "Incomplete", "another load"),
        ({"Type": "Post-tensioned"}, "Incomplete", "prestressed"),
        ({"Location": "support", "Bar spacing": 80, "Es": 200, "span": 6000}, "OK", "1 ply"),
        ({"Type": "simply supported", "Location": "top floor"} | FLANGE, "OK", "ply"),
        ({"Location": "support (hogging)"} | FLANGE, "Incomplete", "hogging"),
        ({"Tension face": "top"} | FLANGE, "Incomplete", "hogging"),
        ({"Sign": "negative", "As": None, "bottom bars": "4T25"}, "Incomplete", "hogging"),
        ({"Spacing (mm)": 2000}, "Incomplete", "spacing of strips"),
        ({"Face": "sides"}, "Incomplete", "tension face"),
        ({"angle": 45}, "Incomplete", "angle"),
        ({"span (m)": 1.5}, "Incomplete", "deep beam"),
        ({"Bar type": "GFRP"}, "Incomplete", "steel bars"),
        ({"Es (GPa)": 45}, "Refused", "Es"),
        ({"Bottom steel": "3T20"}, "Refused", "area of the bars"),
        ({"Vend": 200, "Vc": 320}, "Caution", "Vc is far above"),
    ],
)
def test_what_the_status_says(changes, level, words):
    (status,) = beam("status", **changes)
    assert status.startswith(level) and words in status, status


@pytest.mark.parametrize("header", ["Mu- (kNm)", "-Mu", "Mu (-)", "Mu−", "Mu⁻"])
def test_a_moment_headed_as_hogging_gets_no_credit_for_a_flange(header):
    assert beam("level", without="Mu", **{header: 400} | FLANGE) == ["Refused"]
    assert beam("level", without="Mu", **{"Mu (kN-m)": 400} | FLANGE) == ["OK"]


def test_a_primed_header_is_the_top_steel_and_a_table_with_plies_is_still_no_column():
    assert beam("phiMn", **{"As'": 600, "d'": 50}) == beam("phiMn", As2=600, d2=50) != beam("phiMn")
    assert "phiMn" in fill_cells(table(BEAM, plies=2)).headers


BEAMS = st.fixed_dictionaries(
    {name: st.just(value) for name, value in BEAM.items()}
    | {"As": st.floats(1500, 3500), "fc": st.floats(28, 55), "bf": st.floats(80, 300), "Mu": st.floats(350, 700)}
    | {"Mdead": st.floats(20, 150), "Mlive": st.floats(20, 150), "Vend": st.just(20), "d2": st.just(50)}
    | {"As2": st.sampled_from([None, 800]), "bflange": st.just(900), "hflange": st.floats(30, 150)}
)


@settings(max_examples=40)
@given(BEAMS)
def test_us_equals_si_and_the_least_plies_pass_while_fewer_fail(row):
    level, needed, used = beam("level", "plies needed", "utilisation", base=row)
    in_us = beam("level", "plies needed", "utilisation", base=converted(row, "SI", "US"), units="US")
    assert in_us == [level, needed, used if isinstance(used, CellError) else approx(used)]
    passes = [each != ["Fails"] for each in beam("level", base=row, plies=list(range(16)))]
    assert needed == (passes.index(True) if any(passes) else CellError("#N/A"))


def test_a_flange_that_holds_the_compression_is_a_wide_rectangle():
    names = ("phiMn", "phiMn,bare", "fss", "fcs", "ebi")
    assert beam(*names, bflange=1500, hflange=250, plies=2) == approx(beam(*names, b=1500, plies=2))
    assert beam(*names, bflange=300.001, hflange=40, plies=2)[:2] == approx(beam(*names, plies=2)[:2], rel=1e-5)
