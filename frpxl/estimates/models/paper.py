"""The papers' own learners, fitted on the downloaded databases on first use.

They have no equation to fall back on, so away from their tests they give no answer.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from frpxl import paths
from frpxl.core.arrays import Array, Indices, Tests
from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION
from frpxl.core.verdicts import Finding, Level
from frpxl.estimates.models import shipped_paper, tested_ranges
from frpxl.estimates.models.anchoring import groups_of_three
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.models.interface import Recipe
from frpxl.estimates.problems import BOND, STRAIN, Problem, Specimens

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

# The learners' inputs, in the papers' order and units: K* depends on the units.
FEATURES = {STRAIN: ("H", "D", "fco", "eco", "Ef", "ffu", "t"), BOND: ("fc", "Ef", "t", "L", "bf", "bc")}
# What each paper's learners are fitted on: as evidence, and as a warning.
_TRAINING = {
    STRAIN: ("fitted on aramid tests, not the paper's", "; nearly all of its tests are aramid"),
    BOND: ("fitted on the paper's own tests", ""),
}

# An answer needs one test with every input within these factors. Those of the material are tighter,
# because a fibre with another modulus and strength is another fibre.
_REACH, _MATERIAL_REACH = 1.5, 1.25
_ROUNDING = 1.01
_WIDE_GAP = 1.5
_LIBRARIES = ("catboost", "joblib", "numpy", "scikit-learn", "scipy", "xgboost", "xgboost-cpu")


def paper_scale(quantity: Quantity) -> float:
    """What to multiply a quantity by to get the number that the papers print: strains in %, GPa and kN."""
    return 100.0 if quantity.dimension is FRACTION else 1 / quantity.dimension.size()


def features(problem: Problem, specimens: Specimens) -> Array:
    """A row for each specimen and a column for each of FEATURES."""
    numbers = problem.with_defaults(specimens)
    scaled = {q.name: numbers[q.name] * paper_scale(q) for q in problem.arguments}
    return np.column_stack([scaled[name] for name in FEATURES[problem]])


@dataclass(frozen=True, eq=False)
class FittedRecipe:
    """A fitted recipe as its paper has it: it answers every row, however wildly. For scoring only."""

    problem: Problem
    estimator: Any

    def __call__(self, specimens: Specimens) -> Array:
        predicted = self.estimator.predict(features(self.problem, specimens))
        return np.asarray(predicted, dtype=float) / paper_scale(self.problem.measured)

    def rules(self) -> str:
        """What an M5 tree, M5Rules or a decision table learned, in the paper's units."""
        return self.estimator.rules(FEATURES[self.problem])


def fit(problem: Problem, name: str, tests: Tests) -> FittedRecipe:
    from frpxl.learners.recipes import LEARNERS, fitted

    target = problem.measured.name
    X, y = features(problem, problem.specimens(tests)), tests[target].to_numpy() * paper_scale(problem.measured)
    return FittedRecipe(problem, fitted(LEARNERS[problem.name][name](), X, y))


def training_tests(problem: Problem) -> Tests:
    from frpxl.estimates import databases

    return databases.load_for_paper(problem)


