"""Each command that reads a table, on simulated joints: `python -m benchmarks.commands`. Run `frpxl data` first."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.__main__ import shown
from benchmarks.race import seconds
from frpxl import paths
from frpxl.commands.fill import fill_cells
from frpxl.commands.train.joining_tests import MAX_OWN_TESTS
from frpxl.design import CHECKS
from tests.commands.report.schedules import as_table, members, saved
from tests.specimens import simulated_joints

COMMANDS = {
    "fill": (1, 1000, 100_000),
    "compare": (1, 1000, 100_000),
    "train": (1, 1000, MAX_OWN_TESTS),
}


def _as_the_ribbon(schedule: list[dict[str, object]]) -> None:
    assert fill_cells(as_table(schedule)).cells


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"  # so that no simulated model lands among the user's
        shutil.copytree(paths.home() / "data", home / "data")
        environment = {**os.environ, "FRPXL_HOME": str(home)}
        run = partial(subprocess.run, env=environment, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        frpxl = [sys.executable, "-m", "frpxl"]
        for command, sizes in COMMANDS.items():
            for rows in sizes:
                simulated_joints(rows).round(3).to_csv(Path(folder) / f"{rows}.csv", index=False)
                print(
                    f"{command}, {rows:,} rows: {shown(seconds(partial(run, [*frpxl, command, f'{rows}.csv'])))}",
                    flush=True,
                )
        for check in CHECKS:
            for rows in (1, 1000, 20_000):
                schedule = members(check, rows, seed=rows)
                table = saved(Path(folder) / f"{check}{rows}.csv", schedule)
                by_command, by_ribbon = partial(run, [*frpxl, "fill", table]), partial(_as_the_ribbon, schedule)
                times = f"{shown(seconds(by_command))}; the ribbon's Python: {shown(seconds(by_ribbon))}"
                print(f"fill, {rows:,} of {check}: {times}", flush=True)
        print(f"train, all three problems: {shown(seconds(partial(run, [*frpxl, 'train'])))}")


if __name__ == "__main__":
    main()
