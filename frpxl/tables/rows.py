"""Which rows under a header are specimens, and which are notes, summaries or the start of another table."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Indices, Mask
from frpxl.core.errors import VALUE, CellError, PassedIn
from frpxl.core.words.missing import is_blank, is_missing
from frpxl.tables.headings import Heading
from frpxl.tables.layout import names_in, units_in
from frpxl.tables.numbers import Numbers, looks_numeric
from frpxl.tables.sheet import label
from frpxl.tables.table import Table

_STATISTIC = (
    r"totals?|sum|mean|averages?|avg|ave|median|min|max|minimum|maximum|count|std?\.? ?dev|std|s\.?d|c\.?o\.?v|"
    r"standard deviation|coefficient of variation|summe|mittelwert|moyenne|media|média|promedio|平均值?|合计"
)
_SUMMARY = re.compile(
    rf"\n *(?:grand |overall |sub-?)?(?:{_STATISTIC})\.?(?: values?| (?:of|for|all)\b.*| ?\(.*\))? *[:=]? *(?=\n)"
    r"| (?:total|average|mean) *(?=\n)"  # Excel's subtotals: "Series A Average"
)


class SortedRows(NamedTuple):
    """Positions in the body of the table."""

    specimens: Indices
    summaries: list[int]
    notes: list[int]


def sort_rows(
    table: Table, columns: Sequence[Numbers], words: Sequence[Heading], needed: Sequence[Numbers] | None
) -> SortedRows:
    """The columns of `words` count only where no numbers are read. A row with all but one of `needed` is no summary.

    With `needed` None, no row is one.
    """
    size = table.height
    faults, errors = np.zeros(size, dtype=int), np.zeros(size, dtype=bool)
    for column in columns:
        faults[list(column.faults)] += 1
        errors[[at for at, fault in column.faults.items() if isinstance(fault, PassedIn)]] = True
    filled = errors
    for column in columns:
        filled |= ~np.isnan(column.values)
    for heading in () if columns else words:
        filled |= np.array([not is_missing(cell) for cell in table.cells(heading)], dtype=bool)
    notes = []
    for at in np.flatnonzero(~filled).tolist():
        if all(map(is_blank, table.row(at))):
            continue
        if faults[at] >= max(3, len(columns) - 2) and not _is_header(table, at):
            filled[at] = True  # a specimen with text for its numbers
        else:
            notes.append(at)
    blanks = sum((np.isnan(column.values) for column in needed or ()), np.zeros(size))
    complete = (blanks <= 1) & (needed is None or len(needed) > 2)
    summaries = [at for at in _labelled_summaries(table, filled) if not complete[at]]
    filled[summaries] = False
    specimens = np.flatnonzero(filled)
    if not complete[specimens[-1:]].any() and _sums_up(table, columns, specimens):
        specimens, summaries = specimens[:-1], sorted([*summaries, int(specimens[-1])])
    for at in notes:
        if len(specimens) and at < specimens[-1]:
            _refuse_another_table(table, at)
    return SortedRows(specimens, summaries, notes)


def _is_header(table: Table, at: int) -> bool:
    row = table.row(at)
    return names_in(row) >= 3 or units_in(row) >= 2


def _refuse_another_table(table: Table, at: int) -> None:
    """A header may be repeated. Under a different one, the columns may hold other things or other units."""
    header = table.sheet.rows.between(table.header_row - 1, table.first_row)
    row = [label(cell).casefold() for cell in table.row(at)]
    if _is_header(table, at) and not any(
        all(text in ("", label(cell).casefold()) for text, cell in zip(row, line, strict=True)) for line in header
    ):
        raise table.error(
            f"row {table.first_row + at + 1} starts another table, with other headers or units. "
            "Give each table its own sheet or file."
        )


def _labelled_summaries(table: Table, filled: Mask) -> list[int]:
    """Rows labelled "Mean", "Total" or the like. Where all rows are means, they are the specimens."""
    found = set()
    for heading in table.headings:
        cells = table.cells(heading)
        if set(map(type, cells)) <= {float, int, type(None)}:
            continue
        texts = set(filter(str.__instancecheck__, cells))
        if not _SUMMARY.search("\n".join(["", *texts, ""]).lower()):
            continue
        labels = {text for text in texts if _SUMMARY.search(f"\n{text.lower()}\n")}
        found |= {at for at, cell in enumerate(cells) if cell in labels and _labels_row(table.row(at), heading.index)}
    summaries = sorted(at for at in found if filled[at])
    return summaries if len(summaries) < filled.sum() else []


def _labels_row(row: list[Any], index: int) -> bool:
    """Whether this cell is the row's label. A remark after the numbers is not, and nor is a load case's "Max"."""
    before = [looks_numeric(cell) for cell in row[:index] if not is_blank(cell)]
    return all(before) or not (any(before) or row[index].strip().lower().startswith(("min", "max")))


def _sums_up(table: Table, columns: Sequence[Numbers], specimens: Indices) -> bool:
    """Whether the last row has no label and is the sum or the mean of the others."""
    if len(specimens) < 4 or not columns:
        return False
    if not all(is_blank(cell) or looks_numeric(cell) for cell in table.row(specimens[-1])):
        return False
    values = np.array([column.values[specimens] for column in columns])
    shown = np.isfinite(values[:, -1]) & np.isfinite(values[:, :-1]).any(axis=1)
    above, last = values[shown, :-1], values[shown, -1]
    with np.errstate(all="ignore"):
        if not shown.any() or (np.nanmax(above, axis=1) > np.nanmin(above, axis=1)).sum() < 3:
            return False
        return any(np.allclose(last, of(above, axis=1), rtol=1e-6, atol=0) for of in (np.nanmean, np.nansum))


def overlong_rows(table: Table, specimens: Indices) -> dict[int, CellError]:
    """Rows of a CSV file with more fields than the header: a stray separator has shifted their columns."""
    fields = table.sheet.fields
    if not fields or table.header_row < 0:
        return {}
    most = max(fields[table.header_row : table.first_row])
    error = CellError(VALUE, "the row has more fields than the header: is a separator or a decimal comma unquoted?")
    longer = np.flatnonzero(np.array(fields)[table.first_row + specimens] > most).tolist()
    return {at: error for at in longer if not all(map(is_blank, table.row(specimens[at])[most:]))}
