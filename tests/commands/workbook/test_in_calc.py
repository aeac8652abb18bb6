"""Invariants in real Calc: the template's cells equal its stored results and `frpxl.call`, however rows are moved."""

import math
import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

import openpyxl
import pytest
from pypdf import PdfReader
from xlsxwriter.utility import xl_rowcol_to_cell as cell

import frpxl
from frpxl import CellError
from frpxl.commands.fill import fill_file
from frpxl.commands.workbook import build_template, calculation, detail, my_tests
from frpxl.commands.workbook.beam_tests import beam_blocks
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import FIRST_ROW, HEADER_ROW, NOTHING, SUMMARY_ROW
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from frpxl.commands.workbook.published import database_blocks
from frpxl.core.verdicts import LABELS
from frpxl.design import CHECKS
from frpxl.estimates import databases
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.problems import PROBLEMS
from frpxl.tables import read_tests
from tests.commands.workbook.workbooks import (
    BOND_DESIGN,
    CARBON,
    COMMITTED,
    ODD_ANCHORAGES,
    ODD_COLUMNS,
    PRODUCTS,
    SCHEDULE,
    TOP,
    Anchorage,
    Column,
    anchorages,
    differences,
    filled,
    records,
    schedule,
    stored_values,
)
from tests.hosts.office import SYSTEM_PYTHON, Office
from tests.support import ROOT
from tests.tables.invented import save_xlsx

CALCULATION = "Column calculation"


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
        gaps = [CellError("#N/A")] * (name == "Column diagram")  # as its charts need them
        assert not [place for place, value in found.items() if isinstance(value, CellError) and value not in gaps], name
        assert differences(found, expected) == {}, name


def lines(calc):
    """The calculation sheet, by the label in its first column."""
    return {row[0]: row[1:8] for row in calc.read(CALCULATION) if row[0]}


def choose(calc, mark):
    calc.write(CALCULATION, cell(*calculation.CHOOSER), [[mark]])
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
    office.write(units_switch.START, cell(*units_switch.UNITS_PLACE), [["US"]])
    for name, expected in stored_values(us).items():
        if not name.startswith("My tests"):  # their headers keep their units
            assert differences(filled(office.read(name)), expected) == {}, name
    office.open(us)
    office.recalculate()
    assert_reads_as(office, us)


def test_writing_the_blocks_turns_the_empty_template_into_the_full_one(calc, served_databases, tmp_path):
    build_template(tmp_path / "full.xlsx")
    for blocks in (*map(database_blocks, PROBLEMS.values()), *map(beam_blocks, BEAM_TESTS)):
        for block in blocks:
            calc.write(*block)
    assert_reads_as(calc, tmp_path / "full.xlsx")


