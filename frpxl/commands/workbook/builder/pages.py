"""The template's sheets while they are being built. Formulas are written last, each with its result."""

from collections.abc import Sequence
from itertools import islice, product
from typing import Any

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from frpxl import paths
from frpxl.commands.workbook.builder.calculator import Calculator, Formula, Place
from frpxl.commands.workbook.builder.page_sizes import LEAST_SCALE, PageSize, large_scale, page_size
from frpxl.commands.workbook.builder.printing import EMPTY_CELL, RowsInUse
from frpxl.core.errors import CellError
from frpxl.core.verdicts import LABELS, Level
from frpxl.core.words.headers import PROJECT_TITLE
from frpxl.xlsx import style
from frpxl.xlsx.style import Book, Style

_ARRAY_COLUMN = 36
WORKING = "Working"  # the hidden sheet of the table functions' results
LEVEL_COLOURS = (
    ((Level.REFUSED, Level.FAILS, Level.NO_ANSWER), style.BAD),
    ((Level.CAUTION, Level.INCOMPLETE), style.DOUBTFUL),
    ((Level.OK,), style.GOOD),
)


class _EmptyText(str):
    """XlsxWriter stores a result that equals "" as no result at all, which a reader may show as 0."""

    def __eq__(self, other: object) -> bool:
        return False

    __hash__ = str.__hash__


def address(row: int, column: int, sheet: str = "") -> str:
    """An absolute reference, from a row and a column counted from 0."""
    return (f"'{sheet}'!" if sheet else "") + xl_rowcol_to_cell(row, column, row_abs=True, col_abs=True)


def fitted(table: str, height: int, width: int) -> str:
    """A formula for exactly this many cells of a table, blank past its end."""
    # Rows of the hidden sheet, since nobody inserts any there.
    rows, columns = f"ROW({address(0, 0, WORKING)}:{address(height - 1, 0)})", ",".join(map(str, range(1, width + 1)))
    return f'IFERROR(INDEX({table},{rows},{{{columns}}}),"")'


class Pages:
    """The sheets of a workbook, and the calculator of their stored results."""

    def __init__(self, book: Book, project: str) -> None:
        """`project` is the cell whose text stands in each sheet's title."""
        self.book, self._project = book, project
        self.calculator = Calculator()
        self._pages: list[Page] = []
        self._table_calls: list[tuple[int, str, Sequence[str], int]] = []

    def add(
        self,
        name: str,
        title: str,
        subtitle: str,
        widths: Sequence[float],
        colour: str,
        *,
        landscape: bool = True,
        page_starts: Sequence[int] = (),
    ) -> Page:
        """A sheet that is too wide for any paper prints on two, parted at one of the columns `page_starts`."""
        size = page_size(widths, landscape=landscape)
        sheet = self.book.add_sheet(name, title, subtitle, widths, colour=colour, landscape=landscape)
        page_ends = [len(widths)]
        if size.scale < LEAST_SCALE:
            scales = {at: large_scale(widths[:at]) for at in page_starts}
            second_page = max(at for at, scale in scales.items() if scale > LEAST_SCALE + 0.01)
            size = PageSize(is_large=True, scale=scales[second_page])
            sheet.set_print_scale(int(100 * size.scale) - 1)
            sheet.set_v_pagebreaks([second_page])
            page_ends.append(second_page)
        if size.is_large:
            sheet.set_paper(self.book.large_paper)
        page = Page(self, sheet, len(widths), colour, size.scale)
        self._pages.append(page)

        project = Formula(f'IF({self._project}="","","{PROJECT_TITLE}"&{self._project})')
        look = style.BOLD | {"align": "right", "indent": 1, "font_size": 12, "font_color": "#FFFFFF"}
        for end in page_ends:
            last_shown = max(at for at, width in enumerate(widths[:end]) if width)
            page.put(0, last_shown, project, look | {"bg_color": colour})
        return page

    def add_table_call(self, call: str, names: Sequence[str], height: int) -> list[str]:
        """Put a call on the hidden sheet, under the `names` that take the place of {names}. Gives its columns."""
        left = sum(len(names) + 1 for _, _, names, _ in self._table_calls)
        self._table_calls.append((left, call, names, height))
        return [f"{address(1, at, WORKING)}:{address(height, at)}" for at in range(left, left + len(names))]

    def write_formulas(self) -> None:
        working = Page(self, self.book.workbook.add_worksheet(WORKING), 0, "")
        working.sheet.hide()
        for left, call, names, height in self._table_calls:
            for at, name in enumerate(names, left):
                working.put(0, at, name)
            formula = call.replace("{names}", f"{address(0, left)}:{address(0, left + len(names) - 1)}")
            working.put_array(1, left, formula, height, len(names))
        for page in (working, *self._pages):
            page.write_formulas()
        free = sum(len(names) + 1 for _, _, names, _ in self._table_calls)
        for row, printed in enumerate(page.printed for page in self._pages if page.printed):
            printed.write(self.book.workbook, self.calculator, working.sheet, row, free)


