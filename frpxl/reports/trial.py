"""What reproducing either paper takes: its models run over its splits, on all rows and on held-out series."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from frpxl.arrays import Array, Tests
from frpxl.errors import FrpxlError
from frpxl.evaluation.metrics import Scores, score
from frpxl.evaluation.protocols import MIN_SERIES, Progress, Split, pooled, predict_splits, series_folds
from frpxl.models import paper
from frpxl.models.equation_models import EquationModel
from frpxl.problems import Problem

# Two for each of ten folds: a fold's R needs two.
MIN_TESTS = 20


@dataclass(frozen=True)
class Trial:
    """Each model's predictions, by name, with strains in per cent as the paper has them."""

    measured: Array
    splits: Sequence[Split]
    testing: dict[str, list[Array]]  # for the test rows of each split
    training: dict[str, Array]  # for every row, having learned from every row
    held_out: dict[str, Array]  # for every row, never having seen its series; empty without series

    def split_scores(self, name: str) -> list[Scores]:
        return [
            score(self.measured[split.test], predicted)
            for split, predicted in zip(self.splits, self.testing[name], strict=True)
        ]

    def scores(self, predictions: dict[str, Array]) -> dict[str, Scores]:
        return {name: score(self.measured, predicted) for name, predicted in predictions.items()}


def run(
    problem: Problem, names: Iterable[str], tests: Tests, splits: Sequence[Split], progress: Progress | None
) -> Trial:
    """Try the named equations and learners on the paper's splits, on all rows, and on held-out series."""
    if len(tests) < MIN_TESTS:
        raise FrpxlError(
            f"Reproducing a paper needs at least {MIN_TESTS} usable tests, not {len(tests)}: "
            "use `frpxl compare` for fewer."
        )
    every_row = np.arange(len(tests))
    by_series = series_folds(tests["series"])
    if len(by_series) < MIN_SERIES or min(len(split.train) for split in by_series) < MIN_TESTS // 2:
        by_series = []
    all_splits = [*splits, Split(every_row, every_row), *by_series]

    equations = {equation.name: EquationModel(problem, equation) for equation in problem.equations}
    names = list(dict.fromkeys(names))
    fits = {name: partial(paper.fit, problem, name) for name in names if name not in equations}
    predictions = predict_splits(problem, fits, tests, all_splits, progress)
    for name in equations.keys() & names:
        predicted = equations[name].predict(problem.inputs(tests))
        predictions[name] = [predicted[split.test] for split in all_splits]

    scale = paper.paper_scale(problem.measured)
    scaled = {name: [scale * part for part in predictions[name]] for name in names}
    count = len(splits)
    return Trial(
        measured=scale * tests[problem.measured.name].to_numpy(),
        splits=splits,
        testing={name: parts[:count] for name, parts in scaled.items()},
        training={name: parts[count] for name, parts in scaled.items()},
        held_out={name: pooled(by_series, parts[count + 1 :]) for name, parts in scaled.items() if by_series},
    )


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
