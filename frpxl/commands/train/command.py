"""Retraining: new models are stored and scored beside the current ones, and nothing is activated."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np

from frpxl import paths
from frpxl.commands.train import paper_learners
from frpxl.commands.train.joining_tests import gather, shortfall
from frpxl.commands.train.model_files import HeldOut, build, joined, predict_held_out, protocols
from frpxl.commands.train.outcome import Retrained, RetrainOutcome, ScoreChange, verdicts
from frpxl.commands.train.paper_learners import PaperLearners
from frpxl.core.arrays import Array, Mask, Tests
from frpxl.core.errors import FrpxlError
from frpxl.estimates import databases
from frpxl.estimates.evaluation.protocols import MIN_SERIES, PROTOCOLS, Progress, Split, random_folds
from frpxl.estimates.models import store, stored_model, training_groups
from frpxl.estimates.models.headline import fit_headline, headline_names
from frpxl.estimates.models.paper import BEST, TITLES, paper_scale
from frpxl.estimates.models.paper_models import SETTINGS_FILE
from frpxl.estimates.models.plausibility import implausible_series, implausible_tests
from frpxl.estimates.models.stored_model import Stored
from frpxl.estimates.models.training_groups import is_own
from frpxl.estimates.problems import PROBLEMS, Problem, Specimens
from frpxl.tables import FoundTests, ReadOptions, Rejected, read_tests


def retrain(
    path: Path | None = None,
    progress: Progress | None = None,
    *,
    only_mine: bool = False,
    tune: bool = False,
    **options: Unpack[ReadOptions],
) -> RetrainOutcome:
    """Retrain each problem that has tests in the file; with no tests, each that has its database.

    `only_mine` leaves out the published tests. `tune` searches for the settings of the papers' learners.
    """
    found = list(map(_plausible, read_tests(path, **options))) if path else []
    left_out = [str(rejected) for table in found for rejected in table.rejected]
    own = {
        p: tables for p in PROBLEMS.values() if (tables := [t.tests for t in found if t.problem is p and len(t.tests)])
    }
    if left_out and not own:
        raise FrpxlError(f"No test in {path} can be used. {left_out[0]}")
    if only_mine and not own:
        raise FrpxlError("--only-mine needs a file with tests of your own.")
    own = own or {problem: [] for problem in filter(databases.available, PROBLEMS.values())}
    if not own:
        raise FrpxlError("There are no tests to train on: give a file of tests, or run `frpxl data`.")
    gathered = {problem: gather(problem, sheets, only_mine=only_mine) for problem, sheets in own.items()}
    models, notes = [], []
    for problem, (tests, repeats) in gathered.items():
        left_out += repeats
        if reason := shortfall(problem, tests, only_mine=only_mine):
            notes.append(reason)
            continue
        current = _current(problem, notes)
        models.append(_retrain(problem, tests, current, progress, tune))
        notes += _notes(problem, tests, current, only_mine)
    if not models:
        raise FrpxlError(notes[0])
    return RetrainOutcome(
        models, [line for table in found for line in table.understood], list(dict.fromkeys(left_out)), notes
    )


def _plausible(found: FoundTests) -> FoundTests:
    """Stops at an implausible series, and leaves out a single implausible test."""
    for reason in implausible_series(found.problem, found.tests, found.unit).values():
        raise FrpxlError(f"Nothing was retrained: {reason}")
    odd = implausible_tests(found.problem, found.tests, found.unit)
    rejected = [Rejected(found.tests["source"][at], found.tests["row"][at], why) for at, why in odd.items()]
    return found._replace(tests=found.tests.drop(index=list(odd)), rejected=found.rejected + rejected)


def _current(problem: Problem, notes: list[str]) -> Stored:
    try:
        current = store.active(problem)
        current.verify()
    except FrpxlError:
        notes.append(f"The active {problem.name} models are damaged, so the shipped ones stand as current.")
        return store.shipped(problem)
    return current


def _retrain(problem: Problem, tests: Tests, current: Stored, progress: Progress | None, tune: bool) -> Retrained:
    own = int(is_own(tests).sum())
    inherited = store.shipped(problem) if own == len(tests) else None
    files, facts, held_out = build(problem, tests, shipping=False, progress=progress, inherited=inherited)
    comparisons = list(_compare(problem, tests, held_out, current, progress))
    files[stored_model.TRAINING_TABLE] = stored_model.training_file(problem, tests)
    if learners := _paper_learners(problem, tests, progress, tune):
        files |= learners.files
        facts |= learners.facts
        facts["scorecard"] = joined(facts["scorecard"], learners.scorecard)
    created = datetime.now(UTC).isoformat(timespec="seconds")
    stored = stored_model.save(
        problem, files, facts | {"own_tests": own, "created": created, "verdicts": verdicts(comparisons)}
    )
    kinds = training_groups.by_kind(problem, tests) if problem.specimen.has_fibre else {}
    fibres = {kind: training_groups.count_specimens(problem, rows) for kind, rows in kinds.items()}
    return Retrained(
        problem, stored.id, len(tests) - own, own, comparisons, _draw(stored, comparisons), fibres, _paper_line(stored)
    )


def _paper_learners(problem: Problem, tests: Tests, progress: Progress | None, tune: bool) -> PaperLearners | None:
    own = is_own(tests).sum()
    if problem not in TITLES or own > paper_learners.MAX_OWN_TESTS:
        return None
    if own or tune:
        return paper_learners.fitted_to(problem, tests, progress, tune=tune)
    return paper_learners.as_shipped(problem)


def _paper_line(stored: Stored) -> str:
    """What became of the papers' own learners, with the score of the one that its paper recommends."""
    problem = stored.problem
    if SETTINGS_FILE not in stored.manifest["files"]:
        return ""
    name = BEST[problem]
    scores = [
        f"MAPE {models[name]['MAPE']:.1f} % {PROTOCOLS[protocol]}"
        for protocol, models in stored.manifest["scorecard"].items()
        if name in models
    ]
    return f"The paper's {len(TITLES[problem])} learners are fitted to these tests too. {name}: {', '.join(scores)}."


