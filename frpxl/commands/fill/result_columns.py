"""Working out a table's result columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from frpxl.commands.fill import placement
from frpxl.commands.fill.answers import Part
from frpxl.commands.fill.forces import Forces
from frpxl.commands.fill.members import fill_members
from frpxl.commands.fill.previous_results import SKIPPED, earlier_columns, our_header
from frpxl.commands.fill.requests import Request, requests_for
from frpxl.commands.fill.specimens import fill_specimens
from frpxl.core.errors import FrpxlError
from frpxl.core.units import FORCE, FRACTION, LENGTH, MOMENT, NUMBER, STRESS, Dimension
from frpxl.core.verdicts import LABELS, NOTHING_AGAINST, Verdict, combined
from frpxl.core.version import __version__
from frpxl.core.words.missing import is_blank
from frpxl.design.declaration import Check
from frpxl.estimates.models import store
from frpxl.tables import last_fill
from frpxl.tables.grid import PackedList
from frpxl.tables.layout import Choice, NoTable
from frpxl.tables.sheet import Sheet, label
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import HOW_READ, MODELS, STATUS, UNITS
from frpxl.xlsx.addresses import Area

_DIMENSIONS = (("strain", FRACTION), ("stress", STRESS), ("force", FORCE), ("length", LENGTH), ("moment", MOMENT))
_BATCH = 20_000  # rows; bounds the memory that the work takes


class Result(NamedTuple):
    """A column to write. It has a cell for each row under the header."""

    name: str
    header: str  # the name, with a prefix where the user has a column of that name
    position: int
    dimension: Dimension
    is_new: bool
    cells: PackedList


@dataclass
class Filled:
    """A table's results, and how it was read."""

    sheet: Sheet
    header_row: int
    results: list[Result]
    growth: dict[Area, int]  # the new right edge of Excel's tables and filters
    understood: list[str]
    tally: Counter[str]  # the rows at each level
    numeric: set[int]  # the columns that were read as numbers
    decimals: set[str]  # the decimal marks that were seen in them

    @property
    def headers(self) -> list[str]:
        return [result.header for result in self.results]

    @property
    def positions(self) -> list[int]:
        return [result.position for result in self.results]

    @property
    def cells(self) -> list[list[Any]]:
        return list(map(list, zip(*(result.cells for result in self.results), strict=True)))


def fill_cells(
    rows: Sequence[Sequence[Any]], functions: Iterable[str] = (), *, columns: Iterable[str] = (), us: bool | None = None
) -> Filled:
    """The results for a sheet's used range, whose cells are as for `frpxl.call`."""
    choices = [Choice.parse(text) for text in columns]
    table = Table(Sheet.of("sheet", rows), choices, has_options=bool(choices))
    return fill_table(table, [Request.parse(text) for text in functions], us)


def fill_table(
    table: Table, requests: Sequence[Request], us: bool | None, *, how_read: bool = False, forces: Forces | None = None
) -> Filled:
    """With no requests, the results that suit the table. `how_read` adds a column that says how it was read."""
    if table.header_row < 0:
        raise table.error("the numbers start in row 1. Add a header row, under which the results can be named.")
    if not (forces and forces.file):
        last_fill.refuse_forgotten_forces(table)
    table.results = earlier_columns(table)
    with store.snapshot():
        try:
            parts = _parts(table, requests, us, forces)
        except NoTable as miss:  # to skip the sheet would leave its results to pass for current
            raise FrpxlError(str(miss)) if table.results else miss from None
        readings = [part.reading for part in parts]
        used = {heading.index for reading in readings for heading in reading.headings.values()}
        results = _empty_results(table, parts, used, how_read)
        positions = [result.position for result in results]
        filled = Filled(
            table.sheet,
            table.header_row,
            results,
            placement.growth(table, used, positions),
            [line for reading in readings for line in reading.understood],
            Counter(),
            {r.headings[name].index for r in readings for name in r.headings.keys() - r.words.keys()},
            {mark for reading in readings for mark in reading.decimals},
        )
        filled.understood += forces.left_over() if forces and how_read else []
        if not filled.growth and not table.sheet.sortable and placement.is_apart(table, used, positions):
            filled.understood.append("  The results stand apart from the table: select both before you sort.")
        for start in range(table.header_row + 1, len(table.sheet.rows), _BATCH):
            rows = range(start, min(start + _BATCH, len(table.sheet.rows)))
            found = _cells(filled, parts, rows)
            for result, cells in zip(results, _with_users_cells(table, results, found, rows), strict=True):
                result.cells.extend(cells)
    return filled


def _parts(table: Table, asked: Sequence[Request], us: bool | None, forces: Forces | None) -> list[Part]:
    by_kind: dict[tuple[str, Check | None], list[Request]] = {}
    for request in requests_for(table, asked, has_forces=bool(forces and forces.file)):
        by_kind.setdefault((request.kind.title, request.kind.check), []).append(request)
    return [
        fill_members(check, table, group, us, forces)
        if (check := group[0].kind.check)
        else fill_specimens(table, group, us)
        for group in by_kind.values()
    ]


