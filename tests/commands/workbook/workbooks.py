"""Reading the template, and a made-up schedule to type into it."""

import math
import random
import subprocess
from pathlib import Path
from typing import NamedTuple

import openpyxl
from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl import CellError
from frpxl.commands.workbook.builder.grid import FIRST_ROW
from frpxl.commands.workbook.check_sheets import grid_of
from frpxl.design import CHECKS
from tests.hosts.office import SYSTEM_PYTHON
from tests.support import ROOT

CARBON, CARBON_LAMINATE, GLASS = "Example carbon sheet", "Example carbon laminate", "Example glass laminate"
ESTIMATES, DESIGN = (ROOT / "workbook" / name for name in ("frpxl.xlsx", "frpxl-design.xlsx"))
SCHEDULE, BOND_DESIGN = grid_of(CHECKS["column"]), grid_of(CHECKS["anchorage"])
TOP = xl_rowcol_to_cell(FIRST_ROW, SCHEDULE.first_input)  # of every check's sheet
FIRST_SPECIMEN = xl_rowcol_to_cell(FIRST_ROW, 0)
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
    rows = [dict(zip(grid.fields, row, strict=False)) for row in calc.read(grid.name)[FIRST_ROW:]]
    return [row for row in rows if row[grid.name_key] is not None]


class Column(NamedTuple):
    """A row of the schedule's inputs. As it stands, it needs two plies."""

    mark: str
    shape: object = "rectangle"
    b: object = 450
    h: object = 450
    rc: object = 30
    fc: object = 30
    fy: object = 420
    spiral: object = "ties"
    length: object = 1600
    Ast: object = 3900
    bars: object = None
    cover: object = None
    nb: object = None
    nh: object = None
    edge: object = None
    Pu: object = 3900
    Mx: object = None
    My: object = None
    Vu: object = None
    dead: object = 1900
    live: object = 1000
    Av: object = None
    s: object = None
    fyt: object = None
    plies: object = None
    product: object = CARBON
    exposure: object = "interior"


# What is changed in that column, its status, and words of the reason.
ODD_COLUMNS = [
    ({"h": 1000, "Pu": 8000}, "Fails", "the shape"),
    ({"rc": 5}, "Fails", "corner radius"),
    ({"fc": 80, "Pu": 9000}, "Fails", "concrete's strength"),
    ({"Pu": 20000}, "Fails", "strain cap"),
    ({"shape": "circle", "b": 500, "Pu": 4600, "dead": 3200, "live": 200}, "Fails", "bare column must carry"),
    ({"dead": None, "live": None}, "Incomplete", "give dead and live"),
    ({"Mx": 85}, "Incomplete", "layout is assumed"),
    ({"My": -85, "bars": "8T25", "cover": 40}, "OK", "3 by 3 bars"),
    ({"Mx": 900, "nb": 3, "nh": 3, "edge": 60, "Pu": 500, "dead": 0, "live": 0}, "Fails", "bending governs"),
    ({"Mx": "see note"}, "Refused", "must be a number"),
    ({"Mx": "=1/0"}, "Refused", "holds the error"),
    ({"Mx": 0}, "OK", "2 plies"),
    ({"Vu": 250}, "Incomplete", "give the ties"),
    ({"Vu": 250, "Av": 157, "s": 150, "fyt": 420}, "OK", "2 plies"),
    ({"shape": "Rectangular ", "exposure": "Interior", "product": CARBON.upper()}, "OK", "2 plies"),
    ({"fc": 4500}, "Refused", "psi"),
    ({"b": 0.45}, "Refused", "typed in m?"),
    ({"Pu": 3.9, "dead": None, "live": None}, "Refused", "MN"),
    ({"Pu": -3900}, "Fails", "tension"),
    ({"Ast": 0.02}, "Refused", "not a ratio"),
    ({"fc": "3O"}, "Refused", "must be a number"),
    ({"shape": "hexagon"}, "Refused", "shape must be"),
    ({"shape": None}, "Refused", "shape is missing"),
    ({"Ast": None}, "Refused", "Ast is missing"),
    ({"rc": None}, "Refused", "rc is missing"),
    ({"Pu": None}, "Refused", "Pu is missing"),
    ({"product": None}, "Refused", "choose a product"),
    ({"product": "Unheard of"}, "Refused", "listed once on the Products sheet"),
    ({"exposure": None}, "Refused", "fibre and exposure"),
    ({"exposure": "outside"}, "Refused", "exposure must be"),
    ({"fy": "=NA()"}, "Refused", "fy holds the error"),
    ({"Pu": 3000}, "OK", "designed for 1.2 dead + 1.6 live"),
    ({"length": 9000}, "Fails", "buckles"),
    ({"shape": "square", "h": 3000}, "Refused", "a square's h"),
    ({"shape": "square", "h": None}, "OK", "2 plies"),
    ({"plies": 1}, "Fails", "1 ply given"),
    ({"plies": 0}, "Fails", "0 plies given"),
    ({"plies": 2.5}, "Refused", "whole number"),
    ({"fy": 830}, "OK", "fy counts as 550"),
    ({"exposure": "Parking garage"}, "OK", "plies"),
]


