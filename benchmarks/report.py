"""`frpxl report` on schedules of different members, start-up included: `python -m benchmarks.report`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from frpxl.design import CHECKS
from tests.commands.report.schedules import members, saved


def main() -> None:
    runs = [(check, 200) for check in CHECKS] + [("column", 1), ("column", 1000)]
    with TemporaryDirectory() as folder:
        for check, count in runs:
            table = saved(Path(folder) / "table.csv", members(check, count, seed=11))
            for suffix in (".pdf", ".xlsx"):
                command = [sys.executable, "-m", "frpxl", "report", table, "-o", table.with_suffix(suffix), "--force"]
                start, process = time.perf_counter(), subprocess.Popen(command, stdout=subprocess.DEVNULL)
                _, status, usage = os.wait4(process.pid, 0)
                seconds = time.perf_counter() - start
                print(f"{check}, {count}, {suffix}: {seconds:.1f} s, {usage.ru_maxrss / 1024:.0f} MB, status {status}")


if __name__ == "__main__":
    main()
