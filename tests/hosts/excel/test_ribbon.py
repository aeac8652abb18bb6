"""Invariants: each button's VBA, in pyOpenVBA's interpreter, against the real Python side. All tests are simulated.

test_windows.py runs some of these again under Wine, through xlwings' DLL and COM server.
"""

import csv
import getpass
import platform
import re
import sys

import numpy as np
import openpyxl
import pytest
from pypdf import PdfReader

from frpxl import CellError, call, paths
from frpxl.commands.fill import fill_cells, fill_file
from frpxl.estimates import databases
from frpxl.estimates.models import store
from frpxl.estimates.problems import BOND, STRAIN
from frpxl.functions import FUNCTIONS
from frpxl.hosts.excel import jobs, ribbon, self_test
from tests.hosts.excel.interpreter import NO, YES
from tests.support import ROOT

CARBON = [150.0, 35.0, 230.0, 3500.0, 0.5]
JOINTS = [
    ["Joints of level 2", None, None, None, None, None, None],
    ["mark", "fc (MPa)", "Ef (GPa)", "t (mm)", "L (mm)", "bf (mm)", "bc (mm)"],
    ["J1", 30.0, 230.0, 0.3, 200.0, 50.0, 150.0],
    ["J2", 40.0, 230.0, 0.3, 250.0, 50.0, 150.0],
    ["J3", 40.0, 230.0, 0.3, 250.0, 500.0, 150.0],
]
in_this_process = pytest.mark.skipif(sys.platform == "win32", reason="changes the Python side, which must be here")


def open_sheet(excel, rows, file=None):
    block = excel.range_of(rows)
    block.sheet.vba_get("Activate")
    if file:
        excel.app.save(file)
    return excel.app.sheet(block.sheet.name)


def carbon_tests():
    """Thirty simulated tests that run 25 % above Teng."""
    random = np.random.default_rng(0)
    rows = [["series", "D", "fco", "Ef", "ffu", "t", "ecu"]]
    for number in range(30):
        inputs = [150.0, random.uniform(25, 50), 230.0, 3500.0, random.uniform(0.17, 0.8)]
        rows.append([f"lab {number % 3}", *inputs, 1.25 * call("FRP_STRAIN_TENG", *inputs) * random.normal(1, 0.03)])
    return rows


def test_fill_sheet_writes_what_fill_cells_gives_beside_the_table(excel):
    open_sheet(excel, JOINTS)
    (message,) = excel.press("fill_sheet")
    filled, cells = fill_cells(JOINTS), excel.cells()
    assert [row[:7] for row in cells] == JOINTS
    assert [row[7:-1] for row in cells[1:]] == [filled.headers, *filled.cells]
    assert cells[1][-1] == "how it was read" and 'Ef: column C "Ef (GPa)", in GPa' in cells[2][-1]
    assert cells[2][7] == call("FRP_BOND", *JOINTS[2][1:])
    assert cells[4][7] == CellError("#NUM!")
    assert "1 Refused" in message and "header in row 2" in message


def test_fill_sheet_replaces_its_own_results_without_asking_and_keeps_a_formula_under_them(excel):
    sheet = open_sheet(excel, JOINTS)
    excel.press("fill_sheet")
    width = len(excel.cells()[0])
    sheet.set_value("B3", 45.0)
    sheet.set_value("H7", "=H3+H4")
    assert len(excel.press("fill_sheet")) == 1
    assert sheet.value("H3") == call("FRP_BOND", 45, *JOINTS[2][2:])
    assert (sheet.formula("H7"), len(excel.cells()[0])) == ("=H3+H4", width)


@pytest.mark.parametrize("typed", [12.5, "same"])
def test_fill_sheet_asks_before_it_overwrites_what_it_did_not_write(excel, typed):
    sheet = open_sheet(excel, JOINTS)
    excel.press("fill_sheet")
    ours = sheet.value("I3")
    sheet.set_value("A9", ours)
    sheet.set_value("I3", "=A9" if typed == "same" else typed)
    theirs = sheet.formula("I3")
    (question,) = excel.press("fill_sheet", NO)
    assert question.startswith("Overwrite") and sheet.formula("I3") == theirs
    excel.press("fill_sheet", YES)
    assert sheet.value("I3") == ours and sheet.formula("I3") != theirs


def test_fill_sheet_asks_about_a_formula_that_looks_blank(excel):
    sheet = open_sheet(excel, JOINTS)
    sheet.set_value("H3", '=""')
    excel.press("fill_sheet", NO)
    assert sheet.formula("H3") == '=""'


