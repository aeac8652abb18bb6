"""The bond paper's CatBoost, learning what the recommended model leaves.

Trees recognise a series by its exact inputs, which gives them cliffs and does not carry to a new series. So they are
held monotonic, tabulated, blurred, and only partly believed.
"""

from collections.abc import Callable
from typing import Self

import numpy as np

from frpxl.arrays import Tests
from frpxl.equations.bond import Joint
from frpxl.evaluation.protocols import SEED
from frpxl.models import arrayfile, teaching
from frpxl.models.corrected import Corrected, Correction
from frpxl.models.smooth_table import SmoothTable
from frpxl.problems import Problem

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

    from frpxl.models.refitting import refit

    form, coefficients = refit(problem, specimens)
    inputs, measured = problem.inputs(specimens), specimens[problem.measured.name].to_numpy()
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
    trees.fit(form.coordinates(Joint.of(inputs)).T, rest, sample_weight=weights / weights.mean())
    table = SmoothTable.of(
        lambda points: _BELIEF * trees.predict(points, thread_count=1), form.box, _NODES, _SLOPES, _BLUR
    )
    return Correction.of(problem, specimens, form, coefficients, table)


class Boosted(Corrected):
    """FRP_BOND_CATBOOST."""

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        kinds = teaching.by_kind(problem, tests)
        return cls(problem, {kind: _correction(problem, specimens) for kind, specimens in kinds.items()})

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        return cls(problem, cls.corrections_in(problem, arrayfile.unpack(read(_FILE))))

    def files(self) -> dict[str, bytes]:
        return {_FILE: arrayfile.pack(self.arrays())}
