"""The settings of the papers' learners: changing one by its name, and searching for the best."""

import inspect
import warnings
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold

from frpxl.core.arrays import Array, Texts
from frpxl.learners.recipes import SEED, THREADS, Estimator

type Setting = bool | int | float | str
type Settings = Mapping[str, Setting]  # by the library's own name, such as depth
type Grid = Mapping[str, Sequence[Setting]]

SEARCH_FOLDS = 3

# Neither paper says which values it tried. Each of these grids holds the untuned setting too.
_KSTAR: Grid = {"blend": (0.2, 0.1, 0.4)}
_NEIGHBOURS: Grid = {"k": (3, 1, 5)}
_VOTE: Grid = {**_KSTAR, **_NEIGHBOURS}
_TABLE: Grid = {"bins": (10, 5, 20)}
_M5: Grid = {"min_rows": (4, 8, 16)}
_NETWORK: Grid = {"alpha": (0.1, 0.01, 1.0)}
_CATBOOST: Grid = {"depth": (6, 4, 8)}
GRIDS: dict[str, Grid] = {
    "paper_ann": _NETWORK,
    "paper_svr": {"C": (3, 1, 10, 30), "epsilon": (0.001, 0.01, 0.1)},
    "paper_decision_tree": {"min_samples_leaf": (1, 3, 10)},
    "paper_m5_tree": _M5,
    "paper_m5_rules": _M5,
    "paper_decision_table": _TABLE,
    "paper_knn": _NEIGHBOURS,
    "paper_kstar": _KSTAR,
    **dict.fromkeys(("paper_vote2", "paper_vote3", "paper_vote4"), _VOTE),
    **dict.fromkeys(("paper_stack2", "paper_stack", "paper_stack4"), _KSTAR),
    "paper_bagged_kstar": _KSTAR,
    "paper_bagged_knn": _NEIGHBOURS,
    "paper_bagged_decision_table": _TABLE,
    "paper_bagged_m5_rules": _M5,
    "paper_catboost": _CATBOOST,
    "paper_catboost_ordered": {"depth": (6, 4)},  # deeper ordered trees take too long
    "paper_xgboost": {"max_depth": (6, 3, 9), "learning_rate": (0.3, 0.1)},
    "paper_hgboost": {"min_samples_leaf": (20, 5), "learning_rate": (0.1, 0.2)},
    "paper_random_forest": {"max_features": (1.0, 0.5), "min_samples_leaf": (1, 3)},
}


def paths_of(estimator: Estimator, setting: str) -> list[str]:
    """Where scikit-learn finds this setting, in the estimator or in its parts. Empty if it has none."""
    # CatBoost lists only the settings that it was given.
    known = dict.fromkeys([*estimator.get_params(deep=True), *inspect.signature(type(estimator)).parameters])
    return [path for path in known if path.rpartition("__")[2] == setting]


def configured(estimator: Estimator, settings: Settings) -> Estimator:
    """The estimator, with these settings."""
    changes = {path: value for name, value in settings.items() for path in paths_of(estimator, name)}
    estimator.set_params(**changes)
    return estimator


def search(estimator: Estimator, grid: Grid, X: Array, y: Array, series: Texts | None) -> dict[str, Setting]:
    """The settings with the least RMSE in folds of these rows. With `series`, a fold holds out whole series."""
    order = np.lexsort((y, *X.T))  # so that the order of the rows cannot matter
    folds = KFold(SEARCH_FOLDS, shuffle=True, random_state=SEED) if series is None else GroupKFold(SEARCH_FOLDS)
    names = {paths_of(estimator, name)[0]: name for name in grid}
    candidates = {path: list(grid[name]) for path, name in names.items()}
    searcher = GridSearchCV(
        estimator, candidates, scoring="neg_root_mean_squared_error", cv=folds, refit=False, error_score="raise"
    )
    with warnings.catch_warnings(), THREADS.limit(limits=1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        searcher.fit(X[order], y[order], groups=None if series is None else series[order])
    return {names[path]: value for path, value in searcher.best_params_.items()}
