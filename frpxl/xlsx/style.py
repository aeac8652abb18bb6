"""The look of every workbook: colours, formats, page set-up, and writing a value as what it is.

Rows and columns count from 0. A style is a dict of XlsxWriter's format properties; join styles with `|`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from frpxl.core.errors import CellError
from frpxl.core.files import replacing

Style = dict[str, Any]

FONT = "Calibri"
INK, GREY, RULE, PALE = "#1F2933", "#5F6B76", "#D5DAE0", "#F2F4F7"
# A sheet's colour says what kind of number it holds.
ESTIMATE_COLOUR, DESIGN_COLOUR, TESTS_COLOUR, PLAIN_COLOUR = "#1F4E79", "#8A3B12", "#2D6A5A", "#3E4C59"

TEXT: Style = {"font_name": FONT, "font_size": 10, "font_color": INK, "valign": "vcenter"}
BOLD: Style = {"bold": True}
LEFT: Style = {"align": "left", "indent": 1}
CENTRE: Style = {"align": "center"}
WRAP: Style = {"text_wrap": True}
SMALL: Style = {"font_size": 9.5}
NOTE: Style = SMALL | {"font_color": GREY}
CELL: Style = {"bottom": 1, "bottom_color": RULE}
MAIN: Style = {"bold": True, "bg_color": PALE}
INPUT: Style = {"border": 1, "border_color": RULE, "bg_color": "#FFFBEA", "font_color": "#0B3FA8"}
GOOD: Style = {"bg_color": "#DFF2E1", "font_color": "#1B5E20"}
DOUBTFUL: Style = {"bg_color": "#FFE9B8", "font_color": "#6B4700"}
BAD: Style = {"bg_color": "#FBDCDA", "font_color": "#9B1C1C"}

FIRST_FREE_ROW = 3  # under the title, the subtitle and a gap
_PAPERS = {False: (9, 8), True: (1, 3)}  # usual and large: A4 and A3, or for US units Letter and Tabloid
# A hidden name. Excel's add-in calculates a workbook that has it, and then removes it.
UNCALCULATED = "FrpxlUncalculated"
_EXCEL_2019 = 191029  # Excel recalculates on opening whatever an older engine has calculated


def header(colour: str = PLAIN_COLOUR) -> Style:
    """The style of a table's header."""
    return BOLD | CENTRE | WRAP | {"bg_color": colour, "font_color": "#FFFFFF", "border": 1, "border_color": RULE}


def heading(colour: str = PLAIN_COLOUR) -> Style:
    """The style of a section's title."""
    return BOLD | {"font_size": 12, "font_color": colour, "bottom": 2, "bottom_color": colour, "valign": "bottom"}


def number(pattern: str) -> Style:
    """The style of a number format."""
    return {"num_format": pattern}


class Book:
    """A workbook that is being written."""

    def __init__(self, workbook: Workbook, us: bool = False) -> None:
        self.workbook = workbook
        self.paper, self.large_paper = _PAPERS[us]
        self._formats: dict[frozenset[tuple[str, Any]], Format] = {}

    def format(self, style: Style | None = None) -> Format:
        key = frozenset((style or {}).items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(TEXT | dict(key))
        return self._formats[key]

    def add_sheet(
        self,
        name: str,
        title: str,
        subtitle: str,
        widths: Sequence[float],
        *,
        colour: str = PLAIN_COLOUR,
        landscape: bool = True,
    ) -> Worksheet:
        """A sheet with a title band over the columns of `widths`, which prints one page wide."""
        sheet = self.workbook.add_worksheet(name)
        sheet.set_tab_color(colour)
        sheet.hide_gridlines(2)
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        band = LEFT | {"bg_color": colour, "font_color": "#FFFFFF"}
        rest = [None] * (len(widths) - 1)
        self.write_row(sheet, 0, 0, [title, *rest], band | BOLD | {"font_size": 16})
        self.write_row(sheet, 1, 0, [subtitle, *rest], band | {"valign": "top"})
        for row, height in enumerate((30, 19, 8)):
            sheet.set_row(row, height)
        if landscape:
            sheet.set_landscape()
        sheet.set_paper(self.paper)
        sheet.set_margins(left=0.4, right=0.4, top=0.5, bottom=0.7)
        sheet.center_horizontally()
        sheet.fit_to_pages(1, 0)
        sheet.set_footer("&L&10frpxl: &A&R&10Page &P of &N")
        return sheet

    def write(self, sheet: Worksheet, row: int, column: int, value: Any, style: Style | None = None) -> None:
        """Text stays text even if it starts with =, a CellError is a real error, and None and NaN are blank."""
        format = self.format(style)
        if isinstance(value, str):
            sheet.write_string(row, column, value, format)
        elif isinstance(value, CellError):
            sheet.write_error(row, column, value.code, format)
        elif isinstance(value, bool):
            sheet.write_boolean(row, column, value, format)
        elif value is None or math.isnan(value):
            sheet.write_blank(row, column, None, format)
        else:
            sheet.write_number(row, column, value, format)

    def keep_stored_results(self) -> None:
        """Excel is not to recalculate on opening: without the add-in, that would replace each result by an error."""
        self.workbook.calc_on_load, self.workbook.calc_id = False, _EXCEL_2019
        self.workbook.defined_names.append([UNCALCULATED, -1, "TRUE", True])

    def write_row(
        self, sheet: Worksheet, row: int, column: int, values: Iterable[Any], style: Style | None = None
    ) -> None:
        for at, value in enumerate(values, start=column):
            self.write(sheet, row, at, value, style)


@contextmanager
def new_book(output: Path, title: str, *, us: bool = False) -> Iterator[Book]:
    """The workbook replaces `output` when the block ends without an error. It names no person and no path."""
    content = BytesIO()
    options = {"in_memory": True, "nan_inf_to_errors": True, "strings_to_formulas": False, "strings_to_urls": False}
    workbook = Workbook(content, options)
    # A fixed date, so that the same content gives the same file.
    workbook.set_properties({"title": title, "author": "frpxl", "created": datetime(2000, 1, 1, tzinfo=UTC)})
    workbook.set_size(1800, 1000)
    yield Book(workbook, us)
    workbook.close()
    with replacing(output) as scratch:
        scratch.write_bytes(content.getvalue())
