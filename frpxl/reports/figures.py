"""The papers' figures. Each function returns a Figure, and leaves out predictions that are NaN."""

from collections.abc import Mapping
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from frpxl.arrays import Array
from frpxl.evaluation.metrics import BAND
from frpxl.files import replacing

FORMATS = ("svg", "png")
BLUE, ORANGE, GREY = "#1f5c99", "#d9730d", "#777777"
MARKERS = "osD^vP"
PANEL = 2.7  # inches
MAX_VECTOR_POINTS = 3000  # more are drawn as an image, even in an SVG


def save(figure: Figure, folder: Path, name: str) -> None:
    """Write the figure in each of FORMATS. The SVG is the same each time, and its text stays editable."""
    with rc_context({"svg.hashsalt": "frpxl", "svg.fonttype": "none"}):
        for extension in FORMATS:
            with replacing(folder / f"{name}.{extension}") as scratch:
                figure.savefig(scratch, dpi=150, metadata={"Date": None})
            # Laying out is most of the work, and once is enough.
            figure.set_layout_engine("none")


def histograms(columns: Mapping[str, Array]) -> Figure:
    figure, panels = _grid(len(columns), across=4)
    for axes, (label, values) in zip(panels, columns.items(), strict=True):
        axes.hist(values[np.isfinite(values)], bins=15, color=BLUE, edgecolor="white")
        axes.set_xlabel(label)
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.supylabel("Tests", fontsize="medium")
    return figure


def correlation_matrix(columns: Mapping[str, Array]) -> Figure:
    """Pearson's coefficients. A column that never varies has none."""
    table = np.array(list(columns.values()))
    varies = np.ptp(table, axis=1) > 0
    matrix = np.full((len(table), len(table)), np.nan)
    matrix[np.ix_(varies, varies)] = np.corrcoef(table[varies])
    figure = Figure(figsize=(7.5, 6.2), layout="constrained")
    axes = figure.subplots()
    figure.colorbar(axes.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto"), label="Pearson correlation")
    axes.set_xticks(range(len(table)), list(columns), rotation=40, ha="right")
    axes.set_yticks(range(len(table)), list(columns))
    for (i, j), value in np.ndenumerate(matrix):
        text = "–" if np.isnan(value) else f"{value:.2f}"
        axes.text(j, i, text, ha="center", va="center", color="white" if abs(value) > 0.6 else "black")
    return figure


def parity_top(measured: Array, predictions: Mapping[str, Array]) -> float:
    """Where the axes end: one wild prediction must not squeeze every model into a corner."""
    return 1.05 * min(np.nanmax([measured, *predictions.values()]), 1.5 * measured.max())


def parity_plots(measured: Array, predictions: Mapping[str, Array], quantity: str) -> Figure:
    """Predicted against measured, on common axes. A prediction off the scale is a triangle at the edge."""
    figure, panels = _grid(len(predictions), across=5 if len(predictions) > 12 else 4)
    size = 5 if len(measured) < 100 else 3.5
    crowded = len(measured) > MAX_VECTOR_POINTS
    top = parity_top(measured, predictions)
    for axes, (name, predicted) in zip(panels, predictions.items(), strict=True):
        for slope, style in ((1, "-"), (1 - BAND, "--"), (1 + BAND, "--")):
            axes.plot([0, top], [0, slope * top], style, color=GREY, linewidth=0.8)
        axes.plot(measured, predicted, "o", color=BLUE, ms=size, alpha=0.6, mew=0, rasterized=crowded)
        for off, edge, marker in ((predicted > top, top, "^"), (predicted < 0, 0, "v")):
            if off.any():
                axes.plot(
                    measured[off],
                    np.full(off.sum(), edge),
                    marker,
                    color=ORANGE,
                    ms=4,
                    clip_on=False,
                    rasterized=crowded,
                )
        axes.set(xlim=(0, top), ylim=(0, top), aspect="equal")
        axes.locator_params(nbins=5)
        axes.set_title(name, fontsize="small")
        axes.text(0.96, 0.04, f"n = {np.isfinite(predicted).sum()}", ha="right", transform=axes.transAxes)
    figure.supxlabel(f"Measured {quantity}; dashed lines are ±{BAND:.0%}", fontsize="medium")
    figure.supylabel(f"Predicted {quantity}", fontsize="medium")
    return figure


def metric_bars(scores: Mapping[str, Mapping[str, Mapping[str, float]]]) -> Figure:
    """A panel for each metric, from scores[metric][source][model]: one bar for each source of each model."""
    models = list(dict.fromkeys(m for sources in scores.values() for by in sources.values() for m in by))
    sources = list(dict.fromkeys(source for by in scores.values() for source in by if by[source]))
    height = 1.3 + len(models) * (0.12 + 0.1 * len(sources))
    figure = Figure(figsize=(2.5 + 2.2 * len(scores), height), layout="constrained")
    panels = figure.subplots(1, len(scores), sharey=True, squeeze=False)[0]
    thickness = 0.8 / len(sources)
    for axes, (metric, by_source) in zip(panels, scores.items(), strict=True):
        for i, (source, colour) in enumerate(zip(sources, (BLUE, ORANGE, GREY), strict=False)):
            values = [by_source.get(source, {}).get(model, np.nan) for model in models]
            places = np.arange(len(models)) - 0.4 + (i + 0.5) * thickness
            axes.barh(places, values, thickness, color=colour, label=source)
        axes.set_title(metric, fontsize="medium")
        axes.grid(axis="x", alpha=0.3)
        axes.set_axisbelow(True)
    panels[0].set_yticks(range(len(models)), models)
    panels[0].set_ylim(len(models) - 0.4, -0.6)
    if len(sources) > 1:
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(sources))
    return figure


