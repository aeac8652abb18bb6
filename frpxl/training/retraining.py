"""Retraining: new models are stored and scored beside the current ones, and nothing is activated."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np

from frpxl import databases
from frpxl.arrays import Array, Inputs, Tests
from frpxl.errors import FrpxlError
from frpxl.evaluation.metrics import score
from frpxl.evaluation.protocols import MIN_SERIES, Progress
from frpxl.models import store, store_writer
from frpxl.models.forms import form_of
from frpxl.models.headline import fit_headline, headline_names
from frpxl.models.store import Stored
from frpxl.problems import PROBLEMS, Problem
from frpxl.tables import read_tests
from frpxl.training.building import HeldOut, build, predict_held_out, protocols
from frpxl.training.gathering import gather, is_own, shortfall
from frpxl.training.outcome import Retrained, RetrainOutcome, ScoreChange


def retrain(
    path: Path | None = None,
    progress: Progress | None = None,
    *,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    us: bool | None = None,
) -> RetrainOutcome:
    """Retrain each problem that has tests in the file; with no tests, each that has its database."""
    found = read_tests(path, columns=columns, sheet=sheet, us=us) if path else []
    left_out = [str(rejected) for table in found for rejected in table.rejected]
    own = {
        p: tables for p in PROBLEMS.values() if (tables := [t.tests for t in found if t.problem is p and len(t.tests)])
    }
    if left_out and not own:
        raise FrpxlError(f"No test in {path} can be used. {left_out[0]}")
    own = own or {problem: [] for problem in filter(databases.available, PROBLEMS.values())}
    if not own:
        raise FrpxlError("There are no tests to train on: give a file of tests, or run `frpxl data`.")
    gathered = {problem: gather(problem, sheets) for problem, sheets in own.items()}
    models, notes = [], []
    for problem, (tests, repeats) in gathered.items():
        left_out += repeats
        if reason := shortfall(problem, tests):
            notes.append(reason)
            continue
        current = _current(problem, notes)
        models.append(_retrain(problem, tests, current, progress))
        notes += _notes(problem, tests, current)
    if not models:
        raise FrpxlError(notes[0])
    return RetrainOutcome(
        models, [line for table in found for line in table.understood], list(dict.fromkeys(left_out)), notes
    )


def _current(problem: Problem, notes: list[str]) -> Stored:
    try:
        current = store.active(problem)
        current.verify()
    except FrpxlError:
        notes.append(f"The active {problem.name} models are damaged, so the shipped ones stand as current.")
        return store.shipped(problem)
    return current


def _retrain(problem: Problem, tests: Tests, current: Stored, progress: Progress | None) -> Retrained:
    files, facts, held_out = build(problem, tests, shipping=False, progress=progress)
    comparisons = list(_compare(problem, tests, held_out, current, progress))
    own = int(is_own(tests).sum())
    files[store.TRAINING_TABLE] = problem.to_cell_units(tests).to_csv(index=False, lineterminator="\n").encode()
    facts |= {"own_tests": own, "created": datetime.now(UTC).isoformat(timespec="seconds")}
    return Retrained(problem, store_writer.save(problem, files, facts).id, len(tests) - own, own, comparisons)


def _known_tests(stored: Stored) -> Tests | None:
    """None for a shipped model when the databases are not at hand."""
    if stored.is_shipped:
        return databases.load(stored.problem) if databases.available(stored.problem) else None
    return stored.training_table()


def _compare(
    problem: Problem, tests: Tests, new: HeldOut, current: Stored, progress: Progress | None
) -> Iterator[ScoreChange]:
    measured, own = tests[problem.measured.name].to_numpy(), is_own(tests).to_numpy()
    views = (
        [("series", "all tests, series held out", np.ones_like(own))] if tests["series"].nunique() >= MIN_SERIES else []
    )
    if own.any():
        views.append(("random", "your tests, random folds", own))
    known, names = _known_tests(current), headline_names(problem)
    for protocol, label, rows in views:
        if known is None:
            before = {name: current.model(name).predict(problem.inputs(tests)) for name in names}
        else:
            refit = partial(_refit_current, problem, known, current.is_shipped, tests, protocol == "series")
            fits = {name: partial(refit, name) for name in names}
            before = predict_held_out(problem, fits, tests, protocols(problem, tests)[protocol], progress)
        for name in names:
            scores = (score(measured[rows], predicted[name][rows]) for predicted in (before, new[protocol]))
            yield ScoreChange(name, label, *scores)


def _refit_current(
    problem: Problem, known: Tests, shipping: bool, tests: Tests, by_series: bool, name: str, training: Tests
) -> Callable[[Inputs], Array]:
    """The current model, fitted again without the tests that this fold holds out."""
    held_out = tests.drop(index=training.index)
    unseen = databases.repeats_of(problem, known, held_out) < 0
    if by_series:
        unseen &= ~known["series"].isin(held_out["series"]).to_numpy()
    if shortfall(problem, known[unseen]):
        return store.shipped(problem).model(name).predict
    return fit_headline(problem, name, known[unseen], shipping=shipping)


def _notes(problem: Problem, tests: Tests, current: Stored) -> Iterator[str]:
    if not databases.available(problem):
        yield f"The {problem.name} database is not downloaded, so the new models know your tests alone."
    if tests["series"].nunique() < MIN_SERIES:
        yield f"With fewer than {MIN_SERIES} series, nothing shows how the {problem.name} models do on a new one."
    if not current.is_shipped:
        known = current.training_table()
        lost = (databases.repeats_of(problem, known[is_own(known)], tests) < 0).sum()
        if lost:
            yield f"{lost:,} of your tests behind the current {problem.name} models are not in the new ones."
    yield from form_of(problem).training_notes(problem, tests, is_own(tests).to_numpy())
