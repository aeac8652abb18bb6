"""The column schedule: plies, utilisation, status and fabric for each column."""

from frpxl.equations.aci_440_2r_17 import SOURCE
from frpxl.functions.columns import COLUMN_ARGUMENTS, DEAD, LIVE, LOAD
from frpxl.quantities import Quantity
from frpxl.sheets.builder import grid, style, switch
from frpxl.sheets.builder.grid import NOTHING, Field, Grid
from frpxl.sheets.builder.pages import Pages
from frpxl.sheets.builder.switch import UNITS
from frpxl.sheets.template import products
from frpxl.sheets.template.products import CARBON, CARBON_LAMINATE, COLUMN_QUANTITIES, GLASS, PRODUCTS
from frpxl.units import FORCE, LENGTH, Dimension

ROWS = 250
_MOMENT = Dimension("kNm", "kip-ft", {})
_FABRIC = Dimension("m²", "ft²", {})
_HEIGHT = Quantity("height", "Wrapped height, for the quantity of fabric only", LENGTH, 100, 3000, 100_000, True)
_NO_HEIGHT = "height?"
_DESIGNED = ("OK", "Incomplete")

_KEYS = [argument.name for argument in COLUMN_ARGUMENTS]
COLUMN = ",".join(f"{{{key}}}" for key in _KEYS)

_CHECK = grid.first_of(
    products.REFUSALS,
    f"_xlfn.CONCAT(FRP_COLUMN_CHECK({grid.blank_stays_blank(*_KEYS[:7])},{{Ef}},{{ffu}},{{tply}},{{CE}},"
    f"{grid.blank_stays_blank('Pu')},{{spiral}},{UNITS},{{dead}},{{live}}))",
)
# Anything but a blank or a zero counts as a moment, text and errors too.
_BENDING = 'IF(IFERROR(OR({Mu}="",{Mu}=0),FALSE),"","bending is not checked. For axial load alone: ")'
_VERDICT = (
    f'IF(AND({grid.starts("check", *_DESIGNED)},{{doubts}}<>""),'
    f'"Incomplete: "&{{doubts}}&{grid.after_colon("check")},{{check}})'
)
_PERIMETER = 'IF(OR(LEFT(TRIM({shape}),2)="ci",TRIM({shape})="round"),PI()*{b},2*({b}+{h})-(8-2*PI())*{rc})'
# A height that is no more than the width was typed in metres or feet.
_AREA = grid.first_of(
    {"{plies}=0": "0", "IF(ISNUMBER({height}),{height}<={b},1)": f'"{_NO_HEIGHT}"'},
    f"{{plies}}*({_PERIMETER}+{PRODUCTS.lookup('{product}', 'lap')})*{{height}}/{switch.either(1e6, 144)}",
)


def _designed(formula: str) -> str:
    return grid.only_if("check", _DESIGNED, formula)


def _example(mark: str, sides: tuple, fc: tuple, Ast: tuple, loads: tuple, product: str, **other: object) -> tuple:
    shape, (b, h, rc) = ("rectangle", (*sides, (30, 1.25))) if len(sides) == 2 else ("circle", (*sides, None, None))
    Pu, dead, live = (*loads, None, None)[:3]
    steel = (Ast, (420, 60), other.get("spiral", "ties"))
    return (mark, shape, b, h, rc, fc, *steel, Pu, other.get("Mu"), dead, live, (3000, 120), product, "interior")


