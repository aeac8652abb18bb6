"""Invented members, and ways to check them."""

import csv

from frpxl import call
from tests.support import ROOT
from tests.tables.invented import table

CASES = ROOT / "tests" / "cases"
FRP = {"Ef": 230, "ffu": 3450, "tply": 0.333, "CE": 0.95}
SECTION = {"shape": "rectangle", "b": 450, "h": 450, "rc": 30, "fc": 30, "Ast": 3900, "fy": 420}
COLUMN = SECTION | FRP | {"Pu": 3900, "dead": 1900, "live": 1000}  # needs two plies
ANCHORAGE = {"fc": 30, "L": 300, "bf": 100, "bc": 250, "gamma": 1.25, "demand": 15} | FRP  # needs one


def case(name):
    with (CASES / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def results(check, rows, *names, units=None):
    """A list of the named results for each row under the header."""
    return call(f"FRP_{check}", rows[:1], rows[1:], [list(names)], units)


def column(*names, without="", **changes):
    return results("COLUMN", table(COLUMN, without, **changes), *names)[0]


def anchorage(*names, without="", **changes):
    return results("ANCHORAGE", table(ANCHORAGE, without, **changes), *names)[0]


_KSI, _KIP = 6.894757293168361, 4.4482216152605
_SIZES = {
    "b h d bf tply dfv wf sf s d2 bflange hflange c x Le": 25.4,
    "As As2 Av": 25.4**2,
    "fc fy fyt ffu fss ffs fcs": _KSI,
    "Ef": _KSI / 1000,
    "Vu Vdead Vlive Vend Vc Vs Vf phiVn": _KIP,
    "Mu Mdead Mlive Mns Mnf phiMn phiMn,bare": _KIP * 0.3048,
}


def converted(beam, given, wanted):
    """A beam's inputs or results, from "SI" or "US" to either."""
    power = (wanted == "SI") - (given == "SI")
    sizes = {name: size**power for names, size in _SIZES.items() for name in names.split()}
    return {name: value * sizes[name] if name in sizes and value else value for name, value in beam.items()}
