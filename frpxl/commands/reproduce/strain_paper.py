"""The strain paper's Tables 2 and 3 and its figures, beside what it prints."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from frpxl.commands.publication import model_figures, paper_scores
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.labels import label
from frpxl.commands.publication.model_figures import Bar
from frpxl.commands.publication.taylor import taylor_diagram
from frpxl.commands.reproduce.document import Listing, Report, ReportTable
from frpxl.commands.reproduce.protocol import AS_IN_THE_PAPER, Protocol
from frpxl.commands.reproduce.trial import Trial, about_inputs, refuse_too_few, run, series_note, shown
from frpxl.core.arrays import Array, Tests
from frpxl.estimates.evaluation.metrics import Scores, mean_over_folds, synthetic_indicator
from frpxl.estimates.evaluation.protocols import Progress, pooled, random_folds
from frpxl.estimates.models import paper
from frpxl.estimates.problems import STRAIN

FOLDS = 10
_DECIMALS = {"R": 3, "MAPE": 1, "RMSE": 3, "MAE": 3, "SI": 3, "within30": 0, "n": 0}
_TABLES = (
    ("Table 2", "equations and single learners", paper_scores.STRAIN_TABLE_2, paper_scores.STRAIN_TABLE_2_TRAINING),
    ("Table 3", "ensembles", paper_scores.STRAIN_TABLE_3, paper_scores.STRAIN_TABLE_3_TRAINING),
)
_BEST = ("teng", "paper_kstar", "paper_knn", "paper_stack")


def reproduce(
    tests: Tests | None = None, progress: Progress | None = None, protocol: Protocol = AS_IN_THE_PAPER
) -> Report:
    """Follow the paper on the tests given, or on our own, which are not the paper's."""
    if tests is None:
        tests = paper.training_tests(STRAIN)
        origin = (
            f"These {len(tests)} tests are not the paper's, so its tables are not reproduced. Ours are "
            "nearly all aramid, in inferred (model-labelled) series; its 547 also cover carbon and glass. "
            "Download its Table S1 (doi 10.3390/ma19010189) and run `frpxl reproduce strain FILE`."
        )
    else:
        origin = f"Our scores are on your {len(tests):,} tests. The printed ones are on the paper's 547."
    names = [*paper_scores.STRAIN_TABLE_2, *paper_scores.STRAIN_TABLE_3]
    refuse_too_few(tests, protocol.folds)
    tuning = protocol.tuning(STRAIN, tests)
    splits = random_folds(len(tests), protocol.folds or FOLDS, protocol.seed)
    trial = run(STRAIN, names, tests, splits, tuning, progress)
    notes = [
        origin,
        _inputs_note(tests),
        *protocol.notes(tuning),
        series_note(tests, trial),
        "Printed values are in brackets. MAPE is in %, and RMSE and MAE in % strain. n is the number of "
        "tests that a model answered: an equation is not scored where its own conditions fail.",
    ]
    # As in the paper, a learner's score is the mean over the folds, and an equation's is over all tests.
    testing = trial.scores(trial.training) | {
        name: mean_over_folds(trial.split_scores(name)) for name in paper.TITLES[STRAIN]
    }
    in_folds = {name: pooled(trial.splits, parts) for name, parts in trial.testing.items()}
    tables, pictures = about_inputs(STRAIN, tests, trial, in_folds, "in random folds")
    return Report(
        f"Ultimate strain, after {paper.PAPERS[STRAIN]}",
        notes,
        [*map(trial.with_marks, _tables(trial, testing)), *tables],
        [*_pictures(trial, testing, in_folds), *pictures],
        [
            Listing(
                f"{paper.TITLES[STRAIN][name]}, fitted on all tests (mm, MPa, Ef in GPa, strains in %)",
                paper.fit(STRAIN, name, tests, tuning).rules(),
            )
            for name in ("paper_m5_rules", "paper_m5_tree", "paper_decision_table")
        ],
    )


