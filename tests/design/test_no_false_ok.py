"""Pins: invented rows that once passed wrongly, each with its right result."""

import math

import pytest
from pytest import approx

from frpxl import CellError, FrpxlError, call
from frpxl.commands.fill import fill_cells
from frpxl.core.words.bars import read_bars
from tests.design.members import ANCHORAGE, COLUMN, anchorage, case, column, results
from tests.tables.invented import table


def design(name, *names):
    return results("COLUMN", case(f"design/{name}.csv"), *names)


def test_the_greatest_load_is_designed_for_and_named():
    first, _, exact, dead_alone = design("underfactored", "plies", "Pu,d", "status")
    assert first[:2] == exact[:2] == [2, approx(3880)] and dead_alone[:2] == [2, approx(3780)]
    assert first[2].startswith("OK") and "1.2 dead + 1.6 live" in first[2] and "1.4 dead" in dead_alone[2]
    assert "designed for" not in exact[2]


def test_a_combination_below_dead_plus_live_is_valid():
    assert design("combinations", "level", "plies") == [["Incomplete", 0]] * 8


def test_a_refused_row_shows_no_number():
    (square,) = fill_cells(case("design/square-with-h.csv"), ["FRP_COLUMN_PLIES", "FRP_COLUMN_CAPACITY"]).cells
    assert square[:5] == [CellError("#NUM!")] * 5 and square[5].startswith("Refused: a square's h is its b")


def test_a_fibres_modulus_with_a_laminates_thickness_is_refused():
    assert design("mixed-basis", "level") == [["Refused"], ["OK"]]
    assert anchorage("level", ffu=3790, tply=1) == column("level", Ef=72, ffu=3240, tply=1.3) == ["Refused"]
    for check in (column, anchorage):
        assert check("level", basis="laminate") == check("level", product="Laminate 7") == ["Refused"]
        assert check("level", basis="Dry fiber") == ["OK"]
    assert anchorage("level", Ef=165, ffu=2800, tply=1.4, basis="laminate") == ["OK"]  # a pultruded plate


def test_what_is_not_computed_is_never_ok():
    ((slender,),), ((strips,),) = design("slender", "status"), design("strips", "status")
    assert slender.startswith("Fails: the column buckles") and "the shear is not checked" in slender
    assert strips.startswith("Incomplete: strips")


@pytest.mark.parametrize(
    ("header", "harmless", "entry"),
    [
        ("Vu", 0, 90),
        ("V2 (kN)", None, -4),
        ("Shear", "-", "see S-4"),
        ("Torsion", 0, 3),
        ("Length", 2900, 3000),
        ("Clear height (m)", 2.9, 3),
        ("H", 2900, 3000),
        ("Effective length (m)", None, 3),
        ("kL/r", None, 40),
        ("Strip spacing", None, 400),
        ("sf", 0, 400),
        ("Wrap type", "Continuous", "strips"),
        ("Section loss (%)", 0, 15),
        ("SDL (kN)", 0, 300),
        ("Wind (kN)", 0, 300),
        *((header, 2.5, 3) for header in ("Clear ht (m)", "Ht (m)", "Col. height (m)", "Floor-to-floor height (m)")),
        *((header, None, 6) for header in ("Leff (m)", "Lo (m)", "Lb (m)", "Pier height (m)", "Ecc. X (mm)", "e/h")),
        *((header, 0, 6000) for header in ("Required strength (kN)", "Pu seismic case (kN)", "Ps (kN)", "Pu max")),
        *((header, 0, 300) for header in ("Self weight (kN)", "Gk", "Wind", "Snow", "Mult", "M2ns", "Vf")),
        ("Wrap", "Hoop", "strips"),
        ("Wrap config", "Full", "U-wrap"),
        ("Braced", "yes", "no"),
        ("Frame", 12, "sway"),
        ("Corrosion", "nil", "severe"),
        ("fc core (MPa)", None, 18),
    ],
)
def test_a_column_that_bears_on_the_answer_keeps_its_rows_from_ok(header, harmless, entry):
    assert results("COLUMN", table(COLUMN, **{header: [harmless, entry]}), "level") == [["OK"], ["Incomplete"]]


@pytest.mark.parametrize(
    "header",
    [
        "Level",
        "Existing capacity (kN)",
        "Tie spacing (mm)",
        "Mark",
        "Year",
        "n (bars)",
        "Bar layers",
        "Tributary load (kN/m2)",
        "Seismic zone",
        "Type",
    ],
)
def test_other_columns_change_nothing(header):
    assert column("status", **{header: 3}) == column("status")


def test_a_height_is_never_taken_for_a_side_or_thrown_away():
    assert column("level", without="b h", B=750, D=750, H=3000) == column("level", without="h", H=1800) == ["Refused"]
    assert column("slenderness", without="b h", shape="circle", D=500, H=3000) == [24]
    assert column("slenderness", **{"Wrap height (m)": 1.6, "L (m)": 3.375}) == [25]
    assert column("level", **{"Clear height": 2600, "Storey height": 3200}) == ["OK"]


def test_what_is_doubtful_or_lower_counts():
    assert (
        column("level", exposure="Marine")
        == column("level", n=8)
        == column("level", without="fc", fcm=38)
        == ["Caution"]
    )
    assert column("CE", fibre="Glass fibre", exposure="aggressive", Ef=26, ffu=575, tply=1.3, plies=3) == [0.5]
    assert column("level", Wraps=1) == column("level", **{"Plies per column": 1}) == ["Fails"]
    assert column("efu", **{"Rupture strain (%)": 1}) == [approx(0.0095)]


