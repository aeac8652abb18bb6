"""Fitting a form to tests: robust generalised least squares, with every setting chosen from those tests."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import least_squares
from threadpoolctl import threadpool_limits

from frpxl.arrays import Array, Tests
from frpxl.evaluation.metrics import score
from frpxl.evaluation.protocols import new_series_folds, pooled
from frpxl.models.features import features
from frpxl.models.forms import BondForm, JacketForm, form_of
from frpxl.models.scatter import Scatter
from frpxl.problems import Problem

# Prior standard deviations of the coefficients to choose from. At 0 the model is its equation.
FREEDOMS = (0.0, 0.4)
_HUBER = 1.345  # standard deviations, beyond which a test loses weight
_REWEIGHTINGS = 3
_PRIOR_VARIANCE = 0.15**2  # between series and within one, worth one observation


class Refit(NamedTuple):
    form: BondForm | JacketForm
    coefficients: Array
    scatter: Scatter
    held_out: Array  # each test's estimate from a fit without its series


# On matrices this small, BLAS's threads cost five times what they save.
@threadpool_limits.wrap(limits=1, user_api="blas")
def refit(problem: Problem, tests: Tests) -> Refit:
    inputs, measured = problem.inputs(tests), tests[problem.measured.name].to_numpy()
    splits = new_series_folds(tests["series"])
    folds = []
    for split in splits:
        fitter = _Fitter(problem, tests.iloc[split.train])
        estimate = fitter.form.log_estimate(problem, {name: x[split.test] for name, x in inputs.items()})
        folds.append(np.exp([estimate(fitter.solve(freedom)) for freedom in FREEDOMS]).T)
    held_out = pooled(splits, folds).T
    errors = np.array([[score(measured, estimates)[name] for name in ("RMSE", "MAPE")] for estimates in held_out])
    # Each error counts in proportion to the equation's.
    best = int((errors / np.maximum(errors[0], 1e-300)).sum(axis=1).argmin())
    final = _Fitter(problem, tests)
    coefficients = final.solve(FREEDOMS[best])
    scatter = Scatter.fit(features(problem, inputs), final.errors(coefficients), tests["series"].to_numpy(str))
    return Refit(final.form, coefficients, scatter, held_out[best])


class _Fitter:
    """Each series has an offset of its own, so a large one counts for little more than a small one."""

    def __init__(self, problem: Problem, tests: Tests) -> None:
        self.form = form_of(problem).prepare(problem, tests)
        self.log_estimate = self.form.log_estimate(problem, problem.inputs(tests), tests)
        self.observed = np.log(tests[problem.measured.name].to_numpy())
        self.series = np.unique(tests["series"].to_numpy(str), return_inverse=True)[1]
        self.sizes = np.bincount(self.series)
        self.weights = np.ones(len(tests))
        self.between = self.within = _PRIOR_VARIANCE
        for _ in range(_REWEIGHTINGS):
            self._reweigh(self.errors(self.solve(FREEDOMS[-1])))

    def errors(self, coefficients: Array) -> Array:
        return self.observed - self.log_estimate(coefficients)

    def _reweigh(self, errors: Array) -> None:
        offsets = np.bincount(self.series, errors) / self.sizes
        about_offset = errors - offsets[self.series]
        self.between = (float(offsets @ offsets) + _PRIOR_VARIANCE) / (len(offsets) + 1)
        self.within = (float(about_offset @ about_offset) + _PRIOR_VARIANCE) / (len(errors) - len(offsets) + 1)
        self.weights = 1 / np.maximum(1, np.abs(errors) / (_HUBER * np.sqrt(self.between + self.within)))

    def solve(self, freedom: float) -> Array:
        start = np.zeros(len(self.form.lowest))
        if not freedom or not len(start):
            return start
        totals = np.bincount(self.series, self.weights)
        # Taking this share of its series' mean from each error leaves errors that are independent.
        share = 1 - 1 / np.sqrt(1 + totals * self.between / self.within)
        scale = np.sqrt(self.weights / self.within)

        def misfits(coefficients: Array) -> Array:
            errors = self.errors(coefficients)
            offsets = share * np.bincount(self.series, self.weights * errors) / totals
            return np.concatenate([scale * (errors - offsets[self.series]), coefficients / freedom])

        return least_squares(misfits, start + 0.05, bounds=(self.form.lowest, np.inf), method="dogbox", ftol=1e-6).x
