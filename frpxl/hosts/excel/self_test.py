"""The Self-test button: real formulas in a real workbook, against `frpxl.call`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from frpxl.checks import CHECKS
from frpxl.checks.declaration import example_cells
from frpxl.checks.frp import EXAMPLE_PRODUCTS
from frpxl.errors import CellError
from frpxl.functions import FUNCTIONS, call
from frpxl.functions.declaration import Argument, Function
from frpxl.hosts.excel import addin, orders, wire
from frpxl.hosts.excel.orders import CellRange, Dialogue
from frpxl.quantities import Quantity, Word
from frpxl.sheets.builder import style
from frpxl.version import __version__

RESULTS, INPUTS = "Self-test", "Inputs"
_MAX_FAULTS_SHOWN = 6


class Case(NamedTuple):
    what: str
    function: str
    arguments: list[Any]  # each a cell or a list of rows


def typical_arguments(function: Function) -> list[Any]:
    """Made-up values for the required arguments."""
    return [_typical(function, argument) for argument in function.arguments if not argument.optional]


def _typical(function: Function, argument: Argument) -> Any:
    if isinstance(argument, Quantity):
        return argument.typical / argument.dimension.size()
    if isinstance(argument, Word):
        return next(iter(argument.spellings)) if argument.spellings else "recommended"
    if argument.name in ("headers", "rows", "row"):
        return _typical_table(function)[argument.name != "headers" :][:1]
    if function.problem is None:
        return [[10.0], [20.0], [30.0 + len(argument.name)]]
    quantities = [q for q in (*function.problem.arguments, function.problem.measured) if not q.optional]
    return [[q.name for q in quantities], [q.typical / q.dimension.size() for q in quantities]]


def _typical_table(function: Function) -> list[list[Any]]:
    """A header and a row. FRP_REPORT's first choice is the first check."""
    if function.specimen:
        inputs: list[Argument] = [q for q in function.specimen.arguments if not q.optional]
        return [[q.name for q in inputs], [_typical(function, q) for q in inputs]]
    check = function.check or next(iter(CHECKS.values()))
    row = example_cells(check.examples)[0]
    product = next((p for p in example_cells(EXAMPLE_PRODUCTS) if p["product"] == row.get("product")), {})
    cells = {name: cell[0] if isinstance(cell, tuple) else cell for name, cell in (row | product).items()}
    return [list(cells), list(cells.values())]


def cases() -> Iterator[Case]:
    D, *rest = typical_arguments(FUNCTIONS["FRP_STRAIN_TENG"])
    yield Case("a column", "FRP_STRAIN_TENG", [[[D], [2 * D]], *rest])
    yield Case("a row", "FRP_STRAIN_TENG", [[[D, 2 * D]], *rest])
    yield Case("a blank cell", "FRP_STRAIN_TENG", [None, *rest])
    yield Case("bad rows", "FRP_STRAIN_TENG", [[[None], ["text"], [-D], [CellError("#DIV/0!")], [D]], *rest])
    yield Case("US units", "FRP_STRENGTH", [6.0, 5.0, 33_000.0, 500.0, 0.013, None, None, "US"])
    yield Case("long text", "FRP_STRAIN_CHECK", [[[3000.0], [4000.0]], 190.0, 600.0, 7000.0, 20.0])
    for function in FUNCTIONS.values():
        yield Case("typical values", function.name, typical_arguments(function))


class _Expected(NamedTuple):
    case: Case
    row: int  # of its first cell, from 0
    cells: wire.Grid


def _write(file: Path) -> list[_Expected]:
    """The formulas store no results, so only Excel's own calculation can pass."""
    expected = []
    with style.new_book(file, RESULTS) as book:
        results = book.add_sheet(RESULTS, RESULTS, "You can close this workbook without saving it.", [48] + [14] * 8)
        inputs = book.add_sheet(INPUTS, INPUTS, "Made-up values for the self-test. They are not tests.", [14] * 8)
        row = input_row = style.FIRST_FREE_ROW
        for case in cases():
            references = []
            for grid in map(wire.as_grid, case.arguments):
                references.append(f"{INPUTS}!{xl_range(input_row, 0, input_row + len(grid) - 1, len(grid[0]) - 1)}")
                for cells in grid:
                    book.write_row(inputs, input_row, 0, cells)
                    input_row += 1
            cells = wire.shown(call(case.function, *case.arguments))
            book.write(results, row, 0, f"{case.function}: {case.what}")
            formula = f"={case.function}({','.join(references)})"
            results.write_dynamic_array_formula(row, 1, row + len(cells) - 1, len(cells[0]), formula, book.format())
            expected.append(_Expected(case, row, cells))
            row += len(cells) + 1
    return expected


def _fault(expected: _Expected, found: wire.Grid) -> str | None:
    for down, (wanted_row, found_row) in enumerate(zip(expected.cells, found, strict=True)):
        for across, (wanted, got) in enumerate(zip(wanted_row, found_row, strict=True)):
            if got != wanted:
                cell = xl_rowcol_to_cell(expected.row + down, 1 + across)
                return f'{cell} ({expected.case.function}, {expected.case.what}) is "{got!s:.30}", not "{wanted!s:.30}"'
    return None


def self_test() -> Dialogue[None]:
    addin_file, excel_version, help_fault = yield orders.describe_addin()
    faults = [f"The help for the functions could not be set: {help_fault}"] if help_fault else []
    if not addin.is_current(Path(addin_file)):
        faults.append("The add-in was built for another frpxl: close Excel and run install.py again.")
    with orders.scratch_folder() as folder:
        everything = _write(folder / f"{RESULTS}.xlsx")
        book = yield orders.open_copy(folder / f"{RESULTS}.xlsx")
    yield orders.recalculate()
    for expected in everything:
        block = CellRange(book, RESULTS, expected.row + 1, 2, len(expected.cells), len(expected.cells[0]))
        if fault := _fault(expected, (yield from orders.read(block))):
            faults.append(fault)
    versions = f"frpxl {__version__}, Excel {excel_version}"
    if faults:
        yield orders.refuse(
            "\n".join([f"Self-test failed ({versions}). Faults: {len(faults)}", *faults[:_MAX_FAULTS_SHOWN]])
        )
    else:
        yield orders.say(f"Self-test passed ({versions}): all {len(everything)} formulas agree with Python.")
