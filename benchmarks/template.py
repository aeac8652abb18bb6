"""The template in real Calc: building it, recalculating a 200-column schedule, and editing one cell."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from xlsxwriter.utility import xl_rowcol_to_cell as cell

from frpxl import paths
from frpxl.commands.workbook import build_template, my_tests
from frpxl.commands.workbook.builder.grid import FIRST_ROW, Grid
from frpxl.commands.workbook.estimates import CYLINDERS, JOINTS
from tests.commands.workbook.workbooks import SCHEDULE, TOP, Column, schedule
from tests.hosts.office import Office

ROUNDS = 7


def _report(what: str, work: Callable[[int], object]) -> None:
    seconds = []
    for turn in range(ROUNDS):
        start = time.perf_counter()
        work(turn)
        seconds.append(time.perf_counter() - start)
    print(f"{what}: median {median(seconds):.3f} s, {min(seconds):.3f} to {max(seconds):.3f} s in {ROUNDS} rounds")


def _edit(calc: Office, grid: Grid, key: str, value: float, *shown: str) -> None:
    """Calc recalculates only what is looked at, so read the row, and the sheets that follow it."""
    calc.write(grid.name, cell(FIRST_ROW, grid.position(key)), [[value]])
    calc.read(grid.name, f"A1:AF{FIRST_ROW + 1}")
    for sheet in shown:
        calc.read(sheet)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        estimates, design = Path(folder, "estimates.xlsx"), Path(folder, "design.xlsx")
        which = "without" if build_template(estimates) else "with"
        _report(f"Build the estimates, {which} the databases", lambda _: build_template(estimates))
        _report("Build the design workbook", lambda _: build_template(design, design=True))
        with Office(Path(folder), paths.home()) as calc:
            calc.open(design)
            calc.write(SCHEDULE.name, TOP, [Column("C1"), *schedule(199)])
            calc.recalculate()
            _report("Recalculate the design, with 200 columns", lambda _: calc.recalculate())
            _report("Edit a column", lambda n: _edit(calc, SCHEDULE, "Pu", 3901 + n, "Column calculation", "Products"))
            calc.open(estimates)
            # Made-up tests, so that calibration has work to do.
            joints = [[None, None, 35, 230, 0.167, 200, 50, 150, 12 + at / 10] for at in range(30)]
            calc.write(my_tests.BOND_TESTS.name, cell(my_tests.HEADER_ROW + 1, 0), joints)
            calc.recalculate()
            _report("Recalculate the estimates", lambda _: calc.recalculate())
            _report("Edit a cylinder", lambda n: _edit(calc, CYLINDERS, "fco", 46 + n, "Cylinder detail"))
            _report("Edit a joint, with 30 own tests", lambda n: _edit(calc, JOINTS, "fc", 36 + n, "Bond detail"))


if __name__ == "__main__":
    main()
