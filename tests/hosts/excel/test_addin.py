"""Static checks of the built add-in by independent tools, each also shown to fail on a broken file; and invariants."""

import re
import shutil
import sys
import warnings
import zipfile
from dataclasses import replace
from importlib.metadata import distribution
from xml.etree import ElementTree

import pytest
import xmlschema
from hypothesis import given
from hypothesis import strategies as st
from openxml_audit import OpenXmlValidator
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Application, ExcelApplication, Range
from pyopenvba.exceptions import VBACompileError
from pyopenvba.interpreter._objects import MemberSpec
from pyopenvba.interpreter._parse import parse_module
from pyopenvba.interpreter._values import error
from pyvbaanalysis import analyze_office_file
from typer.testing import CliRunner

from frpxl import FrpxlError, __version__
from frpxl.cli import app
from frpxl.functions import FUNCTIONS
from frpxl.hosts.excel import addin, ribbon, wrappers
from tests.support import SHARED

LONG_PATH = "C:\\Users\\" + "日本語の名前 Zoë & Łukasz\\" * 9 + r".venv\Scripts\python.exe"


def sources(xlam):
    with ExcelFile(xlam) as file:
        return {name: file.get_module(name) for name in file.module_names()}


def with_vba_changed(xlam, folder, module, old, new):
    with ExcelFile(xlam) as file:
        assert old in file.get_module(module)
        file.set_module(module, file.get_module(module).replace(old, new, 1))
        file.save(folder / "broken.xlam")
    return folder / "broken.xlam"


def with_part_changed(xlam, folder, part, old, new):
    with zipfile.ZipFile(xlam) as source, zipfile.ZipFile(folder / "broken.xlam", "w") as target:
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new, 1) if name == part else source.read(name))
    return folder / "broken.xlam"


def ribbon_of(xlam):
    with zipfile.ZipFile(xlam) as package:
        return ElementTree.fromstring(package.read(addin.RIBBON_PART))


def analysis_faults(xlam):
    return [problem.message for problems in analyze_office_file(xlam).values() for problem in problems]


def parser_faults(xlam):
    try:
        for name, source in sources(xlam).items():
            parse_module(source.replace("WithEvents ", ""), name=name)  # a keyword that this parser lacks
    except VBACompileError as error:
        return [str(error)]
    return []


def read_back_faults(xlam):
    with warnings.catch_warnings(action="ignore"):  # oletools calls pyparsing by its old names
        from oletools.olevba import VBA_Parser
    found = {name.partition(".")[0]: code for _, _, name, code in VBA_Parser(str(xlam)).extract_macros()}
    return [name for name, source in addin.modules().items() if not found[name].endswith(source)]


def limit_faults(xlam):
    """VBA allows 1,023 characters in a line, and 24 continuations."""
    text = "".join(sources(xlam).values())
    return re.findall(r".{1024}|(?:.* _\r\n){25}|[^\x00-\x7f]", text)


def package_faults(xlam):
    return OpenXmlValidator().validate(xlam).errors


def callback_faults(xlam):
    code = "".join(sources(xlam).values())
    callbacks = {v for node in ribbon_of(xlam).iter() for k, v in node.attrib.items() if k.startswith(("on", "get"))}
    buttons = {button.get("id") for button in ribbon_of(xlam).iterfind(".//{*}button")}
    absent = [name for name in callbacks if f"Public Sub {name}(control As IRibbonControl)" not in code]
    return absent + sorted(buttons ^ set(ribbon.BUTTONS))


def schema_faults(xlam):
    schema = SHARED / "schemas" / "customUI.xsd"
    if not schema.exists():
        pytest.skip("needs Microsoft's customUI.xsd")
    return list(xmlschema.XMLSchema(schema, validation="lax").iter_errors(ribbon_of(xlam)))


BREAKAGES = [
    (analysis_faults, with_vba_changed, "FrpCells", "rowCount = packed(first)", "rowCuont = packed(first)"),
    (analysis_faults, with_vba_changed, "FrpFunctions", "Optional fco As Variant", "Optional d As Variant"),
    (analysis_faults, with_vba_changed, "FrpFunctions", "FRP_VERSION()", "FRP_VERSION(Optional type As Variant)"),
    (analysis_faults, with_vba_changed, "FrpLink", "Declare PtrSafe Function Load", "Declare Function Load"),
    (parser_faults, with_vba_changed, "FrpRibbon", "End Select", ""),
    (read_back_faults, with_vba_changed, "FrpCells", "xlErrValue", "xlErrNA"),
    (limit_faults, with_vba_changed, "FrpCells", "Option Explicit", "Option Explicit '" + "x" * 1023),
    (package_faults, with_part_changed, "xl/workbook.xml", b' sheetId="1"', b""),
    (callback_faults, with_part_changed, addin.RIBBON_PART, b'"FrpButton"', b'"FrpButon"'),
    (callback_faults, with_part_changed, addin.RIBBON_PART, b'"retrain"', b'"train"'),
    (schema_faults, with_part_changed, addin.RIBBON_PART, b'size="large"', b'size="huge"'),
]


