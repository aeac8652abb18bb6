"""Reading CSV files."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet

from frpxl.errors import FrpxlError
from frpxl.tables import limits
from frpxl.tables.sheet import Dialect, Sheet

_SEPARATORS = ",;\t|"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WINDOWS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp932", "cp949", "gb18030")
_SAMPLE = 50_000
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*\s*")
_PREAMBLE = re.compile(r'"?sep=([,;\t|])"?(\r\n|\r|\n)', re.IGNORECASE)
_NEWLINE = re.compile(r"\r\n|\r|\n")


def read_csv(path: Path) -> Sheet:
    content, dialect = _opened(path)
    # Counted first, because a parsed cell takes some twenty times the memory of its text.
    cells = content.count(dialect.separator.encode())
    limits.check_cells(path.name, cells)
    limits.check_area(path.name, max(content.count(b"\n"), content.count(b"\r")), 1, cells + len(content))
    reader = csv.reader(_lines(content), delimiter=dialect.separator, skipinitialspace=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise FrpxlError(f"{path.name} cannot be read near line {reader.line_num}: {error}.") from error
    if reader.line_num > len(rows):
        _refuse_swallowed_rows(path.name, rows, dialect.separator)
    fields = list(map(len, rows))
    width = max(fields, default=0)
    limits.check_area(path.name, len(rows), width, sum(fields))
    ragged = min(fields, default=0) < width
    if ragged:
        for row in rows:
            row += [""] * (width - len(row))
    return Sheet(path.name, rows, path.name, dialect, fields if ragged else ())


def _opened(path: Path) -> tuple[bytes, Dialect]:
    """The rows as UTF-8, and how they were written."""
    raw = path.read_bytes()
    encoding = chardet.detect(raw, include_encodings=_UNICODE + _WINDOWS, max_bytes=len(raw))["encoding"]
    if encoding is None:
        raise FrpxlError(f"{path.name} holds control characters, so it is no CSV file, and it is no workbook either.")
    text = raw.decode(encoding, errors="replace")
    del raw
    preamble = _PREAMBLE.match(text)
    newline = _NEWLINE.search(text)
    dialect = Dialect(
        preamble[1] if preamble else _separator(text[:_SAMPLE]),
        "utf-8" if encoding == "ascii" else encoding,
        newline[0] if newline else "\r\n",
        preamble[0] if preamble else "",
    )
    return text[len(dialect.preamble) :].encode(errors="replace"), dialect


def _lines(content: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="")


def _separator(sample: str) -> str:
    """Choose the separator that yields the most numeric fields, so that neither a title nor decimal commas mislead."""

    def merit(separator: str) -> tuple[int, int]:
        rows = list(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 300))
        numbers = sum(bool(_NUMBER.fullmatch(cell)) for row in rows if len(row) > 1 for cell in row)
        return numbers, max(map(len, rows), default=0)

    return max(_SEPARATORS, key=merit)


def _refuse_swallowed_rows(name: str, rows: list[list[str]], separator: str) -> None:
    """A quotation mark that is never closed turns the rows after it into one cell."""
    for number, row in enumerate(rows, 1):
        for cell in row:
            if "\n" in cell or "\r" in cell:
                lines = (line.split(separator) for line in cell.splitlines()[1:])
                if any(sum(bool(_NUMBER.fullmatch(field)) for field in line) >= 4 for line in lines):
                    raise FrpxlError(f'{name}: row {number} opens a quotation mark (") and does not close it.')
