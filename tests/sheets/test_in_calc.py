"""Invariants in real Calc: the template's cells equal its stored results and `frpxl.call`, however rows are moved."""

import math
import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import pytest
from xlsxwriter.utility import xl_rowcol_to_cell as cell

import frpxl
from frpxl import CellError, databases
from frpxl.problems import PROBLEMS
from frpxl.sheets.builder import switch
from frpxl.sheets.builder.grid import FIRST_ROW, NOTHING, SUMMARY_ROW
from frpxl.sheets.template import build_template, calculation, detail, my_tests
from frpxl.sheets.template.bond_design import BOND_DESIGN
from frpxl.sheets.template.estimates import CYLINDERS, JOINTS
from frpxl.sheets.template.products import CARBON
from frpxl.sheets.template.published import database_blocks
from frpxl.sheets.template.schedule import SCHEDULE
from frpxl.tables import read_tests
from tests.hosts.office import SYSTEM_PYTHON, Office
from tests.sheets.workbooks import (
    COMMITTED,
    ODD_COLUMNS,
    PRODUCTS,
    TOP,
    Column,
    differences,
    filled,
    records,
    schedule,
    stored_values,
)


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def calc(office, tmp_path):
    office.open(shutil.copy(COMMITTED, tmp_path))  # Calc leaves a lock beside the file
    return office


@pytest.fixture
def served_databases(office, published):
    with mock.patch.dict(os.environ, FRPXL_HOME=str(office.home)):
        assert databases.download() == []


def change_rows(calc, *arguments):
    script, pipe = Path(__file__).with_name("uno_rows.py"), calc.bridge.args[-1]
    subprocess.run([SYSTEM_PYTHON, "-I", "-B", script, pipe, *map(str, arguments)], check=True)


def assert_reads_as(calc, path):
    stored = stored_values(path)
    assert calc.sheets() == list(stored)
    for name, expected in stored.items():
        found = filled(calc.read(name))
        assert not [place for place, value in found.items() if isinstance(value, CellError)], name
        assert differences(found, expected) == {}, name


def lines(calc):
    """The calculation sheet, by the label in its first column."""
    return {row[0]: row[1:6] for row in calc.read(calculation.NAME) if row[0]}


def choose(calc, mark):
    calc.write(calculation.NAME, cell(*calculation.CHOOSER), [[mark]])
    return lines(calc)


def test_the_committed_template_recalculates_to_its_stored_results_also_after_calc_saves_it(calc, tmp_path):
    calc.recalculate()
    assert_reads_as(calc, COMMITTED)
    calc.save(tmp_path / "saved.xlsx")
    calc.open(tmp_path / "saved.xlsx")
    calc.recalculate()
    assert_reads_as(calc, COMMITTED)


def test_the_full_template_does_too_and_the_switch_turns_it_into_the_us_one(office, served_databases, tmp_path):
    si, us = tmp_path / "si.xlsx", tmp_path / "us.xlsx"
    assert build_template(si) == build_template(us, us=True) == []
    office.open(si)
    office.recalculate()
    assert_reads_as(office, si)
    office.write(switch.START, cell(*switch.UNITS_PLACE), [["US"]])
    for name, expected in stored_values(us).items():
        if not name.startswith("My tests"):  # their headers keep their units
            assert differences(filled(office.read(name)), expected) == {}, name
    office.open(us)
    office.recalculate()
    assert_reads_as(office, us)


def test_writing_the_blocks_turns_the_empty_template_into_the_full_one(calc, served_databases, tmp_path):
    build_template(tmp_path / "full.xlsx")
    for problem in PROBLEMS.values():
        for block in database_blocks(problem):
            calc.write(*block)
    assert_reads_as(calc, tmp_path / "full.xlsx")