class Page:
    """One sheet."""

    def __init__(self, pages: Pages, sheet: Any, width: int, colour: str, print_scale: float = 1) -> None:
        self.book, self.sheet, self.width, self.colour = pages.book, sheet, width, colour
        self.name: str = sheet.name
        self._print_scale = print_scale
        self._calculator = pages.calculator
        self._formulas: dict[Place, tuple[Formula, Style | None]] = {}
        self._arrays: list[tuple[int, int, str, int, int]] = []
        self._free_array_row = style.FIRST_FREE_ROW
        self.printed: RowsInUse | None = None

    def put(self, row: int, column: int, value: Any, look: Style | None = None, *, across: int = 1) -> None:
        if across > 1:
            self.sheet.merge_range(row, column, row, column + across - 1, "", self.book.format(look))
        self._calculator.sheets[self.name][row, column] = value
        if isinstance(value, Formula):
            self._formulas[row, column] = (value, look)
        else:
            self.book.write(self.sheet, row, column, value, look)

    def put_table(
        self,
        row: int,
        column: int,
        formula: str,
        looks: Sequence[Sequence[Style]],
        *,
        charted: bool = False,
        only_with: int | None = None,
    ) -> None:
        """Show a formula's table in as many cells as there are `looks`. A `charted` one has #N/A for its gaps.
        With `only_with`, a row is left out if that column of it is blank.

        The array itself spills beside the page, and plain formulas copy it. Calc drops an array's stored
        results on opening, so without the add-in the page would be empty.
        """
        top, height, width = self._free_array_row + 1, len(looks), len(looks[0])
        self._free_array_row = top + height + 1
        label = f"Working for {xl_range(row, column, row + height - 1, column + width - 1)} (not printed)"
        self.put(top - 1, _ARRAY_COLUMN, label, style.BOLD | style.NOTE)
        self.put_array(top, _ARRAY_COLUMN, formula, height, width)
        for down, across in product(range(height), range(width)):
            cell = xl_rowcol_to_cell(top + down, _ARRAY_COLUMN + across)
            copy = f"IF(ISNUMBER({cell}),{cell},NA())" if charted else f'IFERROR(IF({cell}="","",{cell}),"")'
            if only_with is not None:
                copy = f'IF({xl_rowcol_to_cell(top + down, _ARRAY_COLUMN + only_with)}&""="","",{copy})'
            self.put(row + down, column + across, Formula(copy), looks[down][across])

    def heading(self, row: int, text: str, colour: str = "") -> None:
        for column in range(self.width):
            self.put(row, column, None if column else text, style.heading(colour or self.colour))
        self.sheet.set_row(row, 25)

    def paragraph(self, row: int, text: str, look: Style | None = None, *, lines: int = 1, column: int = 0) -> None:
        self.put(row, column, text, style.WRAP | {"align": "left"} | (look or {}), across=self.width - column)
        self.sheet.set_row(row, 4 + 13 * lines)

    def note_with_sketch(self, row: int, note: str, sketch: str, column: int = 1) -> None:
        """The picture is one of workbook/sketches, and is left out if there is none of this name."""
        self.put(row, 0, note, style.NOTE | {"valign": "top"})
        if (picture := paths.bundled("workbook") / "sketches" / f"{sketch}.png").exists():
            # It is drawn at twice its size, to print sharply, with lettering of 8 points that must print at 7.
            scale = max(0.46, 0.445 / self._print_scale)
            self.sheet.set_row(row, round(16 + 232 * scale))
            placing = {"y_offset": 18, "x_scale": scale, "y_scale": scale, "object_position": 2}
            self.sheet.insert_image(row, column, picture, placing | {"description": "The symbols of this sheet"})

    def print_rows_in_use(self, first_row: int, last_row: int, columns: int) -> None:
        """Print down to the last of these rows in which one of the first `columns` holds something."""
        self.printed = RowsInUse(self.sheet, first_row, last_row, columns, self.width)

    def print_nothing(self) -> None:
        self.sheet.print_area(*EMPTY_CELL * 2)

    def highlight(self, cells: tuple[int, int, int, int], condition: str, look: Style) -> None:
        rule = {"type": "formula", "criteria": f"={condition}", "format": self.book.workbook.add_format(look)}
        self.sheet.conditional_format(xl_range(*cells), rule)

    def colour_by_level(self, first_row: int, last_row: int, column: int, level_column: int) -> None:
        cell = xl_rowcol_to_cell(first_row, level_column, col_abs=True)
        for levels, look in LEVEL_COLOURS:
            matches = ",".join(f'{cell}="{LABELS[level]}"' for level in levels)
            self.highlight((first_row, column, last_row, column), f"OR({matches})", look)

    def hide_gaps(self, cells: tuple[int, int, int, int], colour: str = "#FFFFFF") -> None:
        """A chart needs #N/A for a point that it must not draw, and a reader need not see it."""
        self.highlight(cells, f"ISNA({xl_rowcol_to_cell(*cells[:2])})", {"font_color": colour})

    def put_array(self, top: int, left: int, formula: str, height: int, width: int) -> None:
        self._arrays.append((top, left, formula, height, width))

    def write_formulas(self) -> None:
        for array in self._arrays:
            self._write_array(*array)
        for place, (formula, look) in self._formulas.items():
            result = stored(self._calculator.value(self.name, place))
            self.sheet.write_formula(*place, formula, self.book.format(look), result)

    def _write_array(self, top: int, left: int, formula: str, height: int, width: int) -> None:
        result = self._calculator.result(self.name, formula)
        rows = result if isinstance(result, list) else [[result] * width] * height
        rows = [["" if cell is None else cell for cell in row] for row in rows] + [[""] * width] * (height - len(rows))
        corners = (top, left, top + height - 1, left + width - 1)
        self.sheet.write_dynamic_array_formula(*corners, formula, self.book.format(style.NOTE), stored(rows[0][0]))
        self._calculator.sheets[self.name][top, left] = rows[0][0]
        for down, across in islice(product(range(height), range(width)), 1, None):
            self.put(top + down, left + across, rows[down][across], style.NOTE)


def stored(result: Any) -> Any:
    """A formula's result, as XlsxWriter must be given it."""
    return str(result) if isinstance(result, CellError) else _EmptyText() if result in ("", None) else result
