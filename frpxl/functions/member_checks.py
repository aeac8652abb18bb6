"""A function for each member check, and FRP_REPORT."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from frpxl.checks import CHECKS
from frpxl.checks.declaration import Check, Members
from frpxl.checks.running import Checked, in_batches
from frpxl.errors import VALUE, CellError, FrpxlError
from frpxl.functions.declaration import DESIGN, Answer, Block, Function, Rows
from frpxl.functions.report_lines import HEADER, report_lines
from frpxl.functions.table_functions import (
    HEADERS,
    TABLE_UNITS,
    TableAnswer,
    pass_on_errors,
    table_function,
    table_of,
    wants_us,
)
from frpxl.quantities import Word
from frpxl.verdicts import VERDICT_PARTS, Verdict

if TYPE_CHECKING:
    from frpxl.tables.table import Table

VERDICTS: Any = object()


def member_results(check: Check, members: Members, names: Sequence[str]) -> list[list[Any]]:
    """A column for each name: a step's values, a part of the verdicts as text, or for VERDICTS those themselves."""
    columns: list[list[Any]] = [[] for _ in names]
    for checked in in_batches(check, members):
        for column, name in zip(columns, names, strict=True):
            column += checked.verdicts if name is VERDICTS else _cells(checked, name)
    return columns


def _cells(checked: Checked, name: str) -> list[Any]:
    if name.lower() in VERDICT_PARTS:
        return [verdict.text(name.lower()) for verdict in checked.verdicts]
    spelled = name.lower().replace("utilization", "utilisation")
    symbols = [name] if name in checked.steps else [symbol for symbol in checked.steps if symbol.lower() == spelled]
    if len(symbols) != 1:
        raise CellError(VALUE, f'"{name[:40]}" is no result: use level, status, or a symbol of FRP_REPORT')
    return checked.cells(symbols[0])


def _answer(check: Check, table: "Table", us: bool | None, names: Sequence[str]) -> TableAnswer:
    from frpxl.tables.members import read_members

    reading, members = read_members(table, check, us)
    return TableAnswer(reading.rows.tolist(), member_results(check, members, names))


def _report(arguments: Rows) -> Answer:
    from frpxl.tables.members import read_members

    pass_on_errors(arguments)
    check, lines = CHECKS[arguments.words["check"]], []
    try:
        table = table_of(arguments.blocks["headers"], arguments.blocks["row"])
        checked = Checked(check, read_members(table, check, wants_us(arguments))[1])
    except FrpxlError as unreadable:
        verdict = Verdict.of_error(CellError(VALUE, str(unreadable)))
    else:
        if checked.size != 1:
            raise CellError(VALUE, "FRP_REPORT takes one member")
        (verdict,) = checked.verdicts
        lines = [] if checked.refusals else report_lines(checked.calculation.steps, bool(checked.us[0]), checked.inputs)
    remarks = [
        [name, text, *[None] * (len(HEADER) - 2)]
        for name, text in (("Status", verdict.status), ("Not checked", check.not_checked))
        if text
    ]
    return Answer([list(HEADER), *lines, *remarks])


def _function(check: Check) -> Function:
    results = [*(output.symbol for output in check.outputs if output.filled), "level", "status"]
    return table_function(
        f"FRP_{check.name.upper()}", check.help, DESIGN, partial(_answer, check), results, check=check
    )


FUNCTIONS = [
    *map(_function, CHECKS.values()),
    Function(
        "FRP_REPORT",
        "One member's calculation, line by line: each step with its formula, numbers, result, source and evidence.",
        DESIGN,
        (
            Word("check", " or ".join(f'"{name}"' for name in CHECKS), {name: name for name in CHECKS}),
            HEADERS,
            Block("row", "The member's row, as wide as the header"),
            TABLE_UNITS,
        ),
        _report,
        "table",
    ),
]
