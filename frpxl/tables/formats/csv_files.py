"""Reading CSV files."""

import csv
import io
import locale
import re
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import chardet

from frpxl.core.errors import FrpxlError
from frpxl.tables import limits
from frpxl.tables.grid import Grid
from frpxl.tables.numbers import looks_numeric
from frpxl.tables.sheet import Dialect, Sheet

_SEPARATORS = ",;\t|"
# A few bytes cannot tell Windows' one-byte encodings apart, so only this computer's is considered, or the Western one.
_ONE_BYTE = local if re.fullmatch("cp125.", local := locale.getencoding()) else "cp1252"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_ENCODINGS = (*_UNICODE, _ONE_BYTE, "cp932", "cp949", "gb18030")
_SAMPLE = 50_000
_PREAMBLE = re.compile(r'"?sep=([,;\t|])"?(\r\n|\r|\n)', re.IGNORECASE)
_NEWLINE = re.compile(r"\r\n|\r|\n")


def read_csv(path: Path, encoding: str | None = None) -> Sheet:
    """Without `encoding`, it is guessed."""
    raw = path.read_bytes()
    encoding = encoding or chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw))["encoding"]
    if encoding is None:
        raise FrpxlError(f"{path.name} holds control characters, so it is no CSV file, and it is no workbook either.")
    try:
        return _read(path.name, raw, encoding)
    except (UnicodeError, LookupError) as error:
        raise FrpxlError(f"{path.name} cannot be read as {encoding}. Name its encoding with --encoding.") from error


def _read(name: str, raw: bytes, encoding: str) -> Sheet:
    text = io.TextIOWrapper(io.BytesIO(raw), encoding, newline="")
    dialect = _dialect(text.read(_SAMPLE), encoding)
    limits.check_cells(name, raw.count(dialect.separator.encode()))  # one endless line would be parsed whole
    text.seek(0)
    text.read(len(dialect.preamble))
    reader, fields = csv.reader(text, delimiter=dialect.separator, skipinitialspace=True), array("i")

    def rows() -> Iterator[list[str]]:
        lines = 0
        for row in reader:
            fields.append(len(row))
            if (lines := lines + 1) != reader.line_num:
                lines = reader.line_num
                _refuse_swallowed_rows(name, len(fields), row, dialect.separator)
            yield row

    try:
        grid = Grid(rows(), name, blank="")
    except csv.Error as error:
        raise FrpxlError(f"{name} cannot be read near line {reader.line_num}: {error}.") from error
    return Sheet(name, grid, name, dialect, fields if len(set(fields)) > 1 else ())


def _dialect(sample: str, encoding: str) -> Dialect:
    preamble, newline = _PREAMBLE.match(sample), _NEWLINE.search(sample)
    separator = preamble[1] if preamble else _separator(sample)
    return Dialect(separator, encoding, newline[0] if newline else "\r\n", preamble[0] if preamble else "")


def _separator(sample: str) -> str:
    """Choose the separator that yields the most numeric fields, so that neither a title nor decimal commas mislead."""

    def merit(separator: str) -> tuple[int, int]:
        rows = list(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 300))
        numbers = sum(looks_numeric(cell) for row in rows if len(row) > 1 for cell in row)
        return numbers, max(map(len, rows), default=0)

    return max(_SEPARATORS, key=merit)


def _refuse_swallowed_rows(name: str, number: int, row: list[str], separator: str) -> None:
    """A quotation mark that is never closed turns the rows after it into one cell."""
    lines = (line.split(separator) for cell in row for line in cell.splitlines()[1:])
    if any(sum(map(looks_numeric, line)) >= 4 for line in lines):
        raise FrpxlError(f'{name}: row {number} opens a quotation mark (") and does not close it.')
