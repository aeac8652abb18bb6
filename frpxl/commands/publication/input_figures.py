"""Figures of the tests' inputs, and of the models against them. Labels and symbols are ready for a figure."""

from collections.abc import Mapping, Sequence
from math import ceil

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from frpxl.commands.publication import figures
from frpxl.commands.publication.figures import DARK, LIGHT, LINE, ONE_COLUMN, SMALL, TWO_COLUMNS, Canvas
from frpxl.commands.publication.model_figures import dots
from frpxl.commands.publication.paper_table import as_text
from frpxl.core.arrays import Array, Mask

_ROW, _WIDEST_CELL, _NARROWEST_CELL = 0.165, 0.55, 0.36  # inches


def histograms(columns: Mapping[str, Array]) -> Figure:
    """A panel for each."""
    across = min(len(columns), 4)
    width, down = ONE_COLUMN if across <= 2 else TWO_COLUMNS, ceil(len(columns) / across)
    canvas, pitch = Canvas(width, 1.5 * down), (width - 0.2) / across
    for at, (label, values) in enumerate(columns.items()):
        axes = canvas.panel(0.46 + at % across * pitch, 0.08 + at // across * 1.5, pitch - 0.34, 1.08)
        axes.hist(values, bins=15, color=LIGHT, edgecolor=DARK, linewidth=0.4)
        axes.set(xlabel=label, ylabel="Tests" if at % across == 0 else "")
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
        axes.locator_params(axis="x", nbins=4)
    return canvas.figure


def _matrix(
    rows: Sequence[str], symbols: Sequence[str], texts: Sequence[Sequence[str]], shades: Array, note: str
) -> Figure:
    """Each cell has its number, on a shade from 0 to 1. The shade shows only the size, so that grey loses nothing."""
    left = 0.12 + (0.25 if rows is symbols else figures.widest(rows))
    width = ONE_COLUMN if left + _NARROWEST_CELL * len(symbols) < ONE_COLUMN else TWO_COLUMNS
    cell, height = (
        min((width - left - 0.05) / len(symbols), _WIDEST_CELL),
        _ROW * len(rows) * (1 + (rows is symbols) / 2),
    )
    width = min(width, max(left + cell * len(symbols) + 0.05, ONE_COLUMN))
    canvas = Canvas(width, height + 0.3, rows, note)
    axes = canvas.panel(left, 0.22, cell * len(symbols), height)
    edges = (np.arange(count + 1) - 0.5 for count in (len(symbols), len(rows)))
    axes.pcolormesh(*edges, np.nan_to_num(shades), cmap="Blues", vmin=0, vmax=1.15, edgecolor="white", lw=0.3)
    for (row, column), shade in np.ndenumerate(shades):
        colour = "white" if shade > 0.7 else "black"
        axes.text(column, row, texts[row][column], ha="center", va="center", fontsize=SMALL, color=colour)
    figures.name_rows(axes, rows)
    axes.set_xticks(range(len(symbols)), symbols, fontsize=figures.SIZE)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    return canvas.figure


def correlation_matrix(columns: Mapping[str, Array]) -> Figure:
    """Pearson's coefficients, of columns that vary."""
    matrix, symbols = np.corrcoef(list(columns.values())), list(columns)
    texts = [[as_text(value, 2) for value in row] for row in matrix.tolist()]
    return _matrix(symbols, symbols, texts, abs(matrix), "Pearson's correlation.")


def importance(shares: Mapping[str, Array], symbols: Sequence[str]) -> Figure:
    """A row for the tests, and for each model."""
    matrix = np.array(list(shares.values()))
    texts = [[as_text(value, 0) for value in row] for row in matrix.tolist()]
    return _matrix(
        list(shares), symbols, texts, matrix / 100, "Share of the result's variance that each input explains (%)."
    )


def trends(found: Mapping[str, tuple[Array, Mask]], symbols: Sequence[str]) -> Figure:
    """A row for each model."""
    texts = [[as_text(r, 2) + "*" * bool(is_real) for r, is_real in zip(*each, strict=True)] for each in found.values()]
    note = "Spearman's correlation of test/predicted with each input. *\N{NO-BREAK SPACE}beyond chance at 5%."
    return _matrix(list(found), symbols, texts, abs(np.array([r for r, _ in found.values()])), note)


def errors(ratios: Mapping[str, Array], columns: Mapping[str, Array], note: str = "") -> Figure:
    """Test over predicted against each input, with a row of panels for each model."""
    width = ONE_COLUMN if len(columns) <= 3 else TWO_COLUMNS
    pitch, side = (width - 0.42) / len(columns), 0.85
    height = len(ratios) * (side + LINE + 0.1) + 0.36
    canvas = Canvas(width, height, ratios, note)
    low, high = min(0.8, np.nanmin(list(ratios.values()))), max(1.2, np.nanmax(list(ratios.values())))
    for row, (caption, values) in enumerate(ratios.items()):
        top, is_last = (row + 1) * (LINE + 0.1) + row * side, row == len(ratios) - 1
        canvas.text(0.44, top - 0.08, figures.lettered(caption), ha="left")
        for at, (label, inputs) in enumerate(columns.items()):
            axes = canvas.panel(0.44 + at * pitch, top, pitch - 0.1, side)
            axes.axhline(1, color="black", lw=0.6)
            axes.plot(inputs, values, **dots(len(inputs)))
            axes.set(ylim=(low - 0.05 * (high - low), high + 0.05 * (high - low)), xlabel=label * is_last)
            axes.margins(x=0.1)
            axes.locator_params(nbins=3)
            axes.tick_params(labelleft=at == 0, labelbottom=is_last)
    canvas.text(0.09, (height - 0.2) / 2, "Test/predicted", rotation=90)
    return canvas.figure
