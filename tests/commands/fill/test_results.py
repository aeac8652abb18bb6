"""What is added to a table. Invariants: each cell equals the worksheet function's own answer."""

import pytest
from pytest import approx

from frpxl import CellError, FrpxlError, call
from frpxl.commands.fill import fill_cells
from frpxl.commands.fill.requests import ROW_WISE
from frpxl.design import CHECKS
from frpxl.estimates.models import catalogue
from frpxl.estimates.problems import BOND
from tests.commands.report.schedules import as_table, members
from tests.design.beam import test_flexure, test_shear
from tests.tables.invented import CYLINDER, JOINT, table

SECTION = {"shape": "circle", "b": 500, "h": None, "rc": None, "fc": 28, "Ast": 3000, "fy": 420}
COLUMN = SECTION | {"Ef": 230, "ffu": 3800, "tply": 0.33, "CE": 0.85, "Pu": 4000}
LOADED = COLUMN | {"dead": 1800, "live": 1100}
CYLINDER_ARGUMENTS = list(CYLINDER.values())[:5]
JOINT_ARGUMENTS = list(JOINT.values())[:6]


def filled(rows, *functions, **options):
    found = fill_cells(rows, functions, **options)
    return [dict(zip(found.headers, row, strict=True)) for row in found.cells]


def test_cylinders():
    (row,) = filled(table(CYLINDER))
    for name in ("FRP_STRAIN", "FRP_STRENGTH"):
        ((low, estimate, high),) = call(f"{name}_RANGE", *CYLINDER_ARGUMENTS)
        assert [row[f"{name}_RANGE 5 %"], row[name], row[f"{name}_RANGE 95 %"]] == approx([low, estimate, high])
    for name in ("FRP_STRAIN_STACK", "FRP_STRAIN_TENG"):
        assert row[name] == approx(call(name, *CYLINDER_ARGUMENTS))
    assert row["result units"] == "strain as a fraction, stress in MPa"


def test_joints():
    (row,) = filled(table(JOINT))
    results = ["FRP_BOND", "FRP_BOND_RANGE 5 %", "FRP_BOND_RANGE 95 %", "FRP_BOND_CATBOOST"]
    assert list(row) == [*results, "status", "result units", "model ids"]
    assert row["FRP_BOND_CATBOOST"] == approx(call("FRP_BOND_CATBOOST", *JOINT_ARGUMENTS))
    assert row["status"] == call("FRP_BOND_CHECK", *JOINT_ARGUMENTS)
    assert catalogue.label(BOND, "catboost") in row["model ids"]


@pytest.mark.parametrize("name", ROW_WISE)
def test_every_row_wise_function_answers(name):
    if "COLUMN" in name or name == "FRP_CE":
        rows = table(LOADED, fibre="carbon", exposure="interior")
    elif name in ("FRP_ANCHORAGE", "FRP_BOND_DESIGN"):
        rows = table(JOINT, "Pu", ffu=3450, gamma=1.25, CE=0.95, demand=5)
    elif name in ("FRP_FLEXURE", "FRP_SHEAR"):
        rows = table(test_flexure.BEAM if name == "FRP_FLEXURE" else test_shear.BEAM)
    elif "BOND" in name:
        rows = table(JOINT, ffu=3450, gamma=1.25, CE=0.95, model="lu")
    else:
        rows = table(CYLINDER, fcc=70, model="teng", Ef=120, ffu=2400)
    (row,) = filled(rows, name.lower())
    first = next(cell for header, cell in row.items() if header.startswith((name, "utilisation")))
    assert first.startswith(("OK", "Caution")) if name.endswith("CHECK") else first > 0
    assert row["status"].startswith(("OK", "Caution"))


def test_a_model_by_name():
    (row,) = filled(table(JOINT), "FRP_BOND_BY:lu", "FRP_BOND_BY:zhou")
    assert row["FRP_BOND_BY zhou"] == call("FRP_BOND_ZHOU", *JOINT_ARGUMENTS) != row["FRP_BOND_BY lu"]


def test_the_measured_rows_calibrate_the_others():
    rows = table(JOINT, Pu=[16, 17, None])
    expected = call("FRP_BOND_CALIBRATED", rows, *JOINT_ARGUMENTS)[0]
    assert list(filled(rows, "FRP_BOND_CALIBRATED")[2].values())[:3] == approx(expected)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        ("FRP_BOND_ZHUO", "Is it FRP_BOND_ZHOU"),
        ("FRP_BOND_SLIP", "each row"),
        ("FRP_BOND_BY", "needs a model"),
        ("FRP_BOND_BY:nobody", "no bond model"),
        ("FRP_BOND:lu", "takes no model"),
        ("FRP_STRAIN", "no column for D, ffu"),
    ],
)
def test_a_function_that_cannot_be_used(function, cause):
    with pytest.raises(FrpxlError, match=cause):
        fill_cells(table(JOINT), [function])


def test_a_bad_row_spoils_no_other():
    rows = table(CYLINDER, eco=[None, "soon", 0.2, CellError("#DIV/0!"), 0.002], D=[150, 150, 150, 150, None])
    results = filled([*rows, [], ["Mean", 40], ["A note"]], "FRP_STRAIN_TENG")
    good = call("FRP_STRAIN_TENG", *CYLINDER_ARGUMENTS)
    errors = [CellError(code) for code in ("#VALUE!", "#NUM!", "#DIV/0!", "#VALUE!")]
    assert [row["FRP_STRAIN_TENG"] for row in results] == [good, *errors, None, None, None]
    leads = [row["status"] and row["status"].split(":")[0] for row in results[1:]]
    assert leads == [*["Refused"] * 4, None, "Skipped", None]


