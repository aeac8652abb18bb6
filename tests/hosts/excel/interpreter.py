"""The built add-in, running in pyOpenVBA's interpreter.

The interpreter lacks `Declare`, `WithEvents` and a few of Excel's members, which are supplied here. On Windows the
Declares call the real DLLs, so the VBA reaches the real COM server. Elsewhere it reaches the UDFs in this process.
"""

import ctypes
import json
import os
import re
import sys
import time
from pathlib import Path

import openpyxl
from openpyxl.worksheet.formula import ArrayFormula
from pyopenvba import ExcelFile
from pyopenvba.apps.excel import Application, ExcelApplication, Range, Workbook, Worksheet
from pyopenvba.apps.excel._io import save_workbook
from pyopenvba.apps.excel._model import Workbooks
from pyopenvba.apps.excel._tables import ListObject
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, method
from pyopenvba.interpreter._values import EMPTY, MISSING, NULL, VBAArray, VBAErrorValue, VBAInt, error

from frpxl.core.errors import CellError, FrpxlError
from frpxl.hosts.excel import client, start_faults
from frpxl.hosts.excel.answering import answer

YES, NO = VBAInt(6, "Integer"), VBAInt(7, "Integer")
# From Microsoft's XlCVError enumeration.
ERRORS = {
    "#NULL!": 2000,
    "#DIV/0!": 2007,
    "#VALUE!": 2015,
    "#REF!": 2023,
    "#NAME?": 2029,
    "#NUM!": 2036,
    "#N/A": 2042,
    "#SPILL!": 2045,
}


def to_cell(value):
    if isinstance(value, CellError):
        return VBAErrorValue(ERRORS[value.code])
    return EMPTY if value is None else value


def from_cell(value):
    if isinstance(value, VBAErrorValue):
        return CellError({number: code for code, number in ERRORS.items()}[value.number])
    if isinstance(value, VBAArray):
        (top, bottom), (left, right) = value.bounds
        return [[from_cell(value.get([r, c])) for c in range(left, right + 1)] for r in range(top, bottom + 1)]
    return None if value is EMPTY else value


def _from_com(value):
    if isinstance(value, tuple | list):
        return VBAArray([(0, len(value) - 1)], items=[_from_com(item) for item in value])
    assert value is None or type(value) in (int, float, str, bool), f"COM cannot carry {value!r}"
    return NULL if value is None else VBAInt(value, "Long") if type(value) is int else value


def _to_com(value):
    if isinstance(value, VBAArray):
        return tuple(map(_to_com, value.items))
    return None if value in (EMPTY, NULL) else int(value) if isinstance(value, VBAInt) else value


class LocalServer(VBAObject):
    alive = True

    @method(default=True)
    def Value(self, request):
        if not self.alive:
            raise error(462)
        return _from_com(answer(*_to_com(request)))


class ComServer(VBAObject):
    def __init__(self, dispatch):
        self.dispatch = dispatch

    @method(default=True)
    def Value(self, request):
        import pywintypes

        try:
            return _from_com(client.send(self.dispatch, *_to_com(request)))
        except pywintypes.com_error as failure:
            raise error(failure.hresult, str(failure)) from failure


class LocalDlls(VBAObject):
    """Stands in for kernel32 and xlwings' DLL."""

    def __init__(self):
        self.server = None
        self.starts = 0
        self.refusal = self.setting = self.servers_fault = ""
        self.missing = ()

    @method
    def GetFileAttributesW(self, library, path):
        return VBAInt(-1 if path.endswith(self.missing) else 32, "Long")

    @method
    def Setting(self):
        return self.setting

    @method
    def ForgetSetting(self):
        self.setting = ""

    @method
    def LoadLibraryW(self, library, path):
        return VBAInt(not path.endswith(self.missing), "Long")

    @method
    def SetCurrentDirectoryW(self, library, path):
        return VBAInt(1, "Long")

    @method
    def XLPyDLLActivateAuto(self, library, command):
        if self.server is None or not self.server.alive:
            self.starts += 1
            if self.refusal:
                self.setting = self.servers_fault
                return self.refusal
            self.server = LocalServer()
        return self.server

    def kill_server(self):
        self.server.alive = False


class WindowsDlls(VBAObject):
    server = None

    @method
    def GetFileAttributesW(self, library, path):
        return VBAInt(ctypes.WinDLL(library).GetFileAttributesW(path), "Long")

    @method
    def Setting(self):
        return start_faults.left_by_server()

    @method
    def ForgetSetting(self):
        start_faults.clear()

    @method
    def LoadLibraryW(self, library, path):
        return VBAInt(bool(ctypes.WinDLL(library).LoadLibraryW(path)), "Long")

    @method
    def SetCurrentDirectoryW(self, library, path):
        return VBAInt(ctypes.WinDLL(library).SetCurrentDirectoryW(path), "Long")

    @method
    def XLPyDLLActivateAuto(self, library, command):
        from win32com.client.dynamic import DumbDispatch

        try:
            # By its bare name, as a Declare does: this fails unless the VBA has loaded it.
            self.server = DumbDispatch(client.activate(ctypes.WinDLL(library), command))
        except FrpxlError as failure:
            return str(failure)
        # The server outlives a test, and each test has its own folders.
        settings = {name: value for name, value in os.environ.items() if name.startswith("FRPXL_")}
        self.server.Exec(f"import os; os.environ.update({settings!r})")
        return ComServer(self.server._oleobj_)

    def kill_server(self):
        import pywintypes

        try:
            self.server.Exec("import os; os._exit(1)")
        except pywintypes.com_error:
            return
        raise AssertionError("the server did not die")


