"""Where a paper's learner answers. It has no equation to fall back on, so away from its tests it gives no answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from frpxl.core.arrays import Array, Indices, Tests
from frpxl.estimates.models import tested_ranges, training_groups
from frpxl.estimates.models.anchoring import groups_of_three
from frpxl.estimates.models.paper import FEATURES, features, paper_scale
from frpxl.estimates.problems import Problem, Specimens

# An answer needs one test with every input within these factors. Those of the material are tighter,
# because a fibre with another modulus and strength is another fibre.
_REACH, _MATERIAL_REACH = 1.5, 1.25
_ROUNDING = 1.01
VALIDITY = (
    f"inputs inside the tests' ranges and within a factor of {_REACH} of one test "
    f"({_MATERIAL_REACH} for the FRP's properties)"
)


@dataclass(frozen=True, eq=False)
class Territory:
    """Where a learner answers: within its tests' ranges, and near one of the `points`."""

    problem: Problem
    limits: Array  # the least and greatest of each feature
    points: Array  # in units of the reach
    radii: Array  # how much further than the reach each point answers
    kinds: tuple[str, ...] = ()  # of fibre

    @classmethod
    def of(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Territory:
        """With `shipping`, the points are means of three or more specimens, each reaching as far as they would."""
        X = features(problem, problem.specimens(tests))
        points, radii = np.log(X) / _reach(problem), np.zeros(len(X))
        if shipping:
            groups = [np.unique(points, axis=0)[rows] for rows in groups_of_three(np.unique(points, axis=0))]
            points = np.array([group.mean(axis=0) for group in groups])
            radii = np.ceil([10 * np.abs(group - group.mean(axis=0)).max() for group in groups]) / 10
        kinds = tuple(set(training_groups.kinds(problem, tests)))
        return cls(problem, np.quantile(X, (0, 1), axis=0), points, radii, kinds)

    @cached_property
    def ranges(self) -> tested_ranges.Ranges:
        scales = {q.name: paper_scale(q) for q in self.problem.arguments}
        ends = zip(FEATURES[self.problem], self.limits.T.tolist(), strict=True)
        return {name: (low / scales[name], high / scales[name]) for name, (low, high) in ends}

    @cached_property
    def _tree(self) -> Any:
        from scipy.spatial import KDTree

        return KDTree(self.points)

    def rows_within(self, specimens: Specimens) -> Indices:
        X = features(self.problem, specimens)
        inside = ((self.limits[0] / _ROUNDING <= X) & (self.limits[1] * _ROUNDING >= X)).all(axis=1)
        rows = np.flatnonzero(inside & np.isin(specimens.fibre, ["", *self.kinds]))
        distance, nearest = self._tree.query(np.log(X[rows]) / _reach(self.problem), p=np.inf)
        return rows[distance <= 1 + self.radii[nearest] + 1e-9]


def _reach(problem: Problem) -> Array:
    return np.log([_MATERIAL_REACH if name in ("Ef", "ffu") else _REACH for name in FEATURES[problem]])
