"""The two template workbooks: that of the estimates, and that of design."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from frpxl.commands.workbook import design_start, estimates_start
from frpxl.commands.workbook.beam_tests import add_beam_tests
from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.pages import Pages, address
from frpxl.commands.workbook.calculation import add_calculation
from frpxl.commands.workbook.check_sheets import add_check, add_products
from frpxl.commands.workbook.column_diagram import add_column_diagram
from frpxl.commands.workbook.comparison import add_comparison
from frpxl.commands.workbook.detail import add_detail
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from frpxl.commands.workbook.my_tests import BOND_TESTS, CYLINDER_TESTS
from frpxl.commands.workbook.published import add_published
from frpxl.commands.workbook.reference import add_reference
from frpxl.design import CHECKS
from frpxl.estimates.databases import available
from frpxl.estimates.databases.beams import BEAM_TESTS
from frpxl.estimates.models import store
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, STRENGTH
from frpxl.functions.declaration import DESIGN, ESTIMATE
from frpxl.xlsx.style import new_book

Typed = tuple[str, int, int, float | str]  # a sheet, a row and a column from 0, and what is typed there


def file_name(*, design: bool) -> str:
    """Of the committed workbook, and of a new one."""
    return "frpxl-design.xlsx" if design else "frpxl.xlsx"


def build_template(
    output: str | PathLike[str],
    *,
    design: bool = False,
    databases: bool = True,
    us: bool = False,
    typed: Sequence[Typed] = (),
) -> list[str]:
    """Write a workbook over `output`. Returns its subjects whose published tests are not in it.

    With `databases`, it holds those that are downloaded. Without, it holds no published row and may be passed on.
    The stored results are those that it would have once a user had `typed` these cells.
    """
    with store.snapshot(), new_book(Path(output), "frpxl design" if design else "frpxl estimates", us=us) as book:
        pages = Pages(book, address(*units_switch.PROJECT_PLACE, units_switch.START))
        add_sheets = _add_design if design else _add_estimates
        missing = add_sheets(pages, databases=databases, us=us)
        for sheet, row, column, cell in typed:
            pages.calculator.sheets[sheet][row, column] = cell
        pages.write_formulas()
        book.keep_stored_results()
    return missing


def _add_estimates(pages: Pages, *, databases: bool, us: bool) -> list[str]:
    filled = {problem: databases and available(problem) for problem in PROBLEMS.values()}
    estimates_start.add_start(pages, us=us)
    CYLINDERS.add_to(pages)
    add_detail(pages, "Cylinder detail", CYLINDERS, (STRAIN, STRENGTH))
    JOINTS.add_to(pages)
    add_detail(pages, "Bond detail", JOINTS, (BOND,))
    in_order = (STRAIN, BOND, STRENGTH)  # the two papers' problems come first
    picked = {problem: add_comparison(pages, problem, filled=filled[problem]) for problem in in_order}
    for tests in (CYLINDER_TESTS, BOND_TESTS):
        tests.add_to(pages, us=us)
    for problem in in_order:
        add_published(pages, problem, picked[problem], filled=filled[problem])
    add_reference(pages, ESTIMATE)
    return [problem.name for problem, is_filled in filled.items() if not is_filled]


def _add_design(pages: Pages, *, databases: bool, us: bool) -> list[str]:
    filled = {name: databases and table.source.is_at_hand() for name, table in BEAM_TESTS.items()}
    design_start.add_start(pages, us=us)
    add_products(pages)
    for check in CHECKS.values():
        add_check(pages, check)
        if check.name == "column":
            add_column_diagram(pages)
        add_calculation(pages, check)
    for name in BEAM_TESTS:
        add_beam_tests(pages, name, filled=filled[name])
    add_reference(pages, DESIGN)
    return [name for name, is_filled in filled.items() if not is_filled]
