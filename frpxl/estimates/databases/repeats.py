"""Recognising a test that is already known."""

import numpy as np

from frpxl.core.arrays import Array, Indices, Tests
from frpxl.estimates.problems import Problem

# Wide enough for a test that was rounded again or converted to US units, and far below any real scatter.
_TOLERANCE = 0.004


def repeats_of(problem: Problem, tests: Tests, known: Tests) -> Indices:
    """For each test, the position in `known` of one with the same inputs and result, or -1."""
    from scipy.spatial import KDTree

    def logs(table: Tests) -> Array:
        required = [quantity.name for quantity in problem.test_screen.quantities if not quantity.optional]
        return np.log(table[required].to_numpy(np.float64))

    if tests.empty or known.empty:
        return np.full(len(tests), -1)
    distance, nearest = KDTree(logs(known)).query(logs(tests), p=np.inf)
    return np.where(distance <= _TOLERANCE, nearest, -1)
