"""The models against one problem's tests."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from frpxl.commands.publication import labels, model_names
from frpxl.commands.publication.compared_models import WITH_HOOP, Contender, run_models
from frpxl.commands.publication.input_importance import InputImportance
from frpxl.commands.publication.repeats import specimens_of
from frpxl.core.arrays import Array, Indices, Mask, Tests
from frpxl.estimates import databases
from frpxl.estimates.evaluation import intervals
from frpxl.estimates.evaluation.metrics import Scores, score, synthetic_indicator
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.models import catalogue, paper, store
from frpxl.estimates.problems import Problem
from frpxl.tables.own_columns import OwnColumns

TRAINED, LISTED, TWIN, NEW, UNKNOWN = "yes", "listed", "twin", "no", "unknown"
MARKS = {
    TRAINED: "Learned models were trained on this very test, so their agreement with it proves little.",
    LISTED: "In the published tables but left out of training: mostly a repeat or an average of tests that are in it.",
    TWIN: "A test in training has the same inputs and another result: probably a repeat of the same specimen.",
    NEW: "No test behind the learned models has these inputs. Others of its series may be there.",
    UNKNOWN: "The databases are not downloaded, so this could not be checked: run `frpxl data`.",
}
ALL_TESTS, NEW_TESTS = "All tests", "Tests new to the models"
_SERIES_FOR_INTERVALS = 5


@dataclass(frozen=True)
class Comparison:
    """`contenders` are the models that are shown."""

    problem: Problem
    tests: Tests
    own: OwnColumns
    marks: NDArray[np.str_]  # one of MARKS for each test
    contenders: list[Contender]
    silent: list[str]  # the models that answer no test
    missing: dict[str, str]  # the models that could not be had, and why
    labels: dict[str, str]  # each model's pinned name

    @classmethod
    def of(
        cls,
        problem: Problem,
        tests: Tests,
        own: OwnColumns | None = None,
        models: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> Self:
        """With no `models`, all of them."""
        own = own or OwnColumns([f"row {row}" for row in tests["row"]], {}, np.full(len(tests), np.nan))
        if len(set(own.names)) < len(own.names) and tests["series"].nunique() > 1:
            own = own._replace(
                names=[f"{series}: {name}" for series, name in zip(tests["series"], own.names, strict=True)]
            )
        with store.snapshot():
            marks = _marks(problem, tests)
            known = ~np.isin(marks, (NEW, UNKNOWN))
            field = run_models(problem, problem.specimens(tests), own.hoop_strains, known, models, progress)
            names = (name for each in field.contenders for name in (each.name, *each.alike))
            labels = {name: catalogue.label(problem, name.removesuffix(WITH_HOOP)) for name in names}
        return cls(problem, tests, own, marks, *field, labels)

    @cached_property
    def measured(self) -> Array:
        return labels.values(self.problem.measured, self.tests)

    @property
    def predictions(self) -> dict[str, Array]:
        """By caption."""
        return {each.caption: each.predicted for each in self.contenders}

    @cached_property
    def drawn(self) -> list[Contender]:
        """Those in the figures, where a model with a few answers would look better than it is."""
        return [each for each in self.contenders if np.isfinite(each.predicted).mean() >= 0.5] or self.contenders

    @cached_property
    def specimens(self) -> Indices:
        """The same number for the repeats of one specimen, counted in the order of the tests."""
        return specimens_of(self.problem, self.tests, self.own)

    @cached_property
    def inputs(self) -> InputImportance:
        return InputImportance(
            self.problem, self.tests, self.specimens, {each.caption: each.predicted for each in self.drawn}
        )

    @cached_property
    def groups(self) -> dict[str, Mask]:
        """The sets of tests that are scored. The new tests are one, and come first, when only some are new."""
        new = {NEW_TESTS: self.marks == NEW} if 0 < self.count(NEW) < len(self.tests) else {}
        return new | {ALL_TESTS: np.ones(len(self.tests), dtype=bool)}

    @cached_property
    def scores(self) -> dict[str, dict[str, Scores]]:
        """By group, then by the model's name."""
        return {
            group: _scores(self.measured[rows], {each.name: each.predicted[rows] for each in self.contenders})
            for group, rows in self.groups.items()
        }

    def counts_series(self, group: str) -> bool:
        """Whether a group has enough series for its intervals to leave those out, and not specimens."""
        return bool(self.tests["series"][self.groups[group]].nunique() >= _SERIES_FOR_INTERVALS)

    @cached_property
    def intervals(self) -> dict[str, dict[str, intervals.Intervals]]:
        """By group, then by the model's name."""
        found = {}
        for group, rows in self.groups.items():
            alike = (pd.factorize(self.tests["series"])[0] if self.counts_series(group) else self.specimens)[rows]
            found[group] = {
                each.name: intervals.intervals(self.measured[rows], each.predicted[rows], alike)
                for each in self.contenders
            }
        return found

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

    def title(self, name: str) -> str:
        return model_names.title(self.problem, name.removesuffix(WITH_HOOP))

    def remarks(self, contender: Contender) -> list[str]:
        """All that must stand beside its score."""
        found = [f"{mark} {text}".strip() for mark, text in contender.remarks]
        if contender.alike:
            found.append(
                f"the same numbers for these tests, and so not shown: {' and '.join(map(self.title, contender.alike))}"
            )
        if contender.name == self.problem.anchor and any("@" in self.labels[name] for name in contender.alike):
            found.append("frpxl has learned no correction for such tests, so this score is not one of machine learning")
        return found

    def notes(self) -> list[str]:
        """What was compared, and what was not."""
        count, models = len(self.tests), len(self.contenders)
        notes = [f"{count:,} {self.problem.name} test{'s' * (count != 1)} against {models} model{'s' * (models != 1)}."]
        notes.append(self.training_note())
        notes += [f"{each.title}: {'; '.join(self.remarks(each))}." for each in self.contenders if each.alike]
        if few := models - len(self.drawn):
            notes.append(f"The figures leave out {few} of the models, for answering fewer than half of the tests.")
        if self.inputs.are_confounded:
            notes.append("The inputs' importance is not given: in these tests, some inputs together fix another.")
        learners = [name for name in self.silent if name in paper.TITLES.get(self.problem, ())]
        if learners:
            which = self.title(learners[0]) if len(learners) == 1 else f"{len(learners)} of the paper's learners"
            notes.append(f"No answer from {which}: these tests lie away from those that they learned from.")
        for name in (name for name in self.silent if name not in learners):
            needs = catalogue.recipe(self.problem, name.removesuffix(WITH_HOOP)).validity
            notes += [f"No answer from {self.title(name)}, which needs {needs}."] * (not name.endswith(WITH_HOOP))
        for reason in dict.fromkeys(self.missing.values()):
            notes.append(f"Left out: {list(self.missing.values()).count(reason)} of the paper's learners. {reason}")
        return notes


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
