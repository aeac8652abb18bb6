"""The results for a table of members."""

from collections.abc import Sequence

from frpxl.checks.declaration import Check
from frpxl.checks.running import Checked
from frpxl.filling.parts import Part, Result
from frpxl.filling.requests import Request
from frpxl.functions.member_checks import result_cells
from frpxl.tables.members import read_members
from frpxl.tables.table import Table


def fill_members(check: Check, table: Table, requests: Sequence[Request], us: bool | None) -> Part:
    """The single results that were asked for, then the check's main results."""
    reading, members = read_members(table, check, us)
    checked = Checked(check, members)
    results = [
        Result(request.name, result_cells(checked, request.function.symbol), request.function.result)
        for request in requests
        if request.function.symbol
    ]
    symbols = (output.symbol for output in check.outputs if output.filled)
    results += [Result(symbol, checked.cells(symbol), checked.steps[symbol].dimension) for symbol in symbols]
    return Part(reading, results, {requests[0].name: checked.verdicts}, [check.source])
