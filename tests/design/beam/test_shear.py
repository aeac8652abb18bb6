"""Shear in beams and columns: the published examples, pins of the rules, and invariants."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError
from frpxl.commands.fill import fill_cells
from frpxl.tables.headings import recognised
from tests.design.members import COLUMN, FRP, column, converted, results
from tests.tables.invented import table

GUIDE = {"b": 12, "d": 22, "dfv": 16, "fc": 3, "scheme": "U", "Vu": 57, "Vdead": 20, "Vlive": 20, "wf": 10, "sf": 12}
GUIDE |= {"Vc": 44.2, "Vs": 19.6, "plies": 1, "tply": 0.0065, "Ef": 33000, "ffu": 0.017 * 33000, "CE": 0.95}
RASHEED = GUIDE | {"ffu": 550, "fc": 4, "dfv": 15.75, "wf": None, "sf": None}
TIES = {"Av": 157, "s": 200, "fyt": 420}
BEAM = {"b": 300, "d": 540, "dfv": 400, "fc": 28, "scheme": "U", "Vu": 300, "Vdead": 90, "Vlive": 80} | TIES | FRP


def beam(*names, base=BEAM, without="", units=None, **changes):
    rows = results("SHEAR", table(base, without, **changes), *names, units=units)
    return rows[0] if len(rows) == 1 else rows


@pytest.mark.parametrize("units", ["US", "SI"])
@pytest.mark.parametrize(
    ("example", "printed"),
    [(RASHEED, {"Le": 2.022, "k2": 0.872, "kv": 0.238, "Vf": 25.41}), (GUIDE, {"kv": 0.193, "Vf": 17.7, "phiVn": 59})],
)
def test_the_published_examples(example, printed, units):
    """The SI constants give about 2 % more than those for psi and inches."""
    *found, level = beam(*printed, "level", base=converted(example, "US", units), units=units)
    assert converted(dict(zip(printed, found, strict=True)), units, "US") == approx(printed, rel=0.028)
    assert level == ("Caution" if example is GUIDE else "OK")


def test_a_full_wrap_and_the_angle():
    upright = 2 * 0.333 * 230 * 0.004 * 400
    assert beam("Vf", scheme="full", plies=1, angle=[90, 45]) == [[approx(upright)]] * 2
    assert beam("Vf", scheme="full", plies=1, angle=45, wf=100, sf=250) == [approx(upright * 0.4 * 2**0.5)]
    assert beam("phiVn", scheme="full", plies=1) == [approx(0.75 * (0.17 * 28**0.5 * 162 + 178.038 + 0.95 * upright))]


@pytest.mark.parametrize(
    ("changes", "level", "words"),
    [
        ({}, "OK", "1 ply"),
        ({"Vu": 236, "fc": 28, "scheme": "sides"}, "OK", "no FRP needed"),
        ({"scheme": "Side strips"}, "Caution", "two tests of three"),
        ({"scheme": "sides", "dfv": 40, "tply": 0.1}, "Fails", "plies give only"),
        ({"Vu": 600, "scheme": "full"}, "Fails", "crushing limit"),
        ({"wf": 200, "sf": 300, "Vu": 270}, "Caution", "2008"),
        ({"wf": 100, "sf": 300, "Vu": 270}, "Fails", "too far apart"),
        ({"wf": 60, "sf": 250, "Vu": 350, "scheme": "full"}, "Fails", "at most 135 mm"),
        ({"Av": 40}, "Refused", "give Vc"),
        ({"s": 600, "Av": 1000}, "Refused", "give Vc"),
        ({"Av": None, "Vc": 100, "Vu": 150, "Vdead": 40, "Vlive": 30}, "OK", "ply"),
        ({"s": None}, "Refused", "s is missing"),
        ({"wf": 100}, "Refused", "sf is missing"),
        ({"wf": 300, "sf": 100}, "Refused", "wf exceeds sf"),
        ({"Vdead": 200, "Vlive": 60}, "Fails", "the bare beam"),
        ({"fc": 16}, "Fails", "fc >= 17"),
        ({"angle": 135}, "Refused", "angle"),
        ({"Tu (kNm)": 30}, "Incomplete", "torsion"),
        ({"fy (MPa)": 420, "Beam spacing (mm)": 3000, "span": 6000}, "OK", "taken as continuous"),
        ({"Wrap width": 10, "Wrap spacing": 100, "Vu": 400}, "Fails", "plies give only"),
        ({"Fabric width (mm)": 150, "Fabric spacing (mm)": 250}, "Incomplete", "only from wf and sf"),
        ({"w (mm)": 150, "c/c (mm)": 250}, "Incomplete", "see w (mm), c/c (mm)"),
        ({"Layout": "150 wide @ 250"}, "Incomplete", "only from wf and sf"),
        ({"Continuous": "no"}, "Incomplete", "only from wf and sf"),
        ({"stirrups": "R6@300"}, "Incomplete", "only from Av"),
        ({"Orientation": "horizontal"}, "Incomplete", "direction"),
        ({"a/d": 1}, "Incomplete", "deep beam"),
        ({"span": 1500}, "Incomplete", "deep beam"),
        ({"rc": 5}, "Fails", "radius of 13 mm"),
        ({"hf": 150, "scheme": "full"}, "Caution", "through the slab"),
        ({"Av": None, "fyt": None, "Vs": 142, "s": 600, "Vc": 146}, "Fails", "the bare beam"),
    ],
)
def test_what_the_status_says(changes, level, words):
    (status,) = beam("status", **changes)
    assert status.startswith(level) and words in status, status


def test_a_u_wrap_stops_under_the_slab_and_strong_stirrups_count_as_usual_ones():
    assert beam("phiVn", plies=1, dfv=540, hf=150) == beam("phiVn", plies=1, dfv=390) != beam("phiVn", plies=1, dfv=540)
    assert beam("phiVn", plies=1, fyt=690) == beam("phiVn", plies=1, fyt=420)


@pytest.mark.parametrize("header", ["Wrap size", "WrapStiffness", "layer_spacing", "wrapspacing", "Layer stress"])
def test_a_word_that_starts_with_s_makes_no_count_of_plies(header):
    assert recognised(header).key != "plies" == recognised("Wraps applied").key


def test_fill_knows_the_table_and_the_fabric_is_what_lies_on_the_beam():
    assert "phiVn" in fill_cells(table(BEAM, **{"Angle (deg)": 90, "As": 1500, "plies": 2})).headers
    assert beam("fabric", h=600, length=2000, wf=100, sf=250, plies=2) == [approx(2 * (0.3 + 2 * 0.46) * 2 * 0.4)]


@settings(max_examples=40)
@given(st.sampled_from(["full", "U", "sides"]), st.floats(240, 520), st.floats(150, 540), st.floats(30, 90))
def test_us_equals_si_the_least_plies_pass_and_more_never_carry_less(scheme, Vu, dfv, angle):
    row = BEAM | {"scheme": scheme, "Vu": Vu, "dfv": dfv, "angle": angle, "tply": 0.12}
    used = [each for (each,) in beam("utilisation", base=row, plies=list(range(16)))]
    needed = next((plies for plies, each in enumerate(used) if each <= 1), CellError("#N/A"))
    assert (np.diff(used) <= 1e-12).all() and beam("plies needed", base=row) == [needed]
    in_us = beam("utilisation", base=converted(row, "SI", "US"), plies=3, units="US")
    assert in_us == [approx(used[3])]


def test_a_column_gets_the_plies_that_satisfy_both_its_load_and_its_shear():
    light = {"Pu": 2000, "dead": 1000, "live": 400} | TIES
    Vc, Vs, Vf = 0.17 * 30**0.5 * 450 * 0.36, 157 * 0.42 * 360 / 200, 2 * 0.333 * 230 * 0.004 * 360
    plies, phiVn, status = column("plies", "phiVn", "status", Vu=420, **light)
    assert (plies, phiVn) == (2, approx(0.75 * (Vc + Vs + 0.95 * 2 * Vf))) and "shear governs" in status
    assert column("level", Vu=420, plies=1, **light) == column("level", Vu=900, **light) == ["Fails"]
    assert column("plies", "level", Vu=250, **TIES | {"s": 150}) == [2, "OK"]
    assert column("Vf", Vu=300, shape="circle", plies=1, **light) == [approx(Vf * math.pi / 4)]


def test_a_columns_shear_is_taken_the_weak_way_and_needs_its_ties():
    oblong = COLUMN | TIES | {"b": 400, "h": 600}
    (lone,), (along_b,), (along_h,) = (
        results("COLUMN", table(oblong, **{name: 150}), "utilisation,V")[0] for name in ("Vu", "V3", "V2")
    )
    assert lone == along_b > along_h
    assert (
        "give the ties" in column("status", Vu=90)[0] and "give Vc" in column("status", Vu=90, **TIES | {"Av": 20})[0]
    )
    assert column("level", **{"Tie spacing": "T10@150"}) == ["OK"]
