"""Which figures a comparison gets. One that would show a constant, or too few tests, is left out."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from frpxl.commands.compare.comparison import ALL_TESTS, Comparison
from frpxl.commands.publication import labels, model_figures, model_names
from frpxl.commands.publication.figures import Picture
from frpxl.commands.publication.model_figures import Bar
from frpxl.commands.publication.taylor import taylor_diagram
from frpxl.estimates.evaluation.intervals import LEVEL

NAMES = (
    "ratios",
    "parity",
    "metrics",
    "sequence",
    "taylor",
    "histograms",
    "correlation",
    "importance",
    "trends",
    "errors",
)
_IN_SEQUENCE, _FOR_TAYLOR = 3, 3  # models; different specimens


def metric_titles(comparison: Comparison) -> dict[str, str]:
    """Of the metrics that have intervals."""
    unit = labels.error_unit(comparison.problem.measured)
    return {"mean": "Mean test/predicted", "COV": "COV (%)", "MAPE": "MAPE (%)", "RMSE": f"RMSE ({unit})"}


def pictures(comparison: Comparison) -> Iterator[Picture]:
    """In the order of a paper."""
    if not comparison.contenders:
        return
    measured, predictions = comparison.measured, {each.caption: each.predicted for each in comparison.drawn}
    quantity, specimens = labels.label(comparison.problem.measured), len(np.unique(comparison.specimens))
    overall = comparison.scores[ALL_TESTS]
    # A model that was trained on these tests is close to them for that reason alone.
    ranked = sorted(
        comparison.drawn,
        key=lambda each: (model_names.KNOWN in each.caption, -overall[each.name]["n"], overall[each.name]["RMSE"]),
    )
    chosen = "These models have the least RMSE, among those that answer most tests and were not trained on them."
    chosen *= len(ranked) > _IN_SEQUENCE
    yield Picture("ratios", "Test over predicted", partial(model_figures.ratios, measured, predictions, quantity))
    if specimens > 1:
        yield Picture("parity", "Parity plots", partial(model_figures.parity_plots, measured, predictions, quantity))
        yield Picture("metrics", "The metrics", partial(model_figures.metric_bars, *_bars(comparison)))
        closest = {each.caption: each.predicted for each in ranked[:_IN_SEQUENCE]}
        yield Picture("sequence", "In sequence", partial(model_figures.sequences, measured, closest, quantity, chosen))
    if specimens >= _FOR_TAYLOR and np.ptp(measured):
        yield Picture("taylor", "Taylor diagram", partial(taylor_diagram, measured, predictions))
    yield from comparison.inputs.pictures([each.caption for each in ranked], chosen)


def _bars(comparison: Comparison) -> tuple[dict[str, dict[str, dict[str, Bar]]], str]:
    bars = {
        title: {
            group: {
                each.caption: Bar(scores[each.name][metric], *comparison.intervals[group][each.name][metric])
                for each in comparison.drawn
            }
            for group, scores in comparison.scores.items()
        }
        for metric, title in metric_titles(comparison).items()
    }
    has_intervals = any(np.isfinite(bar.low) for by in bars.values() for each in by.values() for bar in each.values())
    return bars, f"Lines are {LEVEL:.0%} confidence intervals." * has_intervals