@pytest.mark.parametrize(
    ("vba", "reason"),
    [
        ('ActiveSheet.Range("A2:G5").AutoFilter 1, "J2"', "filter"),
        ("ActiveSheet.Protect", "protected"),
        ('ActiveSheet.Range("ZA99999:ZZ99999").Value = 1', "limit"),
        ('ActiveSheet.Range("B2").ClearContents', "fc"),
    ],
)
def test_fill_sheet_refuses_and_writes_nothing(excel, vba, reason):
    sheet = open_sheet(excel, JOINTS)
    excel.app.add_module(f"Sub Prepare()\n{vba}\nEnd Sub", name="User")
    excel.run("Prepare")
    (message,) = excel.press("fill_sheet")
    assert reason in message and sheet.value("H2") is None


def prepared(excel, rows, vba):
    sheet = open_sheet(excel, rows)
    excel.app.add_module(f"Sub Prepare()\n{vba}\nEnd Sub", name="User")
    excel.run("Prepare")
    return sheet


@pytest.mark.parametrize(
    ("vba", "grown"),
    [
        ('ActiveSheet.ListObjects.Add 1, ActiveSheet.Range("A2:G5"), , 1', "ListObjects(1)"),
        ('ActiveSheet.Range("A2:G5").AutoFilter', "AutoFilter"),
    ],
)
def test_fill_sheet_grows_a_table_or_a_filter(excel, vba, grown):
    prepared(excel, JOINTS, vba)
    excel.press("fill_sheet")
    excel.app.add_module(f"Function Grown()\nGrown = ActiveSheet.{grown}.Range.Address\nEnd Function", name="Asker")
    assert excel.run("Grown") == "$A$2:$O$5" and len(excel.cells()[1]) == 15


def test_fill_sheet_reads_number_formats_and_passes_over_a_stray_cell(excel):
    vba = 'ActiveSheet.Range("E3").Value = 20\nActiveSheet.Range("E3").NumberFormat = "0"" cm"""'
    sheet = prepared(excel, JOINTS, f'{vba}\nActiveSheet.Range("ZZ99999").Value = 1')
    excel.press("fill_sheet")
    assert [sheet.value("H3"), sheet.value("H4")] == [call("FRP_BOND", *row[1:]) for row in JOINTS[2:4]]


def test_fill_sheet_stops_at_a_unit_in_a_comment(excel):
    rows = [["fc", "Ef", "t", "L", "bf", "bc"], JOINTS[2][1:]]
    prepared(excel, rows, 'ActiveSheet.Range("D1").AddComment "lengths in cm"')
    assert "may mean cm" in excel.press("fill_sheet")[0]


@in_this_process
def test_text_that_is_written_stays_text(excel, monkeypatch):
    from frpxl.hosts.excel import excel_commands

    texts = ["=1+1", "007", "1-2", "'quoted", "#N/A", "TRUE", "50%"]
    block = excel_commands.CellRange(excel.app.workbook.name, "Sheet1", 1, 1, 1, len(texts))
    monkeypatch.setitem(ribbon.BUTTONS, "help", lambda: (yield excel_commands.write(block, [texts])))
    excel.press("help")
    assert excel.cells() == [texts]


def test_buttons_that_need_a_workbook_say_so(excel):
    excel.app.workbook.vba_get("Close", [False])
    for button in ("fill_sheet", "freeze_values", "compare"):
        assert excel.press(button)[0].startswith("Open a workbook first")


def test_retrain_changes_nothing_until_accepted_and_rolls_back_exactly(excel):
    before = excel.run("FRP_STRAIN_STACK", *CARBON)
    open_sheet(excel, [*carbon_tests(), ["lab 0", 150.0, 30.0, 230.0, 3500.0, -1.0, 0.01]])
    assert excel.click("retrain", NO) == []
    assert excel.run("FRP_STRAIN_STACK", *CARBON) == before  # Excel is free meanwhile
    (question,) = excel.finish()
    assert "30 of yours" in question and "Rows left out: 1" in question
    assert any("row 32" in str(row[0]) for row in excel.cells())
    assert any(re.search(r"Retraining: .*\d+ of \d+", status) for status in excel.statuses)
    assert (excel.run("FRP_STRAIN_STACK", *CARBON), excel.recalculations) == (before, 0)

    excel.press("activate_model")  # with the ids that it offers
    assert excel.run("FRP_STRAIN_STACK", *CARBON) > 1.1 * before and excel.recalculations == 1
    excel.press("see_models")
    assert [row[0] for row in excel.cells() if row[1] == "strain" and row[-1]] == [store.active(STRAIN).id]
    excel.press("roll_back")
    assert (excel.run("FRP_STRAIN_STACK", *CARBON), excel.recalculations) == (before, 2)
    assert "nothing to roll back" in excel.press("roll_back")[0]