def test_a_table_in_us_units_gets_us_results():
    us = {"fc (psi)": 4000, "Ef (ksi)": 33000, "t (in)": 0.0065, "L (in)": 8, "bf (in)": 2, "bc (in)": 6}
    kip = call("FRP_BOND_LU", 4, 33000, 0.0065, 8, 2, 6, "US")
    (row,) = filled(table(us), "FRP_BOND_LU")
    assert (row["FRP_BOND_LU"], row["result units"]) == (approx(kip), "force in kip")
    (row,) = filled(table(us), "FRP_BOND_LU", us=False)
    assert (row["FRP_BOND_LU"], row["result units"]) == (approx(kip * 4.448222), "force in kN")


def test_each_row_may_have_its_own_units():
    rows = [[*list(JOINT)[:6], "units"], [*JOINT_ARGUMENTS, "SI"], [4, 33000, 0.0065, 8, 2, 6, "US"]]
    assert [row["FRP_BOND_LU"] for row in filled(rows, "FRP_BOND_LU")] == [call("FRP_BOND_LU", *r) for r in rows[1:]]


def test_a_schedule():
    functions = ("FRP_CE", "FRP_COLUMN_PLIES", "FRP_COLUMN_CAPACITY", "FRP_COLUMN_CHECK")
    (row,) = filled(table(LOADED, "CE", fibre="carbon", exposure="exterior"), *functions)
    *section, Pu = COLUMN.values()
    capacity = call("FRP_COLUMN_CAPACITY", *section, row["FRP_COLUMN_PLIES"])
    assert (row["FRP_CE"], row["FRP_COLUMN_PLIES"]) == (0.85, call("FRP_COLUMN_PLIES", *section, Pu))
    assert (row["FRP_COLUMN_CAPACITY"], row["utilisation"]) == (capacity, approx(Pu / capacity))
    assert (row["plies needed"], row["phiPn"]) == (row["FRP_COLUMN_PLIES"], capacity)
    assert row["status"] == row["FRP_COLUMN_CHECK"] == call("FRP_COLUMN_CHECK", *section, Pu, None, None, 1800, 1100)
    assert row["status"].startswith("OK")


@pytest.mark.parametrize("header", ["Mu", "Mx", "M_uy (kN·m)", "M3", "MEd, kNm", "Moment", "Top [kip-ft]", "e (mm)"])
@pytest.mark.parametrize("functions", [(), ["FRP_COLUMN_PLIES"], ["FRP_COLUMN_CAPACITY"], ["FRP_COLUMN_CHECK"]])
def test_a_row_with_bending_and_no_layout_of_bars_is_never_ok(header, functions):
    rows = filled(table(LOADED, **{header: [0, None, "-", 85, -0.5, "see sheet 4"]}), *functions)
    assert [row["status"].split(":")[0] for row in rows[:5]] == ["OK"] * 3 + ["Incomplete"] * 2
    assert f"(see {header})" in rows[3]["status"] or "layout is assumed" in rows[3]["status"]
    assert not any(str(cell).startswith("OK") for row in rows[3:] for cell in row.values())


def test_bending_under_a_group_header_or_named_by_the_user():
    header, row = table(LOADED, Top=85)
    groups = ["Section", *[None] * (len(header) - 2), "Moments"]
    assert filled([groups, header, row])[0]["status"].startswith("Incomplete")
    assert filled([header, row], columns=["Mu=Top"])[0]["status"].startswith("Incomplete")


def test_given_plies_are_checked_against_the_load():
    least = filled(table(LOADED))[0]["plies needed"]
    rows = filled(table(LOADED, plies=[least + 1, least, least - 1, None, 1.5, "two"]))
    assert [row["status"].split(":")[0] for row in rows] == ["OK", "OK", "Fails", "OK", "Refused", "Refused"]
    assert rows[0]["utilisation"] < rows[1]["utilisation"] <= 1 < rows[2]["utilisation"]
    assert rows[2]["status"].endswith(rows[3]["status"].rpartition("; ")[2])
    assert filled(table(COLUMN, "Pu", plies=2))[0]["status"].startswith("Incomplete")


def test_a_diameter_in_its_own_column():
    rows = filled(table(LOADED, "shape", b=[None, 450], h=[None, 450], rc=[None, 30], D=[500, None]))
    expected = filled(table(LOADED, shape=["circle", "rectangle"], b=[500, 450], h=["unused", 450], rc=[None, 30]))
    assert rows == expected
    assert "two diameters" in filled(table(LOADED, D=440))[0]["status"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (table(COLUMN, "Pu", P=4000), "may not be a factored load"),
        (table(COLUMN, "CE"), "fibre and exposure"),
        (table(COLUMN, "b CE tply", D=500, tf=0.33), "no column for CE"),
        (table(COLUMN, "tply", t=[0.33, 0.66], plies=[1, 2]), "needs that of one ply"),
    ],
)
def test_a_doubtful_schedule_is_refused(rows, cause):
    with pytest.raises(FrpxlError, match=cause):
        fill_cells(rows)


@pytest.mark.parametrize("check", CHECKS)
def test_a_filled_member_states_the_unit_of_each_result(check):
    found = fill_cells(as_table(members(check, 3)))
    stated = found.cells[0][found.headers.index("result units")]
    assert stated == ("moment in kNm" if check == "flexure" else "force in kN")