@dataclass(frozen=True, eq=False)
class _Territory:
    """Where a learner answers: within its tests' ranges, and near one of the `points`."""

    problem: Problem
    limits: Array  # the least and greatest of each feature
    points: Array  # in units of the reach
    radii: Array  # how much further than the reach each point answers
    kinds: tuple[str, ...] = ()  # of fibre

    @classmethod
    def of(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> _Territory:
        """With `shipping`, the points are means of three or more specimens, each reaching as far as they would."""
        X = features(problem, problem.specimens(tests))
        points, radii = np.log(X) / _reach(problem), np.zeros(len(X))
        if shipping:
            groups = [np.unique(points, axis=0)[rows] for rows in groups_of_three(np.unique(points, axis=0))]
            points = np.array([group.mean(axis=0) for group in groups])
            radii = np.ceil([10 * np.abs(group - group.mean(axis=0)).max() for group in groups]) / 10
        return cls(problem, np.quantile(X, (0, 1), axis=0), points, radii, tuple(set(tests.get("fibre", ()))))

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


@dataclass(frozen=True, eq=False)
class PaperModel:
    """A paper's learner, which answers only within its territory."""

    name: str
    load: Callable[[], FittedRecipe]  # which takes a second or two, and is spared if no row is within the territory
    territory: _Territory

    @cached_property
    def learned(self) -> FittedRecipe:
        return self.load()

    @property
    def no_answer(self) -> str:
        return f"{self.name} answers only close to the tests that it learned from, and only above zero"

    def predict(self, specimens: Specimens) -> Array:
        rows = self.territory.rows_within(specimens)
        estimates = np.full(len(specimens.t), np.nan)
        # A Gaussian process holds a number for every pair of query and test.
        for start in range(0, len(rows), 10_000):
            some = rows[start : start + 10_000]
            estimates[some] = self.learned(specimens.take(some))
        return np.where(estimates > 0, estimates, np.nan)

    def doubts(self, specimens: Specimens, estimates: Array) -> list[Finding]:
        problem = self.territory.problem
        found = tested_ranges.drivers(problem, specimens, estimates)
        gap = np.abs(np.log(estimates / EquationModel(problem, problem.anchor_equation).predict(specimens)))
        unreliable = "is a research recipe with no equation behind it, and is unreliable on a new series of tests"
        return [
            *tested_ranges.unlike_any_test(found),
            *tested_ranges.beyond_tests(found, self.territory.ranges),
            Finding(
                Level.CAUTION, gap > np.log(_WIDE_GAP), f"it differs from {problem.anchor} by a factor over {_WIDE_GAP}"
            ),
            Finding(Level.CAUTION, ~np.isnan(estimates), f"{self.name} {unreliable}{_TRAINING[problem][1]}"),
        ]


def files_to_ship() -> dict[str, bytes]:
    """Of the one paper's learner that ships fitted."""
    tests = training_tests(BOND)
    territory = _Territory.of(BOND, tests, shipping=True)
    arrays = {"limits": territory.limits, "points": territory.points, "radii": territory.radii}
    return shipped_paper.files(fit(BOND, shipped_paper.NAME, tests).estimator, arrays)


@cache
def _shipped_model() -> PaperModel:
    trees, territory = shipped_paper.restore()
    return PaperModel(shipped_paper.NAME, lambda: FittedRecipe(BOND, trees), _Territory(BOND, **territory))


def _load(problem: Problem, name: str) -> PaperModel:
    return _shipped_model() if name == shipped_paper.NAME else _model(paths.home(), problem, name)


@cache
def _territory(home: Path, problem: Problem) -> tuple[Tests, _Territory]:
    tests = training_tests(problem)
    return tests, _Territory.of(problem, tests)


@cache
def _model(home: Path, problem: Problem, name: str) -> PaperModel:
    tests, territory = _territory(home, problem)
    return PaperModel(name, partial(_learned, home, problem, name, tests), territory)


def _learned(home: Path, problem: Problem, name: str, tests: Tests) -> FittedRecipe:
    """From the cache file if that is sound and current, else fitted afresh.

    The file opens with a digest of its pickle and of all that went into it, so a damaged or stale one is
    never unpickled.
    """
    import joblib

    origin = hashlib.sha256(f"{problem.name} {name} {_software()}".encode())
    origin.update(tests[problem.test_screen.names].to_numpy().tobytes())

    def seal(pickled: bytes) -> bytes:
        return hashlib.sha256(origin.digest() + pickled).digest()

    path = home / "cache" / f"{problem.name}-{name}.joblib"
    with suppress(OSError):
        content = path.read_bytes()
        digest, pickled = content[: origin.digest_size], content[origin.digest_size :]
        if digest == seal(pickled):
            return joblib.load(BytesIO(pickled))
    learned, file = fit(problem, name, tests), BytesIO()
    joblib.dump(learned, file)
    # A cache that cannot be written costs only time.
    with suppress(FrpxlError), replacing(path) as scratch:
        scratch.write_bytes(seal(file.getvalue()) + file.getvalue())
    return learned


@cache
def _software() -> str:
    """Changes whenever the code that fits a learner does."""
    from importlib.metadata import PackageNotFoundError, version

    parts = [sys.version]
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            parts.append(f"{library} {version(library)}")
    package = Path(paths.__file__).parent
    cylinder = package / "estimates" / "equations" / "cylinder.py"
    for source in (Path(__file__), cylinder, *package.glob("learners/*.py")):
        parts.append(hashlib.sha256(source.read_bytes()).hexdigest())
    return " ".join(sorted(parts))


RECIPES: tuple[Recipe, ...] = tuple(
    Recipe(
        problem,
        name,
        "paper",
        f"{title}, after {PAPERS[problem]}",
        _TRAINING[problem][0],
        load=partial(_load, problem, name),
        fit=partial(fit, problem, name),
        validity=f"inputs inside the tests' ranges and within a factor of {_REACH} of one test "
        f"({_MATERIAL_REACH} for the FRP's properties)",
    )
    for problem, titles in TITLES.items()
    for name, title in titles.items()
)
