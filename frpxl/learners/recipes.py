"""Every learner of the two papers, as a seeded scikit-learn estimator.

A setting that a paper does not give is the library's default, unless a comment says why not.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import (
    BaggingRegressor,
    HistGradientBoostingRegressor,
    RandomForestRegressor,
    StackingRegressor,
    VotingRegressor,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import ThreadpoolController

from frpxl.core.arrays import Array
from frpxl.learners.estimators import DecisionTable, KStar, M5Rules, M5Tree, NearestNeighbours
from frpxl.learners.rows import sorted_rows

Estimator = Any
SEED = 0

THREADS = ThreadpoolController()


def fitted(estimator: Estimator, X: Array, y: Array) -> Estimator:
    """Fit on one thread and on sorted rows, so that neither the cores nor the rows' order can matter."""
    with warnings.catch_warnings(), THREADS.limit(limits=1):
        # The networks stop at a set number of steps, and a kernel may end on a bound.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return estimator.fit(*sorted_rows(X, y))


def _scaled(regressor: Estimator, scaler: Callable[[], Estimator]) -> Estimator:
    return TransformedTargetRegressor(make_pipeline(scaler(), regressor), transformer=scaler())


def _gaussian_process() -> Estimator:
    # The default kernel has no noise term, and fails on repeated specimens.
    kernel = ConstantKernel() * RBF() + WhiteKernel()
    return _scaled(GaussianProcessRegressor(kernel, random_state=SEED), StandardScaler)


def _network() -> Estimator:
    # On a few hundred rows the default optimiser and penalty stop far short of a fit.
    network = MLPRegressor(
        hidden_layer_sizes=(15,), activation="logistic", solver="lbfgs", alpha=0.1, random_state=SEED
    )
    return _scaled(network, StandardScaler)


def _members(count: int) -> list[tuple[str, Estimator]]:
    """The strain paper's ensembles take the first two, three or four of these."""
    learners = [KStar(), NearestNeighbours(), DecisionTable(), M5Rules()]
    return [(type(learner).__name__, learner) for learner in learners[:count]]


def _stack(count: int) -> Estimator:
    return StackingRegressor(_members(count), LinearRegression(), cv=KFold(10, shuffle=True, random_state=SEED))


def _bagged(learner: Estimator) -> Estimator:
    return BaggingRegressor(learner, n_estimators=10, random_state=SEED)


def _catboost(boosting: str) -> Estimator:
    from catboost import CatBoostRegressor

    return CatBoostRegressor(
        boosting_type=boosting, random_seed=SEED, thread_count=1, verbose=False, allow_writing_files=False
    )


def _xgboost() -> Estimator:
    from xgboost import XGBRegressor

    return XGBRegressor(random_state=SEED, n_jobs=1)


def _with_width_ratio_and_stiffness(X: Array) -> Array:
    _, Ef, t, _, bf, bc = X.T
    return np.column_stack([X, bf / bc, Ef * t])


# Nguyen et al. (2026). Inputs: H, D, fco, eco (%), Ef (GPa), ffu, t. Target: ecu (%).
STRAIN_LEARNERS: dict[str, Callable[[], Estimator]] = {
    "paper_linear": LinearRegression,
    "paper_gaussian_process": _gaussian_process,
    "paper_ann": _network,
    "paper_svr": lambda: _scaled(SVR(C=3, epsilon=0.001), MinMaxScaler),
    "paper_decision_tree": lambda: DecisionTreeRegressor(random_state=SEED),
    "paper_m5_tree": M5Tree,
    "paper_m5_rules": M5Rules,
    "paper_decision_table": DecisionTable,
    "paper_knn": NearestNeighbours,
    "paper_kstar": KStar,
    "paper_vote2": lambda: VotingRegressor(_members(2)),
    "paper_vote3": lambda: VotingRegressor(_members(3)),
    "paper_vote4": lambda: VotingRegressor(_members(4)),
    "paper_stack2": lambda: _stack(2),
    "paper_stack": lambda: _stack(3),
    "paper_stack4": lambda: _stack(4),
    "paper_bagged_kstar": lambda: _bagged(KStar()),
    "paper_bagged_knn": lambda: _bagged(NearestNeighbours()),
    "paper_bagged_decision_table": lambda: _bagged(DecisionTable()),
    "paper_bagged_m5_rules": lambda: _bagged(M5Rules()),
}

# Kim et al. (2022). Inputs: fc, Ef (GPa), t, L, bf, bc. Target: Pu (kN).
BOND_LEARNERS: dict[str, Callable[[], Estimator]] = {
    "paper_catboost": lambda: _catboost("Plain"),
    "paper_catboost_ordered": lambda: _catboost("Ordered"),
    "paper_xgboost": _xgboost,
    "paper_hgboost": lambda: HistGradientBoostingRegressor(random_state=SEED),
    "paper_random_forest": lambda: RandomForestRegressor(random_state=SEED),
    "paper_ann": lambda: make_pipeline(FunctionTransformer(_with_width_ratio_and_stiffness), _network()),
}

LEARNERS = {"strain": STRAIN_LEARNERS, "bond": BOND_LEARNERS}
