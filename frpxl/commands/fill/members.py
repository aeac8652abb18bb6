"""The results for a table of members."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from frpxl.commands.fill.answers import Answers, Part
from frpxl.commands.fill.forces import Forces
from frpxl.commands.fill.requests import Request
from frpxl.design.declaration import Check
from frpxl.design.running import steps_of
from frpxl.functions.member_checks import VERDICTS, member_results
from frpxl.tables.schedules import read_schedule
from frpxl.tables.table import Table


def fill_members(
    check: Check, table: Table, requests: Sequence[Request], us: bool | None, forces: Forces | None
) -> Part:
    """The single results that were asked for, then the check's main results."""
    schedule = forces.join_to(table, check, us) if forces else read_schedule(table, check, us)
    members, steps = schedule.members, steps_of(check)
    wanted = {r.name: (r.function.symbol, r.function.result) for r in requests if r.function.symbol}
    wanted |= {o.symbol: (o.symbol, steps[o.symbol].dimension) for o in check.outputs if o.filled}
    symbols = [*(symbol for symbol, _ in wanted.values()), VERDICTS]

    @cache
    def of_all_rows() -> list[list[Any]]:
        return member_results(check, members, symbols)

    def answer(rows: slice) -> Answers:
        if members.member is None and members.origin is None:
            *columns, verdicts = member_results(check, members.part(np.arange(rows.start, rows.stop)), symbols)
        else:  # a member's rows may lie anywhere in the table
            *columns, verdicts = (column[rows] for column in of_all_rows())
        return Answers(dict(zip(wanted, columns, strict=True)), {requests[0].name: verdicts})

    dimensions = {header: dimension for header, (_, dimension) in wanted.items()}
    return Part(schedule.reading, dimensions, answer, [check.source])