def taylor_point(measured: Array, predicted: Array) -> tuple[float, float]:
    """The angle, arccos R, and the radius, the ratio of standard deviations, over the rows answered."""
    answered = np.isfinite(predicted)
    measured, predicted = measured[answered], predicted[answered]
    if len(measured) < 2 or np.ptp(measured) == 0:
        return np.nan, np.nan
    if np.ptp(predicted) == 0:
        return 0.0, 0.0
    return float(np.arccos(np.corrcoef(measured, predicted)[0, 1])), float(predicted.std() / measured.std())


def taylor_diagram(measured: Array, predictions: Mapping[str, Array], farthest: float = 2.5) -> Figure:
    """Taylor (2001), normalised: a model's distance from the star is its centred RMS error."""
    points = {name: taylor_point(measured, predicted) for name, predicted in predictions.items()}
    reach = 1.1 * max([1.2, *(radius for _, radius in points.values() if radius <= farthest)])
    both_signs = any(angle > np.pi / 2 and radius <= farthest for angle, radius in points.values())
    figure = Figure(figsize=(14 if both_signs else 10.5, 7.5), layout="constrained")
    axes = figure.add_subplot(projection="polar")
    correlations = np.array([0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99])
    if both_signs:
        correlations = np.concatenate([-correlations[:0:-1], correlations])
    axes.set_xticks(np.arccos(correlations), [f"{r:g}" for r in correlations])
    axes.grid(alpha=0.4)
    figure.supxlabel(
        "\nAngle: correlation R.  Radius: standard deviation, predicted over measured.\n"
        "Dotted: centred RMS error, in steps of 0.25 measured standard deviations.",
        fontsize="medium",
    )
    turn = np.linspace(0, np.pi, 181)
    axes.plot(turn, np.ones_like(turn), "--", color=GREY, linewidth=0.8)
    for error in np.arange(0.25, 1.3, 0.25):
        arc = 1 + error * np.exp(1j * turn)
        axes.plot(np.angle(arc), np.abs(arc), ":", color=GREY, linewidth=0.9)
    axes.plot(0, 1, "k*", markersize=14, clip_on=False, label="measured")
    for i, (name, (angle, radius)) in enumerate(points.items()):
        style: dict[str, Any] = {
            "marker": MARKERS[i // 10 % len(MARKERS)],
            "color": colormaps["tab10"](i % 10),
            "ls": "",
        }
        if radius <= farthest:
            axes.plot(angle, radius, markersize=8, markeredgecolor="white", label=name, **style)
        else:
            why = "undefined" if np.isnan(radius) else f"off the scale at {radius:.3g}"
            axes.plot([], [], label=f"{name} ({why})", **style)
    axes.set(xlim=(0, np.pi if both_signs else np.pi / 2), ylim=(0, reach))
    figure.legend(loc="outside right center", fontsize="small", frameon=False)
    return figure


def sequences(measured: Array, predictions: Mapping[str, Array], quantity: str) -> Figure:
    """Predicted and measured, test after test."""
    figure, panels = _grid(len(predictions), across=1 if len(predictions) < 7 else 2, width=8, height=1.9)
    tests = np.arange(1, len(measured) + 1)
    style = "-" if len(tests) > 300 else ".-"
    for axes, (name, predicted) in zip(panels, predictions.items(), strict=True):
        axes.plot(tests, measured, style, color=GREY, linewidth=0.8, markersize=4, label="measured")
        axes.plot(tests, predicted, style, color=ORANGE, linewidth=0.8, markersize=3, label="predicted")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_title(name, fontsize="small")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper right", ncols=2, frameon=False)
    figure.supxlabel("Test", fontsize="medium")
    figure.supylabel(quantity, fontsize="medium")
    return figure


def _grid(count: int, across: int, width: float = PANEL, height: float = PANEL) -> tuple[Figure, list[Axes]]:
    across = min(across, count)
    down = ceil(count / across)
    figure = Figure(figsize=(0.8 + width * across, 0.6 + height * down), layout="constrained")
    return figure, [figure.add_subplot(down, across, place + 1) for place in range(count)]
