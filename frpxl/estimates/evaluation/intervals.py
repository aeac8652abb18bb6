"""Confidence intervals of scores. Repeats, and tests of one series, share their errors, so they count as one."""

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.estimates.evaluation.metrics import score

LEVEL = 0.95
METRICS = ("mean", "COV", "MAPE", "RMSE")
MIN_GROUPS, _MAX_GROUPS = 4, 40
WIDEST = 10  # high over low; so wide an interval rests on a single group

Intervals = dict[str, tuple[float, float]]


def intervals(measured: Array, predicted: Array, groups: Indices) -> Intervals:
    """Of each of METRICS, by a jackknife of its logarithm that leaves out one group at a time. NaN for too few."""
    from scipy.special import stdtrit

    answered = ~np.isnan(predicted)
    measured, predicted = measured[answered], predicted[answered]
    groups = np.unique(groups[answered], return_inverse=True)[1] % _MAX_GROUPS  # more would only take longer
    count = int(groups.max(initial=-1)) + 1
    if count < MIN_GROUPS:
        return dict.fromkeys(METRICS, (np.nan, np.nan))
    scores = [score(measured[groups != out], predicted[groups != out]) for out in range(-1, count)]
    with np.errstate(all="ignore"):
        whole, *parts = np.log([[each[metric] for metric in METRICS] for each in scores])
        half_width = stdtrit(count - 1, (1 + LEVEL) / 2) * np.sqrt((count - 1) * np.var(parts, axis=0))
        ends = np.exp([whole - half_width, whole + half_width]).T.tolist()
    none = (np.nan, np.nan)
    return {
        metric: (low, high) if high <= WIDEST * low else none for metric, (low, high) in zip(METRICS, ends, strict=True)
    }
