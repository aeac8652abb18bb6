"""Invariant: one folder in design/ is all that a new member check needs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from tests.commands.workbook.workbooks import stored_values
from tests.support import ROOT

USE = """
import json, frpxl
from frpxl.hosts.excel import addin
header, row = ["Across (cm)", "gauge", "fstrap", "pull"], [5, 2, 400, 30]
report = frpxl.call("FRP_REPORT", "strap", header, row)
print(json.dumps([frpxl.call("FRP_STRAP", header, row), report, "FRP_STRAP" in addin.modules()["FrpFunctions"]]))
"""


def test_a_toy_check_gets_its_function_fill_sheet_and_report(tmp_path):
    for folder in ("frpxl", "models", "workbook"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(Path(__file__).with_name("strap"), tmp_path / "frpxl" / "design" / "strap")

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    cells, report, in_excel = json.loads(run("-c", USE))
    assert (cells, in_excel) == ([[20, 1.5, "Fails", "Fails: utilisation 1.50"]], True)
    strength = ["0.5 × breadth × gauge × fstrap", "0.5 × 50 × 2 × 400/1000", 20, "kN", "frpxl", "ours", "Tn"]
    assert ["Tn", "Strength of the strap", *strength] in report

    (tmp_path / "straps.csv").write_text("breadth,gauge,fstrap,pull\n50,2,400,10\n")
    run("-m", "frpxl", "fill", "straps.csv")
    assert (tmp_path / "straps-filled.csv").read_text().splitlines()[1].startswith("50,2,400,10,20,0.5,OK,")

    for output in ("straps.pdf", "straps.xlsx"):
        assert run("-m", "frpxl", "report", "straps.csv", "-o", output).endswith(": 1 OK\n")

    run("-m", "frpxl", "workbook", "--design", "-o", "toy.xlsx")
    sheets = stored_values(tmp_path / "toy.xlsx")
    assert [sheets["Straps"][7, at] for at in range(8)] == [20, "OK", "T1", 50, 2, 400, 10, 0.5]
    assert "0.5 × breadth × gauge × fstrap" in sheets["Strap calculation"].values()
