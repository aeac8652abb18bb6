"""Invariants in real Calc: both workbooks, and those of earlier releases, recalculate to their stored results."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from xlsxwriter.utility import xl_rowcol_to_cell as cell

from frpxl import CellError
from frpxl.commands.workbook import build_template
from frpxl.commands.workbook.beam_tests import beam_blocks
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.grid import NOTHING
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from frpxl.commands.workbook.published import database_blocks
from frpxl.design import CHECKS
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.problems import PROBLEMS
from tests.commands.workbook.workbooks import (
    DESIGN,
    ESTIMATES,
    assert_reads_as,
    differences,
    filled,
    stored_values,
)
from tests.hosts.office import converted
from tests.support import ROOT

BOTH = pytest.mark.parametrize("committed", [ESTIMATES, DESIGN], ids=["estimates", "design"])


def smallest_type(pdf):
    """In points, to a third of one."""
    command = ["pdftohtml", "-xml", "-i", "-stdout", "-zoom", "3", pdf]
    xml = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return min(map(int, re.findall(r'<fontspec id="\d+" size="(\d+)"', xml))) / 3


@BOTH
def test_a_committed_workbook_recalculates_to_its_stored_results_also_after_calc_saves_it(office, tmp_path, committed):
    office.open(shutil.copy(committed, tmp_path))
    office.recalculate()
    assert_reads_as(office, committed)
    office.save(tmp_path / "saved.xlsx")
    office.open(tmp_path / "saved.xlsx")
    office.recalculate()
    assert_reads_as(office, committed)


@BOTH
def test_without_the_add_in_it_shows_its_stored_results_and_no_note_that_belies_them(tmp_path, committed):
    shown = stored_values(converted(Path(shutil.copy(committed, tmp_path)), tmp_path, "xlsx"))
    assert not [sheet for sheet, cells in shown.items() if "add-in is not loaded" in str(list(cells.values()))]
    stored = stored_values(committed)
    for grid in (CYLINDERS, JOINTS) if committed == ESTIMATES else map(grid_of, CHECKS.values()):
        assert differences({place: shown[grid.name][place] for place in stored[grid.name]}, stored[grid.name]) == {}


@pytest.mark.parametrize("design", [False, True], ids=["estimates", "design"])
def test_nothing_prints_under_7_points_on_the_narrowest_paper(tmp_path, design):
    build_template(tmp_path / "us.xlsx", design=design, us=True)
    assert smallest_type(converted(tmp_path / "us.xlsx", tmp_path, "pdf")) >= 7


@pytest.mark.parametrize("design", [False, True], ids=["estimates", "design"])
def test_the_blocks_and_the_switch_turn_an_empty_workbook_into_the_full_us_one(
    office, served_databases, tmp_path, design
):
    assert build_template(tmp_path / "us.xlsx", design=design, us=True) == []
    office.open(shutil.copy(DESIGN if design else ESTIMATES, tmp_path))
    for blocks in map(beam_blocks, BEAM_TESTS) if design else map(database_blocks, PROBLEMS.values()):
        for block in blocks:
            office.write(*block)
    office.write(units_switch.START, cell(*units_switch.UNITS_PLACE), [["US"]])
    for name, expected in stored_values(tmp_path / "us.xlsx").items():
        if not name.startswith(("My tests", "Working")):  # their headers keep their units
            assert differences(filled(office.read(name)), expected) == {}, name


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


def test_the_second_template_recalculates_to_the_same_numbers_and_statuses(office, tmp_path):
    office.open(shutil.copy(ROOT / "tests" / "released" / "template-2.xlsx", tmp_path))
    office.recalculate()
    before = stored_values(tmp_path / "template-2.xlsx")
    for name in ("Cylinders", "Bond", "Products", "Column loads", *(check.title for check in CHECKS.values())):
        assert differences(filled(office.read(name)), before[name]) == {}, name
    assert "φPn" in {row[0] for row in office.read("Column calculation")}
