"""The Self-test button: real formulas in a real workbook, against `frpxl.call`."""

import math
import platform
from collections.abc import Iterator
from locale import getencoding
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_documents_path
from xlsxwriter.utility import xl_col_to_name, xl_range, xl_rowcol_to_cell

from frpxl import paths
from frpxl.commands.workbook.builder import units_switch
from frpxl.core.errors import CellError
from frpxl.core.files import unused_name
from frpxl.core.quantities import Quantity, Word
from frpxl.core.version import __version__
from frpxl.design import CHECKS
from frpxl.design.common.frp import EXAMPLE_PRODUCTS
from frpxl.design.examples import example_rows
from frpxl.estimates.models import store
from frpxl.estimates.problems import BOND, PROBLEMS
from frpxl.functions import FUNCTIONS, call
from frpxl.functions.declaration import Argument, Function
from frpxl.hosts.excel import addin, excel_commands, wire
from frpxl.hosts.excel.excel_commands import CellRange, Dialogue
from frpxl.xlsx import style

RESULTS, INPUTS, COLUMNS = "Self-test", "Inputs", "Columns"
TALL, TALL_ROWS = "Tall", 70_000  # past the 65,536 rows at which some of Excel's arrays end
_MAX_FAULTS_SHOWN = 5


class Case(NamedTuple):
    what: str
    function: str
    arguments: list[Any]  # each a cell or a list of rows
    whole_columns: bool = False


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
    examples = example_rows(check.examples) if check.examples else []
    row = next(row for row in examples if row.get("Pu", True))  # with a load of its own
    product = next((p for p in example_rows(EXAMPLE_PRODUCTS) if p["product"] == row.get("product")), {})
    cells = {name: cell[0] if isinstance(cell, tuple) else cell for name, cell in (row | product).items()}
    return [list(cells), list(cells.values())]


def cases() -> Iterator[Case]:
    D, *rest = typical_arguments(FUNCTIONS["FRP_STRAIN_TENG"])
    yield Case("a column", "FRP_STRAIN_TENG", [[[D], [2 * D]], *rest])
    yield Case("a row", "FRP_STRAIN_TENG", [[[D, 2 * D]], *rest])
    yield Case("a two-way table", "FRP_STRAIN_TENG", [[[D], [2 * D]], [[30.0, 40.0, 50.0]], *rest[1:]])
    yield Case("a blank cell", "FRP_STRAIN_TENG", [None, *rest])
    yield Case("bad rows", "FRP_STRAIN_TENG", [[[None], ["text"], [-D], [CellError("#DIV/0!")], [D]], *rest])
    yield Case("US units", "FRP_STRENGTH", [6.0, 5.0, 33_000.0, 500.0, 0.013, None, None, "US"])
    yield Case("long text", "FRP_STRAIN_CHECK", [[[3000.0], [4000.0]], 190.0, 600.0, 7000.0, 20.0])
    joint = typical_arguments(FUNCTIONS["FRP_BOND"])
    columns = [[[value], [None], [1.1 * value]] for value in joint]
    yield Case("whole columns", "FRP_BOND", columns, whole_columns=True)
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
        columns = book.workbook.add_worksheet(COLUMNS)
        row = input_row = style.FIRST_FREE_ROW
        for case in cases():
            references = []
            for at, grid in enumerate(map(wire.as_grid, case.arguments)):
                if case.whole_columns:
                    references.append(f"{COLUMNS}!{xl_col_to_name(at)}:{xl_col_to_name(at)}")
                    columns.write_column(0, at, [cell for (cell,) in grid])
                    continue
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
        for case, formula, wanted in _unsure_cases(book):
            book.write(results, row, 0, f"{case.function}: {case.what}")
            results.write_dynamic_array_formula(row, 1, row, 1, formula, book.format())
            expected.append(_Expected(case, row, [[wanted]]))
            row += 2
    return expected


def _unsure_cases(book: style.Book) -> Iterator[tuple[Case, str, float]]:
    """Formulas that pass limits of Excel which no document settles, each with its right result."""
    tall = book.workbook.add_worksheet(TALL)
    fc, Ef, t = typical_arguments(FUNCTIONS["FRP_BOND_LENGTH"])
    book.write(tall, 0, 0, fc)
    book.write(tall, TALL_ROWS - 1, 0, 2 * fc)
    last = call("FRP_BOND_LENGTH", 2 * fc, Ef, t)
    formula = f"=INDEX(FRP_BOND_LENGTH({TALL}!A1:A{TALL_ROWS},{Ef},{t}),{TALL_ROWS})"
    yield Case(f"a range of {TALL_ROWS:,} rows", "FRP_BOND_LENGTH", []), formula, last

    # The template passes its tables so. Only the end of this text names the fibre.
    long_text = " " * (2 * wire.MAX_TEXT_LENGTH) + "glass"
    for row, text in enumerate((long_text, "carbon")):
        book.write(tall, row, 1, text)
    formula = f'=INDEX(FRP_CE(IF({TALL}!B1:B2="","",{TALL}!B1:B2),"interior"),1)'
    yield Case("long text in a computed array", "FRP_CE", []), formula, call("FRP_CE", "glass", "interior")


def _agree(wanted: Any, got: Any) -> bool:
    if type(wanted) in (int, float) and type(got) is float:
        return math.isclose(wanted, got, rel_tol=1e-9, abs_tol=1e-12)
    return got == wanted


def _fault(where: str, wanted: Any, got: Any) -> str:
    return f'{where} is "{got!s:.30}", not "{wanted!s:.30}"'


