"""The template's sheets while they are being built. Formulas are written last, each with its result."""

from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from frpxl.errors import CellError
from frpxl.sheets.builder import style
from frpxl.sheets.builder.formulas import Calculator, Formula, Place
from frpxl.sheets.builder.style import Book, Style

_ARRAY_COLUMN = 30
_STATUS_COLOURS = (
    (("Refused", "Fails", "No answer"), style.BAD),
    (("Caution", "Incomplete"), style.DOUBTFUL),
    (("OK",), style.GOOD),
)


class _EmptyText(str):
    """XlsxWriter stores a result that equals "" as no result at all, which a reader may show as 0."""

    def __eq__(self, other: object) -> bool:
        return False

    __hash__ = str.__hash__


def address(row: int, column: int, sheet: str = "") -> str:
    return (f"'{sheet}'!" if sheet else "") + xl_rowcol_to_cell(row, column, row_abs=True, col_abs=True)


def fitted(table: str, height: int, width: int) -> str:
    """A formula for exactly this many cells of a table, blank past its end."""
    rows, columns = (mark.join(map(str, range(1, size + 1))) for mark, size in ((";", height), (",", width)))
    return f'IFERROR(INDEX({table},{{{rows}}},{{{columns}}}),"")'


class Pages:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.calculator = Calculator()
        self._pages: list[Page] = []

    def add(self, name: str, title: str, subtitle: str, widths: Sequence[float], colour: str, **setup: bool) -> "Page":
        sheet = self.book.add_sheet(name, title, subtitle, widths, colour=colour, **setup)
        self._pages.append(Page(self, sheet, len(widths), colour))
        return self._pages[-1]

    def write_formulas(self) -> None:
        for page in self._pages:
            page.write_formulas()


class Page:
    def __init__(self, pages: Pages, sheet: Any, width: int, colour: str) -> None:
        self.book, self.sheet, self.width, self.colour = pages.book, sheet, width, colour
        self.name: str = sheet.name
        self._calculator = pages.calculator
        self._formulas: dict[Place, tuple[Formula, Style | None]] = {}
        self._arrays: list[tuple[int, str, int, int]] = []
        self._free_array_row = style.FIRST_FREE_ROW

    def put(self, row: int, column: int, value: Any, look: Style | None = None, *, across: int = 1) -> None:
        if across > 1:
            self.sheet.merge_range(row, column, row, column + across - 1, "", self.book.format(look))
        self._calculator.sheets[self.name][row, column] = value
        if isinstance(value, Formula):
            self._formulas[row, column] = (value, look)
        else:
            self.book.write(self.sheet, row, column, value, look)

    def put_table(
        self, row: int, column: int, formula: str, looks: Sequence[Sequence[Style]], *, charted: bool = False
    ) -> None:
        """Show a formula's table in as many cells as there are `looks`. A `charted` one has #N/A for its gaps.

        The array itself spills beside the page, and plain formulas copy it. Calc drops an array's stored
        results on opening, so without the add-in the page would be empty.
        """
        top, height, width = self._free_array_row + 1, len(looks), len(looks[0])
        self._free_array_row = top + height + 1
        label = f"Working for {xl_range(row, column, row + height - 1, column + width - 1)} (not printed)"
        self.put(top - 1, _ARRAY_COLUMN, label, style.BOLD | style.NOTE)
        self._arrays.append((top, formula, height, width))
        for down, across in product(range(height), range(width)):
            cell = xl_rowcol_to_cell(top + down, _ARRAY_COLUMN + across)
            copy = f"IF(ISNUMBER({cell}),{cell},NA())" if charted else f'IFERROR(IF({cell}="","",{cell}),"")'
            self.put(row + down, column + across, Formula(copy), looks[down][across])

    def heading(self, row: int, text: str, colour: str = "") -> None:
        self.book.write_row(
            self.sheet, row, 0, [text, *[None] * (self.width - 1)], style.heading(colour or self.colour)
        )
        self.sheet.set_row(row, 25)

    def paragraph(self, row: int, text: str, look: Style | None = None, *, lines: int = 1, column: int = 0) -> None:
        self.put(row, column, text, style.WRAP | {"align": "left"} | (look or {}), across=self.width - column)
        self.sheet.set_row(row, 4 + 13 * lines)

    def highlight(self, cells: tuple[int, int, int, int], condition: str, look: Style) -> None:
        rule = {"type": "formula", "criteria": f"={condition}", "format": self.book.workbook.add_format(look)}
        self.sheet.conditional_format(xl_range(*cells), rule)

    def colour_by_status(self, first_row: int, last_row: int, column: int, status_column: int) -> None:
        status = xl_rowcol_to_cell(first_row, status_column, col_abs=True)
        for words, look in _STATUS_COLOURS:
            starts = ",".join(f'LEFT({status},{len(word)})="{word}"' for word in words)
            self.highlight((first_row, column, last_row, column), f"OR({starts})", look)

    def write_formulas(self) -> None:
        for array in self._arrays:
            self._write_array(*array)
        for place, (formula, look) in self._formulas.items():
            result = _stored(self._calculator.value(self.name, place))
            self.sheet.write_formula(*place, formula, self.book.format(look), result)

    def _write_array(self, top: int, formula: str, height: int, width: int) -> None:
        left = _ARRAY_COLUMN
        result = self._calculator.result(self.name, formula)
        rows = result if isinstance(result, list) else [[result] * width] * height
        corners = (top, left, top + height - 1, left + width - 1)
        self.sheet.write_dynamic_array_formula(*corners, formula, self.book.format(style.NOTE), _stored(rows[0][0]))
        self._calculator.sheets[self.name][top, left] = rows[0][0]
        for down, across in islice(product(range(height), range(width)), 1, None):
            value = rows[down][across]
            self.put(top + down, left + across, "" if value is None else value, style.NOTE)


def _stored(result: Any) -> Any:
    return str(result) if isinstance(result, CellError) else _EmptyText() if result in ("", None) else result
