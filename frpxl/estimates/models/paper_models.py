"""The papers' own learners as models for cells.

Each is fitted on first use: to the tests of a retrained model that has the user's own, or else to the published ones.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np

from frpxl import paths
from frpxl.core.arrays import Array, Tests
from frpxl.core.errors import FrpxlError
from frpxl.core.verdicts import Finding, Level
from frpxl.estimates.models import paper, paper_cache, shipped_paper, store, tested_ranges
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.models.interface import Recipe
from frpxl.estimates.models.paper import UNTUNED, FittedRecipe, Tuning
from frpxl.estimates.models.paper_territory import VALIDITY, Territory
from frpxl.estimates.models.stored_model import Stored
from frpxl.estimates.problems import BOND, STRAIN, Problem, Specimens

SETTINGS_FILE = "paper-learners.json"  # in a stored model whose tests the papers' learners are fitted to
SAMPLE_ANSWERS = "sample_answers"  # in its manifest

_EVIDENCE = {
    STRAIN: "fitted on aramid tests, not the paper's, until you retrain",
    BOND: "fitted on the paper's own tests, until you retrain",
}
_WIDE_GAP = 1.5
_SAMPLES = 8


@dataclass(frozen=True, eq=False)
class PaperModel:
    """A paper's learner, which answers only within its territory."""

    name: str
    load: Callable[[], FittedRecipe]  # which takes a second or two, and is spared if no row is within the territory
    territory: Territory
    remark: str = ""  # on its tests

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
            Finding(Level.CAUTION, ~np.isnan(estimates), f"{self.name} {unreliable}{self.remark}"),
        ]


def files_to_ship() -> dict[str, bytes]:
    """Of the one paper's learner that ships fitted."""
    tests = paper.training_tests(BOND)
    territory = Territory.of(BOND, tests, shipping=True)
    arrays = {"limits": territory.limits, "points": territory.points, "radii": territory.radii}
    return shipped_paper.files(paper.fit(BOND, shipped_paper.NAME, tests).estimator, arrays)


def settings_file(fitted: Mapping[str, FittedRecipe]) -> bytes:
    """The content of SETTINGS_FILE."""
    return json.dumps({name: recipe.settings for name, recipe in fitted.items()}, indent=1).encode()


def sample_answers(fitted: FittedRecipe, tests: Tests) -> list[float]:
    """For a few specimens beside the tests. They show whether another computer or library fits the same learner."""
    some = tests.iloc[:: max(1, len(tests) // _SAMPLES)]
    return fitted(fitted.problem.specimens(some.assign(t=1.1 * some["t"]))).tolist()


def model(stored: Stored, name: str, *, is_pinned: bool = False) -> PaperModel:
    """The learner that answers under this stored model."""
    if SETTINGS_FILE in stored.manifest["files"]:
        return _retrained(paths.home(), stored, name, is_pinned)
    if name == shipped_paper.NAME:
        return _shipped()
    return _on_published_tests(paths.home(), stored.problem, name)


@cache
def _shipped() -> PaperModel:
    trees, territory = shipped_paper.restore()
    return PaperModel(shipped_paper.NAME, lambda: FittedRecipe(BOND, trees, {}), Territory(BOND, **territory))


@cache
def _published_tests(home: Path, problem: Problem) -> tuple[Tests, Territory]:
    tests = paper.training_tests(problem)
    return tests, Territory.of(problem, tests)


@cache
def _on_published_tests(home: Path, problem: Problem, name: str) -> PaperModel:
    tests, territory = _published_tests(home, problem)
    load = partial(paper_cache.learned, home / "cache", problem, name, tests, UNTUNED)
    return PaperModel(name, load, territory, "; nearly all of its tests are aramid" if problem is STRAIN else "")


@cache
def _stored_tests(stored: Stored) -> tuple[Tests, Territory]:
    tests = stored.training_table()
    return tests, Territory.of(stored.problem, tests)


@cache
def _retrained(home: Path, stored: Stored, name: str, is_pinned: bool) -> PaperModel:
    tests, territory = _stored_tests(stored)
    tuning = Tuning(given=json.loads(stored.read(SETTINGS_FILE)))

    def load() -> FittedRecipe:
        fitted = paper_cache.learned(home / "cache" / stored.id, stored.problem, name, tests, tuning)
        if is_pinned and not _answers_as_it_did(fitted, tests, stored.manifest.get(SAMPLE_ANSWERS, {}).get(name)):
            raise FrpxlError(
                f"{name}@{stored.id} was trained with other libraries or on another computer, and gives other numbers "
                f"here. Take @{stored.id} out of the formula, or retrain."
            )
        return fitted

    return PaperModel(name, load, territory)


def _answers_as_it_did(fitted: FittedRecipe, tests: Tests, before: object) -> bool:
    now = sample_answers(fitted, tests)
    return isinstance(before, list) and len(before) == len(now) and np.allclose(now, before, rtol=1e-6, atol=0)


def _active(problem: Problem, name: str) -> PaperModel:
    return model(store.active(problem), name)


RECIPES: tuple[Recipe, ...] = tuple(
    Recipe(
        problem,
        name,
        "paper",
        f"{title}, after {paper.PAPERS[problem]}",
        _EVIDENCE[problem],
        load=partial(_active, problem, name),
        fit=partial(paper.fit, problem, name),
        validity=VALIDITY,
    )
    for problem, titles in paper.TITLES.items()
    for name, title in titles.items()
)