_400, _450, _500, _600, _1000 = (400, 16), (450, 18), (500, 20), (600, 24), (1000, 40)
_C25, _C30 = (25, 3.6), (30, 4.4)
SCHEDULE = Grid(
    "Column schedule",
    "Column schedule",
    f"DESIGN VALUES by {SOURCE}, chapter 12. Axial load only: bending, slenderness, shear, fire and seismic loads "
    "are not checked.",
    "The first rows are examples: type or paste values over them. For a circle, b is the diameter. Filter out the "
    "blank marks before printing.",
    style.DESIGN_COLOUR,
    {
        "Existing column": (
            Field("mark", "Mark", 9, style.LEFT | style.BOLD),
            Field("shape", "Shape", 10, choices=("rectangle", "circle")),
            *(grid.typed(COLUMN_QUANTITIES[name], 6.5) for name in _KEYS[1:7]),
            Field("spiral", "Ties or spiral", 7, choices=("ties", "spiral"), help="Ties if left blank."),
        ),
        "Loads": (
            grid.typed(LOAD),
            Field("Mu", "Mu", 7.5, dimension=_MOMENT, help="Any moment. It is NOT checked: the row is Incomplete."),
            grid.typed(DEAD, title="Dead"),
            grid.typed(LIVE, title="Live"),
        ),
        "Wrap": (grid.typed(_HEIGHT, title="Height"), products.PRODUCT, products.EXPOSURE),
        "Design": (
            grid.result(
                "plies",
                "Plies",
                _designed(f"SUM(FRP_COLUMN_PLIES({COLUMN},{{Pu}},{{spiral}},{UNITS}))"),
                "0",
                width=6.5,
                main=True,
            ),
            grid.result(
                "capacity",
                "φPn",
                _designed(f"SUM(FRP_COLUMN_CAPACITY({COLUMN},{{plies}},{{spiral}},{UNITS}))"),
                "#,##0",
                FORCE,
                7.5,
            ),
            grid.result("utilisation", "Utilisation", _designed("{Pu}/{capacity}"), "0.00", width=10),
            grid.result("fabric", "Fabric", _designed(_AREA), "#,##0.0", _FABRIC, 7.5),
            *grid.status_fields("verdict", "What governs", 54),
        ),
        grid.WORKING: (
            *products.working_fields("{shape}:{live}"),
            grid.working("check", "Axial check", grid.or_uncalculated(_CHECK)),
            grid.working("doubts", "Doubts", f'IF({{check}}="","",{products.DOUBT}&{_BENDING})'),
            grid.working("verdict", "Verdict", _VERDICT),
        ),
    },
    [
        _example("C1", (_450, _450), _C30, (3900, 6.3), ((3900, 920), (1900, 450), (1000, 235)), CARBON),
        _example("C2", (_400, _600), _C25, (4800, 7.6), ((3950, 905), (2000, 460), (950, 220)), CARBON),
        _example(
            "C3", (_500,), _C30, (3900, 6.3), ((5000, 1170), (2300, 535), (1400, 330)), CARBON_LAMINATE, spiral="spiral"
        ),
        _example("C4", (_400,), _C25, (2500, 4), ((2250, 515), (1075, 245), (600, 138)), GLASS),
        _example("C5", (_500, _500), _C30, (4900, 8), ((3600, 840), (1800, 420), (900, 210)), CARBON),
        _example("C6", (_450, _450), _C30, (3900, 6.3), ((3800, 890), (1900, 445), (950, 222)), CARBON, Mu=(120, 90)),
        _example("C7", (_450,), _C30, (3200, 5), ((3400, 790),), CARBON),
        _example("C8", (_400, _1000), _C25, (6000, 9.5), ((6200, 1420), (3100, 710), (1550, 355)), CARBON),
    ],
    ROWS,
)


def add_schedule(pages: Pages) -> None:
    page = SCHEDULE.add_to(pages)
    unmeasured = f'COUNTIF({SCHEDULE.column("fabric")},"{_NO_HEIGHT}")'
    SCHEDULE.add_summary(page, "b", f'IF({unmeasured}=0,"","No fabric counted, for want of a height: "&{unmeasured})')


def add_products(pages: Pages) -> None:
    product, fabric = SCHEDULE.column("product"), SCHEDULE.column("fabric")
    left_out = "+".join(f'COUNTIFS({product},{{name}},{fabric},"{text}")' for text in (NOTHING, _NO_HEIGHT))
    quantities = (
        grid.result(
            "fabric", "Fabric", f'IF({{name}}="","",SUMIF({product},{{name}},{fabric}))', "#,##0.0", _FABRIC, 10
        ),
        grid.result("left_out", "Columns not counted", f'IF({{name}}="","",{left_out})', "0", width=12),
    )
    page = products.products_grid(quantities).add_to(pages)
    note = "Fabric is the schedule's total, with one lap a ply and no waste. It omits columns without plies or height."
    page.put(grid.SUMMARY_ROW, 0, note, style.NOTE | {"valign": "top"})