def _function_faults() -> Dialogue[list[str]]:
    """Every function, and each kind of argument and result."""
    with excel_commands.scratch_folder() as folder:
        everything = _write(folder / f"{RESULTS}.xlsx")
        book = yield excel_commands.open_copy(folder / f"{RESULTS}.xlsx")
    yield excel_commands.recalculate()
    faults = []
    for case, row, cells in everything:
        found = yield from excel_commands.read(CellRange(book, RESULTS, row + 1, 2, len(cells), len(cells[0])))
        faults += [
            _fault(f"{xl_rowcol_to_cell(row + down, 1 + across)} ({case.function}, {case.what})", wanted, got)
            for down, pair in enumerate(zip(cells, found, strict=True))
            for across, (wanted, got) in enumerate(zip(*pair, strict=True))
            if not _agree(wanted, got)
        ][:1]
    return faults


def _template_faults(*, design: bool) -> Dialogue[list[str]]:
    """A workbook itself, switched to US units so that its stored results cannot pass."""
    from frpxl.commands.workbook import file_name

    typed = [] if design else list(_made_up_tests())
    with excel_commands.scratch_folder() as folder:
        expected = _formula_results(folder / "expected.xlsx", design, typed)
    name = file_name(design=design)
    book = yield excel_commands.open_copy(paths.bundled("workbook") / name)
    for sheet, row, column, cell in ((units_switch.START, *units_switch.UNITS_PLACE, "US"), *typed):
        yield excel_commands.write(CellRange(book, sheet, row + 1, column + 1, 1, 1), [[cell]])
    yield excel_commands.recalculate()
    faults = []
    for sheet, results in expected.items():
        height, width = (max(sizes) + 1 for sizes in zip(*results, strict=True))
        found = yield from excel_commands.read(CellRange(book, sheet, 1, 1, height, width))
        faults += [
            _fault(f"{xl_rowcol_to_cell(row, column)} of {sheet} in {name}", wanted, found[row][column])
            for (row, column), wanted in results.items()
            if not _agree(wanted, found[row][column])
        ][:1]
    yield excel_commands.close_unsaved(book)
    return faults


def _made_up_tests() -> Iterator[tuple[str, int, int, float | str]]:
    """A joint in My tests, in US units, which wakes the formula that calibrates."""
    from frpxl.commands.workbook import my_tests

    tests = my_tests.TESTS_OF[BOND]
    joint = {"fc": 5.0, "Ef": 33_000.0, "t": 0.0065, "L": 8.0, "bf": 2.0, "bc": 6.0, "Pu": 3.0}
    for quantity in (*BOND.arguments, BOND.measured):
        column = tests.columns.index(quantity.name)
        yield tests.name, my_tests.HEADER_ROW, column, f"{quantity.name} ({quantity.dimension.us})"
        yield tests.name, my_tests.HEADER_ROW + 1, column, joint[quantity.name]


def _formula_results(
    file: Path, design: bool, typed: list[tuple[str, int, int, float | str]]
) -> dict[str, dict[tuple[int, int], Any]]:
    """By sheet, row and column, for a template in US units."""
    from openpyxl import load_workbook

    from frpxl.commands.workbook import build_template

    build_template(file, design=design, databases=False, us=True, typed=typed)
    values = load_workbook(file, data_only=True)
    results: dict[str, dict[tuple[int, int], Any]] = {}
    for sheet in load_workbook(file):
        for cell in (cell for row in sheet for cell in row if cell.data_type == "f" and isinstance(cell.value, str)):
            stored = values[sheet.title][cell.coordinate]
            result = CellError(stored.value) if stored.data_type == "e" else stored.value
            results.setdefault(sheet.title, {})[cell.row - 1, cell.column - 1] = "" if result is None else result
    return results


def _report(excel: str, system: str, verdict: str, faults: list[str]) -> str:
    """It names no person, computer, file or folder."""
    models = ", ".join(f"{name} {store.active(problem).id}" for name, problem in PROBLEMS.items())
    lines = [
        verdict,
        f"Excel {excel} on {system}",
        f"Python {platform.python_version()} on {platform.platform()}, code page {getencoding()}",
        f"frpxl {__version__}, xlwings {addin.XLWINGS_VERSION}, models: {models}",
        *faults,
    ]
    return "".join(f"{line}\n" for line in lines)


def self_test() -> Dialogue[None]:
    addin_file, excel, system, help_fault = yield excel_commands.describe_addin()
    faults = []
    if help_fault:  # Excel's message may hold the add-in's path
        faults.append(f"The help for the functions could not be set: {help_fault.replace(addin_file, addin.FILE_NAME)}")
    if not addin.is_current(Path(addin_file)):
        faults.append("The add-in was built for another frpxl: close Excel and run install.py again.")
    faults += yield from _template_faults(design=False)
    faults += yield from _template_faults(design=True)
    faults += yield from _function_faults()
    verdict = (
        f"Self-test failed. Faults: {len(faults)}"
        if faults
        else f"Self-test passed: both workbooks and all {len(FUNCTIONS)} functions agree with Python."
    )
    question = "Save a short report in Documents, for a bug report? It holds versions and faults, and nothing personal."
    if (yield excel_commands.confirm("\n".join([verdict, *faults[:_MAX_FAULTS_SHOWN], "", question]))):
        file = unused_name(user_documents_path(), "frpxl-self-test", ".txt")
        file.write_text(_report(excel, system, verdict, faults), encoding="utf-8")
        yield excel_commands.say(f"Saved {file}")
