"""The models behind FRP_STRAIN, FRP_STRENGTH and FRP_BOND."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from frpxl.arrays import Array, Inputs, Tests
from frpxl.models import arrayfile
from frpxl.models.base import Doubt, Ranges
from frpxl.models.features import features
from frpxl.models.forms import BondForm, JacketForm, form_of
from frpxl.models.scatter import Scatter
from frpxl.models.uncertainty import Place, Uncertainty
from frpxl.problems import Problem

_FILE = "recommended.npz"


def _place(problem: Problem, form: BondForm | JacketForm, inputs: Inputs) -> Place:
    return Place(features(problem, inputs), 1 - form.support(inputs))


@dataclass(frozen=True, eq=False)
class Recommended:
    """A published equation with a few refitted coefficients, and the scatter of new series about it."""

    problem: Problem
    form: BondForm | JacketForm
    scatter: Scatter
    uncertainty: Uncertainty
    coefficients: Array
    limits: Array

    no_answer = "the recommended model has no answer here"

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        from frpxl.models.refitting import refit

        form, coefficients, scatter, held_out = refit(problem, tests)
        inputs = problem.inputs(tests)
        log_estimate = form.log_estimate(problem, inputs)
        uncertainty = Uncertainty.fit(
            scatter,
            _place(problem, form, inputs),
            held_out_errors=np.log(tests[problem.measured.name].to_numpy() / held_out),
            corrections=log_estimate(coefficients) - log_estimate(0 * coefficients),
            series=tests["series"].nunique(),
        )
        return cls(problem, form, scatter, uncertainty, coefficients, arrayfile.limits(problem, inputs))

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        arrays = arrayfile.unpack(read(_FILE))
        return cls(
            problem,
            arrayfile.part(form_of(problem), "form", arrays),
            arrayfile.part(Scatter, "scatter", arrays),
            arrayfile.part(Uncertainty, "uncertainty", arrays),
            arrays["coefficients"],
            arrays["limits"],
        )

    def files(self) -> dict[str, bytes]:
        parts = {"form": self.form, "scatter": self.scatter, "uncertainty": self.uncertainty}
        return {_FILE: arrayfile.pack(parts, coefficients=self.coefficients, limits=self.limits)}

    @cached_property
    def ranges(self) -> Ranges:
        return arrayfile.ranges(self.problem, self.limits)

    def predict(self, inputs: Inputs) -> Array:
        return np.exp(self.form.log_estimate(self.problem, inputs)(self.coefficients))

    def interval(self, inputs: Inputs, own_tests: Tests | None = None) -> Array:
        """Columns of the 5 % fractile, the estimate and the 95 % fractile, updated by any tests of the series."""
        place = _place(self.problem, self.form, inputs)
        if own_tests is None or own_tests.empty:
            offsets = self.uncertainty.offsets(self.scatter, place)
        else:
            tested = self.problem.inputs(own_tests)
            errors = np.log(own_tests[self.problem.measured.name].to_numpy() / self.predict(tested))
            offsets = self.uncertainty.calibrated_offsets(
                self.scatter, place, _place(self.problem, self.form, tested), errors
            )
        return self.predict(inputs)[:, None] * np.exp(offsets)

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        return self.form.doubts(inputs)
