"""Invariants of the command line as a whole."""

import os
import subprocess
import sys


def frpxl(*arguments, **environment):
    command = [sys.executable, "-m", "frpxl", *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True)


def test_a_header_that_the_console_cannot_show_stops_nothing(tmp_path):
    (tmp_path / "a.csv").write_text("D,fco,Ef,ffu,t,εco\n150,40,230,3450,0.334,0.002\n", encoding="utf-8")
    run = frpxl("fill", tmp_path / "a.csv", PYTHONIOENCODING="cp1252")
    assert run.returncode == 0 and b"?co" in run.stdout


def test_a_failure_is_one_line(tmp_path):
    for command in ("fill", "compare", "train"):
        run = frpxl(command, tmp_path / "missing.csv")
        assert run.returncode == 1 and run.stderr.startswith(b"frpxl: ") and run.stderr.count(b"\n") == 1
