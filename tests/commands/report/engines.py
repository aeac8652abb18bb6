"""Reading and editing a live workbook, in IronCalc or in Calc with no add-in."""

import ironcalc
import openpyxl

from frpxl.commands.report.live.layout import FIRST_ROW, HEADER_ROW, NAME_ROW
from tests.hosts.office import converted

_INPUT_FILL = "FFFFFBEA"


class Live:
    """One sheet. A column is known by its step's name, or else by its header, and a row counts from 0."""

    def __init__(self, path, sheet=1):
        self.path, self._book = path, openpyxl.load_workbook(path)
        self.sheet, self._index = self._book.worksheets[sheet], sheet
        names = zip(self.sheet[NAME_ROW + 1], self.sheet[HEADER_ROW + 1], strict=True)
        self.columns = {}
        for name, header in names:
            self.columns.setdefault(name.value if name.value and name.column > 1 else header.value, name.column)
        self.size = self.sheet.max_row - FIRST_ROW

    def cell(self, row, name):
        return self.sheet.cell(FIRST_ROW + 1 + row, self.columns[name])

    def editable(self, row):
        cells = {name: self.cell(row, name) for name in self.columns}
        return [name for name, cell in cells.items() if cell.fill.fgColor.rgb == _INPUT_FILL and cell.data_type != "f"]

    def saved(self, path):
        """With its edits and no stored results, so that whatever opens it must calculate."""
        self._book.save(path)
        return path

    def rows(self, path):
        """The stored results of this file, as a dict for each row."""
        book = openpyxl.load_workbook(path, data_only=True, read_only=True)
        rows = book.worksheets[self._index].iter_rows(
            min_row=FIRST_ROW + 1, max_col=self.sheet.max_column, values_only=True
        )
        found = [{name: row[at - 1] for name, at in self.columns.items()} for row in rows]
        book.close()
        return found

    def calculated(self, engine, folder):
        return self.rows(engine(self.saved(folder / "edited.xlsx"), folder))


def by_ironcalc(path, folder):
    model, output = ironcalc.load_from_xlsx(str(path), "en", "UTC"), folder / "ironcalc.xlsx"
    model.evaluate()
    output.unlink(missing_ok=True)
    model.save_to_xlsx(str(output))
    return output


def by_calc(path, folder):
    return converted(path, folder, "xlsx")
