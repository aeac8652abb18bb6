"""The papers' own learners: their names, their inputs, and fitting one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Tests, Texts
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION
from frpxl.estimates.problems import BOND, STRAIN, Problem, Specimens

if TYPE_CHECKING:
    from frpxl.learners.settings import Settings

PAPERS = {
    STRAIN: "Nguyen et al., Materials 19 (2026) 189",
    BOND: "Kim et al., Mathematics 10 (2022) 231",
}
TITLES = {
    STRAIN: {
        "paper_linear": "Linear regression",
        "paper_gaussian_process": "Gaussian process",
        "paper_ann": "Neural network, 7-15-1",
        "paper_svr": "Support vector regression",
        "paper_decision_tree": "Decision tree",
        "paper_m5_tree": "M5 tree",
        "paper_m5_rules": "M5Rules",
        "paper_decision_table": "Decision table",
        "paper_knn": "k-NN",
        "paper_kstar": "K*",
        "paper_vote2": "Vote of K* and k-NN",
        "paper_vote3": "Vote of K*, k-NN and decision table",
        "paper_vote4": "Vote of K*, k-NN, decision table and M5Rules",
        "paper_stack2": "Stack of K* and k-NN",
        "paper_stack": "Stack of K*, k-NN and decision table",
        "paper_stack4": "Stack of K*, k-NN, decision table and M5Rules",
        "paper_bagged_kstar": "Bagged K*",
        "paper_bagged_knn": "Bagged k-NN",
        "paper_bagged_decision_table": "Bagged decision table",
        "paper_bagged_m5_rules": "Bagged M5Rules",
    },
    BOND: {
        "paper_catboost": "CatBoost, plain boosting",
        "paper_catboost_ordered": "CatBoost, ordered boosting",
        "paper_xgboost": "XGBoost",
        "paper_hgboost": "Histogram gradient boosting",
        "paper_random_forest": "Random forest",
        "paper_ann": "Neural network, 8-15-1",
    },
}
BEST = {STRAIN: "paper_stack", BOND: "paper_catboost"}  # as each paper concludes

# The learners' inputs, in the papers' order and units: K* depends on the units.
FEATURES = {STRAIN: ("H", "D", "fco", "eco", "Ef", "ffu", "t"), BOND: ("fc", "Ef", "t", "L", "bf", "bc")}
MIN_TESTS_TO_SEARCH = 20  # a stack splits its tests ten ways, inside each fold of the search


def paper_scale(quantity: Quantity) -> float:
    """What to multiply a quantity by to get the number that the papers print: strains in %, GPa and kN."""
    return 100.0 if quantity.dimension is FRACTION else 1 / quantity.dimension.size()


def features(problem: Problem, specimens: Specimens) -> Array:
    """A row for each specimen and a column for each of FEATURES."""
    numbers = problem.with_defaults(specimens)
    scaled = {q.name: numbers[q.name] * paper_scale(q) for q in problem.arguments}
    return np.column_stack([scaled[name] for name in FEATURES[problem]])


class Tuning(NamedTuple):
    """How a learner's settings are chosen. By default they are those of its paper."""

    given: Mapping[str, Settings] = {}  # by learner
    searches: bool = False  # for those that are not given, within the training tests
    by_series: bool = False  # whether that search holds out whole series


UNTUNED = Tuning()


@dataclass(frozen=True, eq=False)
class FittedRecipe:
    """A fitted recipe as its paper has it: it answers every row, however wildly. For scoring only."""

    problem: Problem
    estimator: Any
    settings: Settings  # those that were given or searched for

    def __call__(self, specimens: Specimens) -> Array:
        predicted = self.estimator.predict(features(self.problem, specimens))
        return np.asarray(predicted, dtype=float) / paper_scale(self.problem.measured)

    def rules(self) -> str:
        """What an M5 tree, M5Rules or a decision table learned, in the paper's units."""
        return self.estimator.rules(FEATURES[self.problem])


def fit(problem: Problem, name: str, tests: Tests, tuning: Tuning = UNTUNED) -> FittedRecipe:
    from frpxl.learners.recipes import LEARNERS, fitted
    from frpxl.learners.settings import GRIDS, SEARCH_FOLDS, configured, search

    X = features(problem, problem.specimens(tests))
    y = tests[problem.measured.name].to_numpy() * paper_scale(problem.measured)
    settings = dict(tuning.given.get(name, {}))
    estimator = configured(LEARNERS[problem.name][name](), settings)
    grid = {setting: values for setting, values in GRIDS.get(name, {}).items() if setting not in settings}
    if tuning.searches and grid and len(tests) >= MIN_TESTS_TO_SEARCH:
        series = tests["series"].to_numpy(object)
        holds_out_series = tuning.by_series and _has_series_to_spare(series, SEARCH_FOLDS)
        settings |= search(estimator, grid, X, y, series if holds_out_series else None)
    return FittedRecipe(problem, fitted(configured(estimator, settings), X, y), settings)


def _has_series_to_spare(series: Texts, folds: int) -> bool:
    """Whether every fold of whole series leaves enough tests to fit on."""
    sizes = np.unique(series.astype(str), return_counts=True)[1]
    return len(sizes) >= folds and len(series) - int(sizes.max()) >= MIN_TESTS_TO_SEARCH


def training_tests(problem: Problem) -> Tests:
    from frpxl.estimates import databases

    return databases.load_for_paper(problem)
