"""Invariants of the figures and of the statistics behind them: what they draw is what they were given."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from frpxl.commands.compare import chosen_figures
from frpxl.commands.compare.command import compare_file
from frpxl.commands.publication import figures, labels, model_figures, taylor
from frpxl.commands.publication.model_figures import Bar
from frpxl.estimates.evaluation import influence
from frpxl.estimates.evaluation.intervals import intervals
from frpxl.estimates.specimen_inputs import PU
from tests.commands.compare.test_compare import SERIES

MEASURED = np.array([1.0, 2.0, 4.0, 3.0])


def test_a_models_distance_from_the_star_is_its_centred_error():
    predicted = np.array([2.0, 2.5, 6.0, 3.0])
    assert abs(taylor.taylor_point(MEASURED, predicted) - 1) == approx((predicted - MEASURED).std() / MEASURED.std())


@pytest.mark.parametrize("slope", [1, -1])
def test_the_taylor_diagram_opens_as_far_as_its_correlations_need(slope):
    figure = taylor.taylor_diagram(MEASURED, {"near": slope * MEASURED, "wild": 9 * MEASURED})
    assert (figure.axes[0].get_xlim()[0] < -1) == (slope < 0)
    assert figure.texts[-1].get_text() == "wild (off the scale: 9)"


@given(st.lists(st.sampled_from([0j, 0.9 + 0.2j, 0.91 + 0.2j, 1 + 0j, 0.5 + 0.5j]), min_size=1, max_size=35))
def test_no_number_of_the_taylor_diagram_covers_another_or_a_point(points):
    places = np.array(taylor.label_places(points, 0.05, 1.25))
    assert (abs(places[:, None] - places) + np.eye(len(places))).min() >= 0.05
    assert abs(places[:, None] - points).min() > 0.03 and abs(places).max() < 1.25


def test_a_wild_prediction_is_shown_at_the_edge_and_a_missing_one_is_not_counted():
    (axes,) = model_figures.parity_plots(MEASURED, {"model": np.array([1, np.nan, 400, 3])}, labels.label(PU)).axes
    top = axes.get_ylim()[1]
    assert top < 7
    assert [line.get_xydata().tolist() for line in axes.lines if line.get_marker() == "^"] == [[[4, top]]]
    assert axes.lines[1].get_ydata() == approx([0.7 * top, 0, 1.3 * top])
    assert axes.texts[1].get_text().startswith("n = 3\nmean 0.67")


def test_each_bar_is_beside_its_model():
    scores = {"RMSE": {"ours": {"a": Bar(1), "b": Bar(2)}, "printed": {"b": Bar(3)}, "none": {}}}
    (axes,) = model_figures.metric_bars(scores).axes
    names = [label.get_text() for label in axes.get_yticklabels()]
    bars = [(names[round(bar.get_center()[1])], bar.get_width()) for bar in axes.patches if bar.get_width() > 0]
    assert bars == [("a", 1), ("b", 2), ("b", 3)]


def test_figures_have_a_journals_width_no_constant_and_no_lettering_past_their_edge(tmp_path, monkeypatch):
    pictures = []
    monkeypatch.setattr(figures, "save", lambda picture, *_: pictures.append(picture))
    strain, _ = compare_file(SERIES, tmp_path / "out.xlsx").comparisons
    assert list(map(str, strain.inputs.varying)) == ["f′co (MPa)", "t (mm)"]
    assert {picture.name for picture in pictures} <= set(chosen_figures.NAMES)
    for picture in pictures[: len(pictures) // 2]:
        with figures.journal_style():
            figure = picture.draw()
            (left, bottom), (right, top) = figure.get_tightbbox().get_points()
        width, height = figure.get_size_inches()
        assert width in (figures.ONE_COLUMN, figures.TWO_COLUMNS), picture.name
        assert min(left, bottom, width - right, height - top) > -0.005, picture.name


def test_intervals_hold_the_true_score_about_95_times_in_100_though_repeats_share_their_errors():
    random, groups, held = np.random.default_rng(0), np.repeat(np.arange(10), 3), 0
    for _ in range(300):
        ratios = 1.1 + random.normal(0, 0.1, 10)[groups] + random.normal(0, 0.03, 30)
        low, high = intervals(ratios, np.ones(30), groups)["mean"]
        held += low < 1.1 < high
    assert 0.92 < held / 300 < 0.98
    assert np.isnan(intervals(MEASURED, MEASURED, np.array([0, 0, 1, 2]))["mean"]).all()


def test_importance_is_each_inputs_share_and_the_trend_is_spearmans():
    inputs = np.exp([[a, b, c] for a in (-1, 1) for b in (-1, 1) for c in (-1, 1)])
    assert influence.importance(inputs, inputs[:, 0] ** 2 / inputs[:, 1]) == approx([80, 20, 0], abs=1e-9)
    assert np.isnan(influence.importance(inputs[:4], inputs[:4, 1])).all()
    random = np.random.default_rng(1)
    inputs = random.uniform(1, 2, (12, 6)).round(1)
    ratios = inputs[:, 0] + random.normal(0, 0.2, 12)
    correlations, are_real = influence.trend(inputs, ratios)
    scipys = [stats.spearmanr(column, ratios) for column in inputs.T]
    assert correlations == approx([each.statistic for each in scipys])
    assert are_real.tolist() == [each.pvalue < 0.05 for each in scipys] and are_real.any()
    # Three against three fall in order by chance once in ten times.
    assert not influence.trend(np.repeat([[1.0], [2.0]], 3, axis=0), np.arange(6.0))[1].any()
