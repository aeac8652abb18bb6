"""Invariants of the output: nothing of the input is lost or changed. Workbooks are read back with openpyxl."""

import csv
import datetime
import re
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
from pytest import approx
from typer.testing import CliRunner

from frpxl import FrpxlError, call
from frpxl.cli import app
from frpxl.commands.fill import fill_file
from frpxl.installation.outputs import examples
from tests.tables.invented import JOINT, save_csv, save_text, save_xlsx, table

LU = ["FRP_BOND_LU"]
ESTIMATE = call("FRP_BOND_LU", *list(JOINT.values())[:6])


def values(path, sheet=0):
    return [list(row) for row in openpyxl.load_workbook(path, data_only=True).worksheets[sheet].values]


def parts(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def workbook(tmp_path):
    """An engineer's own: a title, formats, a formula, a chart, formatted blanks to the right, and another sheet."""
    with xlsxwriter.Workbook(tmp_path / "joints.xlsx") as book:
        sheet, bold = book.add_worksheet("Joints"), book.add_format({"bold": True})
        sheet.merge_range("B1:F1", "Joints", bold)
        sheet.write_row("B3", ["Mark", "Cast", *JOINT], bold)
        for row, (mark, bc) in enumerate([("007", 150), ("=1+1", 20)], 3):
            sheet.write_string(row, 1, mark)
            sheet.write(row, 2, datetime.date(2024, 3, 1), book.add_format({"num_format": "dd mmm yy"}))
            sheet.write_row(row, 3, (JOINT | {"bc": bc}).values())
            sheet.write_row(row, 10, [None] * 8, bold)
        sheet.write_formula("G4", "=2*100", None, 200)
        sheet.set_column("J:Z", 5)
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Joints!$J$4:$J$5"})
        sheet.insert_chart("B9", chart)
        book.add_worksheet("Notes").write("A1", "Checked")
    return tmp_path / "joints.xlsx"


def test_a_workbook_keeps_everything(workbook):
    before = workbook.read_bytes()
    output = fill_file(workbook, functions=LU).output
    assert (output.name, workbook.read_bytes()) == ("joints-filled.xlsx", before)
    changed = {name for name, part in parts(workbook).items() if parts(output)[name] != part}
    listings = {"[Content_Types].xml", "xl/_rels/workbook.xml.rels", "xl/workbook.xml"}  # of the sheet that we add
    assert changed == {"xl/worksheets/sheet1.xml", "xl/styles.xml", *listings}
    assert [row[:10] for row in values(output)] == [row[:10] for row in values(workbook)]
    sheet = openpyxl.load_workbook(output)["Joints"]
    assert (sheet["G4"].value, sheet["C4"].number_format, sheet["B5"].data_type) == ("=2*100", "dd mmm yy", "s")
    assert (sheet["K3"].value, sheet["K3"].font.b, sheet["K4"].value) == ("FRP_BOND_LU", True, approx(ESTIMATE))
    assert (sheet["K5"].value, sheet["K5"].data_type) == ("#NUM!", "e")
    assert (sheet.column_dimensions["J"].max, sheet.column_dimensions["O"].max) == (10, 26)


def test_the_workbook_is_valid(workbook, tmp_path):
    from openxml_audit import OpenXmlValidator

    for source in (workbook, save_csv(tmp_path, table(JOINT, Mark="a<&\x0b_x0041_"))):
        output = fill_file(source, tmp_path / "out.xlsx", LU, overwrite=True).output
        assert [e.description for e in OpenXmlValidator().validate(output).errors if e.severity.name == "ERROR"] == []


def test_sheets_as_other_programs_write_them(tmp_path):
    """With a namespace prefix, and with no addresses on rows and cells."""
    with ZipFile(tmp_path / "other.xlsx", "w") as archive:
        for name, part in parts(save_xlsx(tmp_path, table(JOINT))).items():
            if "worksheets/" in name:
                part = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", re.sub(rb' r="\w+"', b"", part)).replace(
                    b"xmlns=", b"xmlns:x="
                )
            archive.writestr(name, part)
    assert values(fill_file(tmp_path / "other.xlsx", functions=LU).output)[1][:8] == approx([*JOINT.values(), ESTIMATE])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_file_keeps_its_ways(tmp_path, encoding):
    lines = ["sep=;", "Prüfkörper;fc;Ef;t;L;bf;bc", "007;30,0;230;0,167;200;50;150", '"a;b";30;230;0,167;200;50;1']
    output = fill_file(save_text(tmp_path, "\r\n".join(lines), encoding), functions=LU).output
    assert output.read_bytes().startswith("\r\n".join(lines[:2]).encode(encoding))
    written = output.read_bytes().decode(encoding).split("\r\n")
    assert written[2].startswith(f"{lines[2]};{ESTIMATE:.15g};".replace(".", ","))
    assert written[3].startswith(f"{lines[3]};#NUM!;Refused")


