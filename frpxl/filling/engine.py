"""Working out a table's result columns, and where they go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from frpxl.arrays import Indices
from frpxl.filling.earlier import MODELS, SKIPPED, STATUS, UNITS, earlier_columns, our_header
from frpxl.filling.members import fill_members
from frpxl.filling.parts import Part, Result
from frpxl.filling.requests import Request, defaults, of_header
from frpxl.filling.specimens import fill_specimens
from frpxl.models import store
from frpxl.tables.layout import Choice
from frpxl.tables.limits import MAX_COLUMNS
from frpxl.tables.sheet import Sheet, is_empty
from frpxl.tables.table import Table
from frpxl.units import FORCE, FRACTION, LENGTH, STRESS
from frpxl.verdicts import LABELS, NOTHING_AGAINST, Verdict, combined
from frpxl.version import __version__

_DIMENSIONS = (("strain", FRACTION), ("stress", STRESS), ("force", FORCE), ("length", LENGTH))


@dataclass
class Filled:
    """`results` have a cell for each row under the header. `positions` are their columns, counted from 0."""

    sheet: Sheet
    header_row: int
    results: list[Result]
    positions: list[int]
    understood: list[str]
    tally: Counter[str]  # the rows at each level
    numeric: set[int]  # the columns that were read as numbers
    decimals: set[str]  # the decimal marks that were seen in them

    @property
    def headers(self) -> list[str]:
        return [result.header for result in self.results]

    @property
    def cells(self) -> list[list[Any]]:
        return list(map(list, zip(*(result.cells for result in self.results), strict=True)))


def fill_cells(
    rows: Sequence[Sequence[Any]], functions: Iterable[str] = (), *, columns: Iterable[str] = (), us: bool | None = None
) -> Filled:
    """The results for a sheet's used range, whose cells are as for `frpxl.call`."""
    choices = [Choice.parse(text) for text in columns]
    table = Table(Sheet.of("sheet", rows), choices, has_options=bool(choices))
    with store.snapshot():
        return fill_table(table, [Request.parse(text) for text in functions], us)


def fill_table(table: Table, requests: Sequence[Request], us: bool | None) -> Filled:
    """With no requests, the results that suit the table."""
    if table.header_row < 0:
        raise table.error("the numbers start in row 1. Add a header row, under which the results can be named.")
    earlier = earlier_columns(table)
    parts = _parts(table, requests, earlier, us)
    results, tally = _spread_results(table, parts, earlier)
    results = [result._replace(header=our_header(result.header, table, earlier)) for result in results]
    height = len(results[0].cells)
    # A result that nothing renews is cleared, or it would pass for current.
    results[:0] = [Result(header, [None] * height) for header in earlier.keys() - {r.header for r in results}]
    fresh = iter(range(table.sheet.width, MAX_COLUMNS + len(results)))
    positions = [earlier[r.header] if r.header in earlier else next(fresh) for r in results]
    if max(positions) >= MAX_COLUMNS:
        raise table.error("the sheet has no columns left for the results.")
    _keep_users_cells(table, results, earlier)
    return Filled(
        table.sheet,
        table.header_row,
        results,
        positions,
        [line for part in parts for line in part.reading.understood],
        tally,
        {
            part.reading.headings[name].index
            for part in parts
            for name in part.reading.headings.keys() - part.reading.words.keys()
        },
        {mark for part in parts for mark in part.reading.decimals},
    )


def _parts(table: Table, asked: Sequence[Request], earlier: dict[str, int], us: bool | None) -> list[Part]:
    # Earlier results are worked out again too, or they would go stale beside the new status.
    renewed = [request for request in map(of_header, earlier) if request]
    is_checked = any(request.function.check and request.function.check.outputs for request in renewed)
    requests = dict.fromkeys([*(asked or (() if is_checked else defaults(table))), *renewed])
    by_kind: dict[int, list[Request]] = {}
    for request in requests:
        by_kind.setdefault(id(request.kind), []).append(request)
    return [
        fill_members(check, table, group, us) if (check := group[0].kind.check) else fill_specimens(table, group, us)
        for group in by_kind.values()
    ]


def _spread_results(table: Table, parts: list[Part], earlier: dict[str, int]) -> tuple[list[Result], Counter[str]]:
    """From a cell for each specimen to a cell for each row. Ends with the status, the units and the model ids."""
    top = table.header_row + 1
    height = len(table.sheet.rows) - top

    def spread(cells: list[Any], rows: Indices, blank: Any = None) -> list[Any]:
        if len(rows) == height:
            return cells
        column = [blank] * height
        for at, cell in zip((rows - top).tolist(), cells, strict=True):
            column[at] = cell
        return column

    found = {r.header: r._replace(cells=spread(r.cells, part.reading.rows)) for part in parts for r in part.results}
    results = [
        result
        for header, result in found.items()
        if header in earlier or header.removesuffix("_RANGE estimate") not in found.keys() - {header}
    ]
    rows = np.unique(np.concatenate([part.reading.rows for part in parts]))
    us = np.zeros(height, dtype=bool)
    by_subject: dict[str, list[Verdict]] = {}
    for part in parts:
        us[part.reading.rows - top] = part.reading.us
        by_subject |= {of: spread(each, part.reading.rows, NOTHING_AGAINST) for of, each in part.verdicts.items()}
    naming = not all(part.reading.kind.check for part in parts)  # a check's notes are about the member
    merge = cache(lambda *each: combined(dict(zip(by_subject, each, strict=True)), naming=naming))
    verdicts = list(map(merge, *by_subject.values())) if len(by_subject) > 1 else next(iter(by_subject.values()))
    verdicts = verdicts if len(rows) == height else [verdicts[at] for at in (rows - top).tolist()]
    tally = Counter(LABELS[verdict.level] for verdict in verdicts)
    texts: dict[str, str] = {}  # most statuses are alike, and need be held only once
    status = spread([texts.setdefault(text := verdict.status, text) for verdict in verdicts], rows)
    for at in {at - top for part in parts for at in part.reading.summaries if status[at - top] is None}:
        status[at] = f"{SKIPPED}: a summary of other rows"
        tally[SKIPPED] += 1
    units = [_units(results, in_us) for in_us in (False, True)]
    models = "; ".join(dict.fromkeys(model for part in parts for model in part.models)) or f"frpxl {__version__}"
    return [
        *results,
        Result(STATUS, status),
        Result(UNITS, spread([units[in_us] for in_us in us[rows - top].tolist()], rows)),
        Result(MODELS, spread([models] * len(rows), rows)),
    ], tally


def _units(results: list[Result], us: bool) -> str:
    used = [(name, unit.unit(us)) for name, unit in _DIMENSIONS if any(r.dimension is unit for r in results)]
    return ", ".join(f"{name} in {unit}" if unit else f"{name} as a fraction" for name, unit in used) or "none"


def _keep_users_cells(table: Table, results: list[Result], earlier: dict[str, int]) -> None:
    """What the user has typed under earlier results, such as their mean, is not ours to clear."""
    # Every row that we wrote has these. Without them, nothing tells an old result from the user's own cell.
    marks = [earlier[result.header] for result in results[-3:] if result.header in earlier][-1:]
    for at, row in enumerate(table.sheet.rows[table.header_row + 1 :] if marks else ()):
        if results[-1].cells[at] is None and is_empty(row[marks[0]]):
            for result in results:
                if result.header in earlier and not is_empty(row[earlier[result.header]]):
                    result.cells[at] = row[earlier[result.header]]
