"""Functions that take a header row and the rows under it, and read them as `frpxl fill` does."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from frpxl.core.errors import VALUE, CellError, FrpxlError, PassedIn
from frpxl.core.quantities import Word
from frpxl.core.verdicts import VERDICT_PARTS, Verdict
from frpxl.core.words.missing import is_blank
from frpxl.core.words.units import SYSTEMS
from frpxl.functions.declaration import Answer, Argument, Block, Function, Rows

if TYPE_CHECKING:
    from frpxl.tables.table import Table

HEADERS = Block("headers", "The header row, with the units in it or in a second row")
TABLE_UNITS = Word(
    "units",
    '"SI" or "US", for the results and for columns that state no unit; if omitted, as most headers are',
    SYSTEMS,
    "",
)


class TableAnswer(NamedTuple):
    """A column for each result, with a cell for each of `rows`, which count from the top of the sheet."""

    rows: Sequence[int]
    columns: list[list[Any]]


Answering = Callable[["Table", bool | None, Sequence[str], Rows], TableAnswer]


def table_function(
    name: str,
    help: str,
    category: str,
    answering: Answering,
    main_results: Sequence[str],
    last: Sequence[Block] = (),
    for_each: str = "rows",
    **more: Any,
) -> Function:
    """Declare a function of (headers, rows, [result], [units], *last), with a result row for each row of one block."""
    arguments: tuple[Argument, ...] = (
        HEADERS,
        Block("rows", "The rows under the header, as wide as it is"),
        Block("result", "The name of one result, or a row of names; the main results if omitted", optional=True),
        TABLE_UNITS,
        *last,
    )
    help = f"{help} For each row: {', '.join(main_results)}."
    return Function(
        name, help, category, arguments, partial(_answer, answering, main_results, for_each), "table", **more
    )


def table_of(headers: list[list[Any]], rows: list[list[Any]]) -> Table:
    """The two ranges as one table."""
    from frpxl.tables.sheet import Sheet
    from frpxl.tables.table import Table

    if len(headers[0]) != len(rows[0]):
        raise CellError(VALUE, f"headers has {len(headers[0])} columns, and the rows have {len(rows[0])}")
    filled = len(rows)
    while filled and rows[filled - 1].count("") + rows[filled - 1].count(None) == len(rows[0]):
        filled -= 1
    return Table(Sheet.of("", headers + rows[:filled]), has_options=False)


def pass_on_errors(arguments: Rows) -> None:
    """An error in a row spoils only that row. One that stands for a whole range, or in a header, spoils all."""
    for name, block in arguments.blocks.items():
        is_data = name in ("row", "rows", "loads") and len(block[0]) > 1
        for cell in () if is_data else (cell for row in block for cell in row):
            if isinstance(cell, CellError):
                raise PassedIn(cell.code, cell.reason)


def wants_us(arguments: Rows) -> bool | None:
    """None leaves the choice to the table's headers."""
    return arguments.us if arguments.words["units"] else None


def _answer(answering: Answering, main_results: Sequence[str], for_each: str, arguments: Rows) -> Answer:
    pass_on_errors(arguments)
    headers, rows, asked = (arguments.blocks[name] for name in ("headers", "rows", "result"))
    # Calc passes a blank cell as 0.
    names = [str(cell).strip() for row in asked for cell in row if not is_blank(cell) and cell != 0] or main_results
    answered = arguments.blocks[for_each]
    above = len(headers) if for_each == "rows" else 0  # any other block holds its own header
    try:
        answer = answering(table_of(headers, rows), wants_us(arguments), names, arguments)
    except FrpxlError as unreadable:
        titles, error = headers if above else answered[:1], CellError(VALUE, str(unreadable))
        filled = [above + at for at, row in enumerate(answered) if not all(map(is_blank, row)) and row not in titles]
        answer = TableAnswer(filled, [[refused(error, name)] * len(filled) for name in names])
    found = dict(zip(answer.rows, map(list, zip(*answer.columns, strict=True)), strict=True))
    return Answer([found.get(at) or [None] * len(names) for at in range(above, above + len(answered))])


def refused(error: CellError, name: str) -> Any:
    """The result of this name, for a row that is refused."""
    part = name.lower().rpartition(" ")[2]
    return Verdict.of_error(error).text(part) if part in VERDICT_PARTS else error