def _inputs_note(tests: Tests) -> str:
    filled = [
        f"{name} is missing from {count} of the tests, and is taken as {default}"
        for name, default in (("eco", "0.000937 fco^0.25"), ("H", "2 D"))
        if (count := tests[name].isna().sum())
    ]
    if not filled:
        return "Every test has all seven of the paper's inputs."
    return f"The paper has seven measured inputs. Here {'; '.join(filled)}."


def _with_si(scores: Mapping[str, Scores], listed: paper_scores.Printed) -> dict[str, Scores]:
    indicator = synthetic_indicator({name: scores[name] for name in listed})
    return {name: scores[name] | {"SI": indicator[name]} for name in listed}


def _rows(trial: Trial, scores: Mapping[str, Scores], in_paper: paper_scores.Printed) -> list[list[str]]:
    metrics = [metric for metric in _DECIMALS if all(metric in row for row in scores.values())]

    def cell(name: str, metric: str) -> str:
        ours, theirs = shown(scores[name][metric], _DECIMALS[metric]), in_paper.get(name, {}).get(metric)
        return f"{ours} ({theirs})" if theirs else ours

    header = ["model", *("within 30 %" if metric == "within30" else metric for metric in metrics)]
    return [header, *([trial.captions[name], *(cell(name, metric) for metric in metrics)] for name in scores)]


def _tables(trial: Trial, testing: Mapping[str, Scores]) -> Iterator[ReportTable]:
    training, held_out = trial.scores(trial.training), trial.scores(trial.held_out)
    for number, subject, printed_testing, printed_training in _TABLES:
        in_paper = {name: row | paper_scores.STRAIN_WITHIN_30.get(name, {}) for name, row in printed_testing.items()}
        yield ReportTable(
            f"{number}, testing: {subject}",
            f"Learners are averaged over {len(trial.splits)} random folds, which gives a lower RMSE than "
            "pooling them. SI runs from 0 (best) to 1 over the models of this table.",
            _rows(trial, _with_si(testing, printed_testing), in_paper),
        )
        yield ReportTable(
            f"{number}, training: {subject}",
            "Fitted on all tests and scored on the same tests.",
            _rows(trial, {name: training[name] for name in printed_training}, printed_training),
        )
        if held_out:
            yield ReportTable(
                f"{number}, series held out: {subject}",
                "Not in the paper. Each test is predicted without its own series, and all are pooled.",
                _rows(trial, _with_si(held_out, printed_testing), {}),
            )


def _pictures(trial: Trial, testing: Mapping[str, Scores], predictions: Mapping[str, Array]) -> Iterator[Picture]:
    quantity = label(STRAIN.measured)
    for number, subject, listed, _ in _TABLES:
        suffix = number.lower().replace(" ", "-")
        theirs = trial.captioned({name: predictions[name] for name in listed})
        yield Picture(
            f"parity-{suffix}",
            f"Predicted against measured in random folds: {subject}",
            partial(model_figures.parity_plots, trial.measured, theirs, quantity),
        )
        sources = {
            "ours, random folds": _with_si(testing, listed),
            "printed, on the paper's 547 tests": paper_scores.as_numbers(listed),
            "ours, series held out": _with_si(trial.scores(trial.held_out), listed) if trial.held_out else {},
        }
        titles = {
            "R": "R",
            "MAPE": "MAPE (%)",
            "RMSE": "RMSE (% strain)",
            "MAE": "MAE (% strain)",
            "SI": "SI",
        }
        bars = {
            title: {
                source: trial.captioned({name: Bar(row.get(metric, np.nan)) for name, row in scores.items()})
                for source, scores in sources.items()
            }
            for metric, title in titles.items()
        }
        yield Picture(f"metrics-{suffix}", f"The metrics: {subject}", partial(model_figures.metric_bars, bars))
        yield Picture(
            f"taylor-{suffix}",
            f"Taylor diagram in random folds: {subject}",
            partial(taylor_diagram, trial.measured, theirs),
        )
    yield Picture(
        "sequence",
        "The tests in sequence, in random folds",
        partial(
            model_figures.sequences,
            trial.measured,
            trial.captioned({name: predictions[name] for name in _BEST}),
            quantity,
        ),
    )
