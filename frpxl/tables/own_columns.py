"""What a table of tests holds beside the numbers that models take: names, columns as typed, and hoop strains."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.words.missing import is_blank
from frpxl.estimates.specimen_inputs import EH
from frpxl.tables.names import names_of
from frpxl.tables.reading import Reading
from frpxl.tables.sheet import label
from frpxl.tables.vocabulary import OUR_TEXTS, RESULT

_PLAUSIBLE_HOOP = (0.1, 1.5)  # times ffu/Ef
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,11})([.,][0-9]+)?")  # not 007


class OwnColumns(NamedTuple):
    """Each has an entry for each test. A hoop strain is NaN where there is none."""

    names: list[str]
    cells: dict[str, list[Any]]  # by header
    hoop_strains: Array

    @classmethod
    def of(cls, reading: Reading, kept: Mask) -> Self:
        """Of these rows of the reading."""
        rows, names, cells = np.flatnonzero(kept).tolist(), names_of(reading), {}
        for heading in reading.table.headings:
            header = " ".join(heading.text.split()) or f"column {heading.index + 1}"
            header += f" ({heading.unit})" * bool(heading.unit and "(" not in header and "[" not in header)
            typed = reading.cells(heading)
            column = [None if is_blank(typed[at]) else _as_shown(typed[at]) for at in rows]
            column = _as_numbers(column, reading.decimals)
            is_ours = RESULT.match(heading.text) or OUR_TEXTS.match(heading.text)
            if not is_ours and any(cell is not None for cell in column):
                cells[header if header not in cells else f"{header}, column {heading.index + 1}"] = column
        names = [names[at] for at in rows]
        others = {header: column for header, column in cells.items() if list(map(label, column)) != names}
        return cls(names, others, _hoop_strains(reading, kept))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """Of several sheets, one under another."""
        headers = dict.fromkeys(header for part in parts for header in part.cells)
        return cls(
            [name for part in parts for name in part.names],
            {h: [cell for part in parts for cell in part.cells.get(h, [None] * len(part.names))] for h in headers},
            np.concatenate([part.hoop_strains for part in parts]),
        )


def _as_shown(cell: Any) -> Any:
    return cell if type(cell) in (float, int) else label(cell)


def _as_numbers(column: list[Any], decimal_marks: set[str]) -> list[Any]:
    """A column of a text file, if it holds only numbers with the table's decimal mark."""
    texts = [cell for cell in column if isinstance(cell, str)]
    marks = {mark for text in texts for mark in ".," if mark in text}
    if not all(map(_NUMBER.fullmatch, texts)) or (marks and (marks != decimal_marks or len(marks) > 1)):
        return column
    return [(float if marks else int)(cell.replace(",", ".")) if isinstance(cell, str) else cell for cell in column]


def _hoop_strains(reading: Reading, kept: Mask) -> Array:
    """Of either sign. One that no jacket of this FRP reaches is left out, and named."""
    if EH.name not in reading.headings:
        return np.full(kept.sum(), np.nan)
    strains = abs(reading.numbers[EH.name])
    with np.errstate(all="ignore"):
        share = strains * reading.numbers["Ef"] / reading.numbers["ffu"]
    is_sound = (share >= _PLAUSIBLE_HOOP[0]) & (share <= _PLAUSIBLE_HOOP[1])
    is_bad = kept & ~is_sound & (~np.isnan(strains) | np.isin(np.arange(reading.size), list(reading.faults[EH.name])))
    if is_bad.any():
        rows = ", ".join(map(str, (reading.rows[is_bad] + 1)[:20]))
        why = "it is no number from {} to {} times ffu/Ef".format(*_PLAUSIBLE_HOOP)
        reading.last_remarks.append(f"  hoop strain not used, as {why}: row {rows}")
    return np.where(is_sound, strains, np.nan)[kept]
