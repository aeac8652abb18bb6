"""Telling the columns that an earlier fill wrote from the user's own."""

from frpxl.checks import CHECKS
from frpxl.checks.declaration import PLIES_NEEDED
from frpxl.filling.requests import of_header
from frpxl.tables.sheet import label
from frpxl.tables.table import Table
from frpxl.verdicts import LABELS

STATUS, UNITS, MODELS = "status", "result units", "model ids"
SKIPPED = "Skipped"
# A user's table may have one of these of its own. Ours is then headed with a prefix.
_CHECK_RESULTS = {output.symbol for check in CHECKS.values() for output in check.outputs if output.filled}
_PREFIX = "FRP "


def earlier_columns(table: Table) -> dict[str, int]:
    """The position of each result that the table already has, by its header."""
    headers = [label(cell) for cell in table.sheet.rows[table.header_row]]
    sure = (UNITS, MODELS, *(_PREFIX + header for header in (*_CHECK_RESULTS, STATUS)))
    found = {header: at for at, header in enumerate(headers) if of_header(header) or header in sure}
    plain = {header: at for at, header in enumerate(headers) if _PREFIX + header not in found}
    if STATUS in plain and (found or PLIES_NEEDED.symbol in plain) and _holds_our_statuses(table, plain[STATUS]):
        found[STATUS] = plain[STATUS]
    has_main_results = found and {PLIES_NEEDED.symbol, _PREFIX + PLIES_NEEDED.symbol} & set(headers)
    checks = (at for header, at in found.items() if (request := of_header(header)) and request.function.check)
    first = 0 if has_main_results else min(checks, default=len(headers))
    # Whichever of the main results are left stand just before the status.
    start = found.get(STATUS, found.get(_PREFIX + STATUS, 0))
    while start and headers[start - 1] in _CHECK_RESULTS:
        first = min(first, start := start - 1)
    return found | {header: at for header, at in plain.items() if header in _CHECK_RESULTS and at >= first}


def _holds_our_statuses(table: Table, position: int) -> bool:
    """The user may have moved ours, or have one of that name. This only decides whose it is: it is always renewed."""
    cells = [text for row in table.body[:1000] if (text := label(row[position]))]
    return 2 * sum(text.partition(": ")[0] in (*LABELS.values(), SKIPPED) for text in cells) >= len(cells)


def our_header(header: str, table: Table, earlier: dict[str, int]) -> str:
    """The header to write a result under."""
    if header in earlier or header not in (*_CHECK_RESULTS, STATUS):
        return header
    is_taken = _PREFIX + header in earlier or any(h.text.casefold() == header.casefold() for h in table.headings)
    return _PREFIX + header if is_taken else header
