"""A table's result columns, and where they go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from frpxl.arrays import Indices
from frpxl.filling.calls import Result
from frpxl.filling.requests import Request, defaults, of_header
from frpxl.filling.schedule import UTILISATION, fill_schedule
from frpxl.filling.specimens import Part, fill_specimens
from frpxl.filling.status import merged
from frpxl.functions.status import OK
from frpxl.models import store
from frpxl.tables.layout import Choice
from frpxl.tables.limits import MAX_COLUMNS
from frpxl.tables.sheet import Sheet, is_empty, label
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import KINDS, SCHEDULE
from frpxl.units import FORCE, FRACTION, LENGTH, STRESS
from frpxl.version import __version__

STATUS = "status"
OUR_STATUS = "FRP status"  # where the table has a status of its own
UNITS = "result units"
MODELS = "model ids"
SUMMARY = "Skipped: a summary of other rows"

_DIMENSIONS = (("strain", FRACTION), ("stress", STRESS), ("force", FORCE), ("length", LENGTH))


@dataclass
class Filled:
    """`results` have a cell for each row under the header. `positions` are their columns, counted from 0."""

    sheet: Sheet
    header_row: int
    results: list[Result]
    positions: list[int]
    understood: list[str]
    tally: Counter[str]  # of the first word of each status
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
    table = Table(Sheet.of("sheet", rows), [Choice.parse(text) for text in columns])
    with store.snapshot():
        return fill_table(table, [Request.parse(text) for text in functions], us)


def fill_table(table: Table, requests: Sequence[Request], us: bool | None) -> Filled:
    if table.header_row < 0:
        raise table.error("the numbers start in row 1. Add a header row, under which the results can be named.")
    earlier = _earlier_columns(table)
    # Earlier results are worked out again too, or they would go stale beside the new status.
    requests = list(dict.fromkeys([*(requests or defaults(table)), *filter(None, map(of_header, earlier))]))
    parts = [
        (fill_schedule if kind is SCHEDULE else fill_specimens)(table, of_kind, us)
        for kind in KINDS
        if (of_kind := [request for request in requests if request.kind is kind])
    ]
    results = _spread_results(table, parts, earlier)
    fresh = iter(range(table.sheet.width, MAX_COLUMNS + len(results)))
    positions = [earlier[r.header] if r.header in earlier else next(fresh) for r in results]
    if max(positions) >= MAX_COLUMNS:
        raise table.error("the sheet has no columns left for the results.")
    statuses = results[-3].cells
    tally = Counter(text.partition(":")[0] for text in statuses if text)
    _keep_users_cells(table, results, earlier)
    return Filled(
        table.sheet,
        table.header_row,
        results,
        positions,
        [line for part in parts for line in part.reading.understood],
        tally,
        {heading.index for part in parts for heading in part.reading.headings.values()},
        {mark for part in parts for mark in part.reading.decimals},
    )


def _earlier_columns(table: Table) -> dict[str, int]:
    """What an earlier fill wrote, by header. It always ends with the model ids."""
    headers = [label(cell) for cell in table.sheet.rows[table.header_row]]
    if MODELS not in headers:
        return {}
    found = {header: at for at, header in enumerate(headers) if of_header(header)}
    first, last = min(found.values(), default=len(headers)), len(headers) - headers[::-1].index(MODELS)
    found |= {h: at for at, h in enumerate(headers[:last]) if at > first and h in (STATUS, OUR_STATUS, UNITS, MODELS)}
    if OUR_STATUS in found:
        found.pop(STATUS, None)
    after = found.get("FRP_COLUMN_CAPACITY", len(headers))
    return found | ({UTILISATION: headers.index(UTILISATION, after)} if UTILISATION in headers[after:] else {})


def _spread_results(table: Table, parts: list[Part], earlier: dict[str, int]) -> list[Result]:
    """From a cell for each specimen to a cell for each row. Ends with the status, the units and the model ids."""
    top = table.header_row + 1
    height = len(table.sheet.rows) - top

    def spread(cells: list[Any], rows: Indices, blank: Any = None) -> list[Any]:
        if len(rows) == height:
            return cells
        column = np.full(height, blank, dtype=object)
        column[rows - top] = np.array(cells, dtype=object)
        return column.tolist()

    found = {r.header: r._replace(cells=spread(r.cells, part.reading.rows)) for part in parts for r in part.results}
    results = [
        result
        for header, result in found.items()
        if header in earlier or header.removesuffix("_RANGE estimate") not in found.keys() - {header}
    ]
    rows = np.unique(np.concatenate([part.reading.rows for part in parts]))
    us = np.zeros(height, dtype=bool)
    statuses: dict[str, list[str]] = {}
    for part in parts:
        us[part.reading.rows - top] = part.reading.us
        statuses |= {of or "FRP_COLUMN": spread(texts, part.reading.rows, OK) for of, texts in part.statuses.items()}
    status = merged(statuses)
    status = spread([status[at] for at in (rows - top).tolist()], rows)
    for part in parts:
        for at in part.reading.summaries:
            status[at - top] = status[at - top] or SUMMARY
    units = [_units(results, in_us) for in_us in (False, True)]
    models = "; ".join(dict.fromkeys(model for part in parts for model in part.models)) or f"frpxl {__version__}"
    has_own = OUR_STATUS in earlier or any(
        h.text.casefold() == STATUS and h.index != earlier.get(STATUS) for h in table.headings if STATUS not in earlier
    )
    return [
        *results,
        Result(OUR_STATUS if has_own else STATUS, status),
        Result(UNITS, spread([units[in_us] for in_us in us[rows - top].tolist()], rows)),
        Result(MODELS, spread([models] * len(rows), rows)),
    ]


def _units(results: list[Result], us: bool) -> str:
    used = [(name, unit.unit(us)) for name, unit in _DIMENSIONS if any(r.dimension is unit for r in results)]
    return ", ".join(f"{name} in {unit}" if unit else f"{name} as a fraction" for name, unit in used) or "none"


def _keep_users_cells(table: Table, results: list[Result], earlier: dict[str, int]) -> None:
    """What the user has typed under earlier results, such as their mean, is not ours to clear."""
    if MODELS not in earlier:
        return
    for at, row in enumerate(table.sheet.rows[table.header_row + 1 :]):
        if results[-1].cells[at] is None and is_empty(row[earlier[MODELS]]):
            for result in results:
                if result.header in earlier and not is_empty(row[earlier[result.header]]):
                    result.cells[at] = row[earlier[result.header]]
