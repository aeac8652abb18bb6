"""Joining a user's tests to the published ones."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from frpxl.core.arrays import Tests
from frpxl.core.errors import FrpxlError
from frpxl.estimates import databases
from frpxl.estimates.models.training_groups import OWN, count_specimens
from frpxl.estimates.problems import Problem

MIN_TESTS = 15
MIN_SPECIMENS = 6
MAX_OWN_TESTS = 10_000


class Gathered(NamedTuple):
    tests: Tests
    repeats: list[str]


def gather(problem: Problem, sheets: Sequence[Tests], *, only_mine: bool = False) -> Gathered:
    if sum(map(len, sheets)) > MAX_OWN_TESTS:
        raise FrpxlError(f"Retraining takes at most {MAX_OWN_TESTS:,} {problem.name} tests of your own.")
    has_databases = databases.available(problem) and not only_mine
    tables, repeats = [databases.load(problem)] if has_databases else [], []
    if sheets:
        own = pd.concat(sheets, ignore_index=True)
        repeated = _repeats(problem, own, has_databases)
        repeats = [
            f"{own['source'][at]}, row {own['row'][at]}: repeats {what}" for at, what in sorted(repeated.items())
        ]
        own = own.drop(index=list(repeated))
        tables.append(own.assign(source=OWN + own["source"].astype(str), series=OWN + own["series"].astype(str)))
    return Gathered(pd.concat(tables, ignore_index=True), repeats)


def _repeats(problem: Problem, own: Tests, has_databases: bool) -> dict[int, str]:
    # Within the user's tables only an exact copy is a repeat: companion specimens often come close.
    numbers = own[problem.test_screen.names].fillna(0)
    first = own.index.to_series().groupby([numbers[name] for name in numbers]).transform("first")
    found = {at: f"{own['source'][was]}, row {own['row'][was]}" for at, was in first.items() if at != was}
    if has_databases:
        known = databases.load(problem, left_out_too=True)
        for at, was in enumerate(databases.repeats_of(problem, own, known).tolist()):
            if was >= 0:
                found[at] = f"the published test {known['source'][was]}, row {known['row'][was]}"
    return found


def shortfall(problem: Problem, tests: Tests, *, only_mine: bool = False) -> str | None:
    """Why these tests are too few to train on, if they are."""
    specimens = count_specimens(problem, tests)
    if len(tests) >= MIN_TESTS and specimens >= MIN_SPECIMENS:
        return None
    mend = "Leave out --only-mine" if only_mine else "Run `frpxl data`"
    return (
        f"Too few {problem.name} tests to train on: {len(tests)} of {specimens} different specimens, where "
        f"{MIN_TESTS} of {MIN_SPECIMENS} are needed. {mend} to add the published tests, or use "
        f"FRP_{problem.name.upper()}_CALIBRATED."
    )
