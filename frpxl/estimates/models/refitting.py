"""Fitting a form to tests: robust generalised least squares."""

import numpy as np
from scipy.optimize import least_squares
from threadpoolctl import threadpool_limits

from frpxl.core.arrays import Array, Tests
from frpxl.estimates.models.features import features
from frpxl.estimates.models.forms import FORMS, Form
from frpxl.estimates.models.scatter import Scatter
from frpxl.estimates.problems import Problem

_FREEDOM = 0.4  # the prior standard deviation of each coefficient. With all at 0 the model is its equation.
_HUBER = 1.345  # standard deviations, beyond which a test loses weight
_REWEIGHTINGS = 3
_PRIOR_VARIANCE = 0.15**2  # between series and within one, worth one observation


# On matrices this small, BLAS's threads cost five times what they save.
@threadpool_limits.wrap(limits=1, user_api="blas")
def refit(problem: Problem, tests: Tests) -> tuple[Form, Array]:
    """The problem's form for these tests, and its coefficients."""
    fitter = _Fitter(problem, tests)
    return fitter.form, fitter.solve()


@threadpool_limits.wrap(limits=1, user_api="blas")
def fit_scatter(problem: Problem, tests: Tests, errors: Array) -> Scatter:
    """From each test's ln(test/estimate). Repeats stay apart here, since they show the noise."""
    return Scatter.fit(features(problem.specimens(tests)), errors, tests["series"].to_numpy(str))


class _Fitter:
    """Each series has an offset of its own, so a large one counts for little more than a small one."""

    def __init__(self, problem: Problem, tests: Tests) -> None:
        self.form = FORMS[problem].prepare(problem.specimens(tests))
        self.log_estimate = self.form.log_estimate(problem, problem.specimens(tests))
        self.observed = np.log(tests[problem.measured.name].to_numpy())
        self.series = np.unique(tests["series"].to_numpy(str), return_inverse=True)[1]
        self.sizes = np.bincount(self.series)
        self.weights = np.ones(len(tests))
        self.between = self.within = _PRIOR_VARIANCE
        for _ in range(_REWEIGHTINGS):
            self._reweigh(self.errors(self.solve()))

    def errors(self, coefficients: Array) -> Array:
        return self.observed - self.log_estimate(coefficients)

    def _reweigh(self, errors: Array) -> None:
        offsets = np.bincount(self.series, errors) / self.sizes
        about_offset = errors - offsets[self.series]
        self.between = (float(offsets @ offsets) + _PRIOR_VARIANCE) / (len(offsets) + 1)
        self.within = (float(about_offset @ about_offset) + _PRIOR_VARIANCE) / (len(errors) - len(offsets) + 1)
        self.weights = 1 / np.maximum(1, np.abs(errors) / (_HUBER * np.sqrt(self.between + self.within)))

    def solve(self) -> Array:
        totals = np.bincount(self.series, self.weights)
        # Taking this share of its series' mean from each error leaves errors that are independent.
        share = 1 - 1 / np.sqrt(1 + totals * self.between / self.within)
        scale = np.sqrt(self.weights / self.within)

        def misfits(coefficients: Array) -> Array:
            errors = self.errors(coefficients)
            offsets = share * np.bincount(self.series, self.weights * errors) / totals
            return np.concatenate([scale * (errors - offsets[self.series]), coefficients / _FREEDOM])

        start = np.full(len(self.form.bounds[0]), 0.05)
        return least_squares(misfits, start, bounds=self.form.bounds, method="dogbox", ftol=1e-6).x
