"""Pins: the templates of earlier releases still fill and report. Calc's tests recalculate them."""

import shutil
from pathlib import Path

import openpyxl
import pytest

from frpxl.commands.fill import fill_file
from frpxl.commands.report import report_file
from tests.support import ROOT

FIRST, SECOND = (Path(__file__).with_name(name) for name in ("template.xlsx", "template-2.xlsx"))


@pytest.mark.parametrize("template", [FIRST, SECOND], ids=["first", "second"])
def test_it_fills_and_reports(tmp_path, template):
    file = Path(shutil.copy(template, tmp_path))
    assert fill_file(file).tally["OK"] >= 6
    assert report_file(file, tmp_path / "live.xlsx").tally["OK"] >= 3


def test_the_second_reports_what_the_design_workbook_does_and_leaves_out_its_examples(tmp_path):
    def tally(template, cell):
        book = openpyxl.load_workbook(template, data_only=True)
        book["Bond design"][cell] = 320
        book.save(tmp_path / "mine.xlsx")
        return report_file(tmp_path / "mine.xlsx", tmp_path / "live.xlsx", overwrite=True).tally

    of_design = tally(ROOT / "workbook" / "frpxl-design.xlsx", "E8")
    assert tally(SECOND, "C8") == of_design and sum(of_design.values()) == 3
