"""The 90 % interval for a specimen of a new series, and its update by tests of that series."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.units import NUMBER
from frpxl.estimates.models.scatter import Scatter
from frpxl.formulas.references import FITTED
from frpxl.formulas.steps import step

# A specimen one standard deviation from the middle of the tests in every feature gets this much more variance.
_WIDENING = 0.15
# Features that hardly vary among the tests still get this spread, or any change would seem infinitely far.
_LEAST_SPREAD = 0.35
_CALIBRATED_FRACTILE = 1.8  # Student's, for the dozen or so degrees of freedom behind `surprise`
_REACH = 5.0  # clearly different specimens away, a user's test counts a third as much
_CHUNK = 2000
_ROBUST_STEPS = 4
_TAIL_FREEDOM = 4  # of the Student noise that keeps one wild test from dragging the rest


class Place(NamedTuple):
    features: Array
    unsupported: Array  # from 0 to 1: how far the estimate is the bare equation for want of tests


def _shared(scatter: Scatter, a: Array, b: Array, trend: Array) -> Array:
    """The covariance of specimens of one series, which fades out so that tests teach only their neighbourhood."""
    squared = np.vecdot(a, a)[:, None] + np.vecdot(b, b) - 2 * a @ b.T
    return (scatter.shared(a, b) + trend) * np.exp(-squared / _REACH**2)


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """Beside the scatter of a series, a trend that is unknown away from the tests, and an unknown bias
    where the equation stands uncorrected."""

    centre: Array
    whitening: Array
    bias_variance: Array
    fractiles: Array  # 5 % and 95 %, in standard deviations

    @classmethod
    def fit(cls, scatter: Scatter, place: Place, held_out_errors: Array, corrections: Array, series: int) -> Self:
        """`held_out_errors` are ln(test/estimate) with whole series held out."""
        from scipy.stats import t as student

        centre, width = place.features.mean(axis=0), place.features.shape[1]
        spread = np.cov(place.features.T, bias=True) + _LEAST_SPREAD**2 * np.eye(width)
        whitening = np.linalg.cholesky(np.linalg.inv(spread)) * np.sqrt(_WIDENING * scatter.variances.sum() / width)
        bias_variance = np.array(np.mean(corrections**2))
        standard = held_out_errors / np.sqrt(
            cls(centre, whitening, bias_variance, np.zeros(2))._variance(scatter, place)
        )
        # The tails of a few series say little about the next one: there Student's fractile is the wider,
        # and it leans on the prior scatter.
        size = np.sqrt((series * np.mean(standard**2) + 1) / (series + 1))
        least = student.ppf(0.95, series + 2) * size * np.array([-1, 1])
        seen = np.quantile(standard, (0.05, 0.95))
        trust = series**2 / (series**2 + 20**2)
        fractiles = trust * seen + (1 - trust) * least
        return cls(centre, whitening, bias_variance, fractiles)

    def no_narrower(self, scatter: Scatter, other: Uncertainty, its_scatter: Scatter) -> Self:
        """At least as wide as the other's range among its tests, and where an equation stands uncorrected."""
        theirs = other.fractiles * np.sqrt(its_scatter.variances.sum() / scatter.variances.sum())
        fractiles = np.where(np.abs(theirs) > np.abs(self.fractiles), theirs, self.fractiles)
        bias_variance = other.bias_variance * np.max((other.fractiles / fractiles) ** 2)
        return replace(self, fractiles=fractiles, bias_variance=np.maximum(self.bias_variance, bias_variance))

    def _trend(self, place: Place) -> Array:
        trend = (place.features - self.centre) @ self.whitening
        return np.column_stack([trend, np.sqrt(self.bias_variance) * place.unsupported])

    def _variance(self, scatter: Scatter, place: Place) -> Array:
        trend = self._trend(place)
        return scatter.variances.sum() + np.vecdot(trend, trend)

    def offsets(self, scatter: Scatter, place: Place) -> Array:
        """What to add to the log of the estimate for the 5 % fractile, the median and the 95 % fractile."""
        deviation = np.sqrt(self._variance(scatter, place))
        deviation = step("scatter", "Standard deviation of the log, for a new series", deviation, NUMBER, FITTED)
        return deviation[:, None] * [self.fractiles[0], 0, self.fractiles[1]]

    def calibrated_offsets(self, scatter: Scatter, place: Place, tested: Place, errors: Array) -> Array:
        """The same, given `errors` = ln(test/estimate) of tests from the specimens' own series."""
        known_trend = self._trend(tested)
        shared = _shared(scatter, tested.features, tested.features, known_trend @ known_trend.T)
        noise = np.full(len(errors), scatter.noise)
        for _ in range(_ROBUST_STEPS):
            inverse = np.linalg.inv(shared + np.diag(noise))
            left_over = noise * (inverse @ errors)
            noise = (_TAIL_FREEDOM * scatter.noise + left_over**2 + noise - noise**2 * inverse.diagonal()) / (
                _TAIL_FREEDOM + 1
            )
        inverse = np.linalg.inv(shared + np.diag(noise))
        solved = inverse @ errors
        # Tests that scatter more than most series do widen the interval, and tidier ones narrow it.
        surprise = (2 * _TAIL_FREEDOM + errors @ solved) / (2 * _TAIL_FREEDOM + len(errors))
        trend, variance = self._trend(place), self._variance(scatter, place)
        shift = np.empty(len(variance))
        for start in range(0, len(variance), _CHUNK):
            rows = slice(start, start + _CHUNK)
            covariance = _shared(scatter, place.features[rows], tested.features, trend[rows] @ known_trend.T)
            shift[rows] = covariance @ solved
            variance[rows] -= np.vecdot(covariance @ inverse, covariance)
        half_width = _CALIBRATED_FRACTILE * np.sqrt(surprise * np.maximum(variance, scatter.noise))
        return shift[:, None] + half_width[:, None] * [-1, 0, 1]
