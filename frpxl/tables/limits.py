"""How large a file may be. Each limit is checked before the memory is spent."""

from frpxl.core.errors import FrpxlError
from frpxl.xlsx.addresses import MAX_COLUMNS, MAX_ROWS

MAX_FILE_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 25_000_000
# A reader stores every blank between A1 and the last cell, so scattered cells could cost gigabytes.
MAX_CELLS_IF_SPARSE = 5_000_000
_SPARSE = 0.05


def check_bytes(what: str, size: int, most: int) -> None:
    if size > most:
        raise FrpxlError(f"{what} is {size / 1e6:,.0f} MB, and the limit is {most / 1e6:,.0f} MB. Split the table.")


def check_rows(what: str, rows: int) -> None:
    if rows > MAX_ROWS:
        raise FrpxlError(f"{what} has more than {MAX_ROWS:,} rows, which is the limit. Split the table.")


def check_columns(what: str, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise FrpxlError(f"{what} has more than {MAX_COLUMNS:,} columns, which is the limit.")


def check_area(what: str, rows: int, columns: int, filled: int) -> None:
    check_columns(what, columns)
    area = rows * columns
    if area > MAX_CELLS_IF_SPARSE and filled < _SPARSE * area:
        raise FrpxlError(
            f"{what} spans {rows:,} rows and {columns:,} columns that are nearly all empty, past the limit of "
            f"{MAX_CELLS_IF_SPARSE:,} such cells. Delete the stray cells far from the table."
        )
    check_cells(what, area)


def check_cells(what: str, cells: int) -> None:
    if cells > MAX_CELLS:
        raise FrpxlError(f"{what} has more than {MAX_CELLS:,} cells, which is the limit. Split the table.")