@pytest.mark.parametrize("check", dict.fromkeys(check for check, *_ in BREAKAGES))
def test_the_static_checks_are_clean(xlam, check):
    assert not check(xlam)


@pytest.mark.parametrize(
    ("check", "damage", "where", "old", "new"), BREAKAGES, ids=lambda value: str(getattr(value, "__name__", value))[:20]
)
def test_each_static_check_fails_on_a_broken_file(xlam, tmp_path, check, damage, where, old, new):
    assert check(damage(xlam, tmp_path, where, old, new))


def test_the_ribbon_is_linked_as_its_namespace_requires_and_no_library_is_missing_elsewhere(xlam):
    with zipfile.ZipFile(xlam) as package:
        links = {link.get("Target"): link.get("Type") for link in ElementTree.fromstring(package.read("_rels/.rels"))}
    assert "/2006/" in ribbon_of(xlam).tag and links[addin.RIBBON_PART].endswith("2006/relationships/ui/extensibility")
    with ExcelFile(xlam) as file:
        assert [reference.name for reference in file.vba_project().references] == ["stdole", "Office"]


def test_the_dll_is_declared_as_the_installed_xlwings_declares_it(xlam):
    def declarations(source):
        found = re.findall(r'PtrSafe Function XLPyDLLActivateAuto Lib "(.*)" \((.*)\) As Long', source)
        return [(dll, re.findall(r"(ByRef|ByVal) \w+ As (\w+)", parameters)) for dll, parameters in found]

    theirs = declarations(distribution("xlwings").locate_file("xlwings/xlwings_custom_addin.bas").read_text())
    assert len(theirs) == 2
    assert declarations(sources(xlam)["FrpLink"]) == theirs


@given(st.text(st.characters(codec="utf-8"), max_size=30))
def test_any_text_survives_as_a_vba_literal(text):
    assert wrappers.literal(text).isascii()
    units = ExcelApplication().evaluate(wrappers.literal(text))
    assert units.encode("utf-16", "surrogatepass").decode("utf-16") == text


def test_a_long_path_in_any_script_fits_vba(tmp_path):
    result = CliRunner().invoke(app, ["addin", "-o", str(tmp_path / "frpxl.xlam"), "--python", LONG_PATH])
    assert result.exit_code == 0
    assert not limit_faults(tmp_path / "frpxl.xlam") + parser_faults(tmp_path / "frpxl.xlam")
    assert addin.is_current(tmp_path / "frpxl.xlam", LONG_PATH)
    assert not addin.is_current(tmp_path / "frpxl.xlam")


def test_the_command_replaces_a_file_only_on_request(xlam, tmp_path):
    file = shutil.copy(__file__, tmp_path / "mine.xlam")
    assert isinstance(CliRunner().invoke(app, ["addin", "-o", str(file)]).exception, FrpxlError)
    assert CliRunner().invoke(app, ["addin", "-o", str(file), "--force"]).exit_code == 0
    assert file.read_bytes() == xlam.read_bytes()


def test_loading_sets_the_help_of_every_function_and_argument_without_starting_python(excel):
    excel.run("ThisWorkbook.Workbook_Open")
    assert excel.dlls.server is None
    assert list(excel.help) == [f"'frpxl.xlam'!{name}" for name in FUNCTIONS]
    for (summary, category, notes), function in zip(excel.help.values(), FUNCTIONS.values(), strict=True):
        assert (summary, category) == (function.help, f"FRP {function.category}")
        assert [note.removeprefix("Optional. ") for note in notes] == [a.help for a in function.arguments]


def test_the_help_waits_for_a_visible_workbook(excel):
    excel.app.workbook.vba_get("Close", [False])
    excel.run("ThisWorkbook.Workbook_Open")
    assert not excel.help
    excel.run("ThisWorkbook.host_WorkbookActivate", excel.app.add_workbook())
    assert len(excel.help) == len(FUNCTIONS)


def test_a_workbook_from_another_computer_is_relinked(excel):
    book = excel.app.workbook
    others = [r"C:\loads.xlsx", r"C:\old-frpxl.xlam"]
    excel.links[book.name] = [r"C:\Users\B\AppData\Roaming\Microsoft\Excel\XLSTART\FRPXL.xlam", *others]
    excel.run("ThisWorkbook.host_WorkbookOpen", book)
    assert "FRPXL" in excel.links[book.name][0]  # it may still be leaving Protected View
    excel.run("ThisWorkbook.host_WorkbookActivate", book)
    assert excel.links[book.name] == [excel.addin.vba_get("FullName"), *others]
    assert not excel.messages


def opened(excel):
    for event in ("Open", "Activate"):
        excel.run(f"ThisWorkbook.host_Workbook{event}", excel.app.workbook)


def test_a_workbook_whose_links_cannot_be_read_is_passed_over_in_silence(excel):
    excel.links[excel.app.workbook.name] = error(1004)
    opened(excel)
    assert not excel.messages and not excel.switched


