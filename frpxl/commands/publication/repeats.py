"""Which tests of a comparison are repeats of one specimen, and what to call them."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from typing import Any

import numpy as np
import pandas as pd

from frpxl.core.arrays import Indices, Tests
from frpxl.estimates.models import training_groups
from frpxl.estimates.problems import Problem
from frpxl.tables.own_columns import OwnColumns

METHOD = (
    "Repeats are tests of one series whose inputs agree within 2 %, or within 10 % if they are named alike. Sets that "
    "your names or another column tell apart are kept apart."
)
_ALIKE = 1.1  # greatest over least
_LAST_PART = re.compile(r"[-_./ #(]+\w{1,2}\)?$|(?<=\d)[A-Za-z]$")  # of C1-2 or C1b


def specimens_of(problem: Problem, tests: Tests, own: OwnColumns | None = None) -> Indices:
    """The same number for the repeats of one specimen, counted in the order of the tests."""
    groups = pd.Series(training_groups.specimen_numbers(problem, tests))
    if own:
        stems = [_LAST_PART.sub("", name) for name in own.names]
        inputs = pd.DataFrame(problem.with_defaults(problem.specimens(tests)))
        named = inputs.groupby([tests["series"].to_numpy(), np.array(stems)])
        is_one_set = (named.transform("max") <= _ALIKE * named.transform("min")).all(axis=1)
        groups = groups.mask(is_one_set, groups.groupby(named.ngroup()).transform("min"))
        for labels in (stems, *filter(_is_a_condition, own.cells.values())):
            groups = _split(groups, pd.Series(labels, dtype=str).fillna(""))
    return pd.factorize(groups)[0]


def _is_a_condition(cells: Sequence[Any]) -> bool:
    """Such as an age or a treatment: each value is shared, and they are not nearly the same number."""
    counts = Counter(cells)
    numbers = [abs(cell) for cell in counts if isinstance(cell, int | float)]
    return min(counts.values()) > 1 and not (len(numbers) == len(counts) and max(numbers) <= _ALIKE * min(numbers))


def _split(groups: pd.Series[int], labels: pd.Series[str]) -> pd.Series[int]:
    """Only where each part has two tests or more: a label that differs in each test merely counts the repeats."""
    parts = groups.groupby([groups, labels])
    is_split = parts.transform("size").groupby(groups).transform("min") > 1
    return groups.mask(is_split, parts.ngroup() + groups.max() + 1)


def shared_name(names: list[str]) -> str:
    """C1 for C1-a and C1-b."""
    start = commonprefix(names)  # noqa: RUF071 (these are no paths)
    stem = start.rstrip(" -_./#(")
    # C1 is no name for C10 and C11.
    is_whole = stem != start or (start[-1:].isdigit() and all(name[len(start) :].isalpha() for name in names))
    if len(names) == 1 or (stem and is_whole and stem != "row"):
        return stem or names[0]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"
