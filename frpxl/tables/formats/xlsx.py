"""Reading .xlsx files."""

from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import python_calamine as calamine

from frpxl.core.errors import VALUE, CellError, PassedIn
from frpxl.tables import limits
from frpxl.tables.formats.interface import SheetCells, Workbook, put, repeat_merged
from frpxl.tables.grid import COLUMN_GAP, MAX_STRAYS, ROW_GAP, before_gap
from frpxl.tables.number_formats import look_of, raised
from frpxl.xlsx import package, sheet_xml, sortable
from frpxl.xlsx.sheet_xml import Position

_NO_RESULT = PassedIn(VALUE, "holds a formula with no stored result: open the file in a spreadsheet and save it")


class Xlsx(Workbook):
    """Calamine reads the values. It knows no formats, and stores every blank up to the last cell."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self._path, self._cells = path, 0
        self._parts = parts = package.parts(archive)
        self.names, self.visible, self.suffix = list(parts.sheets), parts.visible, package.suffix(archive)
        formats = package.number_formats(archive.read(parts.styles)) if parts.styles else {}
        self._looks = {style: look for style, code in formats.items() if (look := look_of(code))}
        self._strings = {}
        if parts.strings and b"superscript" in (strings := archive.read(parts.strings)):
            self._strings[parts.strings] = sheet_xml.with_superscripts(strings, raised)

    def cells(self, name: str, place: str) -> SheetCells:
        part = self._parts.sheets[name]
        with ZipFile(self._path) as archive:
            xml = sheet_xml.addressed(archive.read(part))
            comments, areas = (
                package.comments(archive, part) + sheet_xml.page_headers(xml),
                sortable.areas(archive, part, xml),
            )
        compact, height, far_cells = self._compact(xml, place)
        compact = sheet_xml.with_superscripts(compact, raised)
        book = self._whole if compact is xml else self._opened({part: compact})
        read = book.get_sheet_by_name(name, load_merged_cells=(has_merged := b"mergeCell " in xml))
        rows: list[Any] = read.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
        for row in rows:
            if calamine.CellError in map(type, row):
                row[:] = [CellError(cell.value) if isinstance(cell, calamine.CellError) else cell for cell in row]
        rows, brought_in = rows[:height], rows[height:]
        for position, row in zip(far_cells, brought_in, strict=False):
            put(rows, *position, row[0])
        for position in sheet_xml.formulas_without_result(xml):
            put(rows, *position, _NO_RESULT)
        for (at, column), style in sheet_xml.cells_in_styles(xml, self._looks):
            if at < len(rows) and column < len(rows[at]):
                rows[at][column] = self._looks[style].of(rows[at][column])
        merged = read.merged_cell_ranges if has_merged else []
        limits.check_cells(place, sum(abs(bottom - top) for (top, _), (bottom, _) in merged))
        for (top, left), (bottom, _) in merged:
            repeat_merged(rows, top, bottom, left)
        return SheetCells(rows, comments, areas)

    def _compact(self, xml: bytes, place: str) -> tuple[bytes, int, list[Position]]:
        """Refuses a sheet that is too large. Gives it with a few far cells brought in under its height."""
        found = sheet_xml.extent(xml)
        whole = max(found.rows, default=-1) + 1, max(found.columns, default=-1) + 1
        limits.check_rows(place, whole[0])
        limits.check_columns(place, whole[1])
        size = before_gap(found.rows, ROW_GAP), before_gap(found.columns, COLUMN_GAP)
        far_lines = sum(row >= size[0] for row in found.rows), sum(column >= size[1] for column in found.columns)
        compact, far_cells = sheet_xml.brought_in(xml, found, *size) if 0 < max(far_lines) <= MAX_STRAYS else (xml, [])
        if not 0 < len(far_cells) <= MAX_STRAYS:
            compact, size, far_cells = xml, whole, []
        limits.check_area(place, *size, found.filled)
        self._cells += size[0] * size[1]
        limits.check_cells(self._path.name, self._cells)
        return compact, size[0], far_cells

    @cached_property
    def _whole(self) -> Any:
        return self._opened({})

    def _opened(self, sheets: dict[str, bytes]) -> Any:
        """The workbook, or a copy of it with these sheets alone."""
        if not (changed := sheets | self._strings):
            return calamine.CalamineWorkbook.from_filelike(BytesIO(self._path.read_bytes()))
        copy, others = BytesIO(), set(self._parts.sheets.values()) - sheets.keys() if sheets else set()
        with ZipFile(self._path) as old, ZipFile(copy, "w") as new:
            for name in set(old.namelist()) - others:
                new.writestr(name, changed.get(name) or old.read(name))
        copy.seek(0)
        return calamine.CalamineWorkbook.from_filelike(copy)
