"""From a path to its sheets."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile

from frpxl.core.errors import FrpxlError
from frpxl.tables import limits
from frpxl.tables.formats.interface import Protected, Workbook
from frpxl.tables.grid import Grid
from frpxl.tables.sheet import Sheet, label

NOTES_SHEET = "frpxl reading"  # where `fill` says how it read the other sheets

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


class InputFile:
    """A file of one or more sheets. Its content tells its format, whatever its name says."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self._encoding = path, encoding
        self.suffix: str | None = None  # of a file that Excel would accept with these very parts
        with self._reading():
            limits.check_bytes(path.name, path.stat().st_size, limits.MAX_FILE_BYTES)
            self._workbook = self._open()
        self.is_csv = self._workbook is None
        self.names = self._workbook.names if self._workbook else [path.name]
        self.visible = self._workbook.visible if self._workbook else [path.name]

    @property
    def is_template(self) -> bool:
        names = set(self.names)
        return {"Start", "Functions"} <= names and bool({"Products", "Cylinders"} & names)

    def chosen(self, sheet: str | None) -> list[str]:
        """The sheet that the user named, or else all of hers that she can see."""
        if sheet is None or self.is_csv:
            return [name for name in self.visible if name != NOTES_SHEET]
        found = [name for name in self.names if name.strip().casefold() == sheet.strip().casefold()]
        if not found:
            raise FrpxlError(f'{self.path.name} has no sheet "{sheet}". Its sheets are: {", ".join(self.names)}.')
        return found

    def sheet(self, name: str) -> Sheet:
        with self._reading():
            if self._workbook is None:
                from frpxl.tables.formats.csv_files import read_csv

                return read_csv(self.path, self._encoding)
            place = f'{self.path.name}, sheet "{name}"'
            rows, comments, sortable = self._workbook.cells(name, place)
            notes = self.earlier_notes.get(name, ()) if name != NOTES_SHEET else ()
            return Sheet(name, Grid(rows, place), place, comments=comments, last_notes=notes, sortable=sortable)

    @cached_property
    def earlier_notes(self) -> dict[str, list[str]]:
        """What an earlier fill said of how it read each sheet."""
        notes = defaultdict(list)
        if NOTES_SHEET in self.names:
            rows = self.sheet(NOTES_SHEET).rows
            for name, line in zip(rows.column(0, 1), rows.column(1, 1), strict=True):
                notes[str(name or "")].append(label(line))
        return notes

    def _open(self) -> Workbook | None:
        name = self.path.name
        with self.path.open("rb") as file:
            signature = file.read(4)
        if not signature:
            raise FrpxlError(f"{name} is empty.")
        if signature == _COMPOUND_FILE:
            from frpxl.tables.formats.xls import Xls

            return Xls(self.path)
        if signature != _ZIP:
            return None
        from frpxl.tables.formats.ods import Ods
        from frpxl.tables.formats.xlsx import Xlsx

        with ZipFile(self.path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            limits.check_bytes(f"{name}, unpacked,", unpacked, limits.MAX_UNPACKED_BYTES)
            if "xl/workbook.bin" in archive.namelist():
                raise FrpxlError(f"{name} is a binary workbook (.xlsb). Save it as .xlsx.")
            if {"content.xml", "encrypted-package"} & set(archive.namelist()):
                return Ods(archive, name)
            workbook = Xlsx(self.path, archive)
        self.suffix = workbook.suffix
        return workbook

    @contextmanager
    def _reading(self) -> Iterator[None]:
        name = self.path.name
        try:
            yield
        except FrpxlError, KeyboardInterrupt, SystemExit:
            raise
        except MemoryError as error:
            raise FrpxlError(f"There is not enough memory to read {name}. Split the table.") from error
        except PermissionError as error:
            raise FrpxlError(f"Cannot read {self.path}: it is locked by another program, or not yours.") from error
        except Protected as error:
            raise FrpxlError(f"{name} is protected by a password. Save a copy without one.") from error
        except BaseException as error:  # a panic in the Rust reader is no Exception
            if isinstance(error, OSError) and error.filename:
                raise FrpxlError(f"Cannot read {self.path}: {error.strerror}.") from error
            detail = " ".join(str(error).split())[:100] or type(error).__name__
            raise FrpxlError(f"{name} is damaged, or is no workbook ({detail}).") from error