def test_every_status_of_a_200_column_schedule_makes_sense(calc):
    columns = schedule(200)
    calc.write(SCHEDULE.name, TOP, columns)
    rows = {row["mark"]: row for row in records(calc, SCHEDULE)}
    for at, (changes, level, words) in enumerate(ODD_COLUMNS):
        row = rows[f"X{at}"]
        assert (row["level"], words in row["notes"]) == (level, True), (changes, row["notes"])
        has_numbers = level in ("OK", "Incomplete") or (level == "Fails" and "plies" in changes)
        assert (row["phiPn"] != NOTHING) == has_numbers, changes
    for c in (column for column in columns if column.mark.startswith("C") and rows[column.mark]["level"] == "OK"):
        row, (fibre, *product) = rows[c.mark], PRODUCTS[c.product]
        given = (*c[1:6], c.Ast, c.fy, *product, frpxl.call("FRP_CE", fibre, c.exposure))
        assert row["plies needed"] == frpxl.call(
            "FRP_COLUMN_PLIES", *given, max(c.Pu, 1.2 * c.dead + 1.6 * c.live), c.spiral
        )
        plies = c.plies or row["plies needed"]
        assert row["phiPn"] == pytest.approx(frpxl.call("FRP_COLUMN_CAPACITY", *given, plies, c.spiral))
        girth = math.pi * c.b if c.shape == "circle" else 2 * (c.b + c.h - 4 * c.rc) + 2 * math.pi * c.rc
        assert row["fabric"] == pytest.approx(plies * (girth + 150) * c.length / 1e6)
    assert len({row["plies needed"] for row in rows.values()}) > 5
    levels = [row["level"] for row in rows.values()]
    summary = calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0]
    assert all(f"{level}: {levels.count(level)} " in summary for level in levels)
    beams = [row for name in ("flexure", "shear") for row in records(calc, grid_of(CHECKS[name]))]
    of_carbon = [row for row in (*rows.values(), *beams) if str(row["product"]).lower() == CARBON.lower()]
    carbon = [NOTHING if row["level"] == "Fails" else row["fabric"] for row in of_carbon]
    total, left_out = calc.read("Products")[FIRST_ROW][8:10]
    assert (total, left_out) == (pytest.approx(sum(a for a in carbon if a != NOTHING)), carbon.count(NOTHING))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("grid", "members"), [(SCHEDULE, schedule), (BOND_DESIGN, anchorages)], ids=["column", "anchorage"]
)
def test_the_cell_fill_the_ribbon_and_the_template_agree(calc, excel, tmp_path, grid, members, seed):
    """On random rows and odd ones. The ribbon's VBA runs in an interpreter."""
    calc.write(grid.name, TOP, members(grid.rows // 2, seed))
    shown = records(calc, grid)
    header, *rows = (row[: grid.position("plies needed")] for row in calc.read(grid.name)[HEADER_ROW:])
    rows = rows[: len(shown)]

    def verdict(level, *numbers):
        return [
            level.partition(":")[0],
            *(pytest.approx(n) if isinstance(n, int | float) else NOTHING for n in numbers),
        ]

    def of_filled(header, *rows):
        columns = [len(header) - 1 - header[::-1].index(name) for name in ("status", "plies needed", "utilisation")]
        return [verdict(*(row[at] for at in columns)) for row in rows]

    expected = [[row["level"], row["plies needed"], row["utilisation"]] for row in shown]
    assert len({level for level, *_ in expected}) >= 4
    wanted = [["level", "plies needed", "utilisation"]]
    assert [verdict(*frpxl.call(grid.function, [header], [row], wanted)[0]) for row in rows] == expected
    source = save_xlsx(tmp_path, [[str(c) if isinstance(c, CellError) else c for c in row] for row in (header, *rows)])
    assert of_filled(*openpyxl.load_workbook(fill_file(source).output).active.values) == expected
    excel.range_of([header, *rows]).sheet.vba_get("Activate")
    excel.press("fill_sheet")
    assert of_filled(*excel.cells()) == expected


def test_the_first_template_still_recalculates_and_shows_no_false_ok(office, tmp_path):
    office.open(shutil.copy(ROOT / "tests" / "released" / "template.xlsx", tmp_path))
    office.recalculate()
    for name in office.sheets():
        assert not [place for place, value in filled(office.read(name)).items() if isinstance(value, CellError)], name
    before = stored_values(tmp_path / "template.xlsx")
    for name, results in (("Column schedule", range(16, 21)), ("Bond design", (10, 13, 14))):
        now, then = (
            {p: v for p, v in cells.items() if p[1] in results} for cells in (filled(office.read(name)), before[name])
        )
        assert differences(now, then) == {}, name
    assert {"phiPn", "Not checked"} <= {row[0] for row in office.read("Column calculation")}
    office.write("Column schedule", "J8", [[3000]])  # a Pu below 1.2 dead + 1.6 live
    assert office.read("Column schedule", "Q8:U8")[0][::4] == [NOTHING, "Caution"]


def test_sorting_deleting_and_inserting_leave_each_column_its_own_results(calc):
    calc.write(
        SCHEDULE.name, TOP, [column for column in schedule(len(ODD_COLUMNS) + 40) if column.mark.startswith("C")]
    )
    before = records(calc, SCHEDULE)
    chosen = next(row for row in before[2:] if row["level"] == "OK" and row["plies needed"])
    calculated = choose(calc, chosen["mark"])
    assert calculated["φPn"][3] == pytest.approx(chosen["phiPn"])
    change_rows(calc, "delete", SCHEDULE.name, f"{TOP}:{cell(FIRST_ROW + 1, 0)}")
    everything = f"{TOP}:{cell(FIRST_ROW + SCHEDULE.rows - 3, len(SCHEDULE.fields) - 1)}"
    change_rows(calc, "sort", SCHEDULE.name, everything, SCHEDULE.position("Pu"))
    assert records(calc, SCHEDULE) == sorted(before[2:], key=lambda row: row["Pu"]) != before[2:]
    for sheet in (SCHEDULE.name, "Products"):
        change_rows(calc, "insert-column", sheet, "D1")
    calc.recalculate()
    assert lines(calc) == calculated


def test_the_sheet_of_loads_reaches_the_schedule_and_the_diagram_and_loses_no_row(calc):
    def first():
        return records(calc, SCHEDULE)[0]

    loads, after = SCHEDULE.loads.name, cell(FIRST_ROW + 4, 0)
    assert (first()["level"], first()["governing"]) == ("OK", "1.2 D + L + W")
    calc.write(loads, after, [["Ex1", "storm", 300, 600, 800], ["nobody", "storm", 300, 0, 0]])
    assert (first()["level"], first()["governing"]) == ("Fails", "storm")
    assert [row["level"] for row in records(calc, SCHEDULE.loads)] == ["Fails"] * 5 + ["Refused"]
    assert "1 of its rows are refused" in str(calc.read(SCHEDULE.name)[SUMMARY_ROW])
    assert calc.read("Column diagram", "V6:W6") == [[pytest.approx(1000), pytest.approx(300)]]
    calc.write(loads, "A1500", [["Ex1", "too far down", 9000]])
    assert first()["level"] == "No answer"


def test_a_cell_that_is_cut_belongs_to_the_row_where_it_is_pasted(calc):
    for grid, key in ((SCHEDULE, "fy"), (CYLINDERS, "t"), (BOND_DESIGN, "product")):
        change_rows(calc, "move", grid.name, *(cell(FIRST_ROW + down, grid.position(key)) for down in (0, 1)))
        first, second = records(calc, grid)[:2]
        assert (first["level"], "missing" in first["notes"]) == ("Refused", True)
        assert second["level"] != "Refused"


def test_a_column_that_the_user_inserts_is_read_too(calc):
    change_rows(calc, "insert-column", SCHEDULE.name, "D1")
    calc.write(SCHEDULE.name, cell(HEADER_ROW, 3), [["Corrosion"], ["heavy"]])
    assert calc.read(SCHEDULE.name)[FIRST_ROW][SCHEDULE.position("level") + 1] == "Incomplete"
    assert "damage is not checked" in str(lines(calc)["Incomplete"])


@pytest.mark.parametrize("before", ["mark", "plies needed"])
def test_a_column_that_is_inserted_outside_the_inputs_stops_the_sheet(calc, before):
    change_rows(calc, "insert-column", SCHEDULE.name, cell(0, SCHEDULE.position(before)))
    assert calc.read(SCHEDULE.name)[FIRST_ROW][SCHEDULE.position("level") + 1] == "No answer"


def test_what_cannot_be_counted_or_chosen_is_said(calc):
    calc.write(SCHEDULE.name, TOP, [Column("A", length=None), Column("B"), Column("B"), Column("D", fc=4500)])
    calc.write(SCHEDULE.name, cell(FIRST_ROW + SCHEDULE.rows, 0), [Column("past the end")])
    assert records(calc, SCHEDULE)[0]["fabric"] == NOTHING
    assert calc.read(SCHEDULE.name, cell(SUMMARY_ROW, 0))[0][0].startswith("NOT CALCULATED: 1 ")
    for mark, words in (("B", "Several rows"), ("none", "Choose a row"), ("D", "psi")):
        shown = choose(calc, mark)
        assert words in str(shown)
        assert "phiPn" not in shown


@pytest.mark.parametrize(
    ("corner", "typed", "status", "words"),
    [
        ("F8", 1.2, "Refused", "dry fibre"),
        ("D8", 230000, "Refused", "look like MPa"),
        ("C8", "laminate", "Refused", "said to be a laminate"),
        ("A9", CARBON, "Refused", "listed once"),
    ],
)
def test_a_doubtful_product_reaches_the_columns_that_use_it(calc, corner, typed, status, words):
    calc.write("Products", corner, [[typed]])
    first = records(calc, SCHEDULE)[0]
    assert (first["level"], words in first["notes"]) == (status, True), first["notes"]


def test_the_longest_calculation_prints_whole(calc, tmp_path):
    calc.write(
        SCHEDULE.name,
        TOP,
        [Column("long", rc=100, Pu=3900, Mx=180, My=50, length=3100, bars="8T25", cover=40, spiral="spiral")],
    )
    assert {"f′cc,0", "Ag,net", "A,fabric", "g", "δy"} <= choose(calc, "long").keys()
    calc.save(tmp_path / "out.pdf")
    text = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True, text=True, check=True).stdout
    pages = [page for page in text.split("\f") if f"frpxl: {CALCULATION}" in page]
    assert len(pages) <= 6
    assert all(words in "".join(pages) for words in ("Prepared by", "slender", "φPn", "A,fabric"))


def test_bond_design_equals_the_function_and_needs_a_gamma(calc):
    calc.write(BOND_DESIGN.name, TOP, [Anchorage("A"), *(Anchorage("X", **changes) for changes, _ in ODD_ANCHORAGES)])
    rows = records(calc, BOND_DESIGN)
    assert [row["level"] for row in rows] == ["OK", *(level for _, level in ODD_ANCHORAGES)]
    expected = frpxl.call("FRP_BOND_DESIGN", 30, 230, 0.666, 300, 100, 250, 0.85 * 3450, 1.5)
    assert rows[0]["resistance"] == pytest.approx(expected)
    assert all(row["resistance"] == NOTHING for row in rows if row["level"] == "Refused")


def test_estimate_rows_equal_the_functions_and_a_blank_is_not_zero(calc):
    cylinder = [200, 38, 110, 2200, 0.7, 0.0022, 400]
    calc.write(
        CYLINDERS.name, TOP, [["a", *cylinder, "basalt"], ["b", 200, None, *cylinder[2:], None], ["c", *[None] * 8]]
    )
    good, blank, empty = records(calc, CYLINDERS)[:3]
    for name in ("strain", "strength"):
        shown = [good[f"{name} {key}"] for key in ("5 %", "estimate", "95 %")]
        assert shown == pytest.approx(frpxl.call(f"FRP_{name}_RANGE", *cylinder, None, "basalt")[0])
    assert (blank["level"], blank["notes"], blank["strain estimate"]) == ("Refused", "fco is missing", NOTHING)
    assert set(empty.values()) == {"c", None}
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


def test_the_whole_workbook_prints_the_rows_in_use_under_the_projects_name(calc, tmp_path):
    def printed():
        calc.save(tmp_path / "out.pdf")
        return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "out.pdf").pages]

    def of(sheet, pages):
        return [page for page in pages if f"frpxl: {sheet} Page" in page]

    calc.write(units_switch.START, cell(*units_switch.PROJECT_PLACE), [["Quay 4"]])
    pages = printed()
    assert [len(of(name, pages)) for name in (SCHEDULE.name, "Column loads", "My tests bond", "Data bond")] == [
        1,
        1,
        0,
        0,
    ]
    assert all("Quay 4" in of(name, pages)[0] for name in ("Cylinders", SCHEDULE.name, CALCULATION, "Products"))

    calc.write(SCHEDULE.name, cell(FIRST_ROW + 200, 0), [Column("Far down")])
    calc.write("My tests bond", cell(my_tests.HEADER_ROW + 1, 0), [["My first"]])
    pages = printed()
    assert "Far down" in of(SCHEDULE.name, pages)[-1] and "My first" in of("My tests bond", pages)[0]
    change_rows(calc, "delete", SCHEDULE.name, f"A{FIRST_ROW + 201}:A{FIRST_ROW + 201}")
    assert len(of(SCHEDULE.name, printed())) == 1


