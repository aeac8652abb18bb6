"""Columns with moments: values from efficalc and from the guide's example, pins of our own rules, and invariants."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, call
from frpxl.design.column import interaction
from tests.design.members import COLUMN, FRP, results
from tests.functions.test_member_tables import US
from tests.tables.invented import table

OBLONG = {"b": 400, "h": 600, "rc": 30, "fc": 25, "fy": 420, "Ast": 4800, "nb": 3, "nh": 4, "edge": 60} | FRP
OUR_LOADS = {
    "Pu": [3000, 2500, 2500, 2200, 600, -500],
    "Mx": [50, 300, 0, 220, 380, 120],
    "My": [30, 0, 200, 130, 90, 40],
}
US_FRP = {"Ef": 33000, "ffu": 0.0167 * 33000, "tply": 0.013, "CE": 0.95}


def found(*names, base=OBLONG, without="", units=None, **changes):
    rows = results("COLUMN", table(base, without, **changes), *names, units=units)
    return [row[0] for row in rows] if len(names) == 1 else rows


def test_efficalcs_bare_column():
    section = {"b": 16, "h": 24, "rc": 1, "fc": 4, "fy": 60, "Ast": 7.9, "nb": 3, "nh": 4, "edge": 2.5} | US_FRP
    loads = {"Pu": [700, 500, 500, 450, 100, -120], "Mx": [40, 250, 0, 180, 280, 90], "My": [25, 0, 150, 100, 60, 30]}
    wanted = [0.769, 0.814, 0.765, 0.815, 0.800, 0.541]
    assert found("utilisation", base=section, units="US", **loads) == approx(wanted, abs=0.002)


@pytest.mark.parametrize(
    ("plies", "wanted"),
    [(0, [0.823, 0.895, 0.895, 0.888, 0.910, 0.550]), (6, [0.720, 0.778, 0.782, 0.718, 0.910, 0.550])],
)
def test_a_wrap_is_credited_with_what_it_adds(plies, wanted):
    assert found("utilisation", plies=plies, **OUR_LOADS) == approx(wanted, abs=0.001)


def test_the_guides_example_needs_six_plies_also_as_a_drawing_gives_its_bars():
    section = {"b": 24, "h": 24, "rc": 1, "fc": 6.5, "fy": 60, "Pu": 2470, "Mu": 493} | US_FRP
    for bars in ({"Ast": 15.24, "nb": 4, "nh": 4, "edge": 2}, {"bars": "12 #10", "cover": 0.865}):
        (row,) = found("plies", "utilisation", "phiPn,bare", "phiPn,max", base=section | bars, units="US")
        assert row == [6, approx(0.98, abs=0.005), approx(2087, abs=1), approx(2523, rel=0.011)]


def test_slenderness_magnifies_the_minimum_moment_about_one_axis_at_a_time():
    Pc = math.pi**2 * 0.4 * 4700 * 5 * (600 * 400**3 / 12) / (1.6 * 3500**2) / 1000
    delta = 1 / (1 - 2500 / (0.75 * Pc))
    ((Mx, My, used),) = found("Mx,d", "My,d", "utilisation", Pu=2500, Mx=100, length=3500, plies=0)
    assert (Mx, My) == approx((100, delta * 2500 * 0.027))
    assert [used] == approx(found("utilisation", Pu=2500, Mx=Mx, My=My, plies=0))
    assert found("status", "plies", Pu=2500, length=4500)[0] == [
        "Fails: too slender: the moments are magnified 1.57 times, over 1.4, and no wrap can help",
        CellError("#N/A"),
    ]


def test_what_no_wrap_can_help_is_said():
    bending, tension = (found("status", Pu=Pu, Mx=Mx)[0] for Pu, Mx in ((300, 900), (-2500, 0)))
    assert bending.startswith("Fails: no wrap can help, because bending governs")
    assert tension.startswith("Fails: no wrap can help, because tension governs")
    assert found("utilisation", Pu=-900) == approx([900 / (0.9 * 4800 * 0.42)])


def test_without_a_layout_a_moment_is_incomplete_unless_every_usual_layout_fails():
    trivial, doubtful, hopeless = found("status", "plies", without="nb nh edge", Pu=500, Mx=[5, 580, 900])
    assert trivial[0].startswith("Incomplete: the layout is assumed, as 4 by 4 bars at 65 mm") and trivial[1] == 0
    assert doubtful[0].startswith("Incomplete: it fails with the assumed bars") and doubtful[1] == CellError("#N/A")
    assert hopeless[0].startswith("Fails")


@pytest.mark.parametrize("header", ["Mu", "M2", "MEd (kNm)"])
def test_a_lone_moment_is_about_the_weak_axis(header):
    for sides, axis in (({}, "My"), ({"b": 600, "h": 400}, "Mx")):
        ((used, status),) = found("utilisation", "status", Pu=2500, **sides, **{header: -200})
        assert [used] == found("utilisation", Pu=2500, **sides, **{axis: 200}) and "weak axis" in status


@pytest.mark.parametrize(
    "changes", [{"bars": "8T28"}, {"nb": 2.5}, {"edge": 200}, {"edge": 15}, {"Mu": 50}, {"Ast": 0}, {"shape": "circle"}]
)
def test_bars_and_moments_that_cannot_be_are_refused(changes):
    assert found("level", Pu=2000, Mx=100, **changes) == ["Refused"]


def test_a_square_that_is_rounded_into_a_circle_loses_its_corners_in_bending():
    sharp, round_ = (found("utilisation", h=400, nh=3, edge=90, rc=rc, Pu=1500, Mx=150, plies=0) for rc in (30, 200))
    assert round_[0] > 1.2 * sharp[0]


def test_a_load_that_the_solver_misses_has_no_answer(monkeypatch):
    solve = interaction.strength
    monkeypatch.setattr(interaction, "strength", lambda *a: solve(*a)._replace(factor=np.full(len(a[2]), np.nan)))
    assert found("level", "plies", Pu=2000, Mx=100) == [["No answer", CellError("#N/A")]]


COLUMNS = st.fixed_dictionaries(
    {name: st.just(value) for name, value in FRP.items()}
    | {"shape": st.sampled_from(["rectangle", "rectangle", "circle"]), "rc": st.floats(15, 70)}
    | {"b": st.floats(380, 520), "h": st.floats(380, 700), "fc": st.floats(20, 45), "fy": st.floats(300, 540)}
    | {"Ast": st.floats(2000, 7000), "nb": st.integers(4, 7), "nh": st.integers(2, 5), "edge": st.floats(50, 70)}
    | {"Pu": st.floats(-600, 5500), "Mx": st.floats(-250, 250), "My": st.floats(5, 150)}
    | {"length": st.sampled_from([None, 3300])}
)


def numbers(column, **options):
    (row,) = found("plies needed", "utilisation", base=column, **options)
    return [approx(cell, rel=1e-6) if isinstance(cell, float) else cell for cell in row]


@settings(max_examples=50)
@given(COLUMNS)
def test_us_equals_si_and_the_axes_can_be_swapped(column):
    sizes = US | {"edge": 25.4, "Mx": 1.3558179483314, "My": 1.3558179483314}
    in_us = {name: value / sizes[name] if name in sizes and value else value for name, value in column.items()}
    swaps = ["Mx My"] + ["b h", "nb nh"] * (column["shape"] != "circle")
    swapped = column | {a: column[b] for pair in map(str.split, swaps) for a, b in (pair, pair[::-1])}
    assert found("plies needed", "utilisation", base=column)[0] == numbers(in_us, units="US") == numbers(swapped)


@settings(max_examples=50)
@given(COLUMNS)
def test_n_plies_pass_one_less_fails_and_a_wrap_never_lowers_the_strength(column):
    rows = found("utilisation", "plies needed", base=column | {"length": None}, plies=list(range(16)))
    used = [row[0] for row in rows]
    assert (np.diff(used) <= 1e-9).all()
    assert rows[0][1] == next((plies for plies, each in enumerate(used) if each <= 1), CellError("#N/A"))


@settings(max_examples=20)
@given(COLUMNS, st.integers(0, 8))
def test_with_no_moment_or_a_vanishing_one_the_result_is_the_axial_one(column, plies):
    c = column | {"Pu": 3000, "My": 0, "length": None, "plies": plies}
    section = [c[name] for name in ("shape", "b", "h", "rc", "fc", "Ast", "fy")]
    axial = call("FRP_COLUMN_CAPACITY", *section, *FRP.values(), plies)
    assert found("phiPn", base=c, Mx=[0, 1e-9, 0.01]) == approx([axial] * 3)


def test_the_diagram_is_where_the_utilisation_is_one():
    rows = table(OBLONG, Pu=3300, Mx=240, My=120, plies=5)
    header, *points = call("FRP_COLUMN_DIAGRAM", rows[:1], rows[1:])
    assert header == ["phiMn, bare", "phiPn, bare", "phiMn, wrapped", "phiPn, wrapped"]
    for plies, (M, P) in ((0, np.array(points).T[:2]), (5, np.array(points).T[2:])):
        loads = {"Pu": P.tolist(), "Mx": (M * 2 / 5**0.5).tolist(), "My": (M / 5**0.5).tolist(), "plies": plies}
        assert found("utilisation", **loads, base={"Note": "compression positive"} | OBLONG) == approx([1] * len(P))


def test_the_sketch_has_the_bars_and_the_loads():
    rows = table({"mark": "C1"} | OBLONG, Pu=[1000, 3000], Mx=[30, 40], My=[40, 30])
    _, *points = call("FRP_COLUMN_SKETCH", rows[:1], rows[1:])
    bars = {(round(600 * x), round(600 * y)) for _, _, x, y, _, _ in points if x is not None}
    assert bars == {(x, y) for x in (-140, 0, 140) for y in (-240, -80, 80, 240) if x or abs(y) == 240}
    assert [row[4:] for row in points[:3]] == [approx([50, 3000]), approx([50, 1000]), [None, None]]


def test_a_gravity_load_that_no_row_reaches_is_checked_too_and_so_is_the_lesser_one():
    light = {"Pu": 10, "Mx": 290, "bars": "8T25", "cover": 40, "dead": 700, "live": 0}
    assert found("level", base=COLUMN | light) == ["Fails"] and found("level", base=COLUMN | light, Pu=980) != ["Fails"]


@pytest.mark.parametrize("bars", [6, 8, 12])
def test_a_circles_wrap_never_counts_again_once_the_bars_have_yielded(bars):
    circle = {"shape": "circle", "b": 500, "h": None, "rc": None, "fc": 28, "Ast": 2513, "nb": bars, "edge": 62.7}
    rows = table(COLUMN | circle, "dead live", spiral="spiral", plies=3, Pu=1500, Mx=list(range(150, 420, 2)))
    helps = [gain > 1 for (gain,) in results("COLUMN", rows, "gain")]
    assert helps == sorted(helps, reverse=True) and len(set(helps)) == 2
