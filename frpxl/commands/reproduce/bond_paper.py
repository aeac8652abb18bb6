"""The bond paper's Tables 3 and 4, its section 5.2 and its figures, beside what it prints."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from frpxl.commands.publication import model_figures, paper_scores
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.labels import label
from frpxl.commands.publication.model_figures import Bar
from frpxl.commands.publication.taylor import taylor_diagram
from frpxl.commands.reproduce.document import Report, ReportTable
from frpxl.commands.reproduce.protocol import AS_IN_THE_PAPER, Protocol
from frpxl.commands.reproduce.trial import Trial, about_inputs, refuse_too_few, run, series_note, shown
from frpxl.core.arrays import Array, Tests
from frpxl.estimates.evaluation.protocols import Progress, random_folds, random_splits
from frpxl.estimates.models import paper
from frpxl.estimates.problems import BOND

REPEATS = 20


def reproduce(
    tests: Tests | None = None,
    progress: Progress | None = None,
    protocol: Protocol = AS_IN_THE_PAPER,
    repeats: int = REPEATS,
) -> Report:
    """Follow the paper on its own 855 tests, or on the tests given."""
    if tests is None:
        tests = paper.training_tests(BOND)
        origin = (
            f"These are the paper's own {len(tests)} tests as they stand. No table names the study behind a "
            "test, so the series are inferred (model-labelled)."
        )
    else:
        origin = f"Our scores are on your {len(tests):,} tests. The printed ones are on the paper's 855."
    refuse_too_few(tests, protocol.folds)
    tuning = protocol.tuning(BOND, tests)
    if protocol.folds:
        splits = random_folds(len(tests), protocol.folds, protocol.seed)
        how = f"{len(splits)} random folds"
    else:
        splits = random_splits(len(tests), repeats, protocol.seed)
        how = f"{repeats} seeded splits of {len(splits[0].train)}/{len(splits[0].test)}"
    trial = run(BOND, [*paper.TITLES[BOND], *paper_scores.BOND_SECTION_5_2], tests, splits, tuning, progress)
    notes = [
        origin,
        f"The paper prints one unpublished 80/20 split. We give the median and range over {how}. "
        '"All tests" is the training score: a learner there has seen every test.',
        *protocol.notes(tuning),
        series_note(tests, trial),
    ]
    table_3 = paper_scores.with_ordered_catboost(paper_scores.BOND_TABLE_3)
    tables = [
        ReportTable(
            "Table 3: the ensemble methods",
            "Errors are in kN; IAE and COV are fractions. The paper says ordered boosting and gives no other "
            "setting, so both kinds stand against its one CatBoost. RSE stands for its RE, whose formula it "
            "omits; its RE is below its RMSE and its EVS below its R2, and neither can be so on one split.",
            list(_rows(trial, table_3, ratio_scale=0.01)),
        ),
        ReportTable(
            "Table 4: the neural network and CatBoost",
            "The printed network is another study's, whose layout the paper does not give. A network can "
            "predict a force near zero, and one such row swamps the COV of test/predicted.",
            list(_rows(trial, paper_scores.with_ordered_catboost(paper_scores.BOND_TABLE_4), ratio_scale=0.01)),
        ),
        ReportTable(
            "Section 5.2: the published equations",
            'IAE and COV are in %. The paper scores the equations on all tests, so read "all tests" against '
            "it. Its figures for the network repeat those of Wu's equation, a misprint.",
            list(_rows(trial, paper_scores.BOND_SECTION_5_2, ratio_scale=1)),
        ),
    ]
    more, of_inputs = about_inputs(BOND, tests, trial, trial.training, "of the tests that they were fitted on")
    tables, pictures = [*map(trial.with_marks, tables), *more], [*_pictures(trial), *of_inputs]
    return Report(f"Bond strength, after {paper.PAPERS[BOND]}", notes, tables, pictures)


def _over_splits(trial: Trial, name: str, metric: str) -> Array:
    return np.array([scores[metric] for scores in trial.split_scores(name)])


def _rows(trial: Trial, table: paper_scores.Printed, ratio_scale: float) -> Iterator[list[str]]:
    yield ["model", "metric", "printed", "our median", "our range", "series held out", "all tests", "n"]
    held_out, training = trial.scores(trial.held_out), trial.scores(trial.training)
    for name, metrics in table.items():
        for metric, in_paper in metrics.items():
            spread = _over_splits(trial, name, metric)
            on_series = held_out[name][metric] if held_out else np.nan
            median, least, most, on_series_text, on_all = (
                shown(value * (ratio_scale if metric in paper_scores.BOND_RATIOS else 1), 2 if ratio_scale == 1 else 3)
                for value in (
                    np.median(spread),
                    spread.min(),
                    spread.max(),
                    on_series,
                    training[name][metric],
                )
            )
            answered = shown(training[name]["n"], 0)
            yield [
                trial.captions[name],
                metric,
                in_paper,
                median,
                f"{least} to {most}",
                on_series_text,
                on_all,
                answered,
            ]


def _pictures(trial: Trial) -> Iterator[Picture]:
    quantity = label(BOND.measured)
    measured = trial.measured[trial.splits[0].test]
    first_split = trial.captioned({name: parts[0] for name, parts in trial.testing.items()})
    learners = trial.captioned({name: trial.testing[name][0] for name in paper.TITLES[BOND]})
    yield Picture(
        "parity",
        "Predicted against measured, on the first split's test rows",
        partial(model_figures.parity_plots, measured, first_split, quantity),
    )
    if trial.held_out:
        yield Picture(
            "parity-series",
            "Predicted against measured, with series held out",
            partial(model_figures.parity_plots, trial.measured, trial.captioned(trial.held_out), quantity),
        )

    in_paper = paper_scores.of_bond_models()
    held_out = trial.scores(trial.held_out)
    bars = {
        title: {
            "ours, median of the splits": {
                name: float(np.median(_over_splits(trial, name, metric))) for name in trial.testing
            },
            "printed": {name: row.get(metric, np.nan) for name, row in in_paper.items()},
            "ours, series held out": {name: scores[metric] for name, scores in held_out.items()},
        }
        for metric, title in {"RMSE": "RMSE (kN)", "R2": "R²", "IAE": "IAE (%)", "COV": "COV (%)"}.items()
    }
    drawn = {
        title: {
            source: trial.captioned({name: Bar(value) for name, value in by.items()}) for source, by in sources.items()
        }
        for title, sources in bars.items()
    }
    yield Picture("metrics", "The metrics", partial(model_figures.metric_bars, drawn))
    yield Picture(
        "taylor",
        "Taylor diagram, on the first split's test rows",
        partial(taylor_diagram, measured, first_split),
    )
    yield Picture(
        "sequence",
        "The first split's test rows in sequence",
        partial(model_figures.sequences, measured, learners, quantity),
    )
