"""The bond paper's CatBoost, learning what the recommended model leaves.

Trees recognise a series by its exact inputs, which gives them cliffs and does not carry to a new series. So they are
held monotonic, tabulated, blurred, and only partly believed.
"""

from collections.abc import Callable
from typing import Self, cast

import numpy as np

from frpxl.core.arrays import Tests
from frpxl.estimates.equations.bond import Joint
from frpxl.estimates.evaluation.protocols import SEED
from frpxl.estimates.models import array_files, training_groups
from frpxl.estimates.models.corrected import Corrected, Correction
from frpxl.estimates.models.smooth_table import SmoothTable
from frpxl.estimates.problems import Problem

_FILE = "catboost.npz"
_SETTINGS = {"iterations": 100, "learning_rate": 0.1, "depth": 6, "border_count": 32, "random_strength": 4}
# For fc, Ef t, L, bf and bf/bc, in logs.
_RISING = [1, 1, 1, 0, 0]
_NODES = (9, 12, 12, 9, 7)
_SLOPES = ((0, 0.5), (0, 0.5), (0, 0.5), (-0.4, 0.4), (-0.4, 0.4))
_BLUR = 0.7  # nodes
_BELIEF = 0.4


def _correction(problem: Problem, specimens: Tests) -> Correction:
    from catboost import CatBoostRegressor

    from frpxl.estimates.models.refitting import refit

    form, coefficients = refit(problem, specimens)
    inputs, measured = problem.specimens(specimens), specimens[problem.measured.name].to_numpy()
    rest = np.log(measured) - form.log_estimate(problem, inputs)(coefficients)
    _, series, sizes = np.unique(specimens["series"].to_numpy(str), return_inverse=True, return_counts=True)
    weights = sizes[series] ** -0.5  # a large series is far from that many independent specimens
    trees = CatBoostRegressor(
        **_SETTINGS,
        monotone_constraints=_RISING,
        random_seed=SEED,
        thread_count=1,
        verbose=False,
        allow_writing_files=False,
        allow_const_label=True,
    )
    trees.fit(form.coordinates(cast(Joint, inputs)).T, rest, sample_weight=weights / weights.mean())
    table = SmoothTable.of(
        lambda points: _BELIEF * trees.predict(points, thread_count=1), form.box, _NODES, _SLOPES, _BLUR
    )
    return Correction.of(problem, specimens, form, coefficients, table)


class Boosted(Corrected):
    """FRP_BOND_CATBOOST."""

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        kinds = training_groups.by_kind(problem, tests)
        return cls(problem, {kind: _correction(problem, specimens) for kind, specimens in kinds.items()})

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        return cls(problem, cls.corrections_in(problem, array_files.unpack(read(_FILE))))

    def files(self) -> dict[str, bytes]:
        return {_FILE: array_files.pack(self.arrays())}
