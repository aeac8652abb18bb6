"""Print areas that end at the last row in use.

The file holds a fixed area, which fits its stored rows, because Calc reads no other kind. Each add-in then makes it
follow the rows: Excel's takes the formula of the name PRINTED_CELLS, and Calc's watches the cells of PRINTED_SIZE.
"""

from typing import Any, NamedTuple

from xlsxwriter.utility import quote_sheetname, xl_range_abs, xl_rowcol_to_cell

from frpxl.commands.workbook.builder.calculator import Calculator

PRINTED_CELLS, PRINTED_SIZE = "FrpxlPrintedCells", "FrpxlPrintedSize"
EMPTY_CELL = (0, 200)  # no sheet can be left out of a whole workbook's print, but its area can be empty


class RowsInUse(NamedTuple):
    """A sheet prints down to the last row in which one of its first `columns` holds something."""

    sheet: Any
    first_row: int
    last_row: int
    columns: int
    width: int  # of the printed page, in columns

    def write(self, workbook: Any, calculator: Calculator, working: Any, row: int, column: int) -> None:
        """Takes this cell of the sheet `working`, and the one beside it."""
        name, own = self.sheet.name, quote_sheetname(self.sheet.name)
        stored = [
            (r, c) for r, c in calculator.sheets[name] if self.first_row <= r <= self.last_row and c < self.columns
        ]
        rows = max((r + 1 for r, c in stored if calculator.value(name, (r, c)) not in (None, "")), default=0)
        self.sheet.print_area(*((0, 0, rows - 1, self.width - 1) if rows else EMPTY_CELL * 2))

        # From the header down, so that a row inserted above the first one is inside.
        cells = f"{own}!{xl_range_abs(self.first_row - 1, 0, self.last_row, self.columns - 1)}"
        is_used = f'({cells}<>"")*(ROW({cells})>MIN(ROW({cells})))'
        formula = f"IFERROR(SUMPRODUCT(MAX({is_used}*ROW({cells}))),{self.last_row + 1})"
        working.write_formula(row, column, formula, None, rows)
        top = f"{own}!{xl_range_abs(0, 0, 0, self.width - 1)}"
        working.write_formula(row, column + 1, f"COLUMNS({top})", None, self.width)
        count, empty = (xl_rowcol_to_cell(*at, row_abs=True, col_abs=True) for at in ((row, column), EMPTY_CELL))
        count = f"{working.name}!{count}"
        workbook.define_name(f"{own}!{PRINTED_SIZE}", f"{working.name}!{xl_range_abs(row, column, row, column + 1)}")
        workbook.define_name(f"{own}!{PRINTED_CELLS}", f"IF({count}=0,{own}!{empty},OFFSET({top},0,0,{count}))")
