"""Every metric of both papers, and those that a designer asks for."""

from collections.abc import Iterable, Mapping

import numpy as np

from frpxl.core.arrays import Array

Scores = dict[str, float]

BAND = 0.3  # counted by "within30", and drawn on the parity charts

MEANINGS = {
    "n": "Tests scored: those that the model answered",
    "R": "Pearson's correlation of test and predicted",
    "R2": "1 - sum of squared errors / sum of squares about the mean test",
    "EVS": "Explained variance: 1 - variance of the errors / variance of the tests",
    "MAPE": "Mean of |error| / test, in %",
    "RMSE": "Root mean squared error",
    "MSE": "Mean squared error",
    "MAE": "Mean absolute error",
    "RSE": "Residual standard error, on n - 2 degrees of freedom",
    "IAE": "Sum of |error| / sum of the tests, in %",
    "mean": "Mean of test/predicted",
    "COV": "Population standard deviation of test/predicted over its mean, in %",
    "within30": "Predictions within 30 % of the test",
    "unsafe": "Predictions above the test, in %",
}


def score(measured: Array, predicted: Array) -> Scores:
    """The metrics of MEANINGS over the rows that have a prediction. One that is undefined is NaN."""
    answered = ~np.isnan(predicted)
    measured, predicted = measured[answered], predicted[answered]
    n = len(measured)
    if n == 0:
        return dict.fromkeys(MEANINGS, np.nan) | {"n": 0}
    error = predicted - measured
    mse = np.mean(error**2)
    spread = measured.var() if np.ptp(measured) else np.nan
    predicted_spread = predicted.var() if np.ptp(predicted) else np.nan
    covariance = np.mean((measured - measured.mean()) * (predicted - predicted.mean()))
    with np.errstate(all="ignore"):
        ratio = measured / predicted
        scores: dict[str, float | np.number] = {
            "n": n,
            "R": covariance / np.sqrt(spread * predicted_spread),
            "R2": 1 - mse / spread,
            "EVS": 1 - error.var() / spread,
            "MAPE": 100 * np.mean(np.abs(error / measured)),
            "RMSE": np.sqrt(mse),
            "MSE": mse,
            "MAE": np.mean(np.abs(error)),
            "RSE": np.sqrt(mse * n / (n - 2)) if n > 2 else np.nan,
            "IAE": 100 * np.abs(error).sum() / measured.sum(),
            "mean": ratio.mean(),
            "COV": 100 * ratio.std() / ratio.mean(),
            "within30": np.sum(np.abs(error) <= BAND * measured * (1 + 1e-12)),
            "unsafe": 100 * np.mean(error > 0),
        }
    return {name: float(value) if np.isfinite(value) else np.nan for name, value in scores.items()}


def spread(measured: Array, predicted: Array) -> float:
    """The standard deviation of the predictions over that of their tests: the radius in a Taylor diagram."""
    answered = ~np.isnan(predicted)
    if answered.sum() < 2 or not np.ptp(measured[answered]):
        return np.nan
    return float(predicted[answered].std() / measured[answered].std())


def mean_over_folds(folds: Iterable[Scores]) -> Scores:
    """The strain paper's summary: each metric averaged over the folds, and the counts added."""
    values = np.ma.masked_invalid([[fold[name] for name in MEANINGS] for fold in folds])
    is_count = [name in ("n", "within30") for name in MEANINGS]
    summary = np.ma.where(is_count, values.sum(axis=0), values.mean(axis=0)).filled(np.nan)
    return dict(zip(MEANINGS, summary.tolist(), strict=True))


def synthetic_indicator(models: Mapping[str, Mapping[str, float]]) -> dict[str, float]:
    """SI: the mean of MAPE, RMSE and MAE, each scaled from 0 to 1 over the models listed."""
    values = np.ma.masked_invalid([[s[name] for name in ("MAPE", "RMSE", "MAE")] for s in models.values()])
    span = values.max(axis=0) - values.min(axis=0)
    scaled = (values - values.min(axis=0)) / np.ma.where(span > 0, span, 1)
    return dict(zip(models, scaled.mean(axis=1).filled(np.nan).tolist(), strict=True))
