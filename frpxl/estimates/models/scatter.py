"""How the tests of one series scatter about the estimate, in logs: a Gaussian process with series effects.

Two tests of a series share an offset, and a smooth term that fades with the distance between them; each
adds its own noise. Different series share nothing. This is what a user's own tests update.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from frpxl.core.arrays import Array, Indices

# A weak prior on the logs of the three variances and of the weight of each feature, for when tests are few.
_PRIOR_VARIANCES = (0.15**2, 0.12**2, 0.1**2)
_PRIOR_WEIGHT = 0.3
_PRIOR_SPREAD = 1.0
# Exact work grows with the cube of a series, so a longer one is taken in pieces.
_MAX_BLOCK_LENGTH = 200


def _blocks(series: Array) -> list[Indices]:
    _, codes = np.unique(series, return_inverse=True)
    whole = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    return [piece for rows in whole for piece in np.array_split(rows, -(-len(rows) // _MAX_BLOCK_LENGTH))]


@dataclass(frozen=True, eq=False)
class Scatter:
    variances: Array  # of the offset, the smooth term and the noise
    weights: Array  # of each feature's squared difference

    @classmethod
    def prior(cls, features: int) -> Self:
        return cls(np.array(_PRIOR_VARIANCES), np.full(features, _PRIOR_WEIGHT))

    @classmethod
    def fit(cls, features: Array, residuals: Array, series: Array) -> Self:
        """By the greatest posterior density."""
        from scipy.optimize import minimize

        prior = cls.prior(features.shape[1])
        centre = np.log([*prior.variances, *prior.weights])
        groups = [((features[rows, None] - features[rows]) ** 2, residuals[rows]) for rows in _blocks(series)]

        def cost(logs: Array) -> tuple[float, Array]:
            gradient = (logs - centre) / _PRIOR_SPREAD**2
            total = float(gradient @ (logs - centre)) / 2
            for differences, errors in groups:
                value, slope = _negative_log_likelihood(np.exp(logs), differences, errors)
                total, gradient = total + value, gradient + slope
            return total, gradient

        found = minimize(cost, centre, jac=True, method="L-BFGS-B", bounds=[(-9, 4)] * len(centre), tol=1e-5).x
        return cls(np.exp(found[:3]), np.exp(found[3:]))

    @property
    def noise(self) -> float:
        return float(self.variances[2])

    def shared(self, a: Array, b: Array) -> Array:
        """The covariance of tests of one series, without their noise."""
        squared = sum(w * np.subtract.outer(x, y) ** 2 for w, x, y in zip(self.weights, a.T, b.T, strict=True))
        return self.variances[0] + self.variances[1] * np.exp(-np.sqrt(squared))


def _negative_log_likelihood(settings: Array, differences: Array, errors: Array) -> tuple[float, Array]:
    """For one series, with its gradient in the logs of the settings."""
    (offset, smooth, noise), weights = settings[:3], settings[3:]
    distance = np.sqrt(differences @ weights)
    correlation = np.exp(-distance)
    covariance = offset + smooth * correlation + noise * np.eye(len(errors))
    inverse = np.linalg.inv(covariance)
    solved = inverse @ errors
    slope = (inverse - np.outer(solved, solved)) / 2
    by_weight = -smooth / 2 * weights * np.tensordot(slope * correlation / np.maximum(distance, 1e-9), differences)
    by_variance = [offset * slope.sum(), smooth * np.sum(slope * correlation), noise * np.trace(slope)]
    return float(errors @ solved + np.linalg.slogdet(covariance)[1]) / 2, np.array([*by_variance, *by_weight])
