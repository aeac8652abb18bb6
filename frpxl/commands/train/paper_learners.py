"""The papers' own learners in a stored model: their scores, and what it takes to fit them again."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from frpxl.commands.train.model_files import Scorecard, predict_held_out, protocols, scorecard_of
from frpxl.core.arrays import Array, Tests
from frpxl.estimates.evaluation.protocols import MIN_SERIES, Progress
from frpxl.estimates.models import paper, paper_models, store, stored_model
from frpxl.estimates.models.paper import Tuning
from frpxl.estimates.problems import Problem

MAX_OWN_TESTS = 2000  # the time of K* and of the Gaussian process grows with the square and the cube of the tests


class PaperLearners(NamedTuple):
    """What they add to a stored model."""

    scorecard: Scorecard
    files: Mapping[str, bytes] = {}
    facts: Mapping[str, object] = {}


def scores(problem: Problem, tests: Tests, progress: Progress | None = None, *, tune: bool = False) -> Scorecard:
    """On the same folds as every other model."""
    held_out: dict[str, dict[str, Array]] = {}
    for protocol, splits in protocols(problem, tests).items():
        if protocol == "series" and tests["series"].nunique() < MIN_SERIES:
            held_out[protocol] = {}
            continue
        tuning = Tuning(searches=tune, by_series=protocol == "series")
        fits = {name: partial(paper.fit, problem, name, tuning=tuning) for name in paper.TITLES.get(problem, ())}
        held_out[protocol] = predict_held_out(problem, fits, tests, splits, progress)
    return scorecard_of(problem, tests, held_out)


def fitted_to(problem: Problem, tests: Tests, progress: Progress | None, *, tune: bool) -> PaperLearners:
    """For a retrain. A search holds out whole series, as a new specimen's will be."""
    scorecard = scores(problem, tests, progress, tune=tune)
    as_stored = stored_model.tests_in(problem, stored_model.training_file(problem, tests))
    fitted = {}
    for name in paper.TITLES[problem]:
        fitted[name] = paper.fit(problem, name, as_stored, Tuning(searches=tune, by_series=True))
        if progress:
            progress(f"Fitting the {problem.name} paper's learners", len(fitted), len(paper.TITLES[problem]))
    answers = {name: paper_models.sample_answers(recipe, as_stored) for name, recipe in fitted.items()}
    files = {paper_models.SETTINGS_FILE: paper_models.settings_file(fitted)}
    return PaperLearners(scorecard, files, {paper_models.SAMPLE_ANSWERS: answers})


def as_shipped(problem: Problem) -> PaperLearners:
    """For a retrain on the published tests alone, whose scores are already known."""
    shipped: Scorecard = store.shipped(problem).manifest["scorecard"]
    names = paper.TITLES.get(problem, ())
    return PaperLearners({protocol: {name: models[name] for name in names} for protocol, models in shipped.items()})