def test_the_start_sheet_counts_the_members_and_their_fabric_without_those_that_fail(calc):
    calc.write(SCHEDULE.name, TOP, [Column("weak", Pu=5000, plies=1, length=3000)])
    rows = records(calc, SCHEDULE)
    summary = next(row for row in calc.read(units_switch.START) if row[0] == SCHEDULE.name)
    assert rows[0]["level"] == "Fails" and rows[0]["fabric"] > 0
    assert summary[1:7] == [sum(row["level"] == level for row in rows) for level in LABELS.values()]
    kept = [row["fabric"] for row in rows if row["level"] != "Fails" and isinstance(row["fabric"], float)]
    assert summary[8] == pytest.approx(sum(kept))

    calc.write(SCHEDULE.name, cell(FIRST_ROW + SCHEDULE.rows + 5, 0), [Column("below the formulas")])
    assert next(row for row in calc.read(units_switch.START) if row[0] == SCHEDULE.name)[7] == 1


def test_a_load_with_no_mark_is_given_to_no_column(calc):
    calc.write("Column loads", cell(FIRST_ROW + 20, 1), [["forgotten", 2650]])
    rows = records(calc, SCHEDULE)
    assert {row["level"] for row in rows} == {"Refused"} and "has no mark" in rows[0]["notes"]
