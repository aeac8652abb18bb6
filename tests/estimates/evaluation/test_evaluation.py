"""Metrics against scikit-learn and SciPy, and invariants of the splits."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from frpxl.estimates.evaluation.metrics import mean_over_folds, score
from frpxl.estimates.evaluation.protocols import pooled, random_folds, random_splits, series_folds


def test_metrics_agree_with_the_libraries():
    random = np.random.default_rng(0)
    measured = random.uniform(5, 50, 200)
    predicted = measured * random.lognormal(0.1, 0.25, 200)
    expected = {
        "R": stats.pearsonr(measured, predicted).statistic,
        "R2": metrics.r2_score(measured, predicted),
        "EVS": metrics.explained_variance_score(measured, predicted),
        "MAPE": 100 * metrics.mean_absolute_percentage_error(measured, predicted),
        "RMSE": metrics.root_mean_squared_error(measured, predicted),
        "MSE": metrics.mean_squared_error(measured, predicted),
        "MAE": metrics.mean_absolute_error(measured, predicted),
        "COV": 100 * stats.variation(measured / predicted),
    }
    scores = score(measured, predicted)
    assert {name: scores[name] for name in expected} == approx(expected)


def test_the_other_metrics_by_hand():
    scores = score(np.array([10.0, 10, 20, 40, 7]), np.array([13.0, 5, 20, 40, np.nan]))
    expected = {"n": 4, "within30": 3, "unsafe": 25, "IAE": 10, "RSE": 17**0.5, "mean": (10 / 13 + 4) / 4}
    assert {name: scores[name] for name in expected} == approx(expected)


def test_folds_average_their_metrics_and_add_their_counts():
    folds = [score(np.array([10.0, 20]), np.array([11.0, 21])), score(np.array([10.0]), np.array([13.0]))]
    summary = mean_over_folds(folds)
    assert (summary["n"], summary["MAE"], summary["R"]) == approx((3, 2, 1))


@given(st.lists(st.integers(0, 30), min_size=2, max_size=120))
def test_every_row_is_held_out_once_and_no_series_is_split(series):
    rows = np.arange(len(series))
    for splits in (series_folds(series), random_folds(len(series))):
        assert list(pooled(splits, [split.test for split in splits])) == list(rows)
        assert all(sorted([*split.train, *split.test]) == list(rows) for split in splits)
    for train, test in series_folds(series):
        assert not set(np.take(series, train)) & set(np.take(series, test))


def test_random_splits_are_the_papers_size_seeded_and_different():
    splits = random_splits(855)
    assert {(len(split.train), len(split.test)) for split in splits} == {(685, 170)}
    assert len({tuple(split.test) for split in splits}) == 20
    assert list(random_splits(855)[7].test) == list(splits[7].test)
