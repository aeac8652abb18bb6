"""The models behind FRP_STRAIN, FRP_STRENGTH and FRP_BOND."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from frpxl.arrays import Array, Inputs, Tests
from frpxl.evaluation.protocols import new_series_folds, pooled
from frpxl.models import arrayfile, teaching
from frpxl.models.corrected import Corrected, Correction
from frpxl.models.features import features
from frpxl.models.scatter import Scatter
from frpxl.models.uncertainty import Place, Uncertainty
from frpxl.problems import STRENGTH, Problem

_FILE = "recommended.npz"


def _refitted(problem: Problem, tests: Tests) -> Corrected:
    from frpxl.models.refitting import refit

    kinds = teaching.by_kind(problem, tests).items()
    return Corrected(problem, {kind: Correction.of(problem, rows, *refit(problem, rows)) for kind, rows in kinds})


def _place(model: Corrected, inputs: Inputs) -> Place:
    return Place(features(model.problem, inputs), model.unsupported(inputs))


@dataclass(frozen=True, eq=False)
class Recommended(Corrected):
    """A published equation with a few refitted coefficients, and the scatter of new series about it."""

    scatter: Scatter
    uncertainty: Uncertainty

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        from frpxl.models.refitting import fit_scatter

        inputs, measured = problem.inputs(tests), tests[problem.measured.name].to_numpy()
        model, splits = _refitted(problem, tests), new_series_folds(tests["series"])
        folds = [_refitted(problem, tests.iloc[s.train]).predict(problem.inputs(tests.iloc[s.test])) for s in splits]
        estimates = model.predict(inputs)
        scatter = fit_scatter(problem, tests, np.log(measured / estimates))
        uncertainty = Uncertainty.fit(
            scatter,
            _place(model, inputs),
            held_out_errors=np.log(measured / pooled(splits, folds)),
            corrections=np.log(estimates / model.equation(inputs)),
            series=tests["series"].nunique(),
        )
        return cls(problem, model.corrections, scatter, uncertainty)

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        arrays = arrayfile.unpack(read(_FILE))
        scatter, uncertainty = (
            arrayfile.part(Scatter, "scatter", arrays),
            arrayfile.part(Uncertainty, "uncertainty", arrays),
        )
        return cls(problem, cls.corrections_in(problem, arrays), scatter, uncertainty)

    def files(self) -> dict[str, bytes]:
        spread = arrayfile.flattened({"scatter": self.scatter, "uncertainty": self.uncertainty})
        return {_FILE: arrayfile.pack(self.arrays() | spread)}

    def interval(self, inputs: Inputs) -> Array:
        """Columns of the 5 % fractile, the estimate and the 95 % fractile."""
        return self.predict(inputs)[:, None] * np.exp(self.uncertainty.offsets(self.scatter, _place(self, inputs)))

    def calibrated(self, inputs: Inputs, own_tests: Tests) -> Array:
        """The same, updated by tests of the specimens' own series. NaN where none is of the specimen's fibre."""
        own_tests = own_tests.drop_duplicates([*self.problem.test_screen.names])  # a copy is no further evidence
        place, kinds = _place(self, inputs), teaching.kinds(self.problem, own_tests)
        plain = self.uncertainty.offsets(self.scatter, place)
        change, taught = np.zeros_like(plain), np.zeros(len(plain))
        for kind, share in teaching.shares(self.problem, inputs).items():
            if kind in kinds and share.any():
                tests = own_tests[kinds == kind]
                tested = self.problem.inputs(tests)
                errors = np.log(tests[self.problem.measured.name].to_numpy() / self.predict(tested))
                updated = self.uncertainty.calibrated_offsets(self.scatter, place, _place(self, tested), errors)
                weight = np.minimum(2.5 * share, 1)  # in full for the kind that the specimen most likely is
                change += weight[:, None] * (updated - plain)
                taught += weight
        found = self.predict(inputs)[:, None] * np.exp(plain + change / np.maximum(taught, 1)[:, None])
        if self.problem is STRENGTH:  # a jacket does not weaken its concrete
            found[:, 1:] = np.maximum(found[:, 1:], inputs["fco"][:, None] * [1, 1.1])
        return np.where(taught[:, None] > 0, found, np.nan)
