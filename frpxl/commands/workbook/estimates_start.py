"""The first sheet of the workbook of estimates: the two papers, and a calculator for each headline function."""

from collections.abc import Mapping
from typing import NamedTuple

from frpxl.commands.workbook import start
from frpxl.commands.workbook.builder import grid, units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.pages import LEVEL_COLOURS, Page, Pages, address
from frpxl.commands.workbook.builder.units_switch import UNITS
from frpxl.commands.workbook.estimates import LABELS, PATTERNS
from frpxl.core.verdicts import LABELS as LEVELS
from frpxl.core.words.fibres import FIBRES
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN, Problem
from frpxl.xlsx import style
from frpxl.xlsx.style import ESTIMATE_COLOUR, PLAIN_COLOUR, TESTS_COLOUR

RESULT_COLUMN = 7
_COMMA_COLUMN = 35  # beside the page


class Calculator(NamedTuple):
    """A function with the inputs of one invented specimen, in SI units."""

    problem: Problem
    model: str
    about: str
    example: Mapping[str, float]
    fibre: str = ""  # with none, the function needs none

    @property
    def function(self) -> str:
        return f"FRP_{self.problem.name}_{self.model}".upper()


CALCULATORS = (
    Calculator(
        STRAIN,
        "stack",
        "Our model: the strain paper's stack of K*, k-NN and a decision table, trained to correct Teng's equation. "
        "It learned from aramid, so carbon and glass get that equation until you retrain. The paper's own is "
        "paper_stack.",
        {"D": 150, "fco": 45, "Ef": 120, "ffu": 2400, "t": 0.4},
        fibre="aramid",
    ),
    Calculator(
        STRAIN,
        "teng",
        "The equation of Teng et al. (2009), which has the least RMSE of the eleven in the strain paper.",
        {"D": 150, "fco": 40, "Ef": 230, "ffu": 3450, "t": 0.334},
    ),
    Calculator(
        BOND,
        "catboost",
        "Our model: the bond paper's CatBoost, trained to correct the equation of Chen and Teng (2001). The paper's "
        "own is paper_catboost.",
        {"fc": 35, "Ef": 230, "t": 0.167, "L": 200, "bf": 50, "bc": 150},
    ),
)
_PAPERS = {
    "The strain paper": "Nguyen et al. (2026). Investigation of Ensemble Machine Learning Models for Estimating the "
    "Ultimate Strain of FRP-Confined Concrete Columns. Materials 19, 189.",
    "The bond paper": "Kim et al. (2022). Ensemble Machine Learning-Based Approach for Predicting of FRP–Concrete "
    "Interfacial Bonding. Mathematics 10, 231.",
}
_SPECIMENS = {
    "Cylinders": "Type a row for each wrapped cylinder, and read its ultimate strain, strength and status.",
    "Bond": "Type a row for each strip bonded to concrete, and read the force that pulls it off.",
    "Cylinder detail": "Choose a row, here or on Bond detail, for its charts, every model and a calibration.",
}
_TESTS = {
    "Compare strain": "Every equation and learner of the paper, with their scores. See Compare bond too.",
    "Data bond": "The published tests, on three Data sheets. If they are empty, click Get databases on the FRP tab. In "
    "LibreOffice, run  frpxl data  and then  frpxl workbook -o full.xlsx",
    "My tests cylinders": "Enter your own tests, here or on My tests bond. Then click Compare to score every model on "
    "them, or Retrain. In LibreOffice, save this file and run  frpxl compare FILE  or  frpxl train FILE --use",
}
_ADVICE = {
    "Typing": start.TYPING,
    "Status": "Read it beside every number. OK: nothing speaks against it. Caution: doubt it. Refused: an input is "
    "missing or impossible.",
    "Design": "An estimate has no safety factor, so never size a member from one. For that, click Design workbook on "
    "the FRP tab, or run:  frpxl workbook --design",
    "Excel": start.IN_EXCEL,
}


def add_start(pages: Pages, *, us: bool) -> None:
    """Add the first sheet."""
    subtitle = (
        "The strain of FRP-wrapped concrete after Nguyen et al. (2026), and the bond of FRP after Kim et al. (2022)"
    )
    page, row = start.add_page(pages, "frpxl: estimates", subtitle, us=us)
    # Where a half is written 0,5, arguments are parted by semicolons.
    page.put(0, _COMMA_COLUMN, Formula('IF(1/2&""="0,5","; ",", ")'), style.NOTE)
    for calculator in CALCULATORS:
        row = _write_calculator(page, calculator, row)
    page.heading(row, "The two papers")
    row = start.write_notes(page, row + 1, _PAPERS)
    page.sheet.set_h_pagebreaks([row])
    page.heading(row, "Many specimens (blue tabs)", ESTIMATE_COLOUR)
    row = start.write_links(page, row + 1, _SPECIMENS, ESTIMATE_COLOUR)
    page.heading(row, "Compare and retrain (green tabs)", TESTS_COLOUR)
    row = start.write_links(page, row + 1, _TESTS, TESTS_COLOUR)
    page.heading(row, "Good to know")
    row = start.write_notes(page, row + 1, _ADVICE)
    row = start.write_links(page, row, {"Functions": "Every function of the estimates."}, PLAIN_COLOUR)
    start.write_versions(page, row, PROBLEMS.values())


