"""Figures of models against tests. `predictions` are by caption, and those that are NaN are left out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from frpxl.commands.publication import figures
from frpxl.commands.publication.figures import DARK, GREY, LIGHT, LINE, ONE_COLUMN, SMALL, TWO_COLUMNS, Canvas
from frpxl.commands.publication.labels import Label
from frpxl.commands.publication.paper_table import as_text
from frpxl.core.arrays import Array
from frpxl.estimates.evaluation.metrics import BAND, score

_BARS: tuple[dict[str, Any], ...] = (
    {"facecolor": LIGHT},
    {"facecolor": "white", "hatch": "/////"},
    {"facecolor": DARK},
)
_BOXES_FROM = 60  # tests


class Bar(NamedTuple):
    """A score, with the ends of its interval if it has one."""

    value: float
    low: float = np.nan
    high: float = np.nan


def dots(count: int) -> dict[str, Any]:
    """The look of this many tests."""
    if count < 100:
        return {"marker": "o", "ls": "", "ms": 3.2, "mfc": LIGHT, "mec": DARK, "mew": 0.5}
    look = {"marker": "o", "ls": "", "ms": 1.8, "color": DARK, "alpha": 0.45, "mew": 0}
    return look | {"rasterized": count > figures.MAX_VECTOR_POINTS}


def parity_top(measured: Array, predictions: Mapping[str, Array]) -> float:
    """Where the axes end: one wild prediction must not squeeze every model into a corner."""
    return 1.05 * min(np.nanmax([measured, *predictions.values()]), 1.5 * measured.max())


def parity_plots(measured: Array, predictions: Mapping[str, Array], quantity: Label, note: str = "") -> Figure:
    """Predicted against measured, on common axes. A prediction off the scale is a triangle at the edge."""
    count, top = len(predictions), parity_top(measured, predictions)
    across = (
        min(count, 2) if count in (1, 2, 4) else 3 if count in (3, 6, 9) else 5 if count in (5, 10) or count > 12 else 4
    )
    width = ONE_COLUMN if across <= 2 else TWO_COLUMNS
    pitch = (width - 0.42) / across
    titles = [figures.folded(caption, int(pitch * 18)) for caption in predictions]
    side, head = pitch - 0.1, 0.08 + LINE * max(title.count("\n") + 1 for title in titles)
    last_row = (count - 1) // across
    gap = 0.12 * bool(count % across)  # for the numbers under a panel with none below it
    height = (last_row + 1) * (side + head) + gap + 0.36
    is_off = any(((each > top) | (each < 0)).any() for each in predictions.values())
    note += f" Dashed lines are {BAND:.0%} above and below the test. Mean and COV are of test/predicted."
    canvas = Canvas(width, height, predictions, note + " A triangle is off the scale." * is_off)
    ticks = [tick for tick in MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(0, top) if tick <= top]
    for at, (title, predicted) in enumerate(zip(titles, predictions.values(), strict=True)):
        row, column = divmod(at, across)
        axes = canvas.panel(0.44 + column * pitch, head + row * (side + head) + gap * (row == last_row), side, side)
        axes.plot([0, top], [0, top], color="black", lw=0.6)
        axes.plot([top, 0, top], [(1 - BAND) * top, 0, (1 + BAND) * top], "--", color=GREY, lw=0.6)
        axes.plot(measured, predicted, **dots(len(measured)))
        for off, edge, marker in ((predicted > top, top, "^"), (predicted < 0, 0, "v")):
            if off.any():
                axes.plot(measured[off], np.full(off.sum(), edge), marker, color="black", ms=3, clip_on=False)
        axes.set(xlim=(0, top), ylim=(0, top), xticks=ticks, yticks=ticks)
        axes.tick_params(labelleft=column == 0, labelbottom=at + across >= count)
        axes.text(0.5, 1.025, title, ha="center", va="bottom", transform=axes.transAxes, linespacing=1.05)
        _write_scores(axes, measured, predicted, top)
    canvas.text((width + 0.4) / 2, height - 0.13, quantity._replace(words="Measured").for_figure)
    canvas.text(0.09, (height - 0.2) / 2, quantity._replace(words="Predicted").for_figure, rotation=90)
    return canvas.figure


def _write_scores(axes: Any, measured: Array, predicted: Array, top: float) -> None:
    """In the corner that has fewer points."""
    found = score(measured, predicted)
    lines = [f"n = {found['n']:,.0f}", f"mean {as_text(found['mean'], 2)}"]
    lines += [f"COV {as_text(found['COV'], 0)}%", f"R² {as_text(found['R2'], 2)}"] * (found["n"] > 2)
    above = ((measured < 0.45 * top) & (predicted > 0.55 * top)).sum()
    below = ((measured > 0.55 * top) & (predicted < 0.45 * top)).sum()
    x, y, ha, va = (0.04, 0.97, "left", "top") if above <= below else (0.97, 0.03, "right", "bottom")
    axes.text(x, y, "\n".join(lines), ha=ha, va=va, fontsize=SMALL, transform=axes.transAxes, linespacing=1.05)


def ratios(measured: Array, predictions: Mapping[str, Array], quantity: Label) -> Figure:
    """Test over predicted: a row for each model, with a dot for each test, or a box for many."""
    names, has_boxes = list(predictions), len(measured) >= _BOXES_FROM
    left, height = figures.widest(names) + 0.12, 0.17 * len(names) + 0.1
    note = "Boxes span the middle half of the tests, and whiskers 5 to 95%." * has_boxes
    width = ONE_COLUMN if left < 2.1 else TWO_COLUMNS
    canvas = Canvas(width, height + 0.42, names, note)
    axes = canvas.panel(left, 0.05, width - left - 0.1, height)
    found = [(each := measured / predicted)[np.isfinite(each)] for predicted in predictions.values()]
    axes.axvline(1, color="black", lw=0.6)
    if has_boxes:
        line = {"color": DARK, "lw": 0.7}
        looks: Any = {"boxprops": {"fc": LIGHT, "ec": DARK, "lw": 0.7}, "medianprops": line, "whiskerprops": line}
        options: Any = {"whis": (5, 95), "showfliers": False, "showcaps": False, "orientation": "horizontal"}
        axes.boxplot(found, positions=range(len(names)), widths=0.6, patch_artist=True, **options, **looks)
    else:
        axes.plot(np.concatenate(found), np.repeat(range(len(names)), list(map(len, found))), **dots(0))
    figures.name_rows(axes, names)
    axes.grid(axis="y", color="#e3e3e3", lw=0.4)
    axes.set_axisbelow(True)
    axes.locator_params(axis="x", nbins=5)
    axes.set_xlabel(f"Test/predicted {quantity.symbol_in_tex}")
    return canvas.figure


def _reach(bars: Array) -> float:
    known = abs(bars[..., 0][np.isfinite(bars[..., 0])])
    return 8 * float(np.median(known)) if known.any() else 1


def metric_bars(scores: Mapping[str, Mapping[str, Mapping[str, Bar]]], note: str = "") -> Figure:
    """A panel for each metric, from scores[metric][source][caption]: one bar for each source of each model.

    A bar that would dwarf the rest is cut, and has its value written on it.
    """
    names = list(dict.fromkeys(name for sources in scores.values() for by in sources.values() for name in by))
    sources = list(dict.fromkeys(source for by in scores.values() for source in by if by[source]))
    left, height = figures.widest(names) + 0.12, len(names) * (0.09 + 0.07 * len(sources)) + 0.1
    panels = {
        metric: np.array([[by.get(each, {}).get(name, Bar(np.nan)) for name in names] for each in sources])
        for metric, by in scores.items()
    }
    note += " A bar with a number on it is cut short." * any(
        (abs(b[..., 0]) > _reach(b)).any() for b in panels.values()
    )
    canvas = Canvas(TWO_COLUMNS, height + 0.42 + 0.18 * (len(sources) > 1), names, note)
    pitch, thickness = (TWO_COLUMNS - left + 0.05) / len(scores), 0.76 / len(sources)
    for at, (metric, bars) in enumerate(panels.items()):
        axes, reach = canvas.panel(left + at * pitch, 0.05, pitch - 0.17, height), _reach(bars)
        for place, (source, (values, low, high)) in enumerate(zip(sources, bars.transpose(0, 2, 1), strict=True)):
            rows = np.arange(len(names)) - 0.38 + (place + 0.5) * thickness
            axes.barh(rows, values.clip(-reach, reach), thickness, label=source, ec=DARK, lw=0.4, **_BARS[place])
            is_cut = abs(values) > reach
            axes.hlines(rows[~is_cut], low[~is_cut], high[~is_cut].clip(None, 1.2 * reach), color="black", lw=0.7)
            for row, value in zip(rows[is_cut], values[is_cut], strict=True):
                white = {"fc": "white", "ec": "none", "pad": 0.4}
                text = f"{value:,.3g}" if abs(value) < 1000 else f"{value:,.0f}"
                axes.text(np.sign(value) * reach / 2, row, text, ha="center", va="center", fontsize=6, bbox=white)
        figures.name_rows(axes, names if at == 0 else [""] * len(names))
        axes.set_xlabel(metric)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(axis="x", color="#e3e3e3", lw=0.4)
        axes.set_axisbelow(True)
    if len(sources) > 1:
        canvas.legend(axes, height + 0.48)
    return canvas.figure


def sequences(measured: Array, predictions: Mapping[str, Array], quantity: Label, note: str = "") -> Figure:
    """Predicted and measured, test after test."""
    tests, pitch = np.arange(1, len(measured) + 1), 1.15
    width, height = ONE_COLUMN if len(tests) <= 40 else TWO_COLUMNS, pitch * len(predictions) + 0.5
    canvas, top = Canvas(width, height, predictions, note), parity_top(measured, predictions)
    for at, (caption, predicted) in enumerate(predictions.items()):
        axes = canvas.panel(0.44, 0.38 + at * pitch, width - 0.52, pitch - 0.24)
        look = dots(0) if len(tests) < 100 else {"color": LIGHT, "lw": 0.8, "rasterized": len(tests) > 3000}
        axes.plot(tests, measured, label="measured", **look)
        axes.plot(
            tests,
            predicted.clip(0, top),
            "_",
            color="black",
            ms=max(min(130 / len(tests), 6), 2),
            mew=0.8,
            label="predicted",
        )
        axes.set(ylim=(0, top * 1.03), title=figures.lettered(caption))
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
        axes.locator_params(axis="y", nbins=4)
        axes.tick_params(labelbottom=at == len(predictions) - 1)
    axes.set_xlabel("Test")
    canvas.text(0.09, height / 2, quantity.for_figure, rotation=90)
    canvas.legend(axes, 0.1)
    return canvas.figure
