"""The estimate sheets: a row for each cylinder or bonded joint."""

from frpxl.models import catalogue
from frpxl.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.sheets.builder import grid, style
from frpxl.sheets.builder.grid import Field, Grid
from frpxl.sheets.builder.switch import UNITS

LABELS = {STRAIN: "Ultimate strain", STRENGTH: "Peak strength", BOND: "Bond strength"}
PATTERNS = {STRAIN: "0.00%", STRENGTH: "0.0", BOND: "0.00"}
ANSWERED = ("OK", "Caution")

SUBTITLE = "ESTIMATES for research and assessment, with no safety factor. Not design values."
_NOTE = (
    "The first rows are examples, not tests. t is the total thickness. From 5 % to 95 % is the range for a "
    "specimen of a new test series. Choose any model in a pale header."
)


def specimen(problem: Problem) -> str:
    """The arguments of the problem's functions, with {name} for each cell."""
    return ",".join([*(f"{{{argument.name}}}" for argument in problem.arguments), UNITS])


def _results(problem: Problem, shortcuts: dict[str, str], chosen: str) -> list[Field]:
    function, status = f"FRP_{problem.name.upper()}", f"{problem.name}_check"
    arguments = specimen(problem)

    def field(key: str, title: str, formula: str, main: bool = False) -> Field:
        shown = grid.only_if(status, ANSWERED, formula)
        return grid.result(
            f"{problem.name}_{key}",
            title,
            shown,
            PATTERNS[problem],
            problem.measured.dimension,
            9,
            main,
        )

    by_name = field("by", chosen, f"SUM({function}_BY({{header}},{arguments}))")
    return [
        field("low", "5 %", f"MIN({function}_RANGE({arguments}))"),
        field("estimate", "Estimate", f"SUM({function}({arguments}))", main=True),
        field("high", "95 %", f"MAX({function}_RANGE({arguments}))"),
        *(field(name, title, f"SUM({function}_{name.upper()}({arguments}))") for name, title in shortcuts.items()),
        by_name._replace(
            width=12,
            dimension=grid.NUMBER,
            choices=list(catalogue.shipped_recipes(problem)),
            help="Choose the model of this column.",
        ),
    ]


def _check(problem: Problem) -> Field:
    arguments = grid.blank_stays_blank(*(argument.name for argument in problem.arguments))
    first, last = (f"{{{problem.arguments[at].name}}}" for at in (0, -1))
    check = grid.first_of(
        grid.MOVED | {f"COUNTA({first}:{last})=0": '""'},
        f"_xlfn.CONCAT(FRP_{problem.name.upper()}_CHECK({arguments},{UNITS}))",
    )
    return grid.working(f"{problem.name}_check", f"{problem.name.capitalize()} check", grid.or_uncalculated(check))


_CYLINDER_VERDICT = grid.first_of(
    {
        "{strain_check}={strength_check}": "{strain_check}",
        '{strain_check}="OK"': '{strength_check}&" (strength only)"',
        '{strength_check}="OK"': '{strain_check}&" (strain only)"',
    },
    '{strain_check}&" (strain). "&{strength_check}&" (strength)"',
)


def _inputs(problem: Problem) -> list[Field]:
    return [Field("name", "Specimen", 15, style.LEFT | style.BOLD), *(grid.typed(q, 7) for q in problem.arguments)]


CYLINDERS = Grid(
    "Cylinders",
    "Wrapped cylinders",
    SUBTITLE,
    _NOTE,
    style.ESTIMATE_COLOUR,
    {
        "Specimen (eco and H are optional)": _inputs(STRAIN),
        "Ultimate axial strain": _results(STRAIN, {"stack": "Stack", "teng": "Teng"}, "wei_wu"),
        "Peak strength": _results(STRENGTH, {}, "teng"),
        "Status of the estimates": grid.status_fields("verdict", "Why", 62),
        grid.WORKING: (_check(STRAIN), _check(STRENGTH), grid.working("verdict", "Verdict", _CYLINDER_VERDICT)),
    },
    [
        ("Aramid, 2 plies", (150, 6), (45, 6.5), (120, 17400), (2400, 350), (0.4, 0.016), None, None),
        ("Aramid, 3 plies", (150, 6), (45, 6.5), (120, 17400), (2400, 350), (0.6, 0.024), None, None),
        ("Carbon sheet", (150, 6), (40, 5.8), (230, 33000), (3450, 500), (0.334, 0.013), None, None),
        ("Glass laminate", (150, 6), (30, 4.4), (24, 3500), (460, 67), (2.6, 0.1), None, None),
        ("Bridge pier", (900, 36), (35, 5), (230, 33000), (3450, 500), (2, 0.08), None, None),
    ],
    rows=30,
)
JOINTS = Grid(
    "Bond",
    "Bond in single-lap shear",
    SUBTITLE,
    _NOTE,
    style.ESTIMATE_COLOUR,
    {
        "Joint": _inputs(BOND),
        "Bond strength": _results(BOND, {"catboost": "CatBoost", "chen_teng": "Chen-Teng"}, "lu"),
        "Status of the estimate": grid.status_fields("bond_check", "Why", 52),
        grid.WORKING: (_check(BOND),),
    },
    [
        ("Carbon sheet", (35, 5), (230, 33000), (0.167, 0.0065), (200, 8), (50, 2), (150, 6)),
        ("Carbon plate", (35, 5), (165, 24000), (1.2, 0.047), (250, 10), (50, 2), (150, 6)),
        ("Glass sheet", (30, 4.4), (75, 11000), (0.35, 0.014), (150, 6), (50, 2), (150, 6)),
        ("Wide strip", (30, 4.4), (230, 33000), (0.333, 0.013), (400, 16), (300, 12), (500, 20)),
    ],
    rows=30,
)