def test_every_status_of_a_200_column_schedule_makes_sense(calc):
    columns = schedule(200)
    calc.write(SCHEDULE.name, TOP, columns)
    rows = {row["mark"]: row for row in records(calc, SCHEDULE)}
    for at, (changes, status, words) in enumerate(ODD_COLUMNS):
        row = rows[f"X{at}"]
        assert (row["status"], words in row["why"]) == (status, True), (changes, row["why"])
        assert (row["plies"] == NOTHING) == (status not in ("OK", "Incomplete")), changes
    ordinary = [column for column in columns if column.mark.startswith("C")]
    for c in ordinary:
        row, (fibre, *product) = rows[c.mark], PRODUCTS[c.product]
        given = (*c[1:8], *product, frpxl.call("FRP_CE", fibre, c.exposure))
        check = frpxl.call("FRP_COLUMN_CHECK", *given, c.Pu, c.spiral, "SI", c.dead, c.live)
        assert f"{row['status']}: {row['why']}" == check
        if row["status"] == "OK":
            assert row["plies"] == frpxl.call("FRP_COLUMN_PLIES", *given, c.Pu, c.spiral)
            assert row["utilisation"] * frpxl.call(
                "FRP_COLUMN_CAPACITY", *given, row["plies"], c.spiral
            ) == pytest.approx(c.Pu)
            girth = math.pi * c.b if c.shape == "circle" else 2 * (c.b + c.h - 4 * c.rc) + 2 * math.pi * c.rc
            assert row["fabric"] == pytest.approx(row["plies"] * (girth + 150) / 1000 * 3)
    assert len({rows[c.mark]["plies"] for c in ordinary}) > 5
    statuses = [row["status"] for row in rows.values()]
    summary = calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0]
    assert all(f"{status}: {statuses.count(status)} " in summary for status in statuses)
    carbon = [row["fabric"] for row in rows.values() if str(row["product"]).lower() == CARBON.lower()]
    total, left_out = calc.read("Products")[FIRST_ROW][9:11]
    assert (total, left_out) == (pytest.approx(sum(a for a in carbon if a != NOTHING)), carbon.count(NOTHING))


def test_sorting_deleting_and_inserting_leave_each_column_its_own_results(calc):
    calc.write(SCHEDULE.name, TOP, [column for column in schedule(40) if column.mark.startswith("C")])
    before = records(calc, SCHEDULE)
    chosen = next(row for row in before[2:] if row["status"] == "OK" and row["plies"])
    calculated = choose(calc, chosen["mark"])
    assert calculated["phiPn"][2] == pytest.approx(chosen["capacity"])
    change_rows(calc, "delete", SCHEDULE.name, f"{TOP}:{cell(FIRST_ROW + 1, 0)}")
    everything = f"{TOP}:{cell(FIRST_ROW + SCHEDULE.rows - 3, len(SCHEDULE.fields) - 1)}"
    change_rows(calc, "sort", SCHEDULE.name, everything, SCHEDULE.position("Pu"))
    assert records(calc, SCHEDULE) == sorted(before[2:], key=lambda row: row["Pu"]) != before[2:]
    for sheet in (SCHEDULE.name, "Products"):
        change_rows(calc, "insert-column", sheet, "D1")
    calc.recalculate()
    assert lines(calc) == calculated


def test_a_row_whose_cell_was_cut_away_is_refused(calc):
    for grid, key in ((SCHEDULE, "Pu"), (CYLINDERS, "t"), (BOND_DESIGN, "demand")):
        change_rows(calc, "move", grid.name, *(cell(FIRST_ROW + down, grid.position(key)) for down in (0, 1)))
        first = records(calc, grid)[0]
        assert (first["status"], "were moved" in first["why"]) == ("Refused", True)


def test_what_cannot_be_counted_or_chosen_is_said(calc):
    calc.write(SCHEDULE.name, TOP, [Column("A", height=3), Column("B", height=None), Column("B"), Column("D", fc=4500)])
    calc.write(SCHEDULE.name, cell(FIRST_ROW + SCHEDULE.rows, 0), [Column("past the end")])
    assert [row["fabric"] for row in records(calc, SCHEDULE)[:2]] == ["height?"] * 2
    summary = calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0]
    assert summary.startswith("NOT CALCULATED: 1 ")
    assert summary.endswith("for want of a height: 2")
    for mark, words in (("B", "Several rows"), ("none", "Choose a row"), ("D", "psi")):
        shown = choose(calc, mark)
        assert words in str(shown)
        assert "phiPn" not in shown