def test_accepting_a_retrain_on_the_templates_own_tests_activates_and_recalculates(excel, no_recalculation):
    before = excel.run("FRP_STRAIN_STACK", *CARBON)
    excel.app.open_workbook(paths.bundled("workbook") / "frpxl.xlsx")
    sheet = excel.app.sheet("My tests cylinders")
    for row, (series, *inputs, strain) in enumerate(carbon_tests()[1:], 7):
        for column, value in zip("BCDEFGJ", [series, *inputs, 100 * strain], strict=True):
            sheet.set_value(f"{column}{row}", value)
    assert store.active(STRAIN).is_shipped
    messages = excel.press("retrain", YES)
    assert store.active(STRAIN).id in messages[-1] and excel.recalculations == 1
    assert excel.run("FRP_STRAIN_STACK", *CARBON) > 1.1 * before


def test_retrain_gives_its_reason_for_refusing(excel):
    open_sheet(excel, carbon_tests()[:4])
    assert excel.press("retrain")[0].startswith("Too few strain tests")


def test_a_second_click_offers_to_stop_the_work(excel):
    open_sheet(excel, carbon_tests())
    excel.click("retrain")
    assert excel.click("new_workbook", NO) == ["Retraining is still going on. Stop it?"]
    excel.click("retrain", YES)
    assert excel.finish()[-1] == "Retraining was stopped."
    assert store.active(STRAIN).is_shipped


@in_this_process
def test_a_worker_that_is_killed_is_reported(excel):
    open_sheet(excel, carbon_tests())
    excel.click("retrain")
    jobs._running[0]._process.kill()
    assert "stopped unexpectedly" in excel.finish()[0]


def test_activating_an_unknown_model_or_cancelling_changes_nothing(excel):
    assert "no stored model" in excel.press("activate_model", "m000000000")[-1]
    assert len(excel.press("activate_model", "")) == 1
    assert excel.recalculations == 0


def test_compare_opens_a_new_workbook_and_replaces_no_file(excel, tmp_path):
    open_sheet(excel, carbon_tests()[:9], tmp_path / "lab.xlsx")
    (tmp_path / "lab-compared.xlsx").write_text("mine")
    (message,) = excel.press("compare")
    assert excel.app.workbook.name == "lab-compared-2.xlsx" and "8 strain tests" in message
    assert (tmp_path / "lab-compared.xlsx").read_text() == "mine"
    assert list((tmp_path / "lab-compared-2-figures").glob("*.svg"))


def test_report_saves_both_files_and_asks_for_the_forces_of_the_last_fill(excel, tmp_path):
    examples = ROOT / "workbook" / "examples"
    forces = examples / "garage-forces.csv"
    filled = fill_file(examples / "garage.csv", tmp_path / "filled.csv", forces=forces).output
    with filled.open(encoding="utf-8-sig", newline="") as file:
        open_sheet(excel, list(csv.reader(file))[:3], tmp_path / "deck.xlsx")
    (tmp_path / "deck-report.pdf").write_text("mine")
    excel.chosen_file = str(forces)
    *_, message = excel.press("report", "Pier 9; C")
    assert "deck-report-2.pdf: 2 OK" in message and "NOT CHECKED" in message
    assert excel.launched == [tmp_path / "deck-report-2.pdf"]
    assert "Pier 9" in PdfReader(tmp_path / "deck-report-2.pdf").pages[0].extract_text()
    assert (tmp_path / "deck-report-2.xlsx").exists() and (tmp_path / "deck-report.pdf").read_text() == "mine"


def test_report_never_puts_a_name_that_was_cut_short_on_the_cover(excel, tmp_path):
    open_sheet(excel, JOINTS, tmp_path / "deck.xlsx")
    assert "cut short" in excel.press("report", "Pier " * 60 + "; C")[-1]
    assert len(excel.press("report", "")) == 1  # Cancel
    assert [file.name for file in tmp_path.iterdir()] == ["deck.xlsx"]


def test_reproduce_shows_its_progress_and_opens_the_report_of_the_workbooks_tests(excel, tmp_path):
    open_sheet(excel, carbon_tests(), tmp_path / "lab.xlsx")
    *_, message = excel.press("reproduce_strain", YES)
    assert excel.launched == [tmp_path / "lab-reproduce-strain" / "report.html"] and "your 30 tests" in message
    assert "Table 3" in excel.launched[0].read_text("utf-8")
    assert any(re.search(r"Reproducing: .*\d+ of \d+", status) for status in excel.statuses)
    assert "no measured Pu" in excel.press("reproduce_bond", YES)[-1]


def test_design_workbook_opens_the_design_sheets(excel, no_recalculation):
    assert excel.press("design_workbook") == []
    sheets = {sheet.name for sheet in excel.app.workbook.sheets_}
    assert "Column schedule" in sheets and "Cylinders" not in sheets


