"""Invariants of `frpxl setup`, `frpxl doctor` and install.py. tests/hosts/excel/test_windows.py runs them whole."""

import runpy
import shutil
import sys

import openpyxl
import pytest
from typer.testing import CliRunner

from frpxl import FrpxlError
from frpxl.cli import app
from frpxl.estimates import databases
from frpxl.estimates.models import store
from frpxl.hosts.calc import package as calc
from frpxl.hosts.excel import registration
from frpxl.hosts.server.client import connection_file
from frpxl.installation import outputs
from frpxl.installation.outputs import Outputs
from tests.support import ROOT


@pytest.fixture(autouse=True)
def no_real_add_ins(monkeypatch, tmp_path):
    monkeypatch.setattr(calc, "program", lambda name: None)
    monkeypatch.setattr(registration, "registered_file", lambda: tmp_path / "XLSTART" / "frpxl.xlam")


def frpxl(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output.splitlines()


def faults():
    code, lines = frpxl("doctor")
    found = [line for line in lines if line.startswith("FAULT")]
    assert code == bool(found)
    return found


def test_setup_ends_with_the_examples_and_adds_the_databases_once_they_can_be_had(tmp_path, mirror, monkeypatch):
    def refuse():
        raise FrpxlError("LibreOffice could not install the add-in.")

    def first_published_row():
        return openpyxl.load_workbook(tmp_path / "frpxl.xlsx", read_only=True)["Data bond"]["A9"].value

    monkeypatch.setattr(calc, "install", refuse)
    code, lines = frpxl("setup", "--output", tmp_path)
    assert code == 0 and "LibreOffice could not install the add-in." in lines
    assert sum("Could not fetch" in line for line in lines) == 1 and first_published_row() is None
    examples = outputs.examples()
    assert len(examples) == 6
    filled = [line for line in lines if line.startswith("Filled example: ")]
    for line, example in zip(filled, examples, strict=True):
        sheet = openpyxl.load_workbook(line.removeprefix("Filled example: ")).active
        assert "status" in next(sheet.values) and sheet.max_row == len(example.read_text().splitlines())

    monkeypatch.setenv("FRPXL_DATA_MIRROR", str(mirror))
    assert frpxl("setup", "--output", tmp_path)[0] == 0 and first_published_row()


def test_only_a_file_that_is_as_we_wrote_it_is_replaced(tmp_path, monkeypatch):
    def write_all(text):
        return [Outputs(tmp_path).write(name, lambda file: file.write_text(text)) for name in names]

    names = ["untouched", "changed", "never ours"]
    (tmp_path / "never ours").write_text("mine")
    write_all("first")
    write_all("not needed")
    assert (tmp_path / "untouched").read_text() == "first"
    (tmp_path / "changed").write_text("mine")
    monkeypatch.setattr("frpxl.installation.outputs._origin", lambda: "a newer frpxl")
    assert ["kept" in line for line in write_all("second")] == [False, True, True]
    assert [(tmp_path / name).read_text() for name in names] == ["second", "mine", "mine"]
    (tmp_path / ".written.json").write_text("[1")
    assert all("kept" in line for line in write_all("third"))


def test_a_mac_is_told_what_works(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    said = runpy.run_path(ROOT / "frpxl" / "installation" / "__init__.py")["WITHOUT_EXCEL"]
    assert "Excel for Mac cannot" in said and "LibreOffice" in said and "command line" in said


@pytest.mark.skipif(sys.platform == "win32", reason="there the add-in must be registered too")
def test_the_doctor_passes_a_sound_installation_and_says_how_to_mend_each_fault(home, monkeypatch):
    assert faults() == [] and not connection_file(home).exists()
    for file in (store.choices_file(), databases.SOURCES[0].local_path):
        file.parent.mkdir(exist_ok=True)
        file.write_text("damaged")
    monkeypatch.setitem(sys.modules, "xgboost", None)
    library, models, tables = faults()
    assert "xgboost" in library and "frpxl models use shipped" in models and "frpxl data" in tables


def test_an_add_in_that_lands_in_the_store_pythons_private_copy_is_refused(tmp_path):
    (tmp_path / "LocalCache").mkdir()
    (tmp_path / "XLSTART").symlink_to(tmp_path / "LocalCache")
    with pytest.raises(FrpxlError, match="Microsoft Store"):
        registration.install()
    assert not registration.registered_file().exists()


def test_a_failing_unopkg_gives_the_file_to_install_by_hand(home, monkeypatch):
    monkeypatch.setattr(calc, "program", lambda name: shutil.which("false"))
    with pytest.raises(FrpxlError, match=r"Tools > Extensions > Add, and choose .*frpxl\.oxt"):
        calc.install()
    assert (home / "calc" / "frpxl.oxt").exists()
