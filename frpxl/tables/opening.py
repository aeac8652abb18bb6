"""From a path to its sheets."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from zipfile import ZipFile

import python_calamine as calamine

from frpxl.errors import VALUE, CellError, FrpxlError, PassedIn
from frpxl.tables import limits, ods, xls, xlsx
from frpxl.tables.delimited import read_csv
from frpxl.tables.sheet import Rows, Sheet

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_NO_RESULT = PassedIn(VALUE, "holds a formula with no stored result: open the file in a spreadsheet and save it")


class InputFile:
    """A file of one or more sheets. Its content tells its format, whatever its name says."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.format: Literal["csv", "xlsx", "xls", "ods"] = "csv"
        self.names = self.visible = [path.name]
        self.suffix: str | None = None  # of a file that Excel would accept with these very parts
        self._cells = 0
        with self._reading():
            limits.check_bytes(path.name, path.stat().st_size, limits.MAX_FILE_BYTES)
            with path.open("rb") as file:
                signature = file.read(4)
            if not signature:
                raise FrpxlError(f"{path.name} is empty.")
            if signature == _ZIP:
                self._check_archive()
            elif signature == _COMPOUND_FILE:
                self.format = "xls"
                xls.check_size(path)
            if self.format != "csv":
                with path.open("rb") as file:
                    self._workbook = calamine.CalamineWorkbook.from_filelike(file)
                sheets = [s for s in self._workbook.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
                self.names = [sheet.name for sheet in sheets]
                self.visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]

    def chosen(self, sheet: str | None) -> list[str]:
        """The sheet that the user named, or else all that she can see."""
        if sheet is None or self.format == "csv":
            return self.visible
        found = [name for name in self.names if name.strip().casefold() == sheet.strip().casefold()]
        if not found:
            raise FrpxlError(f'{self.path.name} has no sheet "{sheet}". Its sheets are: {", ".join(self.names)}.')
        return found

    def sheet(self, name: str) -> Sheet:
        with self._reading():
            if self.format == "csv":
                return read_csv(self.path)
            place = f'{self.path.name}, sheet "{name}"'
            stale, merged = self._survey(name, place) if self.format == "xlsx" else ([], self.format == "xls")
            read = self._workbook.get_sheet_by_name(name, load_merged_cells=merged)
            rows: Rows = read.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            _convert_errors(rows)
            sheet = Sheet(name, rows, place)
            if stale:
                _mark_stale(sheet, stale)
            ranges = read.merged_cell_ranges if merged else []
            limits.check_cells(place, sum(abs(bottom - top) for (top, _), (bottom, _) in ranges))
            for (top, left), (bottom, _) in ranges:
                # A value merged down several rows holds for each of them.
                for row in rows[top + 1 : bottom + 1] if left < sheet.width else ():
                    row[left] = rows[top][left]
            return sheet

    def _check_archive(self) -> None:
        name = self.path.name
        with ZipFile(self.path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            limits.check_bytes(f"{name}, unpacked,", unpacked, limits.MAX_UNPACKED_BYTES)
            if damaged := archive.testzip():  # also finds a part that is larger than it claims
                raise ValueError(f"{damaged} fails its checksum")
            if "xl/workbook.bin" in archive.namelist():
                raise FrpxlError(f"{name} is a binary workbook (.xlsb). Save it as .xlsx.")
            if "content.xml" in archive.namelist():
                self.format = "ods"
                with archive.open("content.xml") as content:
                    ods.check_size(name, content)
            else:
                self.format, self.parts = "xlsx", xlsx.parts(archive)
                self.suffix = xlsx.suffix(archive)

    def _survey(self, name: str, place: str) -> tuple[list[tuple[int, int]], bool]:
        """Refuses a sheet that is too large. Gives its formulas without a result, and whether it has merged cells."""
        with ZipFile(self.path) as archive:
            xml = xlsx.addressed(archive.read(self.parts.sheets[name]))
        extent = xlsx.extent(xml)
        limits.check_area(place, *extent)
        self._cells += extent.rows * extent.columns
        limits.check_cells(self.path.name, self._cells)
        return xlsx.formulas_without_result(xml), b"mergeCell " in xml

    @contextmanager
    def _reading(self) -> Iterator[None]:
        name = self.path.name
        try:
            yield
        except (FrpxlError, KeyboardInterrupt, SystemExit):
            raise
        except MemoryError as error:
            raise FrpxlError(f"There is not enough memory to read {name}. Split the table.") from error
        except PermissionError as error:
            raise FrpxlError(f"Cannot read {self.path}: it is locked by another program, or not yours.") from error
        except calamine.PasswordError as error:
            raise FrpxlError(f"{name} is protected by a password. Save a copy without one.") from error
        except BaseException as error:  # a panic in the Rust reader is no Exception
            if isinstance(error, OSError) and error.filename:
                raise FrpxlError(f"Cannot read {self.path}: {error.strerror}.") from error
            detail = " ".join(str(error).split())[:100] or type(error).__name__
            raise FrpxlError(f"{name} is damaged, or is no workbook ({detail}).") from error


def _convert_errors(rows: Rows) -> None:
    for row in rows:
        if calamine.CellError in map(type, row):
            row[:] = [CellError(cell.value) if isinstance(cell, calamine.CellError) else cell for cell in row]


def _mark_stale(sheet: Sheet, cells: list[tuple[int, int]]) -> None:
    width = max(sheet.width, *(column + 1 for _, column in cells))
    sheet.rows += [[] for _ in range(len(sheet.rows), max(row + 1 for row, _ in cells))]
    for row in sheet.rows:
        row += [None] * (width - len(row))
    for at, column in cells:
        sheet.rows[at][column] = _NO_RESULT
