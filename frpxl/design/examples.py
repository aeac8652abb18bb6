"""The example rows of the template, from the CSV files beside each check."""

import csv
import re
from pathlib import Path

type Cell = float | str | tuple[float, float] | None  # a pair is a number in SI, and in US units


def example_rows(file: Path) -> list[dict[str, Cell]]:
    """The file has each row twice, as its column `units` says."""
    with file.open(encoding="utf-8", newline="") as opened:
        rows = list(csv.DictReader(opened))
    in_si = [row for row in rows if row["units"] == "SI"]
    in_us = [row for row in rows if row["units"] == "US"]
    return [
        {name: _cell(si[name], us[name]) for name in si if name != "units"} for si, us in zip(in_si, in_us, strict=True)
    ]


def _cell(si: str, us: str) -> Cell:
    if not re.fullmatch(r"[\d.]+", si):
        return si or None
    return float(si) if si == us else (float(si), float(us))
