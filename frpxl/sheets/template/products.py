"""The user's own FRP products, and the working columns by which the design sheets read them."""

from frpxl.design.column import ENVIRONMENTAL_FACTORS
from frpxl.functions.columns import COLUMN_ARGUMENTS
from frpxl.quantities import Quantity
from frpxl.sheets.builder import grid, style, switch
from frpxl.sheets.builder.grid import Field, Grid
from frpxl.units import LENGTH

COLUMN_QUANTITIES = {argument.name: argument for argument in COLUMN_ARGUMENTS if isinstance(argument, Quantity)}
PROPERTIES = ("Ef", "ffu", "tply")
CARBON, CARBON_LAMINATE, GLASS = "Example carbon sheet", "Example carbon laminate", "Example glass laminate"

_LAP = Quantity("lap", "Overlap of each ply round a column, from the maker; 0 for none", LENGTH, 0, 150, 2000)
_NUMBERS = (*(COLUMN_QUANTITIES[name] for name in PROPERTIES), _LAP)
_FIBRES = tuple(ENVIRONMENTAL_FACTORS["interior"])
_BASES = ("dry fibre", "laminate")
# The fibre's modulus with the laminate's thickness overstates a wrap several times over. In kN/mm.
_STIFFEST_USUAL_PLY = 200
_EXAMPLE = "Generic example: no real product"


def _is_one_of(key: str, words: tuple[str, ...]) -> str:
    return "OR(" + ",".join(f'{{{key}}}="{word}"' for word in words) + ")"


def _status(names: str) -> str:
    us_size = _NUMBERS[0].dimension.size(us=True) / 1000 * LENGTH.size(us=True)
    cases = {
        "COUNTA({name}:{lap})=0": "",
        '{name}=""': "Refused: the product needs a name",
        f"COUNTIF({names},{{name}})>1": "Refused: two products have this name",
        f"NOT({_is_one_of('fibre', _FIBRES)})": "Refused: the product's fibre must be carbon, glass or aramid",
        f"NOT({_is_one_of('basis', _BASES)})": "Refused: the product's basis must be dry fibre or laminate",
        **{
            grid.is_outside(q): f"Refused: the product's {q.name} is missing or impossible: check its unit"
            for q in _NUMBERS
        },
        f"{{Ef}}*{{tply}}>{switch.either(_STIFFEST_USUAL_PLY, _STIFFEST_USUAL_PLY / us_size)}": (
            "Caution: the product's ply is unusually stiff: are Ef and tply on the same basis?"
        ),
    }
    return grid.first_of(grid.MOVED | {condition: f'"{text}"' for condition, text in cases.items()}, '"OK"')


def products_grid(more: tuple[Field, ...] = ()) -> Grid:
    """`more` are the quantities, which come from the schedule."""
    basis_help = "Makers state Ef, ffu and tply for the dry fibre or for the cured laminate. Take all three from one."
    inputs = (
        Field("name", "Product", 26, style.LEFT),
        Field("fibre", "Fibre", 10, choices=_FIBRES),
        Field("basis", "Basis", 11, choices=_BASES, help=basis_help),
        *(grid.typed(quantity, 9) for quantity in _NUMBERS),
        Field("source", "Data sheet", 32, style.LEFT),
    )
    status = Field(
        "status", "Status", 44, grid.REMARK, _status(f"$A${grid.HEADER_ROW + 1}:$A${grid.LAST_READ_ROW + 1}")
    )
    return Grid(
        "Products",
        "Products",
        "DESIGN INPUT. The FRP systems that the column schedule and the bond design choose from.",
        "Replace the examples with your maker's values, before CE. Take Ef, ffu and tply all for the dry fibre or "
        "all for the laminate: mixing them overstates a wrap several times over.",
        style.DESIGN_COLOUR,
        {"Your products": inputs, "Check and quantity": (status, *more)},
        [
            (CARBON, "carbon", "dry fibre", (230, 33000), (3450, 500), (0.333, 0.013), (150, 6), _EXAMPLE),
            (CARBON_LAMINATE, "carbon", "laminate", (80, 11600), (850, 125), (1, 0.04), (150, 6), _EXAMPLE),
            (GLASS, "glass", "laminate", (24, 3500), (460, 67), (1.3, 0.05), (150, 6), _EXAMPLE),
        ],
        rows=20,
    )


PRODUCTS = products_grid()
PRODUCT = Field("product", "Product", 22, style.LEFT, choices=PRODUCTS.name_list, help="From the Products sheet.")
EXPOSURE = Field(
    "exposure", "Exposure", 10, choices=tuple(ENVIRONMENTAL_FACTORS), help="Sets the environmental factor CE."
)
USABLE = ("OK", "Caution")
# For `grid.first_of`, before a design function is called.
REFUSALS = {
    '{supply}=""': '""',
    f"NOT({grid.starts('supply', *USABLE)})": "{supply}",
    "NOT(ISNUMBER({CE}))": '"Refused: exposure must be interior, exterior or aggressive"',
}
DOUBT = f'IF({grid.starts("supply", "Caution")},{grid.after_colon("supply")}&" ","")'


def working_fields(inputs: str) -> tuple[Field, ...]:
    """The row's product. `supply` is its status, or nothing while the cells of `inputs` are empty."""
    cases = {
        **grid.MOVED,
        f"COUNTA({inputs})=0": '""',
        '{product}=""': '"Refused: choose a product"',
        f"COUNTIF({PRODUCTS.names},{{product}})=0": '"Refused: the product is not on the Products sheet"',
    }
    supply = grid.or_uncalculated(grid.first_of(cases, PRODUCTS.lookup("{product}", "status")))
    formulas = {name: PRODUCTS.lookup("{product}", name) for name in PROPERTIES}
    formulas["CE"] = f"SUM(FRP_CE({PRODUCTS.lookup('{product}', 'fibre')},{{exposure}}))"
    return (
        *(
            grid.result(
                name, name, grid.only_if("supply", USABLE, formula), "General", COLUMN_QUANTITIES[name].dimension, 7
            )
            for name, formula in formulas.items()
        ),
        grid.working("supply", "Product check", supply),
    )
