"""The strain paper's stack of K*, k-NN and a decision table, learning a correction to Teng's equation.

Those learners jump, so their joint answer is tabulated and its slopes are limited. It is the log of a factor on the
jacket's thickness, which keeps the strain from falling as the thickness grows.
"""

from collections.abc import Callable, Sequence
from typing import Any, Self, cast

import numpy as np

from frpxl.core.arrays import Array, Tests
from frpxl.estimates.equations.confinement import teng_strain
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.evaluation.protocols import pooled, random_folds
from frpxl.estimates.models import anchoring, array_files, training_groups
from frpxl.estimates.models.corrected import Corrected, Correction
from frpxl.estimates.models.forms import StrainForm
from frpxl.estimates.models.smooth_table import SmoothTable
from frpxl.estimates.problems import Problem
from frpxl.learners.decision_table import DecisionTableFit
from frpxl.learners.kstar import KStarFit
from frpxl.learners.neighbours import NeighboursFit

_FILE = "stack.npz"
_LEARNERS: tuple[Any, ...] = (KStarFit, NeighboursFit, DecisionTableFit)
# For flu/fco, fco, ffu/Ef, H/D and D, in logs: the step to a clearly different specimen, the nodes, and the slopes.
_STEPS = np.array([0.7, 0.5, 0.3, 0.4, 0.7])
_NODES = (8, 6, 5, 5, 4)
_SLOPES = ((-0.8, 0.5), (-0.6, 0.6), (-0.6, 0.6), (-1, 1), (-0.3, 0.3))
_FADE = (0.5, 2.0)  # steps from the nearest specimen
_BELIEF = 0.5  # of a published test, about half of whose correction is particular to its laboratory
_MAX_CORRECTION = 1.5


def _opinions(learners: Sequence[Any], features: Array) -> Array:
    return np.column_stack([learner.predict(features) for learner in learners])


def _fit_learners(features: Array, corrections: Array) -> list[Any]:
    return [kind.fit(features, corrections) for kind in _LEARNERS]


def _fit_votes(features: Array, corrections: Array) -> Array:
    """The linear meta-learner, on 10-fold predictions. Its weights are not negative, and add up to 1 at most,
    so a correction never lies beyond those of the tests."""
    from scipy.optimize import nnls

    if len(corrections) < 2:
        return np.full(len(_LEARNERS), 1 / len(_LEARNERS))
    order = np.lexsort([corrections, *features.T])  # the folds must not depend on the order of the rows
    features, corrections = features[order], corrections[order]
    splits = random_folds(len(corrections))
    opinions = [_opinions(_fit_learners(features[s.train], corrections[s.train]), features[s.test]) for s in splits]
    votes = nnls(pooled(splits, opinions), corrections)[0]
    return votes / max(1, votes.sum())


def _thickness_logs(c: Cylinder, measured: Array) -> Array:
    """The log of the factor on t with which Teng's equation would give each measured strain."""
    unconfined = teng_strain(c._replace(Kl=0 * c.Kl))
    ratio = np.maximum((measured - unconfined) / (teng_strain(c) - unconfined), 1e-9)
    return (np.log(ratio) / 0.8).clip(-_MAX_CORRECTION, _MAX_CORRECTION)


def _correction(problem: Problem, specimens: Tests, shipping: bool) -> Correction:
    specimens = training_groups.specimens(problem, specimens)
    inputs = problem.specimens(specimens)
    cylinders, form = cast(Cylinder, inputs), StrainForm.prepare(inputs)
    features = form.coordinates(cylinders).T / _STEPS
    corrections = _thickness_logs(cylinders, specimens[problem.measured.name].to_numpy())
    corrections *= np.where(training_groups.is_own(specimens), 1, _BELIEF)
    if shipping:
        features, corrections = anchoring.prototypes(features, corrections)
    learners, votes = _fit_learners(features, corrections), _fit_votes(features, corrections)
    landmarks = anchoring.Landmarks(features)

    def answer(points: Array) -> Array:
        trust = anchoring.trust(landmarks.distance(points / _STEPS), *_FADE)
        return trust * (_opinions(learners, points / _STEPS) @ votes)

    table = SmoothTable.of(answer, form.box, _NODES, _SLOPES)
    return Correction.of(problem, specimens, form, np.zeros(len(form.centre)), table)


class Stack(Corrected):
    """FRP_STRAIN_STACK."""

    @classmethod
    def fit(cls, problem: Problem, tests: Tests, *, shipping: bool = False) -> Self:
        kinds = training_groups.by_kind(problem, tests)
        return cls(problem, {kind: _correction(problem, specimens, shipping) for kind, specimens in kinds.items()})

    @classmethod
    def restore(cls, problem: Problem, read: Callable[[str], bytes]) -> Self:
        return cls(problem, cls.corrections_in(problem, array_files.unpack(read(_FILE))))

    def files(self) -> dict[str, bytes]:
        return {_FILE: array_files.pack(self.arrays())}