@pytest.mark.parametrize(
    ("corner", "typed", "status", "words"),
    [
        ("F8", 1.2, "Incomplete", "same basis"),
        ("D8", 230000, "Refused", "Ef is missing or impossible"),
        ("C8", None, "Refused", "dry fibre or laminate"),
        ("A9", CARBON, "Refused", "two products"),
    ],
)
def test_a_doubtful_product_reaches_the_columns_that_use_it(calc, corner, typed, status, words):
    calc.write("Products", corner, [[typed]])
    first = records(calc, SCHEDULE)[0]
    assert (first["status"], words in first["why"]) == (status, True), first["why"]


def test_the_longest_calculation_prints_on_one_page(calc, tmp_path):
    calc.write(SCHEDULE.name, TOP, [Column("long", rc=100, Pu=5000, Mu=50, dead=None, live=None)])
    assert "fcc,0" in choose(calc, "long")
    calc.save(tmp_path / "out.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True, text=True, check=True).stdout
    (page,) = (page for page in text.split("\f") if f"frpxl: {calculation.NAME}" in page)
    assert all(words in page for words in ("Prepared by", "bending is not checked", "phiPn", "Service stresses"))


def test_bond_design_equals_the_function_and_needs_a_gamma(calc):
    joint = ["A", 30, 300, 100, 250, 2, CARBON, "exterior", 1.5, 10]
    changes = [
        (8, None, "Refused"),
        (5, 1.5, "Refused"),
        (3, 300, "Refused"),
        (9, None, "Incomplete"),
        (9, 99, "Fails"),
    ]
    changes += [(9, -5, "Refused"), (2, 900, "Caution")]
    calc.write(BOND_DESIGN.name, TOP, [joint, *([*joint[:at], typed, *joint[at + 1 :]] for at, typed, _ in changes)])
    rows = records(calc, BOND_DESIGN)
    assert [row["status"] for row in rows] == ["OK", *(status for _, _, status in changes)]
    assert rows[0]["strength"] == pytest.approx(
        frpxl.call("FRP_BOND_DESIGN", 30, 230, 0.666, 300, 100, 250, 0.85 * 3450, 1.5)
    )
    assert all(row["strength"] == NOTHING for row in rows if row["status"] == "Refused")


def test_estimate_rows_equal_the_functions_and_a_blank_is_not_zero(calc):
    cylinder = [200, 38, 110, 2200, 0.7, 0.0022, 400]
    calc.write(CYLINDERS.name, TOP, [["a", *cylinder], ["b", 200, None, *cylinder[2:]], ["c", *[None] * 7]])
    good, blank, empty = records(calc, CYLINDERS)[:3]
    for name in ("strain", "strength"):
        shown = [good[f"{name}_{key}"] for key in ("low", "estimate", "high")]
        assert shown == pytest.approx(frpxl.call(f"FRP_{name}_RANGE", *cylinder)[0])
    assert (blank["status"], blank["why"], blank["strain_estimate"]) == ("Refused", "fco is missing", NOTHING)
    assert set(empty.values()) == {"c", None}
    calc.write(JOINTS.name, cell(FIRST_ROW - 1, JOINTS.position("bond_by")), [["zhou"]])
    assert records(calc, JOINTS)[0]["bond_by"] == pytest.approx(frpxl.call("FRP_BOND_ZHOU", *JOINT))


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
    calc.write(switch.START, cell(*switch.UNITS_PLACE), [["US"]])
    tests = [["D (mm)", "fco (MPa)", "Ef (GPa)", "ffu (MPa)", "t (mm)", "eco", "H (mm)", "ecu (%)", "fcc (MPa)"], *rows]
    shown = calc.read("Cylinder detail")
    for name, row, count in (("STRAIN", detail.ESTIMATES_ROW + 1, 1), ("STRENGTH", detail.ESTIMATES_ROW + 3, 2)):
        (expected,) = frpxl.call(f"FRP_{name}_CALIBRATED", tests, *shown[detail.INPUTS_ROW + 1][:7], "US")
        assert shown[row][2:5] == pytest.approx(expected)
        assert shown[row][3] > 1.05 * shown[row - 1][3]
        assert shown[row][5].endswith(f": {count}")
