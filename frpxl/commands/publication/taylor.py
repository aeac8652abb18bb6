"""The diagram of Taylor (2001), normalised: a model's distance from the star is its centred RMS error."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from frpxl.commands.publication import figures
from frpxl.commands.publication.figures import DARK, GREY, LINE, SMALL, TWO_COLUMNS, Canvas
from frpxl.core.arrays import Array

_FARTHEST = 2.5
_CORRELATIONS = np.array([0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99])
_CLEAR = 0.125  # inches round each number
_NOTE = "Dotted arcs give the centred RMS error, in steps of 0.25 of the tests' standard deviation."


def taylor_point(measured: Array, predicted: Array) -> complex:
    """At the angle arccos R, and at the ratio of the standard deviations, over the tests that were answered."""
    answered = np.isfinite(predicted)
    measured, predicted = measured[answered], predicted[answered]
    if len(measured) < 3 or np.ptp(measured) == 0:
        return complex(np.nan)
    if np.ptp(predicted) < 1e-12 * abs(predicted).max():
        return 0j
    return complex(predicted.std() / measured.std() * np.exp(1j * np.arccos(np.corrcoef(measured, predicted)[0, 1])))


def label_places(points: list[complex], clear: float, reach: float) -> list[complex]:
    """The nearest place for each point's number that is clear of the star, of every point and of the other numbers."""
    places: list[complex] = []
    offsets = [
        ring * clear * np.exp(1j * turn) for ring, turn in product(np.arange(0.8, 12, 0.5), np.arange(1, 7.2, 0.4))
    ]
    for point in points:
        # In a crowd the number stands further off, so that its line shows which point is meant.
        is_crowded = (abs(point - np.array(points)) < 1.5 * clear).sum() > 1
        tried = point + np.array([offset for offset in offsets if abs(offset) > 1.7 * clear * is_crowded])
        tried = tried[
            np.argsort(abs(tried - point).round(6) - 0.5 * abs(tried[:, None] - points).min(axis=1), kind="stable")
        ]
        is_free = (abs(tried[:, None] - [*points, 1]) >= 0.75 * clear).all(axis=1) & (tried.imag > clear / 2)
        is_free &= (abs(tried[:, None] - np.array(places)) >= clear).all(axis=1) & (abs(tried) < reach - clear / 2)
        is_free &= (tried.real > clear / 2) | (point.real < 0)
        places.append(complex(tried[is_free.argmax()]))
    return places


def taylor_diagram(measured: Array, predictions: Mapping[str, Array]) -> Figure:
    """Each model is a numbered point, and no number covers another."""
    points = [taylor_point(measured, predicted) for predicted in predictions.values()]
    shown = {at: point for at, point in enumerate(points) if abs(point) <= _FARTHEST}
    reach = 0.25 * np.ceil(4.3 * max([1.1, *map(abs, shown.values())]))
    left = reach * min([0, *(point.real / reach - 0.1 for point in shown.values() if point.real < 0)])
    lines = [
        caption
        + ("" if at in shown else " (too few tests)" if np.isnan(point) else f" (off the scale: {abs(point):.3g})")
        for at, (caption, point) in enumerate(zip(predictions, points, strict=True))
    ]
    legend = TWO_COLUMNS - figures.widest(lines) - 0.3
    scale = min((legend - 0.85) / (reach - left), 3.3 / reach)  # inches for a unit
    height = max(scale * reach + 0.65, LINE * 1.1 * len(lines) + 0.3)
    canvas = Canvas(TWO_COLUMNS, height, predictions, _NOTE)
    axes = canvas.panel(0.45, 0.25, scale * (reach - left), scale * reach)
    _frame(axes, left, reach)
    places = label_places(list(shown.values()), _CLEAR / scale, reach)
    for (at, point), place in zip(shown.items(), places, strict=True):
        end = place + (point - place) * 0.45 * _CLEAR / scale / abs(point - place)
        axes.plot([point.real, end.real], [point.imag, end.imag], color="black", lw=0.35)
        axes.text(place.real, place.imag, str(at + 1), ha="center", va="center", fontsize=SMALL)
    drawn = np.array(list(shown.values()))
    axes.plot(drawn.real, drawn.imag, "o", ms=3, mfc="none", mec=DARK, mew=0.7, clip_on=False)
    for at, line in enumerate(lines):
        y = 0.25 + at * LINE * 1.1
        canvas.text(legend + 0.12, y, str(at + 1), ha="right")
        canvas.text(legend + 0.2, y, figures.lettered(line), ha="left")
    return canvas.figure


def _frame(axes: Axes, left: float, reach: float) -> None:
    def arc(points: NDArray[np.complex128], style: str, **look: float | str) -> None:
        points = np.where((abs(points) <= reach * 1.0001) & (points.real >= left), points, np.nan)
        axes.plot(points.real, points.imag, style, clip_on=False, **{"color": GREY, "lw": 0.5, **look})  # type: ignore[arg-type]

    turn = np.exp(1j * np.linspace(0, np.pi, 361))
    arc(reach * turn, "-", color="black")
    arc(turn, "--")
    for error in np.arange(0.25, 1.3, 0.25):
        arc(1 + error * turn, ":")
    for correlation in (*_CORRELATIONS, *(r for r in -_CORRELATIONS[1:] if r * reach >= left)):
        end = reach * np.exp(1j * np.arccos(correlation))
        arc(np.array([0, end]), "-", color="#d5d5d5", lw=0.4)
        text = f"{correlation:g}".replace("-", "−")
        axes.text(1.045 * end.real, 1.045 * end.imag, text, ha="center", va="center", fontsize=SMALL)
    axes.text(0.8 * reach, 0.8 * reach, "Correlation $R$", ha="center", va="center", rotation=-45)
    axes.plot(1, 0, "k*", ms=8, clip_on=False)
    ticks = np.arange(0, reach + 0.01, 0.25 if reach <= 1.5 else 0.5)
    axes.set(xlim=(left, reach), ylim=(0, reach), xticks=ticks, yticks=ticks if left == 0 else [])
    axes.set_xlabel("Standard deviation, predicted over measured (the star is the tests)")
    axes.spines[["top", "right", *["left"] * bool(left < 0)]].set_visible(False)
