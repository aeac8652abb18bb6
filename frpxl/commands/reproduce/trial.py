"""What reproducing either paper takes: its models run over its splits, on all rows and on held-out series."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from frpxl.commands.publication import model_names
from frpxl.commands.publication.compared_models import run_models
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.input_importance import InputImportance
from frpxl.commands.publication.repeats import specimens_of
from frpxl.commands.reproduce.document import ReportTable
from frpxl.core.arrays import Array, Tests
from frpxl.core.errors import FrpxlError
from frpxl.estimates.evaluation.metrics import Scores, score
from frpxl.estimates.evaluation.protocols import MIN_SERIES, Progress, Split, pooled, predict_splits, series_folds
from frpxl.estimates.models import paper
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.models.paper import Tuning
from frpxl.estimates.problems import Problem

# Two for each of ten folds: a fold's R needs two.
MIN_TESTS = 20
MAX_FOLDS = 100


@dataclass(frozen=True)
class Trial:
    """Each model's predictions, by name, with strains in per cent as the paper has them."""

    measured: Array
    splits: Sequence[Split]
    testing: dict[str, list[Array]]  # for the test rows of each split
    training: dict[str, Array]  # for every row, having learned from every row
    held_out: dict[str, Array]  # for every row, never having seen its series; empty without series
    captions: dict[str, str]  # each model's title, with its marks

    def captioned(self, by_name: Mapping[str, Any]) -> dict[str, Any]:
        return {self.captions[name]: value for name, value in by_name.items()}

    def with_marks(self, table: ReportTable) -> ReportTable:
        """The table, with a note on the marks in its first column."""
        marks = model_names.marks_explained(row[0] for row in table.rows)
        return table._replace(note=" ".join([table.note, *(f"{line}." for line in marks)]))

    def split_scores(self, name: str) -> list[Scores]:
        return [
            score(self.measured[split.test], predicted)
            for split, predicted in zip(self.splits, self.testing[name], strict=True)
        ]

    def scores(self, predictions: dict[str, Array]) -> dict[str, Scores]:
        return {name: score(self.measured, predicted) for name, predicted in predictions.items()}


def refuse_too_few(tests: Tests, folds: int | None) -> None:
    """Stop unless every fold has tests to score and to learn from."""
    if len(tests) < MIN_TESTS:
        raise FrpxlError(
            f"Reproducing a paper needs at least {MIN_TESTS} usable tests, not {len(tests)}: "
            "use `frpxl compare` for fewer."
        )
    most = min(MAX_FOLDS, len(tests) // 2)
    if folds is not None and not 2 <= folds <= most:
        raise FrpxlError(f"--folds must be from 2 to {most} for {len(tests):,} tests.")


def run(
    problem: Problem,
    names: Iterable[str],
    tests: Tests,
    splits: Sequence[Split],
    tuning: Tuning,
    progress: Progress | None,
) -> Trial:
    """Try the named equations and learners on the paper's splits, on all rows, and on held-out series."""
    every_row = np.arange(len(tests))
    by_series = series_folds(tests["series"])
    if len(by_series) < MIN_SERIES or min(len(split.train) for split in by_series) < MIN_TESTS // 2:
        by_series = []
    all_splits = [*splits, Split(every_row, every_row), *by_series]

    equations = {equation.name: EquationModel(problem, equation) for equation in problem.equations}
    names = list(dict.fromkeys(names))

    def predict(splits: Sequence[Split], tuning: Tuning) -> dict[str, list[Array]]:
        fits = {name: partial(paper.fit, problem, name, tuning=tuning) for name in names if name not in equations}
        return predict_splits(problem, fits, tests, splits, progress)

    at_random = predict(all_splits[: len(splits) + 1], tuning)
    in_series = predict(by_series, tuning._replace(by_series=True))
    predictions = {name: at_random[name] + in_series[name] for name in at_random}
    for name in equations.keys() & names:
        predicted = equations[name].predict(problem.specimens(tests))
        predictions[name] = [predicted[split.test] for split in all_splits]

    scale = paper.paper_scale(problem.measured)
    scaled = {name: [scale * part for part in predictions[name]] for name in names}
    count, captions = len(splits), {name: model_names.title(problem, name) for name in names}
    for name in equations.keys() & names:
        unknown = np.full(len(tests), np.nan)
        found = run_models(problem, problem.specimens(tests), unknown, unknown > 0, [name], None).contenders
        captions[name] = found[0].caption if found else f"{captions[name]} {model_names.PARTIAL}"
    return Trial(
        measured=scale * tests[problem.measured.name].to_numpy(),
        splits=splits,
        testing={name: parts[:count] for name, parts in scaled.items()},
        training={name: parts[count] for name, parts in scaled.items()},
        held_out={name: pooled(by_series, parts[count + 1 :]) for name, parts in scaled.items() if by_series},
        captions=captions,
    )


def about_inputs(
    problem: Problem, tests: Tests, trial: Trial, otherwise: Mapping[str, Array], how: str
) -> tuple[list[ReportTable], list[Picture]]:
    """Which inputs matter, with series held out. With no series, in the predictions that were made `how`."""
    predictions = trial.captioned(trial.held_out or otherwise)
    inputs = InputImportance(problem, tests, specimens_of(problem, tests), predictions)
    scores = {caption: score(trial.measured, predicted) for caption, predicted in predictions.items()}
    closest = sorted(scores, key=lambda caption: (-scores[caption]["n"], scores[caption]["RMSE"]))
    note = f" The learners' predictions are {'with their series held out' if trial.held_out else how}."
    tables = [(table := ReportTable.of(each))._replace(note=table.note + note) for each in inputs.tables()]
    return tables, list(inputs.pictures(closest))


def series_note(tests: Tests, trial: Trial) -> str:
    if not trial.held_out:
        return (
            f"No series were held out: that needs a `series` column naming {MIN_SERIES} or more test programmes. "
            "Random splits put repeats of a specimen on both sides, so the scores below flatter the learners."
        )
    return (
        "Random splits put repeats of a specimen on both sides, so they mostly measure memory. To judge a "
        f"model for new specimens, read its score with whole series held out ({tests['series'].nunique()} "
        "series here)."
    )


def shown(value: float, decimals: int) -> str:
    return "–" if np.isnan(value) else f"{value:.{decimals}f}"
