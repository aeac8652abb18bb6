"""The published tests that are most like a specimen."""

from functools import cache
from pathlib import Path

import numpy as np

from frpxl import paths
from frpxl.core.arrays import Array, Tests
from frpxl.estimates import databases
from frpxl.estimates.models.features import features
from frpxl.estimates.problems import Problem, Specimens


@cache
def _published(problem: Problem, _home: Path) -> tuple[Tests, Array]:
    tests = databases.load(problem)
    return tests, features(problem.specimens(tests))


def nearest_tests(problem: Problem, specimen: Specimens, count: int) -> Tests:
    """Nearest first, among those of a stated fibre. A `distance` of 1 is a clearly different specimen."""
    tests, known = _published(problem, paths.home())
    distance = np.linalg.norm(known - features(specimen), axis=1)
    given = specimen.fibre
    is_other_fibre = (tests["fibre"] != given).to_numpy() if given else np.zeros(len(tests))
    nearest = np.lexsort([distance.round(9), is_other_fibre])[:count]
    return tests.iloc[nearest].assign(distance=distance[nearest])
