"""The paper on which a sheet prints with no lettering under 7 points."""

from collections.abc import Sequence
from typing import NamedTuple

LEAST_SCALE = 0.745  # the smallest type on a sheet has 9.5 points

# Points between the margins, on the narrower of A4 and Letter, and of A3 and Tabloid.
_PORTRAIT = 537
_LANDSCAPE = 734
_LARGE_LANDSCAPE = 1133
_POINTS_PER_PIXEL = 0.8  # in Calc, whose columns are a little wider than Excel's


class PageSize(NamedTuple):
    """`scale` is that of a sheet that prints one page wide."""

    is_large: bool
    scale: float


def _pixels(widths: Sequence[float]) -> int:
    """Of columns whose widths are in characters. One of 0 is hidden."""
    return sum(round(7 * width) + 5 for width in widths if width)


def large_scale(widths: Sequence[float]) -> float:
    """At which these columns fit the large paper."""
    return min(1, _LARGE_LANDSCAPE / (_POINTS_PER_PIXEL * _pixels(widths)))


def page_size(widths: Sequence[float], *, landscape: bool = True) -> PageSize:
    """The usual paper if these columns are legible on it, and else the large one."""
    usual = (_LANDSCAPE if landscape else _PORTRAIT) / (_POINTS_PER_PIXEL * _pixels(widths))
    if usual >= LEAST_SCALE:
        return PageSize(is_large=False, scale=min(1, usual))
    return PageSize(is_large=True, scale=large_scale(widths))
