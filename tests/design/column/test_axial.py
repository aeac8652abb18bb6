"""Pins of the worked examples, and invariants of the column check."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from frpxl import CellError, call
from frpxl.core.units import INCH, KIP, KSI
from tests.commands.report.by_hand import by_hand
from tests.design import members
from tests.specimens import TIED_COLUMN
from tests.tables.invented import table

US_COLUMN = ("rectangle", 24, 24, 1, 6.5, 15.24, 60, 33000, 551.1, 0.013, 0.95)
RELEASED_REPORT_LINES = 24  # as many as the first template shows
CIRCLE = ("circle", 500, None, None, 30, 3000, 420, 230, 3450, 0.167, 0.95)


def changed(column, **changes):
    names = ("shape", "b", "h", "rc", "fc", "Ast", "fy", "Ef", "ffu", "tply", "CE")
    return tuple((dict(zip(names, column, strict=True)) | changes).values())


def results(report):
    return {line[0]: line[3] for line in report[1:]}


@st.composite
def columns(draw):
    """Clear of the limits that the guide rounds differently in each system of units."""

    def number(*ranges):
        return draw(st.one_of(*(st.floats(*ends) for ends in ranges)))

    b, h = number((200, 895), (920, 1500)), number((200, 895), (920, 1500))
    shape = draw(st.sampled_from(["circle", "rectangle"]))
    Ast = number((0.005, 0.05)) * b * (h if shape == "rectangle" else b * math.pi / 4)
    Ef = number((20, 400))
    fc, fy, ffu = number((10, 68), (71, 90)), number((250, 549)), Ef * number((6, 19))
    tply = number((0.1, 1.5 if Ef < 90 else 0.6))
    return shape, b, h, number((0, 12), (14, 90)), fc, Ast, fy, Ef, ffu, tply, number((0.5, 0.95))


def test_the_si_example():
    found = results(call("FRP_COLUMN_REPORT", *TIED_COLUMN, 6))
    expected = {"Ae/Ac": 0.478741, "fl": 5.00958, "fcc": 28.3416, "eccu": 0.0082136, "phiPn": 3994.67}
    assert {symbol: found[symbol] for symbol in expected} == approx(expected, rel=5e-6)


def test_the_us_example():
    assert call("FRP_COLUMN_CAPACITY", *US_COLUMN, [0, 6], False, "US") == [approx([2086.55, 2523.19], abs=0.006)]
    assert call("FRP_COLUMN_PLIES", *US_COLUMN, 2504, False, "US") == 6


def test_a_spiral_changes_only_the_factors():
    tied, spiral = call("FRP_COLUMN_CAPACITY", *CIRCLE, 3, [False, True])[0]
    assert spiral / tied == approx(0.85 * 0.75 / (0.80 * 0.65))


@pytest.mark.parametrize("change", [{"h": 35.8}, {"rc": 0.5}])
def test_the_limits_follow_the_units(change):
    column = changed(US_COLUMN, **change)
    assert results(call("FRP_COLUMN_REPORT", *column, 8, False, "US"))["Scope"] == "met"
    assert results(call("FRP_COLUMN_REPORT", *in_units(column, 1), 8))["Scope"] == "not met"


def in_units(column, power):
    sizes = (INCH, INCH, INCH, KSI, INCH**2, KSI, KSI / 1000, KSI, INCH, 1)
    return (column[0], *(value * size**power for value, size in zip(column[1:], sizes, strict=True)))


@given(columns(), st.integers(0, 15))
def test_us_equals_si_and_b_swaps_with_h(column, plies):
    capacity = call("FRP_COLUMN_CAPACITY", *column, plies)
    if not math.isclose(max(column[1:3]) / min(column[1:3]), 2):
        assert call("FRP_COLUMN_CAPACITY", *in_units(column, -1), plies, None, "US") * KIP / 1000 == approx(capacity)
    if column[0] == "rectangle":
        assert call("FRP_COLUMN_CAPACITY", *changed(column, b=column[2], h=column[1]), plies) == capacity


@settings(max_examples=200)
@given(columns(), st.floats(0.7, 1.6), st.booleans())
def test_n_plies_pass_and_one_less_fails(column, load_over_bare, spiral):
    (capacities,) = call("FRP_COLUMN_CAPACITY", *column, list(range(16)), spiral)
    assert (np.diff(capacities) >= 0).all()
    Pu = load_over_bare * capacities[0]
    plies, status = (call(name, *column, Pu, spiral) for name in ("FRP_COLUMN_PLIES", "FRP_COLUMN_CHECK"))
    if isinstance(plies, CellError):
        assert str(plies) == "#N/A" and capacities[15] < Pu and status.startswith("Fails")
    else:
        assert capacities[int(plies)] >= Pu * (1 - 1e-11) and (plies == 0 or capacities[int(plies) - 1] < Pu)
        is_wall = column[0] == "rectangle" and max(column[1:3]) > 4 * min(column[1:3])
        assert status.startswith("OK" if load_over_bare <= 1.2 / 1.1 and not is_wall else "Incomplete")


@given(columns(), st.integers(0, 15), st.sampled_from(["SI", "US"]))
def test_the_report_ends_in_the_cells_value_and_its_numbers_give_its_results(column, plies, units):
    column = in_units(column, -(units == "US"))
    report = call("FRP_COLUMN_REPORT", *column, plies, False, units)
    assert results(report)["phiPn"] == approx(call("FRP_COLUMN_CAPACITY", *column, plies, False, units), rel=1e-14)
    assert len(report) <= RELEASED_REPORT_LINES and report[-1][0] == "Not checked"
    for _, _, numbers, result, _, _ in report[1:]:
        if isinstance(result, float) and numbers:
            assert by_hand(numbers) == approx(result, rel=1e-3)


@pytest.mark.parametrize(
    ("column", "Pu", "loads", "start", "names"),
    [
        (TIED_COLUMN, 3000, (), "OK", "no wrap needed"),
        (TIED_COLUMN, 3700, (), "OK: 3 plies", "minimum confinement"),
        (TIED_COLUMN, 3970, (), "OK: 6 plies", "strength governs"),
        (TIED_COLUMN, 4100, (), "Incomplete: give dead and live", "8 plies"),
        (TIED_COLUMN, 4100, (2000, 1000), "OK: 8 plies", "strength governs"),
        (TIED_COLUMN, 4100, (2000, None), "OK: 8 plies", "strength governs"),
        (TIED_COLUMN, 4100, (None, 50), "Incomplete", "give dead and live"),
        (CIRCLE, 4200, (2900, 50), "Fails", "the bare column must carry"),
        (TIED_COLUMN, 4125, (2000, 1000), "OK: 9 plies", "strain cap"),
        (TIED_COLUMN, 4250, (), "Fails", "limit on plies"),
        (TIED_COLUMN, 4400, (), "Fails", "strain cap"),
        (changed(TIED_COLUMN, b=250), 3000, (), "Fails", "shape (h/b > 2)"),
        (changed(TIED_COLUMN, rc=10), 3700, (), "Fails", "shape (corner radius"),
        (changed(TIED_COLUMN, b=600, h=1000), 8000, (), "Fails", "shape (a side over 900 mm)"),
        (changed(CIRCLE, fc=70), 7000, (), "Fails", "concrete's strength"),
        (TIED_COLUMN, 0, (), "Refused", "Pu"),
        (TIED_COLUMN, -3700, (), "Refused", "Pu"),
        (TIED_COLUMN, 3.7, (), "Refused", "MN"),
        (TIED_COLUMN, 3_700_000, (), "Refused", "typed in N"),
        (TIED_COLUMN, 3700, (3000, 1000), "Fails", "designed for 1.2 dead + 1.6 live = 5200 kN"),
        (TIED_COLUMN, 3000, (2000, 1000), "Caution: FRP_COLUMN_PLIES gives too few", "raised to 4000 kN"),
        (changed(TIED_COLUMN, shape="square"), 3700, (), "Refused", "a square's h is its b"),
        (changed(TIED_COLUMN, tply=1), 3700, (), "Refused", "dry fibre"),
        (changed(TIED_COLUMN, rc=201), 3700, (), "Refused", "rc"),
        (changed(TIED_COLUMN, rc=None), 3700, (), "Refused", "rc is missing"),
        (changed(TIED_COLUMN, Ast=0.02), 3700, (), "Refused", "not a ratio"),
        (changed(TIED_COLUMN, shape="oval"), 3700, (), "Refused", "circle or rectangle or square"),
    ],
)
def test_check_names_what_governs(column, Pu, loads, start, names):
    status = call("FRP_COLUMN_CHECK", *column, Pu, None, None, *loads)
    assert status.startswith(start) and names in status


def test_a_circle_ignores_h_and_rc_but_a_rectangle_beside_it_does_not():
    found = call(
        "FRP_COLUMN_CAPACITY",
        *changed(CIRCLE, shape=["Circle", "circle", "rectangle"], h=["-", 0, "-"], rc=[0, 900, 0]),
        3,
    )
    assert found == [[call("FRP_COLUMN_CAPACITY", *CIRCLE, 3)] * 2 + [CellError("#VALUE!")]]


def test_plies_are_whole():
    assert str(call("FRP_COLUMN_CAPACITY", *CIRCLE, 2.5)) == "#NUM!"


def test_environmental_factors():
    fibres = ["Carbon", "GFRP", "aramid", "basalt"]
    assert call("FRP_CE", fibres, "aggressive") == [[0.85, 0.50, 0.70, CellError("#VALUE!")]]
    assert call("FRP_CE", "glass", ["interior", "exterior"]) == [[0.75, 0.65]]


def test_the_note_on_a_missing_length_depends_on_no_other_row():
    header, row = table(members.COLUMN, length=None)
    _, with_length = table(members.COLUMN, length=2500)
    (alone,) = members.results("COLUMN", [header, row], "status")
    beside_another, _ = members.results("COLUMN", [header, row, with_length], "status")
    assert alone == beside_another and "it has no length" in alone[0]
