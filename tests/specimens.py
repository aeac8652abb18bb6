"""Invented specimens for tests. None of them is a test result."""

import numpy as np
import pandas as pd

import frpxl
from frpxl.estimates.problems import BOND
from frpxl.functions.declaration import Block
from frpxl.hosts.excel.self_test import typical_arguments

CARBON = (150, 40, 230, 3450, 0.334)
ARAMID = (150, 50, 120, 2900, 0.5)
JOINT = (35, 230, 0.167, 200, 50, 150)
TIED_COLUMN = ("rectangle", 400, 600, 30, 25, 4800, 420, 230, 3450, 0.167, 0.95)

_VALUES = {
    **dict(zip(("D", "fco", "Ef", "ffu", "t"), ARAMID, strict=True)),
    **{"eco": 0.0022, "H": 300, "fc": 25, "L": 200, "bf": 50, "bc": 150, "gamma": 1.25},
    **{"shape": "rectangle", "b": 400, "h": 600, "rc": 30, "Ast": 4800, "fy": 420, "tply": 0.3, "CE": 0.85},
    **{"plies": 4, "Pu": 3800, "dead": 2000, "live": 800, "spiral": False, "units": "SI", "model": "recommended"},
    **{
        "fibre": "aramid",
        "exposure": "interior",
        "problem": "bond",
        "check": "column",
        "ending": "teng",
        "show": "all",
        "fcu": 45,
        "side": 100,
        "result": None,
        "loads": None,
    },
    **{"measured": [[1.0], [2.0], [3.5]], "predicted": [[1.1], [1.9], [3.0]]},
}


def valid_arguments(function):
    """Every argument of a function, by name, with a value that it accepts."""

    def value(argument):
        if isinstance(argument, Block) and argument.name == "tests":
            names, measured = function.problem.test_screen.names, {"ecu": 0.02, "fcc": 100, "Pu": 12}
            header = [f"{q.name} ({q.dimension.si or 'fraction'})" for q in function.problem.test_screen.quantities]
            return [[*header, "fibre"], [(_VALUES | measured)[name] for name in (*names, "fibre")]]
        if argument.name in ("headers", "rows", "row"):
            return typical_arguments(function)[[a.name for a in function.arguments].index(argument.name)]
        return _VALUES[argument.name]

    return {argument.name: value(argument) for argument in function.arguments}


def simulated_carbon(rows=30, factor=1.25, seed=1):
    """Carbon jackets whose strain is `factor` times Teng's, give or take 3 %."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "D": 150.0,
            "fco": random.uniform(28, 48, rows).round(1),
            "Ef": 235.0,
            "ffu": 3800.0,
            "t": 0.167 * random.integers(1, 5, rows),
        }
    )
    return table.assign(ecu=frpxl.strain(table, model="teng") * factor * random.lognormal(0, 0.03, rows))


def simulated_joints(rows=40, factor=1.3, seed=1):
    random = np.random.default_rng(seed)
    bounds = {"fc": (20, 55), "Ef": (150, 240), "t": (0.15, 1.2), "L": (80, 350), "bf": (30, 90), "bc": (100, 200)}
    table = pd.DataFrame({name: random.uniform(*ends, rows) for name, ends in bounds.items()})
    return table.assign(Pu=frpxl.bond(table, model="chen_teng") * factor * random.lognormal(0, 0.03, rows))


def anywhere_accepted(problem, rows, seed=0):
    """Specimens drawn over the whole accepted range, a tenth of their values on its very limits. Base units."""
    random = np.random.default_rng(seed)
    shares = random.uniform(-0.05, 1.05, (len(problem.arguments), rows)).clip(0, 1)
    table = pd.DataFrame(
        {q.name: q.low * (q.high / q.low) ** x for q, x in zip(problem.arguments, shares, strict=True)}
    )
    if problem is not BOND:
        table.loc[::2, ["eco", "H"]] = np.nan
    return table[accepted(problem, table)].reset_index(drop=True)


def accepted(problem, table):
    values = table.assign(measured=problem.measured.typical).to_numpy().T
    return ~np.isin(np.arange(len(table)), list(problem.test_screen.refusals(values)))
