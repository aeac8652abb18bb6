"""Reading .xls files."""

import io
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import xlrd

from frpxl.core.errors import VALUE, CellError
from frpxl.tables.formats.interface import Protected, SheetCells, Workbook, repeat_merged
from frpxl.tables.number_formats import Look, look_of, raised

_SUPERSCRIPT = 1


class Xls(Workbook):
    """Excel 97 to 2003."""

    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        if "EncryptedPackage".encode("utf-16-le") in content:  # an .xlsx with a password is wrapped in this format
            raise Protected
        options = dict.fromkeys(("formatting_info", "ragged_rows"), True)
        try:
            self._book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), **options)
        except xlrd.XLRDError as error:
            raise Protected if "encrypted" in str(error) else error from None
        self.names = self._book.sheet_names()
        self.visible = [sheet.name for sheet in self._book.sheets() if not sheet.visibility]

    def cells(self, name: str, place: str) -> SheetCells:
        sheet = self._book.sheet_by_name(name)
        rows = [list(self._row(sheet, at)) for at in range(sheet.nrows)]
        for top, bottom, left, _ in sheet.merged_cells:
            repeat_merged(rows, top, bottom - 1, left)
        return SheetCells(rows, [note.text for note in sheet.cell_note_map.values()])

    def _row(self, sheet: Any, at: int) -> Iterator[Any]:
        book = self._book
        for column, cell in enumerate(sheet.row(at)):
            code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str if cell.ctype else ""
            look = look_of(code or "") or Look()
            match cell.ctype:
                case xlrd.XL_CELL_NUMBER:
                    yield look.of(cell.value)
                case xlrd.XL_CELL_TEXT:
                    yield look.of(self._text(cell.value, sheet.rich_text_runlist_map.get((at, column), [])))
                case xlrd.XL_CELL_DATE:
                    moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
                    yield moment.time() if cell.value < 1 else moment if cell.value % 1 else moment.date()
                case xlrd.XL_CELL_BOOLEAN:
                    yield bool(cell.value)
                case xlrd.XL_CELL_ERROR:
                    yield CellError(xlrd.error_text_from_code.get(cell.value, VALUE))
                case _:
                    yield None

    def _text(self, text: str, runs: list[tuple[int, int]]) -> str:
        for (start, font), (stop, _) in pairwise([*runs, (len(text), 0)]):
            if self._book.font_list[font].escapement == _SUPERSCRIPT:
                text = text[:start] + raised(text[start:stop]) + text[stop:]
        return text
