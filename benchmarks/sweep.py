"""Every function on 1, 1,000 and 100,000 rows, and the memory of 1,000,000: `python -m benchmarks.sweep`."""

import resource
from functools import partial

import numpy as np

from benchmarks.__main__ import shown
from benchmarks.race import in_turn
from frpxl import call
from frpxl.core.garbage_collection import collect_garbage_rarely
from frpxl.functions import FUNCTIONS
from frpxl.functions.cells import MAX_CELLS
from frpxl.functions.declaration import Function
from tests.specimens import valid_arguments


def arguments(function: Function, rows: int) -> list[object]:
    given, random = valid_arguments(function), np.random.default_rng(0)
    for quantity in function.quantities if rows > 1 else ():
        if quantity.name != "plies" and not quantity.optional:
            given[quantity.name] = (given[quantity.name] * random.uniform(0.9, 1.1, (rows, 1))).tolist()
    if "rows" in given:
        (row,) = given["rows"]
        factors = random.uniform(0.97, 1, (min(rows, MAX_CELLS // len(row)), len(row))).tolist()
        scaled = (zip(given["headers"][0], row, each, strict=True) for each in factors)
        given["rows"] = [
            [c * f if type(c) is float and h not in ("plies", "gamma", "nb", "nh") else c for h, c, f in cells]
            for cells in scaled
        ]
    if "tests" in given:
        screen = function.problem.test_screen
        single = {"ecu": 0.02, "fcc": 100, **valid_arguments(function), "Pu": 12}
        given["tests"] = [screen.names, *[[single[name] for name in screen.names]] * 5]
    if "measured" in given:
        given = {name: random.uniform(1, 2, (rows, 1)).tolist() for name in given}
    return list(given.values())


def main() -> None:
    collect_garbage_rarely()  # as the server and the add-in do
    for name in ("FRP_STRAIN_STACK", "FRP_BOND_CATBOOST", "FRP_STRAIN_RANGE", "FRP_STRAIN_CHECK"):
        (seconds,) = in_turn(partial(call, name, *arguments(FUNCTIONS[name], 1_000_000)), rounds=1)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{name}, 1,000,000 rows: {shown(seconds)}; the process has peaked at {peak:.0f} MB")
    for function in FUNCTIONS.values():
        takes_many = (
            function.name == "FRP_SCORE"
            or "rows" in valid_arguments(function)
            or (function.layout != "table" and function.quantities)
        )
        runs = [
            partial(call, function.name, *arguments(function, rows))
            for rows in (1, 1000, 100_000)[: 3 if takes_many else 1]
        ]
        runs[0]()
        print(f"{function.name:26}", *(f"{shown(in_turn(run, rounds=3)[0]):>10}" for run in runs), flush=True)


if __name__ == "__main__":
    main()
