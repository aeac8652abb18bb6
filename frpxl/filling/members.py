"""The results for a table of members."""

from collections.abc import Sequence

from frpxl.checks.declaration import Check
from frpxl.checks.running import steps_of
from frpxl.filling.parts import Answers, Part
from frpxl.filling.requests import Request
from frpxl.functions.member_checks import VERDICTS, member_results
from frpxl.tables.members import read_members
from frpxl.tables.table import Table


def fill_members(check: Check, table: Table, requests: Sequence[Request], us: bool | None) -> Part:
    """The single results that were asked for, then the check's main results."""
    reading, members = read_members(table, check, us)
    steps = steps_of(check)
    wanted = {r.name: (r.function.symbol, r.function.result) for r in requests if r.function.symbol}
    wanted |= {o.symbol: (o.symbol, steps[o.symbol].dimension) for o in check.outputs if o.filled}

    def answer(rows: slice) -> Answers:
        symbols = [symbol for symbol, _ in wanted.values()]
        *columns, verdicts = member_results(check, members.part(rows), [*symbols, VERDICTS])
        return Answers(dict(zip(wanted, columns, strict=True)), {requests[0].name: verdicts})

    return Part(reading, {header: dimension for header, (_, dimension) in wanted.items()}, answer, [check.source])
