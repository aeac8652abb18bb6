"""Making the files and the scorecard of a stored model."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from frpxl.core.arrays import Array, Tests
from frpxl.estimates.evaluation.metrics import score, spread
from frpxl.estimates.evaluation.protocols import (
    MIN_SERIES,
    Fit,
    Progress,
    Split,
    new_series_folds,
    pooled,
    predict_splits,
    random_folds,
)
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.models.headline import fit_headline, headline_names, learner
from frpxl.estimates.models.stored_model import Stored
from frpxl.estimates.problems import Problem

HeldOut = Mapping[str, Mapping[str, Array]]  # protocol -> model -> a prediction for each test
Scorecard = dict[str, dict[str, dict[str, float | None]]]  # protocol -> model -> metric


def protocols(problem: Problem, tests: Tests) -> dict[str, list[Split]]:
    return {
        "random": random_folds(len(tests), problem.random_folds),
        "series": new_series_folds(tests["series"]),
    }


def predict_held_out(
    problem: Problem, fits: Mapping[str, Fit], tests: Tests, splits: list[Split], progress: Progress | None
) -> dict[str, Array]:
    return {
        name: pooled(splits, folds) for name, folds in predict_splits(problem, fits, tests, splits, progress).items()
    }


def build(
    problem: Problem, tests: Tests, *, shipping: bool, progress: Progress | None = None, inherited: Stored | None = None
) -> tuple[dict[str, bytes], dict[str, Any], HeldOut]:
    """The files, the facts for the manifest, and the predictions behind its scorecard.

    Fibres that the tests lack keep the corrections of `inherited`.
    """
    names = headline_names(problem)
    fits = {name: partial(fit_headline, problem, name, shipping=shipping) for name in names}
    equations = {e.name: EquationModel(problem, e).predict(problem.specimens(tests)) for e in problem.equations}
    held_out = {
        protocol: predict_held_out(problem, fits, tests, splits, progress) | equations
        for protocol, splits in protocols(problem, tests).items()
    }
    scorecard = scorecard_of(problem, tests, held_out)
    files: dict[str, bytes] = {}
    for name in names:
        model: Any = learner(name).fit(problem, tests, shipping=shipping)
        if inherited:
            model = model.inheriting(inherited.model(name))
        files |= model.files()
    return files, {"tests": len(tests), "series": tests["series"].nunique(), "scorecard": scorecard}, held_out


def scorecard_of(problem: Problem, tests: Tests, held_out: HeldOut) -> Scorecard:
    """In the unit of the cells."""
    unit = problem.measured.dimension.size()
    measured = tests[problem.measured.name].to_numpy() / unit
    scorecard = {
        protocol: {name: _scores(measured, predicted / unit) for name, predicted in models.items()}
        for protocol, models in held_out.items()
    }
    if tests["series"].nunique() < MIN_SERIES:  # those folds were random too, and must not pass for held-out series
        equations = {equation.name for equation in problem.equations}
        scorecard["series"] = {name: scores for name, scores in scorecard["series"].items() if name in equations}
    return scorecard


def joined(first: Scorecard, second: Scorecard) -> Scorecard:
    """With the models of both."""
    return {protocol: models | second[protocol] for protocol, models in first.items()}


def _scores(measured: Array, predicted: Array) -> dict[str, float | None]:
    scores = score(measured, predicted) | {"spread": spread(measured, predicted)}
    return {name: None if math.isnan(value) else float(f"{value:.6g}") for name, value in scores.items()}
