"""Reading the template, and a made-up schedule to type into it."""

import math
import random
from typing import NamedTuple

import openpyxl
from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl import CellError
from frpxl.sheets.builder.grid import FIRST_ROW
from frpxl.sheets.template.products import CARBON, CARBON_LAMINATE, GLASS
from tests.support import ROOT

COMMITTED = ROOT / "workbook" / "frpxl.xlsx"
TOP = xl_rowcol_to_cell(FIRST_ROW, 0)
# As on the Products sheet: fibre, Ef, ffu, tply.
PRODUCTS = {
    CARBON: ("carbon", 230, 3450, 0.333),
    CARBON_LAMINATE: ("carbon", 80, 850, 1),
    GLASS: ("glass", 24, 460, 1.3),
}


def filled(rows):
    return {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell not in (None, "")}


def stored_values(path):
    """Sheet -> (row, column) -> the value in the file."""
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    return {
        sheet.title: filled([CellError(c.value) if c.data_type == "e" else c.value for c in row] for row in sheet.rows)
        for sheet in book
    }


def differences(found, expected):
    """The places whose values differ by more than rounding."""

    def same(a, b):
        return math.isclose(a, b, rel_tol=1e-9) if {type(a), type(b)} <= {int, float} else a == b

    pairs = {place: (found.get(place), expected.get(place)) for place in found | expected}
    return {place: pair for place, pair in pairs.items() if not same(*pair)}


def records(calc, grid):
    """The rows of a grid in Calc that have a name, each as a dict of its fields."""
    return [dict(zip(grid.fields, row, strict=False)) for row in calc.read(grid.name)[FIRST_ROW:] if row[0] is not None]


class Column(NamedTuple):
    """A row of the schedule's inputs. As it stands, it needs two plies."""

    mark: str
    shape: object = "rectangle"
    b: object = 450
    h: object = 450
    rc: object = 30
    fc: object = 30
    Ast: object = 3900
    fy: object = 420
    spiral: object = "ties"
    Pu: object = 3900
    Mu: object = None
    dead: object = 1900
    live: object = 1000
    height: object = 3000
    product: object = CARBON
    exposure: object = "interior"


# What is changed in that column, its status, and words of the reason.
ODD_COLUMNS = [
    ({"h": 1000, "Pu": 8000}, "Fails", "the shape"),
    ({"rc": 5}, "Fails", "corner radius"),
    ({"fc": 80, "Pu": 9000}, "Fails", "concrete's strength"),
    ({"Pu": 20000}, "Fails", "strain cap"),
    ({"Pu": 4600, "dead": 3500, "live": 200}, "Fails", "bare column must carry"),
    ({"dead": None, "live": None}, "Incomplete", "Give dead and live"),
    ({"Mu": 85}, "Incomplete", "bending is not checked"),
    ({"Mu": -85, "Pu": 3000}, "Incomplete", "bending is not checked"),
    ({"Mu": "see note"}, "Incomplete", "bending is not checked"),
    ({"Mu": "=1/0"}, "Incomplete", "bending is not checked"),
    ({"Mu": 0}, "OK", "2 plies"),
    ({"shape": "Rectangular ", "exposure": "Interior", "product": CARBON.upper()}, "OK", "2 plies"),
    ({"fc": 4500}, "Refused", "psi"),
    ({"b": 0.45}, "Refused", "typed in m?"),
    ({"Pu": 3.9, "dead": None, "live": None}, "Refused", "MN"),
    ({"Pu": -3900}, "Refused", "Pu"),
    ({"Ast": 0.02}, "Refused", "not a ratio"),
    ({"fc": "3O"}, "Refused", "must be a number"),
    ({"shape": "hexagon"}, "Refused", "shape must be"),
    ({"shape": None}, "Refused", "shape is missing"),
    ({"Ast": None}, "Refused", "Ast is missing"),
    ({"rc": None}, "Refused", "rc is missing"),
    ({"Pu": None}, "Refused", "Pu is missing"),
    ({"product": None}, "Refused", "choose a product"),
    ({"product": "Unheard of"}, "Refused", "not on the Products sheet"),
    ({"exposure": None}, "Refused", "exposure must be"),
    ({"exposure": "outside"}, "Refused", "exposure must be"),
    ({"fy": "=NA()"}, "No answer", "holds an error"),
]


def schedule(count=200):
    """The odd columns, marked X0 and on, shuffled among ordinary ones of both shapes."""
    draw = random.Random(0)
    columns = [Column(f"X{at}", **changes) for at, (changes, _, _) in enumerate(ODD_COLUMNS)]
    while len(columns) < count:
        b, fc, circle = draw.randrange(300, 650, 50), draw.randrange(20, 45, 5), draw.random() < 0.4
        h = None if circle else b + draw.choice((0, 100, 200))
        area = 0.785 * b * b if circle else b * h
        Pu = round(0.52 * area * (0.85 * fc + 8) * draw.uniform(0.85, 1.3) / 1000)
        columns.append(
            Column(
                f"C{len(columns)}",
                *(("circle", b, None, None) if circle else ("rectangle", b, h, 30)),
                fc,
                round(0.02 * area),
                spiral=draw.choice(("ties", "spiral", None)) if circle else "ties",
                Pu=Pu,
                dead=round(0.5 * Pu),
                live=round(0.25 * Pu),
                product=draw.choice(list(PRODUCTS)),
                exposure=draw.choice(("interior", "exterior", "aggressive")),
            )
        )
    draw.shuffle(columns)
    return columns