def test_get_databases_fills_an_earlier_template_in_its_own_layout(excel, published, no_recalculation):
    excel.app.open_workbook(ROOT / "tests" / "released" / "template-2.xlsx")
    assert "Filled Data bond with 1,609 tests" in excel.press("get_databases")[0]
    header, first = excel.cells("Data strain")[7:9]
    row = dict(zip(header, first, strict=True))
    inputs = [row[name] for name in header[3:10]]
    assert row["stack"] == pytest.approx(call("FRP_STRAIN_STACK", *inputs, "SI", "aramid"))
    assert row["test/recommended"] == pytest.approx(row["ecu"] / row["recommended"])


def test_new_workbook_then_get_databases_fills_it_once(excel, mirror, monkeypatch, no_recalculation):
    assert excel.press("new_workbook") == []
    assert excel.app.workbook.path == "" and excel.app.sheet("Data bond").value("A9") is None
    assert "Could not fetch" in excel.press("get_databases")[0]
    monkeypatch.setenv("FRPXL_DATA_MIRROR", str(mirror))
    assert "Filled Data bond with 2,245 tests" in excel.press("get_databases")[0]
    assert excel.app.sheet("Data bond").value("J9") == databases.load(BOND)["Pu"][0] / 1000
    excel.app.sheet("Data bond").set_value("A9", "mine")
    assert "Data bond is not empty" in excel.press("get_databases")[0]
    assert excel.app.sheet("Data bond").value("A9") == "mine"


def test_freeze_values_leaves_no_formula_and_does_not_touch_the_original(excel, tmp_path):
    original = tmp_path / "job.xlsx"
    sheet = open_sheet(excel, JOINTS, original)
    saved = original.read_bytes()
    sheet.set_value("H3", "=B3*2")
    (message,) = excel.press("freeze_values")
    assert openpyxl.load_workbook(tmp_path / "job-values.xlsx")[sheet.name]["H3"].value == 60
    assert "job-values.xlsx" in message
    assert (sheet.formula("H3"), original.read_bytes(), excel.app.workbook.name) == ("=B3*2", saved, "job.xlsx")
    assert "job-values-2.xlsx" in excel.press("freeze_values")[0]


def test_freeze_values_asks_when_calculation_is_manual(excel, tmp_path):
    open_sheet(excel, JOINTS, tmp_path / "job.xlsx")
    excel.app.application.vba_set("Calculation", excel.app.evaluate("xlCalculationManual"))
    assert "manual" in excel.press("freeze_values", NO)[0]
    assert [file.name for file in tmp_path.iterdir()] == ["job.xlsx"]


def test_help_lists_every_button_and_function(excel):
    assert excel.press("help") == []
    assert len(excel.cells("Help")[4:]) == len(ribbon.BUTTONS)
    assert [row[0] for row in excel.cells("Functions")[4:]] == [f.signature for f in FUNCTIONS.values()]


@pytest.fixture
def without_template(excel, monkeypatch):
    """The interpreter cannot calculate them, and is slow on a tall range. test_from_excel_to_calc.py has both."""
    patch = (
        "from frpxl.hosts.excel import self_test\n"
        "self_test._template_faults = lambda design: (yield from ()) or []\n"
        "self_test.TALL_ROWS = 50"
    )
    for name in ("_template_faults", "TALL_ROWS"):
        monkeypatch.setattr(self_test, name, getattr(self_test, name))
    excel.run("FrpConnect")
    (excel.dlls.server.Exec if sys.platform == "win32" else exec)(patch)


def test_self_test_passes_when_the_wrappers_calculate_its_formulas(excel, without_template):
    (message,) = excel.press("self_test", NO)
    assert message.startswith("Self-test passed"), message
    assert {str(row[0]).partition(":")[0] for row in excel.cells("Self-test")} >= set(FUNCTIONS)


def test_self_test_fails_when_a_blank_shows_as_zero_and_saves_a_report(excel, without_template, monkeypatch, tmp_path):
    monkeypatch.setattr(self_test, "user_documents_path", lambda: tmp_path)
    (tmp_path / "frpxl-self-test.txt").write_text("mine")
    excel.tamper = lambda value: 0.0 if value == "" else value
    assert re.match(r'Self-test failed.*\n.*bad rows\) is "0.0", not ""', excel.press("self_test", YES)[0])
    report = (tmp_path / "frpxl-self-test-2.txt").read_text()
    assert all(word in report for word in ("whole columns", "Excel 16", "Python 3", "xlwings 0.", "strain m"))
    assert not re.search(rf"[/\\]\w\w|\b{getpass.getuser()}\b|{platform.node()}", report)
