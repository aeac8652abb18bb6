"""Invariant: mypy knows the inputs of a check."""

from mypy import api

from tests.support import ROOT


def test_mypy_reports_a_misspelt_input(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    source = "frpxl/design/column/calculation.py"
    misspelt = tmp_path / "misspelt.py"
    misspelt.write_text((ROOT / source).read_text("utf-8").replace("(column.fc)", "(column.fcc)"), "utf-8")
    report, *_ = api.run(["--cache-dir", str(tmp_path), "--shadow-file", source, str(misspelt), source])
    assert 'has no attribute "fcc"' in report and "Found 1 error" in report
