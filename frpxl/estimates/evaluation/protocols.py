"""Seeded ways to split tests, and running models over the splits in parallel."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices, Tests
from frpxl.estimates.problems import Problem, Specimens

SEED = 0
MIN_SERIES = 4
PROTOCOLS = {"series": "with series held out", "random": "in random folds"}
_MAX_SERIES_ONE_BY_ONE = 16

Fit = Callable[[Tests], Callable[[Specimens], Array]]
Progress = Callable[[str, int, int], None]  # what is being done, steps finished, steps in all


class Split(NamedTuple):
    train: Indices
    test: Indices


def _splits(fold_of_row: Indices) -> list[Split]:
    return [
        Split(np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
        for fold in np.unique(fold_of_row)
    ]


def _shuffles(rows: int, seed: int) -> Iterator[Indices]:
    # RandomState's stream is frozen, so the splits outlast upgrades of NumPy.
    random = np.random.RandomState(seed)
    while True:
        yield random.permutation(rows)


def random_folds(rows: int, folds: int = 10, seed: int = SEED) -> list[Split]:
    """Repeats of one specimen fall on both sides, so this mostly measures memory."""
    return _splits(next(_shuffles(rows, seed)) % folds)


def random_splits(rows: int, repeats: int = 20, seed: int = SEED) -> list[Split]:
    """Repeated 80/20 splits, rounded as the bond paper's 685/170."""
    held_out = max(1, (rows - 1) // 5)
    orders = zip(range(repeats), _shuffles(rows, seed), strict=False)
    return [Split(np.sort(order[held_out:]), np.sort(order[:held_out])) for _, order in orders]


def series_folds(series: Any, folds: int | None = None) -> list[Split]:
    """Whole series held out: one at a time where they are few, else in five folds of about equal size."""
    _, series_of_row, sizes = np.unique(np.asarray(series, dtype=str), return_inverse=True, return_counts=True)
    if folds is None:
        folds = len(sizes) if len(sizes) <= _MAX_SERIES_ONE_BY_ONE else 5
    fold_sizes, fold_of_series = np.zeros(folds), np.zeros_like(sizes)
    for largest in np.argsort(-sizes, kind="stable"):
        fold_of_series[largest] = fold_sizes.argmin()
        fold_sizes[fold_of_series[largest]] += sizes[largest]
    return _splits(fold_of_series[series_of_row])


def new_series_folds(series: Any) -> list[Split]:
    """The nearest thing to a new laboratory that these tests allow: random folds if they have too few series."""
    enough = len(set(series)) >= MIN_SERIES
    return series_folds(series) if enough else random_folds(len(series), 5)


def predict_splits(
    problem: Problem,
    fits: Mapping[str, Fit],
    tests: Tests,
    splits: Sequence[Split],
    progress: Progress | None = None,
    jobs: int = -1,
) -> dict[str, list[Array]]:
    """Fit each model on each split's training rows. Returns its predictions for each split's test rows."""
    from joblib import Parallel, delayed

    work = [(name, split) for name in fits for split in splits]
    # joblib's processes cannot start if the temporary folder's path is not ASCII, and Windows' holds the user's name.
    prefer = "threads" if os.name == "nt" else None
    results = Parallel(
        n_jobs=jobs,
        prefer=prefer,
        return_as="generator",
        max_nbytes=None,
        initializer=_end_with_parent,
        initargs=(os.getpid(),),
    )(
        delayed(_fit_and_predict)(fits[name], tests.iloc[split.train], problem.specimens(tests.iloc[split.test]))
        for name, split in work
    )
    predictions: dict[str, list[Array]] = {name: [] for name in fits}
    for done, (predicted, (name, _)) in enumerate(zip(results, work, strict=True), start=1):
        predictions[name].append(predicted)
        if progress:
            progress(f"Scoring {problem.name} models", done, len(work))
    return predictions


def _end_with_parent(parent: int) -> None:
    """In a worker, which would otherwise outlive a command that is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _fit_and_predict(fit: Fit, training: Tests, queries: Specimens) -> Array:
    return fit(training)(queries)


def pooled(splits: Sequence[Split], predictions: Sequence[Array]) -> Array:
    """The predictions of folds that hold each row out once, in the order of the rows."""
    return np.concatenate(predictions)[np.argsort(np.concatenate([split.test for split in splits]))]
