"""Invariants in real Calc: the workbook of estimates equals `frpxl.call`, and follows a retrain."""

import shutil

import pytest
from typer.testing import CliRunner
from xlsxwriter.utility import xl_rowcol_to_cell as cell

import frpxl
from frpxl import CellError
from frpxl.cli import app
from frpxl.commands.workbook import build_template, comparison, detail, estimates_start, my_tests, published
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW, HEADER_ROW, NOTHING
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from frpxl.estimates.models import store, store_writer
from frpxl.estimates.problems import STRAIN
from frpxl.tables import read_tests
from tests.commands.workbook.workbooks import (
    ESTIMATES,
    FIRST_SPECIMEN,
    change_rows,
    filled,
    records,
)
from tests.specimens import simulated_carbon


@pytest.fixture
def calc(office, tmp_path):
    office.open(shutil.copy(ESTIMATES, tmp_path))  # Calc leaves a lock beside the file
    return office


def test_estimate_rows_equal_the_functions_and_a_blank_is_not_zero(calc):
    cylinder = [200, 38, 110, 2200, 0.7, 0.0022, 400]
    calc.write(
        CYLINDERS.name,
        FIRST_SPECIMEN,
        [["a", *cylinder, "basalt"], ["b", 200, None, *cylinder[2:], None], ["c", *[None] * 8]],
    )
    good, blank, empty = records(calc, CYLINDERS)[:3]
    for name in ("strain", "strength"):
        shown = [good[f"{name} {key}"] for key in ("5 %", "estimate", "95 %")]
        assert shown == pytest.approx(frpxl.call(f"FRP_{name}_RANGE", *cylinder, None, "basalt")[0])
    assert (blank["level"], blank["notes"], blank["strain estimate"]) == ("Refused", "fco is missing", NOTHING)
    assert {empty[key] for key, field in CYLINDERS.fields.items() if field.width} == {"c", None, NOTHING}
    calc.write(JOINTS.name, cell(FIRST_ROW - 1, JOINTS.position("bond by")), [["zhou"]])
    assert records(calc, JOINTS)[0]["bond by"] == pytest.approx(frpxl.call("FRP_BOND_ZHOU", *JOINT))


JOINT = [35, 230, 0.167, 200, 50, 150]  # the first example


def test_made_up_tests_of_the_chosen_series_calibrate_the_estimate(calc, tmp_path):
    def calibrated():
        return calc.read("Bond detail")[detail.ESTIMATES_ROW + 1][2:6]

    def expected(*loads):
        tests = [["fc", "Ef", "t", "L", "bf", "bc", "Pu"], *([*JOINT, load] for load in loads)]
        return pytest.approx(frpxl.call("FRP_BOND_CALIBRATED", tests, *JOINT)[0])

    sheet, top = my_tests.BOND_TESTS.name, cell(my_tests.HEADER_ROW + 1, 0)
    calc.write(sheet, top, [[None, None, *JOINT, load] for load in (17, 18, 9)])
    assert calibrated()[:3] == expected(17, 18, 9)
    calc.write(sheet, top, [["a", "high"], ["b", "high"], ["c", "low"]])
    assert calibrated() == [None, None, None, "Choose one of your series at the top of this sheet."]
    calc.write("Bond detail", cell(*detail.SERIES), [["high"]])
    assert (calibrated()[:3], calibrated()[3][-3:]) == (expected(17, 18), ": 2")
    calc.save(tmp_path / "typed.xlsx")
    (found,) = read_tests(tmp_path / "typed.xlsx")
    assert found.tests[["series", "Pu"]].to_numpy().tolist() == [["high", 17e3], ["high", 18e3], ["low", 9e3]]
    for slip in (None, 35000, "=NA()"):
        calc.write(sheet, cell(my_tests.HEADER_ROW + 1, 2), [[slip]])
        assert calibrated()[1] is None
        assert calibrated()[3].startswith("Refused")


def test_made_up_cylinders_keep_the_units_of_their_headers_and_may_lack_a_strain(calc):
    rows = [[150, 45, 120, 2400, 0.4, None, None, ecu, fcc] for ecu, fcc in ((2.5, 90), (None, 95))]
    calc.write(my_tests.CYLINDER_TESTS.name, cell(my_tests.HEADER_ROW + 1, 2), rows)
    calc.write(units_switch.START, cell(*units_switch.UNITS_PLACE), [["US"]])
    tests = [["D (mm)", "fco (MPa)", "Ef (GPa)", "ffu (MPa)", "t (mm)", "eco", "H (mm)", "ecu (%)", "fcc (MPa)"], *rows]
    shown = calc.read("Cylinder detail")
    for name, row, count in (("STRAIN", detail.ESTIMATES_ROW + 1, 1), ("STRENGTH", detail.ESTIMATES_ROW + 3, 2)):
        (expected,) = frpxl.call(f"FRP_{name}_CALIBRATED", tests, *shown[detail.INPUTS_ROW + 1][:7], "US")
        assert shown[row][2:5] == pytest.approx(expected)
        assert shown[row][3] > 1.05 * shown[row - 1][3]
        assert shown[row][5].endswith(f": {count}")