def test_text_stays_text_between_the_formats(workbook, tmp_path):
    marks = ["007", "=1+1", "1.10", "1e5", "<r>x</r>"]
    sheet = openpyxl.load_workbook(
        fill_file(save_csv(tmp_path, table(JOINT, Mark=marks)), tmp_path / "a.xlsx", LU).output
    )
    assert [(cell.value, cell.data_type) for cell in sheet.active["H"][1:]] == [(mark, "s") for mark in marks]
    assert sheet.active["C2"].value == 0.167
    with fill_file(workbook, tmp_path / "a.csv", LU).output.open(encoding="utf-8-sig") as file:
        assert [row[1:3] for row in csv.reader(file)][3:] == [["007", "2024-03-01"], ["'=1+1", "2024-03-01"]]


def test_a_workbook_with_macros(workbook, tmp_path):
    with ZipFile(tmp_path / "macros.xlsm", "w") as archive:
        for name, part in (parts(workbook) | {"xl/vbaProject.bin": b"code"}).items():
            plain = b"vnd.openxmlformats-officedocument.spreadsheetml.sheet.main"
            archive.writestr(name, part.replace(plain, b"vnd.ms-excel.sheet.macroEnabled.main"))
    output = fill_file(tmp_path / "macros.xlsm", functions=LU).output
    assert (output.suffix, parts(output)["xl/vbaProject.bin"]) == (".xlsm", b"code")
    only_values = fill_file(tmp_path / "macros.xlsm", tmp_path / "values.xlsx", LU).output
    assert values(only_values)[2:] == [row[:14] for row in values(output)[2:]]
    assert values(only_values, 1) == [["Checked"]]


@pytest.mark.parametrize("save", [save_csv, save_xlsx])
def test_filling_again_changes_nothing(tmp_path, save):
    once = fill_file(save(tmp_path, [*table(JOINT, status=["cast", "tested"]), ["Mean", 230]])).output
    twice = fill_file(once).output
    read = values if once.suffix == ".xlsx" else lambda path: list(csv.reader(path.read_text().splitlines()))
    assert read(twice) == read(once)
    assert [read(once)[0][7], read(once)[0][12], read(once)[1][7]] == ["status", "FRP status", "cast"]


def test_filling_again_renews_earlier_results_and_keeps_the_users_additions(tmp_path):
    once = fill_file(save_xlsx(tmp_path, table(JOINT, L=[60, 60])), functions=LU).output
    book = openpyxl.load_workbook(once)
    sheet = book.active
    sheet["D2"], sheet["H5"], sheet["I5"], sheet["L1"], sheet["L2"] = 200, "=AVERAGE(H2:H3)", "mine", "Remark", "new"
    for cell in sheet[3][:7]:
        cell.value = None
    book.save(once)
    header, changed, emptied, _, added = openpyxl.load_workbook(
        fill_file(once, functions=["BOND_ZHOU"]).output
    ).active.values
    assert header[7:] == ("FRP_BOND_LU", "status", "result units", "model ids", "Remark", "FRP_BOND_ZHOU")
    assert (changed[7], changed[11], set(emptied)) == (approx(ESTIMATE), "new", {None})
    assert added[7:9] == ("=AVERAGE(H2:H3)", "mine")


def test_every_sheet_with_a_table_is_filled(tmp_path):
    source = save_xlsx(tmp_path, {"A": table(JOINT), "B": table(JOINT)})
    assert values(fill_file(source, functions=LU).output, 1)[1][7] == approx(ESTIMATE)
    with pytest.raises(FrpxlError, match="--sheet"):
        fill_file(source, tmp_path / "out.csv", LU)


def test_nothing_is_replaced_unasked_or_left_half_written(workbook, tmp_path, monkeypatch):
    output = save_text(tmp_path, "precious", name="out.xlsx")
    with pytest.raises(FrpxlError, match="--force"):
        fill_file(workbook, output, LU)
    with pytest.raises(FrpxlError, match="input file"):
        fill_file(workbook, workbook, LU, overwrite=True)

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("frpxl.xlsx.editing.copyfileobj", full_disk)
    with pytest.raises(FrpxlError, match="No space left"):
        fill_file(workbook, output, LU, overwrite=True)
    assert (output.read_text(), set(tmp_path.iterdir())) == ("precious", {workbook, output})


@pytest.mark.parametrize("example", examples(), ids=lambda path: path.name)
def test_the_command_fills_each_example(example, tmp_path):
    forces = ["--forces", str(file)] if (file := examples()[example]) else []
    run = CliRunner().invoke(app, ["fill", str(example), *forces, "-o", str(tmp_path / "out.xlsx")])
    assert run.exit_code == 0
    assert '"Ef (GPa)", in GPa' in run.output
    assert " OK" in run.output and "Refused" not in run.output
