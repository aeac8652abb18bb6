"""Every model of the catalogue against one problem's tests."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from frpxl import databases
from frpxl.arrays import Array, Mask, Tests
from frpxl.errors import FrpxlError
from frpxl.evaluation.metrics import Scores, score, synthetic_indicator
from frpxl.evaluation.protocols import Progress
from frpxl.models import catalogue, paper, store
from frpxl.problems import Problem
from frpxl.reports import figures, quantities
from frpxl.reports.document import Picture

TRAINED, LISTED, TWIN, NEW, UNKNOWN = "yes", "listed", "twin", "no", "unknown"
MARKS = {
    TRAINED: "Learned models were trained on this very test, so their agreement with it proves little.",
    LISTED: "In the published tables but left out of training: mostly a repeat or an average of tests that are in it.",
    TWIN: "A test in training has the same inputs and another result: probably a repeat of the same specimen.",
    NEW: "No test behind the learned models has these inputs. Others of its series may be there.",
    UNKNOWN: "The databases are not downloaded, so this could not be checked: run `frpxl data`.",
}
ALL_TESTS, NEW_TESTS = "All tests", "Tests new to the models"
_IN_SEQUENCE = 4


@dataclass(frozen=True)
class Comparison:
    """Predictions are by model name, in the units of `quantities`, and NaN where a model has no answer."""

    problem: Problem
    tests: Tests
    marks: NDArray[np.str_]  # one of MARKS for each test
    predictions: dict[str, Array]
    labels: dict[str, str]  # each model's pinned name
    missing: dict[str, str]  # the models that could not be had, and why

    @classmethod
    def of(cls, problem: Problem, tests: Tests, progress: Progress | None = None) -> Self:
        recipes, inputs = catalogue.recipes(problem), problem.inputs(tests)
        predictions, missing = {}, {}
        with store.snapshot():
            for done, (name, recipe) in enumerate(recipes.items()):
                if progress:
                    progress(f"Running {problem.name} models", done, len(recipes))
                try:
                    predictions[name] = recipe.load().predict(inputs) * paper.paper_scale(problem.measured)
                except FrpxlError as error:
                    if recipe.kind != "paper":
                        raise
                    missing[name] = str(error)
            labels = {name: catalogue.label(problem, name) for name in predictions}
            return cls(problem, tests, _marks(problem, tests), predictions, labels, missing)

    @cached_property
    def measured(self) -> Array:
        return quantities.values(self.problem.measured, self.tests)

    @cached_property
    def captions(self) -> dict[str, str]:
        """For each model that answered at all, its name in charts: with a count, if it left tests out."""
        counts = {name: np.isfinite(predicted).sum() for name, predicted in self.predictions.items()}
        total = len(self.tests)
        return {name: name if n == total else f"{name} ({n} of {total})" for name, n in counts.items() if n}

    @cached_property
    def groups(self) -> dict[str, Mask]:
        """The sets of tests that are scored. The new tests are one, and come first, when only some are new."""
        new = {NEW_TESTS: self.marks == NEW} if 0 < self.count(NEW) < len(self.tests) else {}
        return new | {ALL_TESTS: np.ones(len(self.tests), dtype=bool)}

    @cached_property
    def scores(self) -> dict[str, dict[str, Scores]]:
        """By group, then by model."""
        return {
            group: _scores(self.measured[rows], {name: each[rows] for name, each in self.predictions.items()})
            for group, rows in self.groups.items()
        }

    def count(self, mark: str) -> int:
        return int((self.marks == mark).sum())

    def training_note(self) -> str:
        if self.count(UNKNOWN):
            return "Whether the models were trained on these tests is unknown without the databases: run `frpxl data`."
        if self.count(NEW) == len(self.tests):
            return "None of these tests is among those that the models were trained on."
        kinds = {TRAINED: "in training", LISTED: "otherwise published", TWIN: "twins of a test in training"}
        counts = ", ".join(f"{self.count(mark):,} {kind}" for mark, kind in kinds.items() if self.count(mark))
        return f"Learned models look better than they are on tests that they know: {counts}."

    def notes(self) -> list[str]:
        notes = [f"{len(self.tests):,} {self.problem.name} tests against {len(self.predictions)} models."]
        notes.append(self.training_note())
        if silent := [name for name in self.predictions if name not in self.captions]:
            notes.append(f"No answer for any of these tests, which lie outside their scope: {', '.join(silent)}.")
        for reason in dict.fromkeys(self.missing.values()):
            notes.append(f"Left out: {', '.join(n for n, why in self.missing.items() if why == reason)}. {reason}")
        return notes

    def pictures(self) -> list[Picture]:
        quantity, unit = quantities.label(self.problem.measured), quantities.unit(self.problem.measured)
        drawn = {caption: self.predictions[name] for name, caption in self.captions.items()}
        bars = {
            title: {
                group: {caption: scores[name][metric] for name, caption in self.captions.items()}
                for group, scores in self.scores.items()
            }
            for metric, title in {"R": "R", "MAPE": "MAPE (%)", "RMSE": f"RMSE ({unit})", "COV": "COV (%)"}.items()
        }
        overall = self.scores[ALL_TESTS]
        ranked = sorted(self.captions, key=lambda name: (-overall[name]["n"], overall[name]["RMSE"]))
        closest = {self.captions[name]: self.predictions[name] for name in ranked[:_IN_SEQUENCE]}
        return [
            *quantities.pictures_of_tests(self.problem, self.tests),
            Picture("parity", "Parity plots", partial(figures.parity_plots, self.measured, drawn, quantity)),
            Picture("metrics", "The metrics", partial(figures.metric_bars, bars)),
            Picture("taylor", "Taylor diagram", partial(figures.taylor_diagram, self.measured, drawn)),
            Picture("sequence", "In sequence", partial(figures.sequences, self.measured, closest, quantity)),
        ]


def _scores(measured: Array, predictions: dict[str, Array]) -> dict[str, Scores]:
    """SI ranks models against each other, so only those that answered every test have one."""
    scores = {name: score(measured, predicted) for name, predicted in predictions.items()}
    complete = {name: row for name, row in scores.items() if row["n"] == len(measured)}
    indicator = synthetic_indicator(complete) if complete else {}
    return {name: row | {"SI": indicator.get(name, np.nan)} for name, row in scores.items()}


def _marks(problem: Problem, tests: Tests) -> NDArray[np.str_]:
    stored, training, published = store.active(problem), [], []
    if not stored.is_shipped:
        training.append(stored.training_table())
    if databases.available(problem):
        training += [databases.load(problem), paper.training_tests(problem)]
        published.append(databases.load(problem, left_out_too=True))
    if not training:
        return np.full(len(tests), UNKNOWN)

    def among(tables: list[Tests], **ignored: float) -> Mask:
        return databases.repeats_of(problem, tests.assign(**ignored), pd.concat(tables).assign(**ignored)) >= 0

    found = [among(training), among(training + published), among(training, **{problem.measured.name: 1})]
    return np.select(found, [TRAINED, LISTED, TWIN], NEW)
