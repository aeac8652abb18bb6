"""Telling the columns that an earlier fill wrote from the user's own."""

from frpxl.commands.fill.requests import of_header
from frpxl.core.verdicts import LABELS
from frpxl.design import CHECKS
from frpxl.design.declaration import PLIES_NEEDED
from frpxl.tables.last_fill import results_written
from frpxl.tables.sheet import label
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import HOW_READ, MODELS, STATUS, UNITS

SKIPPED = "Skipped"
# A user's table may have one of these of its own. Ours is then headed with a prefix.
_CHECK_RESULTS = {output.symbol for check in CHECKS.values() for output in check.outputs if output.filled}
_AS_WRITTEN = [", ".join(output.symbol for output in check.outputs if output.filled) for check in CHECKS.values()]
_PREFIX = "FRP "


def earlier_columns(table: Table) -> dict[int, str]:
    """The result that each of our columns holds, by its position. A result that the user copied stands twice.

    The last fill's notes name them. Without those, their headers and places must.
    """
    headers = [label(cell) for cell in table.sheet.rows[table.header_row]]
    sure = (UNITS, MODELS, HOW_READ, *(_PREFIX + header for header in (*_CHECK_RESULTS, STATUS)))
    found = {
        at: header.removeprefix(_PREFIX) for at, header in enumerate(headers) if of_header(header) or header in sure
    }
    if written := results_written(table):
        return found | {at: header.removeprefix(_PREFIX) for at, header in enumerate(headers) if header in written}
    has_plies = bool({PLIES_NEEDED.symbol, _PREFIX + PLIES_NEEDED.symbol} & set(headers))
    for at, header in enumerate(headers):
        if header == STATUS and _holds_our_statuses(table, at, is_expected=bool(found) or has_plies):
            found[at] = STATUS
    checks = (at for at, header in found.items() if (request := of_header(header)) and request.function.check)
    first = 0 if found and has_plies else min(checks, default=len(headers))
    # Whichever of the main results are left stand just before ours.
    start = min(found, default=0)
    while start and headers[start - 1] in _CHECK_RESULTS:
        first = min(first, start := start - 1)
    if any(results in ", ".join(headers) for results in _AS_WRITTEN):
        first = 0
    plain = (at for at, header in enumerate(headers) if header in _CHECK_RESULTS and _PREFIX + header not in headers)
    return found | {at: headers[at] for at in plain if at >= first}


def _holds_our_statuses(table: Table, position: int, is_expected: bool) -> bool:
    """The user may have moved ours, or have one of that name. This only decides whose it is: it is always renewed."""
    top = table.sheet.rows.column(position, table.first_row, min(table.first_row + 1000, len(table.sheet.rows)))
    parts = [text.partition(": ") for cell in top if (text := label(cell))]
    ours = [notes for level, _, notes in parts if level in (*LABELS.values(), SKIPPED)]
    has_own = _PREFIX + STATUS in table.sheet.rows[table.header_row]
    is_worded_as_ours = any(" utilisation " in notes for notes in ours)
    return 2 * len(ours) >= len(parts) and (is_worded_as_ours or (is_expected and not has_own))


def our_header(header: str, table: Table) -> str:
    """The header for a new column of this result."""
    is_taken = header in (*_CHECK_RESULTS, STATUS) and any(
        h.text.casefold() == header.casefold() for h in table.headings
    )
    return _PREFIX + header if is_taken else header
