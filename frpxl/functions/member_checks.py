"""A function for each member check, and FRP_REPORT."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from frpxl.core.errors import VALUE, CellError, FrpxlError
from frpxl.core.quantities import Word
from frpxl.core.verdicts import VERDICT_PARTS, Verdict
from frpxl.design import CHECKS
from frpxl.design.calculation_lines import calculation_lines
from frpxl.design.declaration import Check
from frpxl.design.members import Members
from frpxl.design.running import Checked, in_batches
from frpxl.formulas.text import LINE_HEADER, as_cells
from frpxl.functions.declaration import DESIGN, Answer, Block, Function, Rows
from frpxl.functions.table_functions import (
    HEADERS,
    TABLE_UNITS,
    TableAnswer,
    pass_on_errors,
    refused,
    table_function,
    table_of,
    wants_us,
)

if TYPE_CHECKING:
    from frpxl.tables.schedules import Schedule
    from frpxl.tables.table import Table

VERDICTS: Any = object()
LOADS = Block("loads", "Load combinations by mark, with their header row: a table with Pu, or an export", optional=True)
ONE_MEMBER = (HEADERS, Block("row", "The member's row or rows, as wide as the header"), TABLE_UNITS, LOADS)


def member_results(check: Check, members: Members, names: Sequence[str]) -> list[list[Any]]:
    """A column for each name: a step's values, a part of the verdicts as text, or for VERDICTS those themselves.

    Where loads were joined to a table, each of its rows gets the results of its worst load.
    """
    size = len(members.us) if members.origin is None else int(members.origin.max(initial=-1)) + 1
    columns: list[list[Any]] = [[None] * size for _ in names]
    for rows, checked in in_batches(check, members):
        shown = np.arange(checked.size) if checked.origin is None else checked.governing(checked.origin)
        places = (rows if checked.origin is None else checked.origin[shown]).tolist()
        for column, name in zip(columns, names, strict=True):
            cells = checked.verdicts if name is VERDICTS else _cells(checked, name)
            for place, at in zip(places, shown.tolist(), strict=True):
                column[place] = cells[at]
    return columns


def _cells(checked: Checked, name: str) -> list[Any]:
    if name.lower() in VERDICT_PARTS:
        return [verdict.text(name.lower()) for verdict in checked.verdicts]
    spelled = name.lower().replace("utilization", "utilisation")
    symbols = [name] if name in checked.steps else [symbol for symbol in checked.steps if symbol.lower() == spelled]
    if len(symbols) != 1:
        raise CellError(VALUE, f'"{name[:40]}" is no result: use level, status, or a name in FRP_REPORT')
    return checked.cells(symbols[0])


def _read(check: Check, table: Table, us: bool | None, arguments: Rows) -> Schedule:
    from frpxl.tables.schedules import read_schedule

    loads = arguments.blocks.get("loads", [[None]])
    if len(loads) == 1:  # omitted, or a header alone
        return read_schedule(table, check, us)
    if not check.loads:
        raise CellError(VALUE, f"the {check.name} check takes no table of loads")
    from frpxl.tables.loads import read_loads

    return read_schedule(table, check, us, lambda in_us: read_loads(table_of(loads[:1], loads[1:]), check, in_us))


def _answer(check: Check, table: Table, us: bool | None, names: Sequence[str], arguments: Rows) -> TableAnswer:
    schedule = _read(check, table, us, arguments)
    return TableAnswer(schedule.reading.rows.tolist(), member_results(check, schedule.members, names))


def _answer_loads(check: Check, table: Table, us: bool | None, names: Sequence[str], arguments: Rows) -> TableAnswer:
    schedule = _read(check, table, us, arguments)
    if schedule.loads is None:
        return TableAnswer([], [[] for _ in names])
    schedule.members.origin = None
    columns = member_results(check, schedule.members, names)
    places = {load: at for at, load in enumerate(schedule.load.tolist())}
    unused = CellError(VALUE, "this mark is not in the schedule, so the load is not used")
    columns = [
        [column[places[load]] if load in places else refused(unused, name) for load in range(len(schedule.loads.rows))]
        for name, column in zip(names, columns, strict=True)
    ]
    return TableAnswer(schedule.loads.rows.tolist(), columns)


def one_member(check: Check, arguments: Rows) -> tuple[Checked, int]:
    """The rows of the one member that a function was given, and which of them governs. May raise FrpxlError."""
    pass_on_errors(arguments)
    table = table_of(arguments.blocks["headers"], arguments.blocks["row"])
    checked = Checked(check, _read(check, table, wants_us(arguments), arguments).members)
    if checked.members.count != 1:
        raise CellError(VALUE, "this function takes one member")
    return checked, int(checked.governing(checked.members.member)[0])


def _report(arguments: Rows) -> Answer:
    check, lines = CHECKS[arguments.words["check"]], []
    try:
        checked, row = one_member(check, arguments)
    except FrpxlError as unreadable:
        verdict = Verdict.of_error(CellError(VALUE, str(unreadable)))
    else:
        verdict = checked.verdicts[row]
        if not checked.refusals:
            lines = list(map(as_cells, calculation_lines(checked, row)))
    remarks = [
        [name, text, *[None] * (len(LINE_HEADER) - 2)]
        for name, text in (("Status", verdict.status), ("Not checked", check.not_checked))
        if text
    ]
    return Answer([list(LINE_HEADER), *lines, *remarks])


def _functions(check: Check) -> Iterator[Function]:
    name, results = f"FRP_{check.name.upper()}", [*(o.symbol for o in check.outputs if o.filled), "level", "status"]
    more = [LOADS] if check.loads else []
    yield table_function(name, check.help, DESIGN, partial(_answer, check), results, more, check=check)
    if check.loads:
        help, results = f"As {name}, with a row for each row of loads.", ["utilisation", "level", "status"]
        answering, loads = partial(_answer_loads, check), LOADS
        yield table_function(f"{name}_LOADS", help, DESIGN, answering, results, [loads], for_each="loads", check=check)


FUNCTIONS = [
    *(function for check in CHECKS.values() for function in _functions(check)),
    Function(
        "FRP_REPORT",
        "One member's calculation, line by line: each step with its formula, numbers, result, source and evidence.",
        DESIGN,
        (
            Word("check", " or ".join(f'"{name}"' for name in CHECKS), {name: name for name in CHECKS}),
            *ONE_MEMBER,
        ),
        _report,
        "table",
    ),
]
