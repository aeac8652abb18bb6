"""The bond design sheet: the design strength of each anchorage against its load."""

from frpxl.equations.aci_440_2r_17 import SOURCE
from frpxl.functions.bond_design import GAMMA
from frpxl.problems import BC, BF, FC, PLIES, L
from frpxl.quantities import Quantity
from frpxl.sheets.builder import grid, style
from frpxl.sheets.builder.grid import Field, Grid
from frpxl.sheets.builder.pages import Pages
from frpxl.sheets.builder.switch import UNITS
from frpxl.sheets.template import products
from frpxl.sheets.template.products import CARBON, CARBON_LAMINATE, GLASS, USABLE
from frpxl.units import FORCE, LENGTH

_PLIES = PLIES._replace(low=1)
_DEMAND = Quantity("demand", "Factored force that the bond must anchor", FORCE, 10, 1e4, 1e7)
_FRP = "{Ef},{plies}*{tply}"

_CHECK = grid.first_of(
    {
        **products.REFUSALS,
        grid.is_outside(_PLIES): '"Refused: plies must be a number from 1 to 100"',
        "{plies}<>INT({plies})": '"Refused: plies must be a whole number"',
        grid.is_outside(GAMMA): '"Refused: give gamma, the partial factor of your standard (1 to 5)"',
        f'AND({{demand}}<>"",{grid.is_outside(_DEMAND)})': '"Refused: the demand must be a positive force"',
    },
    f"_xlfn.CONCAT(FRP_BOND_CHECK({grid.blank_stays_blank('fc')},{_FRP},{grid.blank_stays_blank('L', 'bf', 'bc')},"
    f'{UNITS},"chen_teng"))',
)
_DOUBTS = f'IF({{check}}="","",{products.DOUBT}&IF({grid.starts("check", "Caution")},{grid.after_colon("check")},""))'
_LENGTH = 'IF({L}<{Le},"L is under the effective length Le. ","L reaches Le: a longer bond adds nothing. ")'
_VERDICT = grid.first_of(
    {
        f"NOT({grid.starts('check', *USABLE)})": "{check}",
        "NOT(ISNUMBER({strength}))": '"Refused: the product\'s ffu/Ef is no real rupture strain: check their units"',
        '{demand}=""': '"Incomplete: give the demand. "&{doubts}',
        "{demand}>{strength}": f'"Fails: "&{_LENGTH}&{{doubts}}',
        '{doubts}<>""': '"Caution: "&{doubts}',
    },
    f'"OK: "&{_LENGTH}',
)


def _usable(formula: str) -> str:
    return grid.only_if("check", USABLE, formula)


BOND_DESIGN = Grid(
    "Bond design",
    "Bond design",
    "DESIGN VALUES: the characteristic bond strength of Chen and Teng (2001) over your partial factor gamma, capped at "
    "rupture (CE ffu).",
    "The first rows are examples, and so is their gamma. About 4 % of tests fall below the unfactored strength. The "
    f"debonding strain is the limit of {SOURCE} for a beam, and is no part of the status.",
    style.DESIGN_COLOUR,
    {
        "Joint": (
            Field("mark", "Mark", 9, style.LEFT | style.BOLD),
            grid.typed(FC._replace(meaning="Specified cylinder strength of the concrete"), 6.5),
            *(grid.typed(quantity, 6.5) for quantity in (L, BF, BC)),
            grid.typed(_PLIES, 6, "Plies"),
            products.PRODUCT,
            products.EXPOSURE,
        ),
        "Safety and load": (grid.typed(GAMMA), grid.typed(_DEMAND, 8.5, "Demand")),
        "Design": (
            grid.result("Le", "Le", _usable(f"SUM(FRP_BOND_LENGTH({{fc}},{_FRP},{UNITS}))"), "0.0", LENGTH, 7),
            grid.result(
                "strength",
                "Resistance",
                _usable(f"SUM(FRP_BOND_DESIGN({{fc}},{_FRP},{{L}},{{bf}},{{bc}},{{CE}}*{{ffu}},{{gamma}},{UNITS}))"),
                "0.00",
                FORCE,
                10.5,
                main=True,
            ),
            grid.result(
                "utilisation", "Utilisation", _usable('IF({demand}="",NA(),{demand}/{strength})'), "0.00", width=10
            ),
            grid.result(
                "debonding",
                "Debonding strain",
                _usable(f"SUM(FRP_DEBOND_STRAIN({{fc}},{_FRP},{{ffu}},{{CE}},{UNITS}))"),
                "0.00%",
                width=10.5,
            ),
            *grid.status_fields("verdict", "Remarks", 42),
        ),
        grid.WORKING: (
            *products.working_fields("{fc}:{plies}"),
            grid.working("check", "Input check", grid.or_uncalculated(_CHECK)),
            grid.working("doubts", "Doubts", _DOUBTS),
            grid.working("verdict", "Verdict", _VERDICT),
        ),
    },
    [
        ("A1", (30, 4.4), (300, 12), (100, 4), (250, 10), 1, CARBON, "interior", 1.25, (15, 3.4)),
        ("A2", (30, 4.4), (120, 5), (100, 4), (250, 10), 2, CARBON_LAMINATE, "exterior", 1.25, (20, 4.5)),
        ("A3", (25, 3.6), (250, 10), (75, 3), (200, 8), 1, GLASS, "interior", 1.25, (12, 2.7)),
    ],
    rows=30,
)


def add_bond_design(pages: Pages) -> None:
    BOND_DESIGN.add_summary(BOND_DESIGN.add_to(pages), "L")