def _empty_results(table: Table, parts: list[Part], used: set[int], how_read: bool) -> list[Result]:
    """Every earlier column, then the new ones. One that nothing renews is cleared, or it would pass for current."""
    dimensions = {name: dimension for part in parts for name, dimension in part.dimensions.items()}
    names = [name for name in dimensions if name.removesuffix("_RANGE estimate") not in dimensions.keys() - {name}]
    names = [
        name for name in (*names, STATUS, UNITS, MODELS, *[HOW_READ] * how_read) if name not in table.results.values()
    ]
    headers = table.sheet.rows[table.header_row]
    earlier = [(name, label(headers[at]), at) for at, name in sorted(table.results.items())]
    free = placement.free_columns(table, used | table.results.keys(), len(names))
    new = [(name, our_header(name, table), at) for name, at in zip(names, free, strict=True)]
    return [
        Result(name, header, at, dimensions.get(name, NUMBER), at not in table.results, PackedList())
        for name, header, at in (*earlier, *new)
    ]


def _cells(filled: Filled, parts: list[Part], rows: range) -> dict[str, list[Any]]:
    """Each result for these rows of the sheet, which are added to the tally."""

    def spread(cells: list[Any], places: list[int], blank: Any = None) -> list[Any]:
        if len(places) == len(rows):
            return cells
        column = [blank] * len(rows)
        for at, cell in zip(places, cells, strict=True):
            column[at] = cell
        return column

    found: dict[str, list[Any]] = {}
    by_subject: dict[str, list[Verdict]] = {}
    us: dict[int, bool] = {}
    for part in parts:
        specimens = slice(*np.searchsorted(part.reading.rows, (rows.start, rows.stop)).tolist())
        if places := (part.reading.rows[specimens] - rows.start).tolist():
            answers = part.answer(specimens)
            found |= {name: spread(cells, places) for name, cells in answers.cells.items()}
            by_subject |= {of: spread(each, places, NOTHING_AGAINST) for of, each in answers.verdicts.items()}
            us |= zip(places, part.reading.us[specimens].tolist(), strict=True)
    places = sorted(us)
    naming = not all(part.reading.kind.check for part in parts)  # a check's notes are about the member
    merge = cache(lambda *each: combined(dict(zip(by_subject, each, strict=True)), naming=naming))
    verdicts = (
        list(map(merge, *by_subject.values(), strict=True))
        if len(by_subject) > 1
        else next(iter(by_subject.values()), [])
    )
    verdicts = [verdicts[at] for at in places]
    filled.tally.update(LABELS[verdict.level] for verdict in verdicts)
    texts: dict[str, str] = {}  # most statuses are alike, and need be held only once
    found[STATUS] = status = spread([texts.setdefault(text := verdict.status, text) for verdict in verdicts], places)
    for at in {at - rows.start for part in parts for at in part.reading.summaries if at in rows}:
        if status[at] is None:
            status[at] = f"{SKIPPED}: a summary of other rows"
            filled.tally[SKIPPED] += 1
    units = [_units(filled.results, in_us) for in_us in (False, True)]
    models = "; ".join(dict.fromkeys(model for part in parts for model in part.models)) or f"frpxl {__version__}"
    found[UNITS] = spread([units[us[at]] for at in places], places)
    found[MODELS] = spread([models] * len(places), places)
    if places and filled.tally.total() - filled.tally[SKIPPED] == len(places):  # the first rows with results
        found[HOW_READ] = [None] * len(rows)
        found[HOW_READ][places[0]] = last_fill.SEPARATOR.join(how_read(filled))[:32_000]
    return found


def how_read(filled: Filled) -> list[str]:
    """The lines to keep with the results, which leave out the name of the input file."""
    lines = [line.removeprefix(filled.sheet.say("")).strip() for line in filled.understood]
    return [*lines, last_fill.results_line(filled.headers)]


def _units(results: list[Result], us: bool) -> str:
    used = [(name, unit.unit(us)) for name, unit in _DIMENSIONS if any(r.dimension is unit for r in results)]
    return ", ".join(f"{name} in {unit}" if unit else f"{name} as a fraction" for name, unit in used) or "none"


def _with_users_cells(table: Table, results: list[Result], found: dict[str, list[Any]], rows: range) -> list[list[Any]]:
    """A column for each result. What the user typed under earlier ones, such as their mean, is not ours to clear."""
    columns = [list(found.get(result.name) or [None] * len(rows)) for result in results]
    without_results = [at for at, status in enumerate(found[STATUS]) if status is None]
    # Every row that we wrote has these. Without them, nothing tells an old result from the user's own cell.
    marks = [r.position for r in results if not r.is_new and r.name in (UNITS, MODELS)]
    marks = marks or [r.position for r in results if not r.is_new and r.name == STATUS]
    for at in without_results if marks else ():
        row = table.sheet.rows[rows[at]]
        was_skipped = any(label(row[position]).startswith(f"{SKIPPED}: ") for position in table.results)
        if all(is_blank(row[position]) for position in marks) and not was_skipped:
            for result, column in zip(results, columns, strict=True):
                if not result.is_new and not is_blank(row[result.position]):
                    column[at] = row[result.position]
    return columns
