"""The size of each sheet of an .xls file, whose reader sets aside memory for all of them as it opens the file."""

import struct
from pathlib import Path

from olefile import OleFileIO
from python_calamine import PasswordError

from frpxl.tables import limits

# Record types of [MS-XLS]. Each of a cell starts with its row and column.
_FORMULA, _END_OF_SHEET, _PASSWORD, _RUN_OF_NUMBERS = 0x06, 0x0A, 0x2F, 0xBD
_CELLS = {_FORMULA, _RUN_OF_NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E}


def check_size(path: Path) -> None:
    with OleFileIO(str(path)) as file:
        if file.exists("EncryptedPackage"):  # an .xlsx with a password is wrapped in this format
            raise PasswordError
        stream = file.openstream("Workbook" if file.exists("Workbook") else "InputFile").read()
    at = rows = columns = filled = area = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind in _CELLS:
            row, column = struct.unpack_from("<HH", stream, at + 4)
            count = size // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
            rows, columns, filled = max(rows, row + 1), max(columns, column + count), filled + count
        elif kind == _PASSWORD:
            raise PasswordError
        at += 4 + size
        if kind == _END_OF_SHEET or at + 4 > len(stream):
            area += rows * columns
            limits.check_area(path.name, rows, columns, filled)
            limits.check_cells(path.name, area)
            rows = columns = filled = 0
