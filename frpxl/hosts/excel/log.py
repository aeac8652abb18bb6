"""Where the processes that Excel starts print, since they have no console."""

import sys
from pathlib import Path

from frpxl import paths

_MAX_BYTES = 1_000_000


def log_file() -> Path:
    return paths.home() / "excel.log"


def print_to_log() -> None:
    file = log_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    mode = "w" if file.exists() and file.stat().st_size > _MAX_BYTES else "a"
    sys.stdout = sys.stderr = file.open(mode, buffering=1, encoding="utf-8")