def test_a_cell_that_is_cut_belongs_to_the_row_where_it_is_pasted(calc):
    change_rows(calc, "move", CYLINDERS.name, *(cell(FIRST_ROW + down, CYLINDERS.position("t")) for down in (0, 1)))
    first, second = records(calc, CYLINDERS)[:2]
    assert (first["level"], first["strain stack"]) == ("Refused", NOTHING)
    inputs = [second[name] for name in ("D", "fco", "Ef", "ffu", "t", "eco", "H")]
    assert second["strain stack"] == pytest.approx(frpxl.call("FRP_STRAIN_STACK", *inputs, "SI", second["fibre"]))


def test_a_function_that_is_called_by_name_shows_nothing_once_a_header_changes_the_row(calc):
    assert records(calc, JOINTS)[0]["bond catboost"] == pytest.approx(frpxl.call("FRP_BOND_CATBOOST", *JOINT))
    calc.write(JOINTS.name, cell(HEADER_ROW, JOINTS.position("L")), [["L (cm)"], [20]])
    first = records(calc, JOINTS)[0]
    assert (first["bond estimate"], first["bond catboost"]) == (pytest.approx(frpxl.call("FRP_BOND", *JOINT)), NOTHING)


@pytest.mark.parametrize("units", ["SI", "US"])
def test_each_calculator_shows_a_formula_that_gives_its_result_when_it_is_typed(calc, units):
    calc.write(units_switch.START, cell(*units_switch.UNITS_PLACE), [[units]])
    rows = calc.read(units_switch.START)
    places = [at for at, row in enumerate(rows) if row[0] == "In any cell, type"]
    assert [rows[at][1].partition("(")[0] for at in places] == [
        "=FRP_STRAIN_STACK",
        "=FRP_STRAIN_TENG",
        "=FRP_BOND_CATBOOST",
    ]
    for at in places:
        result, (low, high), status = rows[at - 1][estimates_start.RESULT_COLUMN], rows[at + 1][1:3], rows[at + 2][1]
        calc.write(units_switch.START, "Z1", [[rows[at][1].replace(",", ";")]])
        assert calc.read(units_switch.START, "Z1") == [[pytest.approx(result)]]
        assert low < result < high and status == "OK"
    calc.write(units_switch.START, cell(places[0] - 1, 1), [[None]])
    rows = calc.read(units_switch.START)[places[0] - 1 :]
    assert isinstance(rows[0][estimates_start.RESULT_COLUMN], CellError) and rows[3][1].startswith("Refused")


def test_the_detail_sheet_lists_only_the_models_that_answer(calc):
    listed = set(filled(calc.read("Cylinder detail")).values())
    assert {"recommended", "stack", "teng"} <= listed and "paper_stack" not in listed  # with no databases


def test_the_compare_sheet_follows_a_retrain_and_its_charts_the_picked_model(
    office, served_databases, tmp_path, monkeypatch, request
):
    def scores():
        rows = office.read(comparison.sheet_name(STRAIN))
        return {row[comparison.NAME_COLUMN]: row[3:16] for row in rows if isinstance(row[0], float)}

    def charted():
        span = published.span(STRAIN, published.PREDICTED[0])
        return office.read(span.sheet)[span.first_row]

    build_template(tmp_path / "full.xlsx")
    office.open(tmp_path / "full.xlsx")
    before = scores()
    picker = next(at for at, row in enumerate(office.read("Compare strain")) if row[1] == "Pick any model as A")
    office.write("Compare strain", cell(picker, 2), [["wei_wu"]])
    assert charted()[-3] == pytest.approx(frpxl.call("FRP_STRAIN_WEI_WU", *charted()[4:11]))

    request.getfixturevalue("few_learners")
    monkeypatch.setenv("FRPXL_HOME", str(office.home))
    simulated_carbon().assign(fibre="carbon").to_csv(tmp_path / "mine.csv", index=False)
    try:
        assert CliRunner().invoke(app, ["train", str(tmp_path / "mine.csv"), "--use", "--force"]).exit_code == 0
        office.recalculate()
        after, scorecard = scores(), store.active(STRAIN).manifest["scorecard"]
    finally:
        store_writer.activate(["shipped"])
    for name in ("recommended", "teng", "paper_knn"):
        assert (before[name][-1], after[name][-1]) == (119, 149)
        assert after[name][8] == pytest.approx(100 * scorecard["series"][name]["RMSE"]) != before[name][8]
        assert after[name][:4] == before[name][:4]  # as the paper prints them