# What each Declare becomes, with the name of its library in place of {}.
_DECLARES = {
    name: f'Function {name}(p)\n{name} = Application.Dlls.{name}("{{}}", p)\nEnd Function'
    for name in ("LoadLibraryW", "SetCurrentDirectoryW", "GetFileAttributesW")
} | {
    "XLPyDLLActivateAuto": (
        "Function XLPyDLLActivateAuto(result, config, mode)\nDim got\n"
        'got = Array(Application.Dlls.XLPyDLLActivateAuto("{}", config))\n'
        "If IsObject(got(0)) Then Set result = got(0) Else result = got(0): XLPyDLLActivateAuto = 1\nEnd Function"
    ),
    "ShellExecuteW": "Function ShellExecuteW(a, b, filePath, d, e, f)\nApplication.Launch filePath\nEnd Function",
}
_INTRINSICS = """
Function StrPtr(s): StrPtr = s: End Function
Function CurDir(): CurDir = Application.Cwd: End Function
Function Environ(name): Environ = "": End Function
Function GetSetting(a, b, c, d): GetSetting = Application.Dlls.Setting: End Function
Sub DeleteSetting(a, b, c): Application.Dlls.ForgetSetting: End Sub
"""


def _fill(block, rows):
    items = [to_cell(f"'{c}" if isinstance(c, str) else c) for column in zip(*rows, strict=True) for c in column]
    block.vba_set("Value2", VBAArray([(1, len(rows)), (1, len(rows[0]))], items=items))


def _array_formulas(file):
    sheet = openpyxl.load_workbook(file).worksheets[0]
    formulas = [cell.value for row in sheet for cell in row if isinstance(cell.value, ArrayFormula)]
    return [(sheet.title, formula.ref, formula.text) for formula in formulas]


class Control(VBAObject):
    vba_type_name = "IRibbonControl"

    def __init__(self, name):
        self.name = name

    @method
    def ID(self):
        return self.name


