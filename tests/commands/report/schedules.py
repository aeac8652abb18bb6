"""Invented schedules that take every branch of the checks."""

import csv
import random

from frpxl.core.quantities import Quantity
from frpxl.design import CHECKS
from frpxl.estimates.problems import CYLINDER, JOINT

_WRAPS = (
    {"Ef": 230, "ffu": 3450, "tply": 0.333, "fibre": "carbon"},
    {"Ef": 24, "ffu": 460, "tply": 1.3, "fibre": "glass"},
)


def _column(pick, some):
    b, fc = pick(300, 700), pick(20, 60)
    shape = some("circle", "square", "rectangle", "rectangle")
    h = {"circle": None, "square": None, "rectangle": b * pick(0.7, 2.1)}[shape]
    area = b * (h or b) * (0.785 if shape == "circle" else 1)
    Pu = area * fc / 1000 * some(pick(0.45, 0.8), pick(0.45, 0.8), pick(0.2, 0.6), pick(0.2, 0.6), -pick(0.01, 0.2))
    row = {"shape": shape, "b": b, "h": h, "fc": fc, "fy": pick(300, 600), "Pu": Pu}
    row |= {"rc": None if shape == "circle" else pick(10, 60), "Ast": area * pick(0.01, 0.03)}
    row |= {"spiral": some("ties", "spiral"), "length": some(None, b * pick(4, 6), b * pick(4, 14))}
    row |= some({}, {"dead": abs(Pu) * pick(0.3, 0.6), "live": abs(Pu) * pick(0.1, 0.3)})
    row |= {"nb": 8 if shape == "circle" else 3, "nh": None if shape == "circle" else 4, "edge": pick(50, 70)}
    moments = {name: abs(Pu) * b / 1000 * pick(-0.2, 0.25) for name in ("Mx", "My")}
    ties = {"Av": pick(150, 300), "s": pick(100, 300), "fyt": pick(300, 500)}
    shears = {name: area / 1000 * pick(-1.3, 1.3) for name in ("Vu", "V2", "V3")}
    shear = some({}, {}, ties | {"Vu": shears.pop("Vu")}, ties | shears, {"V2": pick(1, 60), "V3": pick(1, 9)})
    return row | some({}, {}, moments, {"Mx": moments["Mx"]}) | shear


def _flexure(pick, some):
    b, h = pick(250, 500), pick(400, 800)
    d, fy = h - pick(45, 70), pick(350, 520)
    As = b * d * some(pick(0.004, 0.012), pick(0.012, 0.03))
    Mu = 0.8 * As * fy * d / 1e6 * pick(0.85, 1.25)
    row = {"b": b, "h": h, "d": d, "As": As, "fy": fy, "fc": pick(16, 50), "bf": b * pick(0.5, 0.9), "Mu": Mu}
    row |= {"Mdead": Mu * pick(0.2, 0.35), "Mlive": Mu * pick(0.25, 0.4), "Mi": some(None, None, Mu * pick(0, 0.9))}
    row |= some({}, {"bflange": b * pick(1.2, 3), "hflange": pick(50, 120)}) | some({}, {"As2": As / 3, "d2": 50})
    row |= {"Vend": some(None, pick(20, 200), pick(20, 200)), "Vc": some(None, pick(80, 120))}
    return row | {"Awrap": some(None, pick(100, 900)), "length": some(None, pick(200, 6000))}


def _shear(pick, some):
    b, d = pick(200, 400), pick(350, 700)
    Vu = b * d / 1000 * pick(1.1, 2.6)
    row = {"b": b, "h": d + 60, "d": d, "fc": pick(16, 45), "dfv": d * pick(0.6, 1.05), "Vu": Vu}
    row |= {"Vdead": Vu * pick(0.2, 0.4), "Vlive": Vu * pick(0.2, 0.35), "scheme": some("full", "U", "sides")}
    row |= some({"Av": pick(150, 250), "s": pick(120, 280), "fyt": pick(380, 500)}, {"Vs": pick(40, 200), "Vc": 100})
    row |= some({}, {"wf": pick(80, 150), "sf": pick(160, 350)}) | {"angle": some(None, None, pick(40, 80))}
    return row | {"hflange": some(None, pick(80, 150)), "rc": some(None, pick(10, 30)), "length": pick(900, 2000)}


def _anchorage(pick, some):
    row = {"fc": pick(16, 50), "L": pick(60, 400), "bf": pick(50, 120), "bc": pick(150, 400), "gamma": pick(1, 1.5)}
    return row | {"demand": some(None, pick(5, 25), pick(5, 25), pick(5, 25))}


_MAKERS = {"column": _column, "flexure": _flexure, "shear": _shear, "anchorage": _anchorage}


def members(check, count, seed=0, us=False):
    """A dict for each, in SI or US units."""
    dice = random.Random(seed)
    sizes = {q.name: q.dimension for q, *_ in CHECKS[check].inputs if isinstance(q, Quantity)}

    def some(*choices):
        return dice.choice(choices)

    def member(number):
        row = {"mark": f"M{number}"} | _MAKERS[check](dice.uniform, some) | some(*_WRAPS, _WRAPS[0])
        row |= {"CE": dice.uniform(0.55, 0.75), "plies": some(None, None, 1, 3, 6 if check == "anchorage" else 0)}
        row |= {} if check == "anchorage" else {"sustained": some("no", "no", "yes")}
        return {
            name: float(f"{value * sizes[name].size() / sizes[name].size(us):.4g}")
            if name in sizes and value
            else value
            for name, value in row.items()
        }

    return [member(number + 1) for number in range(count)]


def specimens(kind, count, seed=0, us=False):
    """Cylinders or joints, among the tests and far beyond them."""
    dice, specimen = random.Random(seed), {"cylinders": CYLINDER, "joints": JOINT}[kind]

    def pick(low, high):
        return low * (high / low) ** dice.random()

    def one():
        if specimen is JOINT:
            bf = pick(15, 300)
            row = {"fc": pick(7, 110), "Ef": pick(20, 500), "t": pick(0.08, 3), "L": pick(20, 900)}
            return row | {"bf": bf, "bc": bf * pick(1.3, 8)}
        Ef = dice.choice((pick(20, 400), pick(88, 150)))
        row = {
            "D": pick(80, 600),
            "fco": pick(12, 140),
            "Ef": Ef,
            "ffu": Ef * pick(8, 17) * dice.choice((1, 1 + (Ef < 150))),
        }
        row |= {"t": pick(0.1, 1.5), "fibre": dice.choice((None, None, "aramid", "carbon", "flax"))}
        return row | {"eco": dice.choice((None, pick(0.0015, 0.003))), "H": dice.choice((None, pick(200, 900)))}

    sizes = {q.name: q.dimension.size() / q.dimension.size(us) for q in specimen.arguments}
    return [
        {name: value and (value * sizes[name] if name in sizes else value) for name, value in one().items()}
        for _ in range(count)
    ]


def as_table(rows):
    """A header and rows."""
    header = list(dict.fromkeys(name for row in rows for name in row))
    return [header, *([row.get(name) for name in header] for row in rows)]


def saved(path, rows):
    """As a CSV file."""
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(as_table(rows))
    return path