def schedule(count=200, seed=0):
    """The odd columns, marked X0 and on, shuffled among ordinary ones of both shapes."""
    draw = random.Random(seed)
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
                Ast=round(0.02 * area),
                spiral=draw.choice(("ties", "spiral", None)) if circle else "ties",
                Pu=Pu,
                dead=round(0.5 * Pu),
                live=round(0.25 * Pu),
                product=draw.choice(list(PRODUCTS)),
                plies=draw.choice((None, None, None, 1, 3, 6)),
                exposure=draw.choice(("interior", "exterior", "aggressive")),
            )
        )
    draw.shuffle(columns)
    return columns


class Anchorage(NamedTuple):
    """A row of the bond design's inputs, which passes as it stands."""

    mark: str
    fc: object = 30
    L: object = 300
    bf: object = 100
    bc: object = 250
    gamma: object = 1.5
    demand: object = 10
    plies: object = 2
    product: object = CARBON
    exposure: object = "exterior"


ODD_ANCHORAGES = [
    ({"gamma": None}, "Refused"),
    ({"plies": 1.5}, "Refused"),
    ({"bf": 300}, "Refused"),
    ({"demand": None}, "Incomplete"),
    ({"demand": 99}, "Fails"),
    ({"demand": -5}, "Refused"),
    ({"L": 900}, "Caution"),
    ({"fc": 10}, "Fails"),
]


def anchorages(count, seed):
    """The odd anchorages, shuffled among random ones."""
    draw = random.Random(seed)
    rows = [Anchorage(f"X{at}", **changes) for at, (changes, _) in enumerate(ODD_ANCHORAGES)]
    while len(rows) < count:
        sizes = {"fc": draw.randint(20, 50), "L": draw.randint(60, 400), "demand": draw.randint(5, 40)}
        rows.append(
            Anchorage(f"A{len(rows)}", **sizes, plies=draw.choice((None, 1, 3)), product=draw.choice(list(PRODUCTS)))
        )
    draw.shuffle(rows)
    return rows


def change_rows(calc, *arguments):
    script, pipe = Path(__file__).with_name("uno_rows.py"), calc.bridge.args[-1]
    subprocess.run([SYSTEM_PYTHON, "-I", "-B", script, pipe, *map(str, arguments)], check=True)


def assert_reads_as(calc, path):
    stored = stored_values(path)
    assert calc.sheets() == list(stored)
    del stored["Working"]  # which is large, and shows on the other sheets
    for name, expected in stored.items():
        found = filled(calc.read(name))
        is_charted = name.startswith(("Column diagram", "Data", "Compare"))  # and needs #N/A for its gaps
        gaps = [CellError("#N/A")] * is_charted
        assert not [place for place, value in found.items() if isinstance(value, CellError) and value not in gaps], name
        assert differences(found, expected) == {}, name
