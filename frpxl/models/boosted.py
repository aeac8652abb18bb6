"""The bond paper's CatBoost, learning a correction to Chen and Teng's equation.

A robust linear trend carries to new series, and so fades late. The trees learn what is left, which is
mostly particular to each series, and fade early.
"""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from catboost import CatBoostRegressor
from numpy.typing import NDArray

from frpxl.arrays import Array, Inputs, Tests
from frpxl.equations.bond import Joint, chen_teng
from frpxl.evaluation.protocols import SEED
from frpxl.models import anchoring, arrayfile
from frpxl.models.base import Doubt, Ranges
from frpxl.models.features import joint_features
from frpxl.problems import Problem

_ARRAYS, _TREES = "catboost.npz", "catboost.cbm"
_TREE_FADE = (0.7, 1.7)  # distances from the nearest prototype
_TREND_FADE = (2.0, 5.0)
_SETTINGS = {"iterations": 400, "learning_rate": 0.1, "depth": 6, "border_count": 128, "random_strength": 4}


def _fit_trend(features: Array, corrections: Array, series: Array) -> Array:
    from sklearn.linear_model import HuberRegressor

    _, series_of_row, sizes = np.unique(series, return_inverse=True, return_counts=True)
    weights = sizes[series_of_row] ** -0.5  # a large series is far from that many independent tests
    line = HuberRegressor(alpha=1.0, max_iter=1000).fit(features, corrections, weights / weights.mean())
    return np.array([line.intercept_, *line.coef_])


def _for_trees(features: Array, j: Joint) -> NDArray[np.float32]:
    """Trees cannot form products of features, so they get three more."""
    return np.concatenate([features.T, (j.r, j.t, j.L)], dtype=np.float32).T


@dataclass(frozen=True, eq=False)
class Boosted:
    problem: Problem
    trees: CatBoostRegressor
    trend: Array
    prototypes: Array
    limits: Array

    no_answer = "CatBoost has no answer here"

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        inputs, measured = problem.inputs(tests), tests[problem.measured.name].to_numpy()
        joints = Joint.of(inputs)
        features, corrections = joint_features(joints), np.log(measured / chen_teng(joints))
        trend = _fit_trend(features, corrections, tests["series"].to_numpy(str))
        trees = CatBoostRegressor(
            **_SETTINGS,
            random_seed=SEED,
            thread_count=1,
            verbose=False,
            allow_writing_files=False,
            allow_const_label=True,
        )
        weights = np.sqrt(measured)  # brings an error in logs closer to one in force
        rest = corrections - trend[0] - features @ trend[1:]
        trees.fit(_for_trees(features, joints), rest, sample_weight=weights / weights.mean())
        prototypes = anchoring.prototypes(features, corrections)[0]
        return cls(problem, trees, trend, prototypes, arrayfile.limits(problem, inputs))

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        arrays, trees = arrayfile.unpack(read(_ARRAYS)), CatBoostRegressor().load_model(blob=read(_TREES))
        return cls(problem, trees, arrays["trend"], arrays["prototypes"], arrays["limits"])

    def files(self) -> dict[str, bytes]:
        trees = self.trees.copy()
        metadata = trees.get_metadata()
        for key in list(metadata):  # times and a random id, which would change the model's id at every run
            del metadata[key]
        with tempfile.TemporaryDirectory() as folder:
            trees.save_model(str(Path(folder) / _TREES))
            saved = (Path(folder) / _TREES).read_bytes()
        return {
            _TREES: saved,
            _ARRAYS: arrayfile.pack({}, trend=self.trend, prototypes=self.prototypes, limits=self.limits),
        }

    @cached_property
    def ranges(self) -> Ranges:
        return arrayfile.ranges(self.problem, self.limits)

    @cached_property
    def _landmarks(self) -> anchoring.Landmarks:
        return anchoring.Landmarks(self.prototypes)

    def predict(self, inputs: Inputs) -> Array:
        joints = Joint.of(inputs)
        features = joint_features(joints)
        distance = self._landmarks.distance(features)
        trend = self.trend[0] + np.vecdot(features, self.trend[1:])
        rest = self.trees.predict(_for_trees(features, joints), prediction_type="RawFormulaVal", thread_count=1)
        correction = anchoring.trust(distance, *_TREND_FADE) * trend + anchoring.trust(distance, *_TREE_FADE) * rest
        return chen_teng(joints) * np.exp(correction)

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        distance = self._landmarks.distance(joint_features(Joint.of(inputs)))
        bare, treeless = (anchoring.trust(distance, *fade) < 0.5 for fade in (_TREND_FADE, _TREE_FADE))
        return [
            Doubt(bare, "no tests are like this, so the estimate is wholly or mostly Chen and Teng's equation"),
            Doubt(
                treeless & ~bare, "few tests are like this, so the estimate is Chen and Teng's equation with a trend"
            ),
        ]
