"""Finding the header of a table, and what stands over each column."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from frpxl.core.errors import FrpxlError
from frpxl.core.words.missing import is_blank
from frpxl.core.words.units import unit_of
from frpxl.tables.headings import Heading, headings_of, recognised
from frpxl.tables.numbers import looks_numeric
from frpxl.tables.sheet import Sheet, label, shown
from frpxl.tables.vocabulary import KEYS, NAMES, resembled_by_units
from frpxl.xlsx.addresses import column_of

HEADER_WITHIN = 200  # rows from the top
_ENOUGH_NAMES = 4


class NoTable(FrpxlError):
    """The sheet lacks a table of the kind that was asked for. Another sheet may have it."""

    def __init__(self, message: str, nearness: float = 0) -> None:
        super().__init__(message)
        self.nearness = nearness  # the share of the needed columns that it has


class Choice(NamedTuple):
    """One --column NAME=[-]COLUMN[:UNIT]."""

    name: str
    column: str
    unit: str | None
    negated: bool = False

    @classmethod
    def parse(cls, text: str) -> Choice:
        typed, equals, column = (part.strip() for part in text.partition("="))
        names = [typed] if typed in NAMES else [name for name in NAMES if name.lower() == typed.lower()]
        if not equals or not column or not names:
            raise FrpxlError(f'--column "{shown(text)}" must be NAME=COLUMN[:UNIT], with a name of {", ".join(NAMES)}.')
        negated, column = column.startswith("-"), column.removeprefix("-")
        header, colon, unit = column.rpartition(":")
        if colon and unit_of(unit) is not None:
            return cls(names[0], header.strip(), unit_of(unit), negated)
        return cls(names[0], column, None, negated)


class Layout(NamedTuple):
    header_row: int  # from 0; -1 if the numbers start in the first row
    first_row: int  # under the header and its units
    headings: list[Heading]
    chosen: dict[str, tuple[Heading | None, str | None]]  # name -> its column, and its unit if the user gave one


def names_in(row: Sequence[Any], choices: Sequence[Choice] = ()) -> int:
    keys = {recognised(cell).key for cell in row if isinstance(cell, str)}
    return len(
        keys & (KEYS | {recognised(choice.column).key for choice in choices if not choice.column.isdigit()}) - {""}
    )


def units_in(row: Sequence[Any]) -> int:
    return sum(isinstance(cell, str) and unit_of(cell[:40]) is not None for cell in row)


def find_layout(sheet: Sheet, choices: Sequence[Choice], has_options: bool) -> Layout:
    rows = sheet.rows
    at = _header_row(sheet, choices, has_options)
    blank = [None] * sheet.width

    def text_row(number: int) -> list[Any]:
        return rows[number] if 0 <= number < len(rows) and not any(map(looks_numeric, rows[number])) else blank

    below = text_row(at + 1)
    if not units_in(below) and names_in(below) < 2:
        below = blank
    further = text_row(at + 2) if below is not blank and not units_in(below) and units_in(text_row(at + 2)) else blank
    # Names on two rows, such as "FRP" over "Ef", count as one header that ends on the lower row.
    lines = [line for line in (rows[at] if at >= 0 else blank, below, further) if line is not blank]
    headings = headings_of([text_row(at - 1), *lines] if lines else [blank, blank])
    chosen = {choice.name: (_pointed_at(sheet, choice, headings), choice.unit) for choice in choices}
    return Layout(at + (names_in(below) >= 2 and not units_in(below)), at + max(len(lines), 1), headings, chosen)


def _header_row(sheet: Sheet, choices: Sequence[Choice], has_options: bool) -> int:
    top = sheet.rows.between(0, HEADER_WITHIN)
    counts = []
    for row in top:
        names = names_in(row, choices)
        counts.append(names if names > sum(map(looks_numeric, row)) else 0)  # "Ef, 230, ffu, 3450" is no header
        if counts[-1] >= _ENOUGH_NAMES:
            return len(counts) - 1
    if max(counts, default=0) >= 2:
        return counts.index(max(counts))
    first = next((at for at, row in enumerate(top) if sum(map(looks_numeric, row)) >= 3), None)
    if first is None:
        raise NoTable(sheet.say("there is no table with a header that frpxl knows, such as D, fco, Ef, ffu, t."))
    header = next((at for at in reversed(range(first)) if not all(map(is_blank, top[at]))), -1)
    if not choices:
        raise NoTable(sheet.say(_nameless(top[max(header, 0)], max(header, 0), has_options)), 0.01)
    above_units = header > 0 and units_in(top[header]) and sum(not is_blank(cell) for cell in top[header - 1]) > 2
    return header - 1 if above_units else header


def _nameless(header: Sequence[Any], row: int, has_options: bool) -> str:
    cells = ", ".join(shown(cell) for cell in header[:8] if not is_blank(cell))
    message = f"the header names no column that frpxl knows (row {row + 1} holds: {cells}). "
    if kind := resembled_by_units([unit for cell in header if (unit := recognised(label(cell)).unit) is not None]):
        message += f"By its units it most resembles {kind.title}, and lacks the names {', '.join(kind.required)}. "
    option = ", or say what each holds, as in --column fc=3 --column Ef=4" if has_options else ""
    return f"{message}Name the columns there{option}."


def _pointed_at(sheet: Sheet, choice: Choice, headings: list[Heading]) -> Heading | None:
    """A header as it is written wins over a number or a letter. One in another case leaves a letter in doubt."""
    typed = choice.column
    if typed.lower() == "none":
        return None
    position = int(typed) - 1 if re.fullmatch(r"[0-9]{1,5}", typed) else -1
    letter = column_of(typed) if re.fullmatch(r"[A-Za-z]{1,3}", typed) else -1
    wanted = recognised(typed)
    for matches in (
        lambda h: h.text == typed,
        lambda h: h.name == typed,
        lambda h: h.index == position,
        lambda h: typed.casefold() in (h.text.casefold(), h.name.casefold()) or (h.index == letter and typed.isupper()),
        lambda h: wanted.key and wanted.key == h.key and not wanted.remark and wanted.unit in (None, h.unit),
        lambda h: h.index == letter,
    ):
        found = list(filter(matches, headings))
        if len(found) > 1:
            raise FrpxlError(
                sheet.say(f"--column {choice.name} fits {found[0]} and {found[1]}. Give its number instead.")
            )
        if found:
            return found[0]
    hint = ", and frpxl knows no such unit" if ":" in typed else ""
    raise NoTable(sheet.say(f'--column {choice.name}: there is no column "{shown(typed)}"{hint}.'), 0.99)