def _draw(stored: Stored, comparisons: list[ScoreChange]) -> Path | None:
    """The current and the new predictions against the user's own tests, or with none, against all."""
    from frpxl.commands.publication import figures, labels, model_figures, model_names

    if not comparisons:
        return None
    scale, last = paper_scale(stored.problem.measured), comparisons[-1]
    predictions = {
        f"{model_names.title(stored.problem, each.model)}, {which}": scale * predicted
        for each in comparisons
        if each.tests == last.tests
        for which, predicted in (("current", each.current), ("new", each.new))
    }
    quantity, note = labels.label(stored.problem.measured), f"{last.tests.capitalize()}."
    draw = partial(model_figures.parity_plots, scale * last.measured, predictions, quantity, note)
    figures.save(figures.Picture(stored.id, "", draw), folder := paths.home() / "retraining", formats=["png"])
    return folder / f"{stored.id}.png"


def _known_tests(stored: Stored) -> Tests | None:
    """None for a shipped model when the databases are not at hand."""
    if stored.is_shipped:
        return databases.load(stored.problem) if databases.available(stored.problem) else None
    return stored.training_table()


def _compare(
    problem: Problem, tests: Tests, new: HeldOut, current: Stored, progress: Progress | None
) -> Iterator[ScoreChange]:
    measured, own = tests[problem.measured.name].to_numpy(), is_own(tests)
    known, names = _known_tests(current), headline_names(problem)

    def before(splits: list[Split], by_series: bool) -> dict[str, Array]:
        if known is None:
            rows = np.sort(np.concatenate([split.test for split in splits]))
            return {name: current.model(name).predict(problem.specimens(tests.iloc[rows])) for name in names}
        refit = partial(_refit_current, problem, known, current.is_shipped, tests, by_series)
        return predict_held_out(problem, {name: partial(refit, name) for name in names}, tests, splits, progress)

    if tests["series"].nunique() >= MIN_SERIES:
        old = before(protocols(problem, tests)["series"], by_series=True)
        yield from (ScoreChange(n, "all tests with series held out", measured, old[n], new["series"][n]) for n in names)
    if own.any():
        splits = _own_specimen_folds(problem, tests, own)
        old = before(splits, by_series=False)
        fresh = predict_held_out(
            problem, {n: partial(fit_headline, problem, n) for n in names}, tests, splits, progress
        )
        yield from (
            ScoreChange(n, "your tests with specimens held out", measured[own], old[n], fresh[n]) for n in names
        )