def test_a_line_of_more_loads_belongs_to_the_member_above():
    header, row = table(COLUMN, Mu=None)
    assert results("COLUMN", [header, row, row, [*[None] * (len(row) - 1), 250]], "level") == [
        ["OK"],
        ["Refused"],
        ["Refused"],
    ]
    header, row = table(COLUMN)
    more = [cell if name == "Pu" else None for name, cell in zip(header, row, strict=True)]
    assert results("COLUMN", [header, row, more], "level") == [["Caution"]] * 2


@pytest.mark.parametrize("header", ["Tension (kN)", "F (kN)", "Dead (kN)", "Spalling"])
def test_another_force_keeps_an_anchorage_from_ok(header):
    assert anchorage("level", **{header: 50}) == ["Incomplete"]


def test_k_counts_in_slenderness():
    assert [column("level", length=2000, k=k) for k in (1, 1.5)] == [["OK"], ["Incomplete"]]


def test_bars_and_exposure_as_drawings_give_them():
    assert design("as-drawn", "Ast", "CE") == [approx([15.24, 0.85])]
    assert column("Ast", without="Ast", bars="4T25 + 8Ø20") == approx([math.pi * (625 + 800)])
    assert column("level", without="Ast", bars="4 #10") == ["Caution"]  # 10 mm bars are written so too
    assert column("level", bars="8T20") == column("level", without="Ast", bars="8 big") == ["Refused"]


@pytest.mark.parametrize("text", ["8 #16", "8", "8T20 @ 150", "T20", "8T200", "8T20 + links", ""])
def test_other_text_is_no_bars(text):
    assert math.isnan(read_bars(text).area)


def test_a_beam_is_no_column():
    with pytest.raises(FrpxlError, match=r"resembles the flexure check.*no column for Mdead, Mlive, bf"):
        fill_cells(case("design/beam.csv"))


def test_a_storey_height_is_no_side():
    assert "may be the column's height" in column("status", without="h", H=3000)[0]
    assert column("level", h=3000, Pu=3000) == ["Incomplete"]


def test_fy_counts_up_to_550():
    assert column("phiPn,bare", fy=830) == column("phiPn,bare", fy=550) > column("phiPn,bare", fy=540)


@pytest.mark.parametrize("plies", [0, 2, 6])
def test_a_square_that_is_rounded_into_a_circle_carries_no_more_than_it(plies):
    frp = (30, 2500, 420, 230, 3450, 0.333, 0.95, plies)
    square, circle = (call("FRP_COLUMN_CAPACITY", shape, 400, 400, 200, *frp) for shape in ("square", "circle"))
    assert square <= circle * (1 + 1e-12) and (plies or square == approx(circle))


def test_a_sustained_live_load_counts_in_full_on_the_bare_column():
    loads = {"shape": "circle", "b": 500, "Pu": 4900, "dead": 2000, "live": 1500}
    assert [column("level", sustained=word, **loads) for word in ("no", "yes")] == [["OK"], ["Fails"]]


def test_a_typed_ce_is_no_higher_than_the_exposure_allows():
    assert column("CE", fibre="carbon", exposure="exterior") == column("CE", exposure="Parking garage") == [0.85]
    assert column("CE", CE=0.7, fibre="basalt", exposure="interior") == [0.7]


def test_a_row_that_fails_with_its_own_plies_gives_its_numbers():
    level, plies, needed, utilisation = column("level", "plies", "plies needed", "utilisation", plies=1)
    assert (level, plies, needed) == ("Fails", 1, 2) and utilisation > 1
    assert column("level", "plies", "phiPn", Pu=9000) == ["Fails", CellError("#N/A"), CellError("#N/A")]


def test_a_member_marked_like_a_summary_is_checked():
    rows = table({"Mark": None} | COLUMN, Mark=["SC", "SD"], Pu=[3900, 9000])
    assert results("COLUMN", rows, "level") == [["OK"], ["Fails"]]


def test_bond_design_is_checked_against_a_demand_beside_it():
    rows = table(ANCHORAGE, "tply CE", t=0.333, demand=[500, 15, None])
    filled = fill_cells(rows, ["FRP_BOND_DESIGN"])
    assert [row[filled.headers.index("status")].split(":")[0] for row in filled.cells] == ["Fails", "OK", "Incomplete"]
    assert filled.cells[0][0] == call("FRP_BOND_DESIGN", 30, 230, 0.333, 300, 100, 250, 3450, 1.25)


def test_nothing_is_bonded_to_weak_concrete():
    assert anchorage("status", "resistance", fc=10, demand=1) == [
        "Fails: bonded FRP needs fc >= 17 MPa",
        CellError("#N/A"),
    ]
    assert anchorage("level", fc=10, demand=1, plies=1) == ["Fails"]
    assert call("FRP_BOND_DESIGN", 10, 230, 0.333, 300, 100, 250, 3450, 1.25) == CellError("#N/A")
    assert call("FRP_DEBOND_STRAIN", 10, 230, 0.333, 3450, 0.95) == CellError("#N/A")


@pytest.mark.parametrize("demand", [5, 18, 25, 40])
def test_an_anchorage_gets_the_least_plies_that_pass(demand):
    (plies,) = anchorage("plies", demand=demand)
    assert anchorage("utilisation", demand=demand, plies=plies) <= [1]
    assert plies == 1 or anchorage("level", demand=demand, plies=plies - 1) == ["Fails"]


@pytest.mark.parametrize("header", ["Mx ton-m", "Factored Mx", "My design", "Mu ton-m", "Mx_mkN", "Vu ton", "Vu_ton"])
def test_a_load_under_a_header_that_is_not_understood_is_never_ok(header):
    assert column("level") == ["OK"]
    assert column("level", **{header: 40}) != ["OK"]
