"""What all figures share: a journal's widths and lettering, a look that survives grey print, and saving.

Panels are placed in inches. Matplotlib's own layout would draw each figure twice more.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from frpxl.commands.publication import model_names
from frpxl.core.files import replacing

FORMATS = ("svg", "png")
ONE_COLUMN, TWO_COLUMNS = 3.5, 7.0  # inches: about 90 and 180 mm
DARK, LIGHT, GREY = "#17375e", "#f0b775", "#777777"  # far apart in grey too
SIZE, SMALL, LINE = 8, 7, 0.125  # points of lettering; inches for a line of it
MAX_VECTOR_POINTS = 3000  # more are drawn as an image, even in an SVG
_FONT, _DPI = "STIXGeneral", 300
_STYLE: Any = {
    **{"font.family": _FONT, "mathtext.fontset": "stix", "font.size": SIZE, "axes.titlesize": SIZE},
    **{"xtick.labelsize": SMALL, "ytick.labelsize": SMALL, "legend.fontsize": SIZE, "legend.frameon": False},
    **{f"{axis}tick.major.{what}": size for axis in "xy" for what, size in (("size", 2), ("pad", 2), ("width", 0.5))},
    **{"axes.linewidth": 0.5, "axes.titley": 1.0, "axes.titlepad": 3, "axes.labelpad": 2, "hatch.linewidth": 0.5},
    "svg.hashsalt": "frpxl",
}


class Picture(NamedTuple):
    """A figure that is yet to be drawn."""

    name: str  # of its files
    title: str
    draw: Callable[[], Figure]


@contextmanager
def journal_style() -> Iterator[None]:
    """Every figure is drawn and saved in it."""
    with rc_context(_STYLE):
        yield


@journal_style()
def save(picture: Picture, folder: Path, prefix: str = "", formats: Sequence[str] = FORMATS) -> None:
    """The SVG is the same each time."""
    figure = picture.draw()
    for extension in formats:
        options = {"pil_kwargs": {"compress_level": 3}} if extension == "png" else {"metadata": {"Date": None}}
        with replacing(folder / f"{prefix}{picture.name}.{extension}") as scratch:
            figure.savefig(scratch, dpi=_DPI, **options)


def lettered(caption: str) -> str:
    """A model's caption, with its one symbol as mathematics."""
    return caption.replace("εh,rup", r"$\varepsilon_\mathrm{h,rup}$")


def folded(caption: str, characters: int) -> str:
    """On as many lines as it needs. Its marks stay with its last word."""
    name, _, marks = caption.rpartition(" ")
    glued = f"{name}\N{NO-BREAK SPACE}{marks}" if marks and marks[0] in model_names.MARKS else caption
    return lettered("\n".join(wrap(glued, characters, break_on_hyphens=False)))


def widest(texts: Iterable[str], size: float = SIZE) -> float:
    """In inches, of plain text."""
    font = FontProperties(family=_FONT, size=size)
    return max(text_to_path.get_text_width_height_descent(text, font, False)[0] for text in texts) / 72


class Canvas:
    """A figure with notes at its foot. Positions are in inches from its top left corner."""

    def __init__(self, width: float, height: float, captions: Iterable[str] = (), note: str = "") -> None:
        text = " ".join(
            [note, *(f"{line[0]}\N{NO-BREAK SPACE}{line[2:]}." for line in model_names.marks_explained(captions))]
        )
        lines = wrap(text.strip(), int(width * 22.5))
        self.width, self.height = width, height + 0.108 * len(lines) + 0.04
        self.figure = Figure(figsize=(width, self.height))
        self.text(0.04, height, "\n".join(lines), ha="left", va="top", fontsize=SMALL, linespacing=1.15)

    def panel(self, left: float, top: float, width: float, height: float) -> Axes:
        bottom = 1 - (top + height) / self.height
        return self.figure.add_axes((left / self.width, bottom, width / self.width, height / self.height))

    def text(self, x: float, y: float, text: str, **look: Any) -> None:
        self.figure.text(x / self.width, 1 - y / self.height, text, **{"ha": "center", "va": "center", **look})

    def legend(self, axes: Axes, y: float) -> None:
        """One row, across the figure."""
        handles, labels = axes.get_legend_handles_labels()
        place: Any = {"loc": "center", "bbox_to_anchor": (0.5, 1 - y / self.height)}
        self.figure.legend(handles, labels, ncols=len(labels), handlelength=1.6, columnspacing=1.2, **place)


def name_rows(axes: Axes, captions: Sequence[str]) -> None:
    """A row for each model, from the top."""
    axes.set_yticks(range(len(captions)), map(lettered, captions), fontsize=SIZE)
    axes.tick_params(axis="y", length=0)
    axes.set_ylim(len(captions) - 0.5, -0.5)