def _own_specimen_folds(problem: Problem, tests: Tests, own: Mask) -> list[Split]:
    """Five folds of the user's tests. Repeats stay together, or each would be predicted from its twin."""
    numbers = np.full(len(tests), -1)
    numbers[own] = training_groups.specimen_numbers(problem, tests[own])
    held_out = (np.isin(numbers, fold.test) for fold in random_folds(numbers.max() + 1, 5))
    return [Split(np.flatnonzero(~rows), np.flatnonzero(rows)) for rows in held_out]


def _refit_current(
    problem: Problem, known: Tests, shipping: bool, tests: Tests, by_series: bool, name: str, training: Tests
) -> Callable[[Specimens], Array]:
    """The current model, fitted again without the tests that this fold holds out."""
    held_out = tests.drop(index=training.index)
    unseen = databases.repeats_of(problem, known, held_out) < 0
    if by_series:
        unseen &= ~known["series"].isin(held_out["series"]).to_numpy()
    if shortfall(problem, known[unseen]):
        return store.shipped(problem).model(name).predict
    return fit_headline(problem, name, known[unseen], shipping=shipping)


def _notes(problem: Problem, tests: Tests, current: Stored, only_mine: bool) -> Iterator[str]:
    if problem in TITLES and is_own(tests).sum() > paper_learners.MAX_OWN_TESTS:
        yield (
            f"The {problem.name} paper's learners take at most {paper_learners.MAX_OWN_TESTS:,} tests of yours, so "
            "they stay fitted to the published ones."
        )
    if is_own(tests).all():
        why = "is left out" if only_mine else "is not downloaded"
        yield f"The {problem.name} database {why}, so the new models know your tests alone."
        if problem.specimen.has_fibre:
            yield f"Fibres that you have no {problem.name} tests of keep the shipped estimates."
    if tests["series"].nunique() < MIN_SERIES:
        yield f"With fewer than {MIN_SERIES} series, nothing shows how the {problem.name} models do on a new one."
    if not current.is_shipped:
        known = current.training_table()
        lost = (databases.repeats_of(problem, known[is_own(known)], tests) < 0).sum()
        if lost:
            yield f"{lost:,} of your tests behind the current {problem.name} models are not in the new ones."
    if problem.specimen.has_fibre:
        yield from _fibre_notes(problem, tests)


def _fibre_notes(problem: Problem, tests: Tests) -> Iterator[str]:
    kinds, own = training_groups.kinds(problem, tests), is_own(tests)
    for kind in sorted(set(kinds[own])):
        if guessed := int((own & (kinds == kind) & (tests["fibre"] == "").to_numpy()).sum()):
            yield f"{guessed:,} of your {problem.name} tests name no fibre, and are taken as {kind} from Ef and ffu."
        if (
            count := training_groups.count_specimens(problem, training_groups.by_kind(problem, tests)[kind])
        ) < training_groups.MIN_SPECIMENS:
            yield (
                f"The {problem.name} of {kind} jackets rests on {count} different specimens, of the "
                f"{training_groups.MIN_SPECIMENS} that an OK needs. Only jackets like yours move."
            )