def test_a_new_template_is_calculated_once(excel):
    excel.app.evaluate('ActiveWorkbook.Names.Add("FrpxlUncalculated", "=TRUE", False)')
    opened(excel)
    opened(excel)
    assert excel.switched == [False, True] * len(excel.app.workbook.sheets_)


def test_a_new_templates_print_areas_come_to_follow_its_rows(excel):
    sheet = excel.app.workbook.active_sheet.name
    names = {
        "FrpxlUncalculated": "TRUE",
        f"{sheet}!Print_Area": "$A$1:$B$2",
        f"{sheet}!FrpxlPrintedCells": "OFFSET($A$1,0,0,9)",
    }
    for name, formula in names.items():
        excel.app.evaluate(f'ActiveWorkbook.Names.Add("{name}", "={formula}")')
    opened(excel)
    assert "OFFSET(" in excel.app.evaluate(f'ActiveWorkbook.Names("{sheet}!Print_Area").RefersTo')


@pytest.mark.parametrize("unknown", ["FRP_VERSION", "THEIR_OWN"])
def test_our_formulas_are_entered_again_only_if_one_of_them_is_unknown(excel, monkeypatch, unknown):
    formulas = {"A1": f"={unknown}()", "A2": "=IFERROR(FRP_BOND(1),0)", "A3": "=1/0", "A4": "FRP_BOND("}
    for address, formula in formulas.items():
        excel.app.workbook.active_sheet.vba_get("Range", [address]).vba_set("Formula", formula)
    entered = []
    spy = replace(Range._vba_members["formula2"], setter=lambda cell, formula: entered.append(formula))
    monkeypatch.setitem(Range._vba_members, "formula2", spy)
    opened(excel)
    assert [formula.replace("@", "") for formula in entered] == [formulas["A1"], formulas["A2"]] * ("FRP" in unknown)


EXITED = "Python process exited before it was possible to create the interface object."


@pytest.mark.skipif("sys.platform == 'win32'", reason="needs the stand-in for the DLL")
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"missing": r"bin\pythonw.exe"}, "folder was moved"),
        ({"missing": str(addin.Places.of(sys.executable).base_python)}, "was installed with"),
        ({"missing": ".dll"}, "quarantine"),
        ({"refusal": "Could not create Python process.\nError message: Access is denied."}, "D4F940AB-401B"),
        ({"refusal": EXITED, "setting": "an earlier fault"}, "stopped as it was starting"),
        ({"refusal": EXITED, "servers_fault": "No module named numpy"}, "No module named numpy"),
    ],
)
def test_a_python_that_cannot_start_is_explained_once_and_cells_do_not_each_wait(excel, fault, words):
    vars(excel.dlls).update(fault)
    assert [str(excel.run("FRP_BOND")) for _ in range(5)] == ["#VALUE!"] * 5
    (message,) = excel.messages
    assert words in message and r"%LOCALAPPDATA%\frpxl\excel.log" in message and excel.dlls.starts <= 1
    assert excel.run("FRP_VERSION") == message and excel.press("help") == [message]
    vars(excel.dlls).update(missing=(), refusal="")
    excel.press("help")
    assert excel.run("FRP_VERSION") == __version__


def test_a_print_area_that_page_setup_has_fixed_follows_its_rows_again_before_a_print(excel):
    sheet = excel.app.workbook.active_sheet.name
    for name, formula in {"Print_Area": "$A$1:$B$2", "FrpxlPrintedCells": "OFFSET($A$1,0,0,9)"}.items():
        excel.app.evaluate(f'ActiveWorkbook.Names.Add("{sheet}!{name}", "={formula}")')
    excel.run("ThisWorkbook.host_WorkbookBeforePrint", excel.app.workbook, False)
    assert "OFFSET(" in excel.app.evaluate(f'ActiveWorkbook.Names("{sheet}!Print_Area").RefersTo')


def test_a_spilled_formula_is_entered_again_as_one_that_spills(excel, monkeypatch):
    excel.app.workbook.active_sheet.vba_get("Range", ["A1"]).vba_set("Formula", "=FRP_VERSION()")
    entered = []
    spy = replace(Range._vba_members["formula2"], setter=lambda cell, formula: entered.append(formula))
    monkeypatch.setitem(Range._vba_members, "formula2", spy)
    for name in ("HasArray", "HasSpill"):
        monkeypatch.setitem(Range._vba_members, name.lower(), MemberSpec(name, "property", lambda _: True))
    opened(excel)
    assert len(entered) == 1


def test_a_status_bar_that_cannot_be_set_hides_no_message(excel, monkeypatch):
    def in_protected_view(*_):
        raise error(1004)

    monkeypatch.setitem(
        Application._vba_members, "statusbar", replace(Application._vba_members["statusbar"], setter=in_protected_view)
    )
    excel.app.workbook.vba_get("Close", [False])
    (message,) = excel.click("fill_sheet")
    assert "Protected View" in message
