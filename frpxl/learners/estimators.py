"""Our learners as scikit-learn estimators."""

from collections.abc import Sequence
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from frpxl.core.arrays import Array
from frpxl.learners.decision_table import DecisionTableFit
from frpxl.learners.kstar import KStarFit
from frpxl.learners.m5 import M5Fit
from frpxl.learners.neighbours import NeighboursFit


class _Learner(RegressorMixin, BaseEstimator):
    """Validates, and hands the work to `fit_`: the result of `_learn` with the constructor's settings."""

    _learn: Any

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True)
        self.fit_ = self._learn(X, y, **self.get_params())
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self.fit_.predict(validate_data(self, X, reset=False))


class _RuleLearner(_Learner):
    def rules(self, feature_names: Sequence[str] | None = None) -> str:
        """What was learned, as lines to be tried in order. Names default to the training columns'."""
        check_is_fitted(self)
        if feature_names is None:
            feature_names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(self.n_features_in_)])
        if len(feature_names) != self.n_features_in_:
            raise ValueError(f"There are {self.n_features_in_} inputs but {len(feature_names)} names.")
        return self.fit_.rules(list(feature_names))


class KStar(_Learner):
    """K* (Cleary and Trigg 1995). `blend` is a fraction: 0.2 is Weka's 20."""

    _learn = KStarFit.fit

    def __init__(self, blend: float = 0.2) -> None:
        self.blend = blend


class NearestNeighbours(_Learner):
    """k-NN on inputs scaled to 0-1, weighted by inverse distance, keeping every row tied with the k-th."""

    _learn = NeighboursFit.fit

    def __init__(self, k: int = 3) -> None:
        self.k = k


class DecisionTable(_RuleLearner):
    """A decision table (Kohavi 1995) on equal bins, its inputs chosen by best-first search."""

    _learn = DecisionTableFit.fit

    def __init__(self, bins: int = 10, patience: int = 5) -> None:
        self.bins = bins
        self.patience = patience


class M5Tree(_RuleLearner):
    """A pruned and smoothed tree with linear models in its leaves (Wang and Witten 1997)."""

    _learn = M5Fit.tree

    def __init__(self, min_rows: int = 4, smoothing: float = 15.0) -> None:
        self.min_rows = min_rows
        self.smoothing = smoothing


class M5Rules(M5Tree):
    """A list of rules, each the largest leaf of an M5 tree (Holmes, Hall and Frank 1999)."""

    _learn = M5Fit.rule_list
