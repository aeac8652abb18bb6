"""A user's file, as the reports take it."""

from pathlib import Path

import pandas as pd

from frpxl.core.errors import FrpxlError
from frpxl.estimates.problems import Problem
from frpxl.tables import FoundTests, ReadOptions, read_tests
from frpxl.tables.own_columns import OwnColumns


def by_problem(source: Path, options: ReadOptions) -> dict[Problem, FoundTests]:
    """The tests of all the sheets, joined for each problem. At least one problem has a usable test."""
    sheets: dict[Problem, list[FoundTests]] = {}
    for found in read_tests(source, with_own_columns=True, **options):
        sheets.setdefault(found.problem, []).append(found)
    joined = {
        problem: FoundTests(
            problem,
            pd.concat([found.tests for found in several], ignore_index=True),
            [rejected for found in several for rejected in found.rejected],
            [line for found in several for line in found.understood],
            own=OwnColumns.joined([found.own for found in several if found.own]),
        )
        for problem, several in sheets.items()
    }
    if not any(len(found.tests) for found in joined.values()):
        first = next((f" The first refused: {found.rejected[0]}." for found in joined.values() if found.rejected), "")
        raise FrpxlError(f"{source.name} holds no usable test.{first}")
    return joined