class Excel:
    def __init__(self, addin, monkeypatch):
        self.dlls = WindowsDlls() if sys.platform == "win32" else LocalDlls()
        self.timers, self.statuses, self.help, self.links = [], [], {}, {}
        self.recalculations, self._pending, self.switched = 0, [], []
        self.chosen_file = False
        self.launched = []
        self.tamper = lambda cell: cell
        self.app = ExcelApplication.open(addin, with_vba=False)
        self.addin = self.app.workbook
        self._supply_members(monkeypatch)
        self._load_modules(addin)
        # An add-in is never the active workbook, nor one of Workbooks.
        self.app.application.workbooks_.remove(self.addin)

    def _load_modules(self, addin):
        with ExcelFile(addin) as file:
            sources = {name: file.get_module(name) for name in file.module_names()}
        declare = re.compile(r'^ *Private Declare PtrSafe Function (\w+) Lib "([^"]+)".*$', re.MULTILINE)
        libraries = dict(reversed(declare.findall(sources["FrpLink"])))  # the 64-bit one comes first
        supplied = [_DECLARES[name].format(library) for name, library in libraries.items()]
        sources["FrpLink"] = declare.sub("", sources["FrpLink"])
        sources["ThisWorkbook"] = sources["ThisWorkbook"].replace("WithEvents ", "")  # tests raise the events
        for name, source in {**sources, "Supplied": "\n".join([*supplied, _INTRINSICS])}.items():
            self.app.add_module(source, name=name, kind="document" if "VB_Base" in source else "standard")

    def _supply_members(self, monkeypatch):
        def supply(owner, name, function, *parameters):
            spec = MemberSpec(name, "method", function, parameters=parameters)
            monkeypatch.setitem(owner._vba_members, name.lower(), spec)

        def describe(_, macro, description, category, notes):
            self.help[macro] = (description, category, [] if notes is MISSING else notes.items)

        def links(book, _):
            if isinstance(self.links.get(book.name), Exception):
                raise self.links[book.name]
            return _from_com(self.links[book.name]) if self.links.get(book.name) else EMPTY

        def change_link(book, old, new, _):
            self.links[book.name] = [new if link == old else link for link in self.links[book.name]]

        def input_box(_, prompt, title, default, kind):
            """Excel's own: False after Cancel, and no more than 255 characters."""
            assert kind == 2 and len(prompt) <= 255 and len(default) <= 255
            return self.app.interpreter.ask_for_input(prompt, title, default)[:255] or False

        supply(Application, "InputBox", input_box, "Prompt", "Title", "Default", "Type")
        supply(Application, "Launch", lambda _, path: self.launched.append(Path(path)), "Path")
        supply(Application, "Dlls", lambda _: self.dlls)
        supply(Application, "OperatingSystem", lambda _: "Windows (64-bit) NT 10.00")
        supply(Application, "GetOpenFilename", lambda *_: self.chosen_file, "FileFilter", "FilterIndex", "Title")
        supply(Application, "Cwd", lambda _: str(Path.cwd()))
        supply(Application, "ThisWorkbook", lambda _: self.addin)
        supply(Application, "OnTime", lambda _, when, macro: self.timers.append(macro), "EarliestTime", "Procedure")
        supply(Application, "MacroOptions", describe, "Macro", "Description", "Category", "ArgumentDescriptions")
        supply(Application, "CalculateFull", lambda _: self.calculate_full())
        supply(Workbook, "LinkSources", links, "Type")
        supply(Workbook, "ChangeLink", change_link, "Name", "NewName", "Type")
        supply(Workbook, "SaveCopyAs", lambda book, path: save_workbook(book, Path(path)), "Filename")
        switch = MemberSpec("EnableCalculation", "property", lambda _: True, lambda s, on: self.switched.append(on))
        monkeypatch.setitem(Worksheet._vba_members, "enablecalculation", switch)
        supply(ListObject, "AutoFilter", lambda table: table.vba_get("Parent"))  # for FilterMode alone
        supply(Workbooks, "Add", self._add, "Template")
        # The interpreter leaves out the blank cells past the used range, which Excel gives.
        monkeypatch.setattr(Range, "bounded", lambda block: block.first)

    def _add(self, books, template):
        if template is MISSING:
            return Workbooks.Add(books)
        book = books.Open(template)
        self._pending = _array_formulas(template) if Path(template).stem == "Self-test" else []
        book.name, book.path = f"{Path(template).stem}{len(books.books)}", ""
        return book

    def calculate_full(self):
        """The interpreter does not call VBA from cells, so the self-test's formulas are run here."""
        self.recalculations += 1
        for sheet, cells, formula in self._pending:
            # A call, or one cell of it. An IF that only replaces blanks stands for its range.
            formula = re.sub(r'IF\(([^=]+)="","",\1\)', r"\1", formula)
            name, given, row = re.fullmatch(r"=(?:INDEX\()?(\w+)\(([^()]*)\)(?:,(\d+)\))?", formula).groups()
            arguments = [self._argument(text) for text in given.split(",") if text]
            block = self.app.workbook.sheet_named(sheet).vba_get("Range", [cells])
            block.vba_get("ClearContents")
            result = self.run(name, *arguments)
            result = result[int(row) - 1][0] if row else result
            _fill(block, [list(map(self.tamper, row)) for row in (result if isinstance(result, list) else [[result]])])

    def _argument(self, text):
        sheet, is_reference, cells = text.partition("!")
        return self.app.workbook.sheet_named(sheet).vba_get("Range", [cells]) if is_reference else json.loads(text)

    def range_of(self, rows):
        """A range on a new sheet that holds these cells."""
        sheet = self.app.workbook.add_sheet(f"Cells{len(self.app.workbook.sheets_)}")
        block = sheet.vba_get("Range", ["A1"]).vba_get("Resize", [len(rows), len(rows[0])])
        _fill(block, rows)
        return block

    def write(self, sheet, corner, rows):
        block = self.app.workbook.sheet_named(sheet).vba_get("Range", [corner])
        _fill(block.vba_get("Resize", [len(rows), len(rows[0])]), rows)

    def formula(self, name, *arguments):
        """What Excel gets from a formula whose arguments are references to these cells."""
        ranges = [self.range_of(cells if isinstance(cells, list) else [[cells]]) for cells in arguments]
        return self.run(name, *ranges)

    def run(self, macro, *arguments):
        return from_cell(self.app.interpreter.run(macro, list(arguments)))

    def click(self, button, *answers):
        """Returns the messages shown. Does not wait for work in the background."""
        self.app.dialogs.clear()
        self.app.answer_dialogs(*answers)
        self.run("FrpButton", Control(button))
        return self.messages

    def finish(self):
        """Run the timers, as an idle Excel would."""
        while self.timers:
            self.statuses.append(self.app.evaluate("Application.StatusBar"))
            time.sleep(0.1)
            book, macro = self.timers.pop(0).split("!")
            assert book == f"'{self.addin.name}'"
            self.run(macro)
        assert self.app.evaluate("Application.StatusBar") is False
        return self.messages

    def press(self, button, *answers):
        self.click(button, *answers)
        return self.finish()

    @property
    def messages(self):
        return [prompt for _, prompt, _, _ in self.app.dialogs]

    def cells(self, sheet=None):
        """The active workbook's sheet, from A1 to the end of its used range."""
        sheet = self.app.workbook.sheet_named(sheet) if sheet else self.app.workbook.active_sheet
        last = sheet.vba_get("UsedRange").vba_get("Address").split(":")[-1]
        return from_cell(sheet.vba_get("Range", [f"A1:{last}"]).vba_get("Value2"))
