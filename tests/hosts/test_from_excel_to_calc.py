"""In real Calc: workbooks as Excel saves them, and the Self-test button's own formulas."""

import re
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from pytest import approx
from xlsxwriter.utility import xl_range

from frpxl import CellError, call, paths
from frpxl.commands.workbook import file_name
from frpxl.hosts.excel import self_test, wire
from tests.hosts.office import Office

REST = "40,230,3450,0.334"


@pytest.fixture(scope="module")
def calc(tmp_path_factory):
    with Office(tmp_path_factory.mktemp("office"), tmp_path_factory.mktemp("home")) as office:
        yield office


def add_link_to_the_add_in(file):
    """What [1] refers to. Without it, Calc drops a name that calls us."""
    kinds, main = "http://schemas.openxmlformats.org/officeDocument/2006/relationships", "spreadsheetml/2006/main"
    with zipfile.ZipFile(file) as package:
        parts = {name: package.read(name).decode() for name in package.namelist()}
    listing, link = parts["xl/_rels/workbook.xml.rels"], f'<Relationship Id="link" Type="{kinds}/externalLink'
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(
        "</sheets>", '</sheets><externalReferences><externalReference r:id="link"/></externalReferences>'
    )
    parts["xl/_rels/workbook.xml.rels"] = listing.replace("</Rel", f'{link}" Target="link.xml"/></Rel')
    parts["xl/link.xml"] = (
        f'<externalLink xmlns="http://schemas.openxmlformats.org/{main}"><externalBook xmlns:r="{kinds}" r:id="link">'
        '<definedNames><definedName name="FRP_STRAIN_TENG"/></definedNames></externalBook></externalLink>'
    )
    parts["xl/_rels/link.xml.rels"] = re.sub(
        "<Relationship .*/>", f'{link}Path" Target="frpxl.xlam" TargetMode="External"/>', listing
    )
    with zipfile.ZipFile(file, "w") as package:
        for name, content in parts.items():
            package.writestr(name, content)


def test_calls_with_excels_prefixes_calculate_in_cells_arrays_and_names(calc, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "saved.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", [150, 300])
        sheet.write_formula("B1", f"=IFERROR([1]!FRP_STRAIN_TENG(A1,{REST}),0)", None, 9)
        sheet.write_formula("B2", f"=_xludf.FRP_STRAIN_TENG(A2,{REST})", None, 9)
        sheet.write_dynamic_array_formula("C1:C2", f"=[1]!FRP_STRAIN_TENG(A1:A2,{REST})", None, 9)
        book.define_name("mine", f"=[1]!FRP_STRAIN_TENG(Sheet1!$A$1,{REST})")
        sheet.write_formula("D1", "=mine", None, 9)
        sheet.autofilter("A1:A2")
        sheet.filter_column_list("A", [150])
        sheet.set_row(1, options={"hidden": True})
        sheet.write_formula("D2", "=B2", None, 9)
        sheet.write_string("E1", "[1]!FRP_BOND(")
        sheet.write_formula("E2", '="[1]!FRP_BOND("', None, "[1]!FRP_BOND(")
    add_link_to_the_add_in(tmp_path / "saved.xlsx")
    for _ in range(2):  # Calc spells the formulas otherwise once the add-in has run
        calc.open(tmp_path / "saved.xlsx")
        calc.write(0, "A1", [[200]])
        strains = {D: approx(call("FRP_STRAIN_TENG", D, 40, 230, 3450, 0.334)) for D in (200, 300)}
        assert calc.read(0) == [[D, strain, strain, strain, "[1]!FRP_BOND("] for D, strain in strains.items()]


def with_sheets_changed(name, target, change):
    with zipfile.ZipFile(paths.bundled("workbook") / name) as source, zipfile.ZipFile(target, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, change(source.read(name)) if "worksheets/sheet" in name else source.read(name))
    return target


def obeyed(calc, dialogue, template=None):
    """Calc obeys the orders that are meant for Excel."""
    answer = None
    while True:
        try:
            verb, *details = dialogue.send(answer)
        except StopIteration as end:
            return end.value
        answer = None
        if verb == "open copy":
            calc.open(template or shutil.copy(details[0], calc.home))
            answer = Path(details[0]).name
        elif verb == "write":
            _, sheet, row, column, _, _, text = details
            calc.write(sheet, xl_range(row - 1, column - 1, row - 1, column - 1), [[str(text).removeprefix("'")]])
        elif verb == "recalculate":
            calc.recalculate()
        elif verb == "read":
            _, sheet, row, column, height, width = details
            rows = calc.read(sheet, xl_range(row - 1, column - 1, row + height - 2, column + width - 2))
            known = [[CellError("#VALUE!") if str(c).startswith("Err:") else c for c in row] for row in rows]
            answer = tuple(wire.pack([["" if cell is None else cell for cell in row] for row in known]))


@pytest.mark.parametrize(
    ("design", "sheets"),
    [(False, {"Start", "Cylinders", "Compare bond"}), (True, {"Start", "Column schedule", "Column calculation"})],
)
def test_self_test_passes_a_workbook_with_excels_prefixes_and_fails_one_that_does_not_calculate(
    calc, tmp_path, design, sheets
):
    def faults_with_calls(prefix):
        def change(xml):
            return re.sub(rb"(<f[ >][^<]*)", lambda found: re.sub(rb'(?<!"=)(?<!By )FRP_', prefix, found[1]), xml)

        file = with_sheets_changed(file_name(design=design), tmp_path / f"{len(prefix)}.xlsx", change)
        return obeyed(calc, self_test._template_faults(design=design), file)

    assert faults_with_calls(b"[1]!FRP_") == []
    assert sheets <= {re.search(" of (.*?) in frpxl", fault)[1] for fault in faults_with_calls(b"NO_")}


def test_self_tests_tall_range_and_long_text_have_the_results_that_it_expects(calc):
    faults = obeyed(calc, self_test._function_faults())
    assert [
        fault for fault in faults if re.search("rows\\)|computed array|two-way", fault) and "bad" not in fault
    ] == []
    assert sum("70,000 rows" in str(row[0]) and row[1] > 0 for row in calc.read(self_test.RESULTS)) == 1


def test_the_template_does_not_make_excel_recalculate_as_it_opens():
    with zipfile.ZipFile(paths.bundled("workbook") / "frpxl.xlsx") as package:
        assert b'<calcPr calcId="191029"/>' in package.read("xl/workbook.xml")
    assert openpyxl.load_workbook(paths.bundled("workbook") / "frpxl.xlsx").defined_names["FrpxlUncalculated"].hidden
