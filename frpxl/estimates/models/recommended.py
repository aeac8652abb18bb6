"""The models behind FRP_STRAIN, FRP_STRENGTH and FRP_BOND."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np

from frpxl.core.arrays import Array, Tests
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.evaluation.protocols import new_series_folds, pooled
from frpxl.estimates.models import array_files, training_groups
from frpxl.estimates.models.corrected import Corrected, Correction
from frpxl.estimates.models.features import features
from frpxl.estimates.models.scatter import Scatter
from frpxl.estimates.models.uncertainty import Place, Uncertainty
from frpxl.estimates.problems import STRENGTH, Problem, Specimens

_FILE = "recommended.npz"


def _refitted(problem: Problem, tests: Tests) -> Corrected:
    from frpxl.estimates.models.refitting import refit

    kinds = training_groups.by_kind(problem, tests).items()
    return Corrected(problem, {kind: Correction.of(problem, rows, *refit(problem, rows)) for kind, rows in kinds})


def _place(model: Corrected, specimens: Specimens) -> Place:
    return Place(features(specimens), model.unsupported(specimens))


@dataclass(frozen=True, eq=False)
class Recommended(Corrected):
    """A published equation with a few refitted coefficients, and the scatter of new series about it."""

    scatter: Scatter
    uncertainty: Uncertainty

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        from frpxl.estimates.models.refitting import fit_scatter

        specimens, measured = problem.specimens(tests), tests[problem.measured.name].to_numpy()
        model, splits = _refitted(problem, tests), new_series_folds(tests["series"])
        folds = [_refitted(problem, tests.iloc[s.train]).predict(problem.specimens(tests.iloc[s.test])) for s in splits]
        estimates = model.predict(specimens)
        scatter = fit_scatter(problem, tests, np.log(measured / estimates))
        uncertainty = Uncertainty.fit(
            scatter,
            _place(model, specimens),
            held_out_errors=np.log(measured / pooled(splits, folds)),
            corrections=np.log(estimates / model.equation(specimens)),
            series=tests["series"].nunique(),
        )
        return cls(problem, model.corrections, scatter, uncertainty)

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        arrays = array_files.unpack(read(_FILE))
        scatter, uncertainty = (
            array_files.part(Scatter, "scatter", arrays),
            array_files.part(Uncertainty, "uncertainty", arrays),
        )
        return cls(problem, cls.corrections_in(problem, arrays), scatter, uncertainty)

    def inheriting(self, earlier: Self) -> Self:
        """One range serves every fibre, so tests of one must not narrow it for those that they say nothing about."""
        model = super().inheriting(earlier)
        if not self.problem.specimen.has_fibre:
            return model
        return replace(
            model, uncertainty=self.uncertainty.no_narrower(self.scatter, earlier.uncertainty, earlier.scatter)
        )

    def files(self) -> dict[str, bytes]:
        spread = array_files.flattened({"scatter": self.scatter, "uncertainty": self.uncertainty})
        return {_FILE: array_files.pack(self.arrays() | spread)}

    def interval(self, specimens: Specimens) -> Array:
        """Columns of the 5 % fractile, the estimate and the 95 % fractile."""
        return self.predict(specimens)[:, None] * np.exp(
            self.uncertainty.offsets(self.scatter, _place(self, specimens))
        )

    def calibrated(self, specimens: Specimens, own_tests: Tests) -> Array:
        """The same, updated by tests of the specimens' own series. NaN where none is of the specimen's fibre."""
        own_tests = own_tests.drop_duplicates([*self.problem.test_screen.names])  # a copy is no further evidence
        place, kinds = _place(self, specimens), training_groups.kinds(self.problem, own_tests)
        plain = self.uncertainty.offsets(self.scatter, place)
        change, taught = np.zeros_like(plain), np.zeros(len(plain))
        for kind, share in training_groups.shares(specimens).items():
            if kind in kinds and share.any():
                tests = own_tests[kinds == kind]
                tested = self.problem.specimens(tests)
                errors = np.log(tests[self.problem.measured.name].to_numpy() / self.predict(tested))
                updated = self.uncertainty.calibrated_offsets(self.scatter, place, _place(self, tested), errors)
                weight = np.minimum(2.5 * share, 1)  # in full for the kind that the specimen most likely is
                change += weight[:, None] * (updated - plain)
                taught += weight
        found = self.predict(specimens)[:, None] * np.exp(plain + change / np.maximum(taught, 1)[:, None])
        if self.problem is STRENGTH:  # a jacket does not weaken its concrete
            found[:, 1:] = np.maximum(found[:, 1:], cast(Cylinder, specimens).fco[:, None] * [1, 1.1])
        return np.where(taught[:, None] > 0, found, np.nan)
