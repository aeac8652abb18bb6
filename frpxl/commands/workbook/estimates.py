"""The estimate sheets: a row for each cylinder or bonded joint."""

from collections.abc import Sequence
from pathlib import Path

from frpxl.commands.workbook.builder import grid
from frpxl.commands.workbook.builder.grid import Field, Grid
from frpxl.commands.workbook.builder.units_switch import UNITS
from frpxl.core.units import NUMBER
from frpxl.core.words.fibres import FIBRES
from frpxl.design.examples import example_rows
from frpxl.estimates.models import catalogue
from frpxl.estimates.models.paper import BEST
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.functions.estimates import RANGE_COLUMNS
from frpxl.xlsx import style

LABELS = {STRAIN: "Ultimate strain", STRENGTH: "Peak strength", BOND: "Bond strength"}
PATTERNS = {STRAIN: "0.00%", STRENGTH: "0.0", BOND: "0.00"}

SUBTITLE = "ESTIMATES for research and assessment, with no safety factor. Not design values."
_NOTE = (
    "The first rows are examples: type over them. Nine tests in ten should fall between the 5 % and 95 % values. "
    "Click a pale header to show another model."
)


_FIBRE = Field("fibre", "Fibre", 9, choices=FIBRES, help="Guessed from Ef and ffu if left blank.")


def specimen(problem: Problem) -> str:
    """The arguments of the problem's functions, with {name} for each cell."""
    return ",".join(
        [*(f"{{{argument.name}}}" for argument in problem.arguments), UNITS, *["{fibre}"] * problem.specimen.has_fibre]
    )


def _called_by_name(problem: Problem, others: dict[str, str]) -> list[Field]:
    """Columns that call a function for their row alone, such as FRP_STRAIN_STACK.

    Such a function cannot see a header. So they show nothing if a unit in one, or an added column, changes the row.
    """
    if not others:
        return []
    family, arguments = f"FRP_{problem.name.upper()}", specimen(problem)
    agrees = f"IFERROR(IF(ABS({family}({arguments})/{{{problem.name} estimate}}-1)<0.000000001,1,0),0)"
    fields = [Field("as typed", "Read as typed", 0, formula=f"IF(ISNUMBER({{{problem.name} estimate}}),{agrees},0)")]
    for name, title in others.items():
        called = f'IFERROR({family}_{name.upper()}({arguments}),"{grid.NOTHING}")'
        formula = f'IF({{as typed}},{called},IF({{level}}="","","{grid.NOTHING}"))'
        column = grid.result(f"{problem.name} {name}", title, PATTERNS[problem], problem.measured.dimension)
        fields.append(column._replace(result="", formula=formula))
    return fields


def _results(problem: Problem, others: dict[str, str], chosen: str) -> list[Field]:
    def field(what: str, title: str) -> Field:
        dimension = problem.measured.dimension
        return grid.result(f"{problem.name} {what}", title, PATTERNS[problem], dimension, main=what == "estimate")

    # Excel takes a list of 255 characters at most.
    choices = [*catalogue.shipped_recipes(problem), *([BEST[problem]] if problem in BEST else [])]
    help = "Choose the model of this column."
    return [
        *(field(what, what.capitalize()) for what in RANGE_COLUMNS),
        *_called_by_name(problem, others),
        field("{header}", chosen)._replace(
            key=f"{problem.name} by", width=12, dimension=NUMBER, choices=choices, help=help
        ),
    ]


def _status(problems: Sequence[Problem], width: float) -> list[Field]:
    """The detail sheet reads each problem's own verdict from hidden columns."""
    own = [f"{problem.name} {part}" for problem in problems for part in ("level", "notes")]
    return [*grid.verdict_fields("Why", width), *(Field(name, name, 0, result=name) for name in own)]


def _inputs(problem: Problem) -> list[Field]:
    return [
        Field("name", "Specimen", 13, style.LEFT | style.BOLD),
        *(grid.typed(q, 7) for q in problem.arguments),
        *[_FIBRE] * problem.specimen.has_fibre,
    ]


CYLINDERS = Grid(
    "Cylinders",
    "Wrapped cylinders",
    SUBTITLE,
    f"{_NOTE} Stack is FRP_STRAIN_STACK, and Teng is FRP_STRAIN_TENG.",
    style.ESTIMATE_COLOUR,
    {
        "Specimen (eco and H are optional)": _inputs(STRAIN),
        "Ultimate axial strain": _results(STRAIN, {"stack": "Stack", "teng": "Teng"}, "wei_wu"),
        "Peak strength": _results(STRENGTH, {}, "teng"),
        "Status of the estimates": _status((STRAIN, STRENGTH), 62),
    },
    example_rows(Path(__file__).with_name("example-cylinders.csv")),
    rows=30,
    function="FRP_CYLINDERS",
    sketch="cylinder",
)
JOINTS = Grid(
    "Bond",
    "Bond in single-lap shear",
    SUBTITLE,
    f"{_NOTE} CatBoost is FRP_BOND_CATBOOST.",
    style.ESTIMATE_COLOUR,
    {
        "Joint": _inputs(BOND),
        "Bond strength": _results(BOND, {"catboost": "CatBoost", "chen_teng": "Chen-Teng"}, "lu"),
        "Status of the estimate": _status((BOND,), 40),
    },
    example_rows(Path(__file__).with_name("example-joints.csv")),
    rows=30,
    function="FRP_JOINTS",
    sketch="joint",
)