def _write_calculator(page: Page, calculator: Calculator, row: int) -> int:
    """Returns the first free row."""
    problem = calculator.problem
    page.heading(row, f"{calculator.function}: the {problem.title}", ESTIMATE_COLOUR)
    page.paragraph(row + 1, calculator.about, style.NOTE | style.LEFT, lines=1 + (len(calculator.about) > 135))
    numbers = _write_inputs(page, calculator, row + 2)
    omitted = ["0" for quantity in problem.arguments if quantity.optional]
    fibre = [address(row + 3, len(numbers) + 1)] if calculator.fibre else []
    specimen = ",".join([*numbers, *omitted, UNITS])

    title = units_switch.titled(LABELS[problem], problem.measured.dimension)
    page.put(row + 2, RESULT_COLUMN, title, style.header(ESTIMATE_COLOUR), across=2)
    number = style.CELL | style.CENTRE | style.number(PATTERNS[problem])
    estimate = Formula(f"{calculator.function}({','.join([specimen, *fibre])})")
    page.put(row + 3, RESULT_COLUMN, estimate, number | style.MAIN | {"font_size": 12}, across=2)

    page.put(row + 4, 0, "In any cell, type", start.NAME)
    as_typed = _as_typed(calculator.function, numbers, omitted, fibre)
    page.paragraph(row + 4, as_typed, style.CELL | style.LEFT | style.BOLD | {"font_color": ESTIMATE_COLOUR}, column=1)

    family = f"FRP_{problem.name.upper()}"
    page.put(row + 5, 0, "90 % range", start.NAME)
    ends = f"INDEX({family}_RANGE({','.join([specimen, *fibre])}),1,{{1,3}})"
    page.put_table(row + 5, 1, ends, [[number] * 2])
    whose = f"By {family}_RANGE, around the recommended estimate. Its status: "
    of_range = f"{family}_CHECK(" + ",".join([specimen, '"recommended"', *fibre]) + ")"
    page.paragraph(row + 5, Formula(f'"{whose}"&{of_range}'), style.CELL | style.NOTE | style.LEFT, lines=3, column=3)

    status = f"{family}_CHECK(" + ",".join([specimen, f'"{calculator.model}"', *fibre]) + ")"
    _write_status(page, row + 6, Formula(status))
    return row + 7


def _write_inputs(page: Page, calculator: Calculator, row: int) -> list[str]:
    """Headers in this row, and inputs in the next. Gives the cells of the numbers."""
    quantities = [quantity for quantity in calculator.problem.arguments if not quantity.optional]
    header, look = style.header(ESTIMATE_COLOUR), style.INPUT | style.CENTRE
    page.put(row + 1, 0, "Type over these", start.NAME)
    page.sheet.set_row(row + 1, 20)
    for column, quantity in enumerate(quantities, 1):
        si = calculator.example[quantity.name]
        us = float(f"{si * quantity.dimension.size() / quantity.dimension.size(us=True):.3g}")
        page.put(row, column, units_switch.titled(quantity.name, quantity.dimension), header)
        page.put(row + 1, column, units_switch.either(si, us), look)
        page.sheet.data_validation(row + 1, column, row + 1, column, grid.validation(grid.typed(quantity)))
    if calculator.fibre:
        column = len(quantities) + 1
        page.put(row, column, "Fibre", header)
        page.put(row + 1, column, calculator.fibre, look)
        page.sheet.data_validation(row + 1, column, row + 1, column, {"validate": "list", "source": list(FIBRES)})
    return [address(row + 1, column) for column in range(1, len(quantities) + 1)]


def _as_typed(function: str, numbers: list[str], omitted: list[str], fibre: list[str]) -> Formula:
    """A formula for the text of the call, with the inputs in it. It names the units only where it must."""
    comma = f"&{address(0, _COMMA_COLUMN)}&"
    words = (f'""""&{cell}&""""' for cell in (UNITS, *fibre))
    rest = comma.join(['""', *(f'"{zero}"' for zero in omitted), *words])
    if not fibre:
        rest = f'IF({UNITS}="US",{rest},"")'
    return Formula(f'"={function}("&{comma.join(numbers)}&{rest}&")"')


def _write_status(page: Page, row: int, status: Formula) -> None:
    page.put(row, 0, "Status", start.NAME)
    page.paragraph(row, status, style.CELL | grid.REMARK, lines=2, column=1)
    cell = address(row, 1)
    for levels, look in LEVEL_COLOURS:
        starts = ",".join(f'LEFT({cell},{len(LEVELS[level])})="{LEVELS[level]}"' for level in levels)
        page.highlight((row, 1, row, 1), f"OR({starts})", look)
