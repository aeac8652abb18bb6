"""The published tests that are most like a specimen."""

from functools import cache
from pathlib import Path

import numpy as np

from frpxl import databases, fibres, paths
from frpxl.arrays import Array, Inputs, Tests
from frpxl.models.features import features
from frpxl.problems import Problem


@cache
def _published(problem: Problem, _home: Path) -> tuple[Tests, Array]:
    tests = databases.load(problem)
    return tests, features(problem, problem.inputs(tests))


def nearest_tests(problem: Problem, specimen: Inputs, count: int) -> Tests:
    """Nearest first, among those of a stated fibre. A `distance` of 1 is a clearly different specimen."""
    tests, known = _published(problem, paths.home())
    distance = np.linalg.norm(known - features(problem, specimen), axis=1)
    given = fibres.stated(specimen)
    is_other_fibre = (tests["fibre"] != given).to_numpy() if given else np.zeros(len(tests))
    nearest = np.lexsort([distance.round(9), is_other_fibre])[:count]
    return tests.iloc[nearest].assign(distance=distance[nearest])
