"""The cells of a column as numbers, however they were typed."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import ERROR_CODES, VALUE, CellError, PassedIn
from frpxl.core.words.missing import is_missing
from frpxl.core.words.text import RAISED, plain, without_footnotes
from frpxl.core.words.units import unit_after_number, unit_of
from frpxl.tables.number_formats import Formatted
from frpxl.tables.sheet import shown

DITTO = ('"', "〃", "″", "''", "do.", "ditto")
_NUMBER = re.compile(r"'?([-+]?)([0-9.,](?:[0-9.,]|[ '’](?=[0-9]{3}))*)([eE][-+]?[0-9]{1,3})?\s*(.*)", re.DOTALL)
_TWO_MEANINGS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_WRITTEN = {
    ".": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:\.[0-9]*)?"),
    ",": re.compile(r"(?:[0-9]*|[1-9][0-9]{0,2}(?:[. '’][0-9]{3})+)(?:,[0-9]*)?"),
}
# Normalising would turn these into digits or a unit, and join them to the number.
_MARKED = re.compile(rf"^\W*[{RAISED}①-⒛₀-₉]|[0-9][.,]?\s*[{RAISED}①-⒛₀-₉]")
_FEET_AND_INCHES = re.compile(r"""([0-9]+) ?(?:['′’]|ft)[ -]*([0-9]{1,2}(?:\.[0-9]+)?) ?(?:"|′′|''|”|in)""")
_NO_UNIT = re.compile(r"[øφ⌀]|dia\.?|c|r|x|×|pl(y|ies)|layers?", re.IGNORECASE)  # in a number format
_NOT_PLAIN = re.compile(r"[^0-9.,\n-]")
_SURE_DECIMAL = re.compile(r"[.,](?:[0-9]{1,2}\n|[0-9]{4})|\n0[.,]")


class Parsed(NamedTuple):
    value: float
    unit: str | None = None
    decimal: str = ""  # the decimal mark, if this number shows which it is
    either: str = ""  # the mark of a number such as 1,234, which `value` takes for a decimal mark


@dataclass
class Numbers:
    """`values` has NaN for a blank or a fault. The mappings are by position in the column."""

    values: Array
    faults: dict[int, CellError] = field(default_factory=dict)  # the reason lacks its subject
    units: dict[int, str] = field(default_factory=dict)  # typed beside the number
    either: dict[int, str] = field(default_factory=dict)
    decimals: set[str] = field(default_factory=set)


def looks_numeric(cell: Any) -> bool:
    if isinstance(cell, str):
        return unit_of(cell[:40]) is None and parse(cell) is not None
    return isinstance(cell, Real | Formatted) and not isinstance(cell, bool)


def parse(text: str) -> Parsed | None:
    """The one place where text becomes a number."""
    if len(text) >= 200 or _MARKED.search(text):
        return None
    if mixed := _FEET_AND_INCHES.fullmatch(text := plain(text)):
        return Parsed(12 * int(mixed[1]) + float(mixed[2]), "in")
    match = _NUMBER.fullmatch(text)
    if not match or not match[2].strip(".,"):
        return None
    sign, digits, exponent, rest = match.groups("")
    unit = unit_after_number(rest) if rest else None
    if rest and unit is None:
        return None
    if not exponent and (doubt := _TWO_MEANINGS.fullmatch(digits)):
        return Parsed(float(sign + digits.replace(",", ".")), unit, either=doubt[1])
    for mark in ",." if exponent else ".,":
        if _WRITTEN[mark].fullmatch(digits) and (not exponent or mark in digits or mark == "."):
            bare = re.sub(rf"[^0-9{mark}]", "", digits).replace(",", ".")
            return Parsed(float(sign + bare + exponent), unit, mark if "." in digits or "," in digits else "")
    return None


def read_numbers(cells: list[Any]) -> Numbers:
    types = set(map(type, cells))
    with suppress(ValueError, OverflowError):
        if types <= {float, int, type(None)}:
            return Numbers(np.array(cells, dtype=np.float64))
        if types == {str}:
            return _plain_text(cells)
    numbers = Numbers(np.empty(0))
    known = {text: _read(text) for text in {cell for cell in cells if type(cell) is str}}
    values = []
    for at, cell in enumerate(cells):
        if type(cell) is float:
            values.append(cell)
            continue
        read = known[cell] if type(cell) is str else _read(cell)
        if isinstance(read, CellError):
            numbers.faults[at] = read
            values.append(math.nan)
            continue
        values.append(read.value)
        if read.unit is not None:
            numbers.units[at] = read.unit
        if read.either:
            numbers.either[at] = read.either
    numbers.values = np.array(values, dtype=np.float64)
    numbers.decimals = {read.decimal for read in known.values() if isinstance(read, Parsed)} - {""}
    return numbers


def _plain_text(cells: list[str]) -> Numbers:
    """The quick way, for digits with one sure decimal mark. Raises ValueError for any other column."""
    text = "\n".join(["", *cells, ""])
    marks = {mark for mark in ".," if mark in text}
    if _NOT_PLAIN.search(text) or len(marks) > 1 or (marks and not _SURE_DECIMAL.search(text)):
        raise ValueError
    if "," in marks:
        cells = [cell.replace(",", ".") for cell in cells]
    if "\n\n" in text:
        cells = [cell or "nan" for cell in cells]
    return Numbers(np.fromiter(map(float, cells), np.float64, len(cells)), decimals=marks)


def _read(cell: Any) -> Parsed | CellError:
    if isinstance(cell, CellError):
        return cell if isinstance(cell, PassedIn) else PassedIn(cell.code, f"holds the error {cell.code}")
    if isinstance(cell, str):
        if parsed := parse(cell):
            return parsed
        if cell.strip() in ERROR_CODES:
            return _read(CellError(cell.strip()))
        if _MARKED.search(cell[:200]):
            return CellError(VALUE, f'has a footnote mark or a power, in "{shown(cell)}": type the number alone')
    elif isinstance(cell, Formatted):
        words = without_footnotes(cell.words).strip()
        if not words or _NO_UNIT.fullmatch(words):
            return Parsed(cell.value)
        if (unit := unit_after_number(words)) is None:
            return CellError(VALUE, f'is shown as "{shown(cell)}" by its number format, and that unit is not known')
        return Parsed(cell.value, unit)
    elif looks_numeric(cell):
        return Parsed(math.inf if abs(cell) > 1e300 else float(cell))
    if is_missing(cell):
        return Parsed(math.nan)
    kind = "the text " if isinstance(cell, str) else "the date " if hasattr(cell, "year") else ""
    return CellError(VALUE, f'must be a number, not {kind}"{shown(cell)}"')
