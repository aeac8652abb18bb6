"""Runs in the system's Python, which has UNO. Reads a JSON command from each line, and answers on one line."""

import json
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "xls": "MS Excel 97", "ods": "calc8", "pdf": "calc_pdf_Export"}
ERROR_RESULT = 4


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Bridge:
    def __init__(self, pipe):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
        for _ in range(1200):
            try:
                self.context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
                break
            except NoConnectException:
                time.sleep(0.1)
        self.desktop = self.service("com.sun.star.frame.Desktop")
        self.document = None

    def service(self, name):
        return self.context.ServiceManager.createInstanceWithContext(name, self.context)

    def open(self, url="private:factory/scalc"):
        if self.document:
            self.document.close(True)
        self.document = self.desktop.loadComponentFromURL(url, "_blank", 0, properties(Hidden=True))

    def sheets(self):
        return self.document.Sheets.ElementNames

    def cells(self, sheet, address):
        found = self.document.Sheets[sheet]
        if address:
            return found.getCellRangeByName(address)
        cursor = found.createCursor()
        cursor.gotoEndOfUsedArea(False)
        return found.getCellRangeByPosition(0, 0, cursor.RangeAddress.EndColumn, cursor.RangeAddress.EndRow)

    def block(self, sheet, corner, rows):
        start = self.cells(sheet, corner).RangeAddress
        left, top = start.StartColumn, start.StartRow
        return self.document.Sheets[sheet].getCellRangeByPosition(
            left, top, left + len(rows[0]) - 1, top + len(rows) - 1
        )

    def write(self, sheet, corner, rows):
        typed = [
            ["" if cell is None else cell if isinstance(cell, str) else repr(cell) for cell in row] for row in rows
        ]
        block, start = self.block(sheet, corner, rows), time.perf_counter()
        block.setFormulaArray(typed)
        return time.perf_counter() - start

    def array_formula(self, sheet, address, formula):
        self.cells(sheet, address).setArrayFormula(formula)

    def recalculate(self):
        start = time.perf_counter()
        self.document.calculateAll()
        return time.perf_counter() - start

    def read(self, sheet, address):
        cells = self.cells(sheet, address)
        rows = [[None if cell == "" else cell for cell in row] for row in cells.getDataArray()]
        top, left = cells.RangeAddress.StartRow, cells.RangeAddress.StartColumn
        for cell in cells.queryFormulaCells(ERROR_RESULT).Cells:
            rows[cell.CellAddress.Row - top][cell.CellAddress.Column - left] = {"error": cell.String}
        return rows

    def formula(self, sheet, address):
        return self.cells(sheet, address).Formula

    def sort(self, column):
        """Descending, in the document's one table or filter, as its drop-down button does."""
        named = self.document.DatabaseRanges
        table = (
            named.getByIndex(0)
            if named.Count
            else self.document.getPropertyValue("UnnamedDatabaseRanges").getByTable(0)
        )
        field = uno.createUnoStruct("com.sun.star.table.TableSortField")
        field.Field, field.IsAscending = column, False
        fields = uno.Any("[]com.sun.star.table.TableSortField", (field,))
        table.ReferredCells.sort(properties(SortFields=fields, ContainsHeader=True))

    def save(self, url):
        self.document.storeToURL(url, properties(FilterName=FILTERS[url.rpartition(".")[2]]))

    def wizard(self):
        descriptions = self.service("com.sun.star.sheet.FunctionDescriptions")
        entries = ({p.Name: p.Value for p in descriptions.getByIndex(at)} for at in range(descriptions.Count))
        return {
            entry["Name"]: [entry["Description"], [[a.Name, a.Description] for a in entry["Arguments"] or ()]]
            for entry in entries
            if entry["Name"].startswith("FRP_")
        }


if __name__ == "__main__":
    bridge = Bridge(sys.argv[1])
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        try:
            answer = {"result": getattr(bridge, name)(*arguments)}
        except Exception as error:
            answer = {"failure": repr(error)}
        print(json.dumps(answer), flush=True)
