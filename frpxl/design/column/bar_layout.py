"""Where a column's bars lie: as given, as a drawing's bars and cover imply, or as assumed."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Mask
from frpxl.core.units import INCH
from frpxl.core.words.shapes import CIRCLE
from frpxl.design.column.inputs import Column, ColumnInputs, is_circle
from frpxl.design.common.bars import prepare_steel_area
from frpxl.design.members import Entries, Members
from frpxl.formulas.expressions import is_given
from frpxl.mechanics.strain_compatibility import bar_count

TIE = INCH / 2  # the diameter that a clear cover is taken to lie outside of


class Layout(NamedTuple):
    """Of each row, with nothing blank."""

    nb: Array
    nh: Array
    edge: Array


class UsualLayout(NamedTuple):
    """What stands in for a layout that is not given."""

    on_a_face: int
    round_a_circle: int
    edge: float


ASSUMED = UsualLayout(on_a_face=4, round_a_circle=8, edge=65.0)
FAVOURABLE = (
    UsualLayout(on_a_face=2, round_a_circle=16, edge=40.0),
    UsualLayout(on_a_face=3, round_a_circle=6, edge=40.0),
)


def prepare(column: ColumnInputs[Entries], members: Members) -> None:
    """Take the area, the counts and the edge distance from `bars` and `cover`, where they are not given."""
    bars = prepare_steel_area(column.Ast, column.bars, '"12 #10", "8T20" or "4Ø25 + 4Ø20"', members)
    count = _settle_counts(column, bars.number)
    of_equal_bars = np.sqrt(4 * column.Ast.values / (np.pi * count))
    diameter = np.where(np.isnan(bars.largest_diameter), of_equal_bars, bars.largest_diameter)
    least_edge = np.nan_to_num(column.cover.values, nan=10) + diameter / 2
    reason = "edge is less than the cover and half a bar: it runs to the bars' centres"
    column.edge.refuse(column.edge.values < least_edge, reason)
    column.edge.put(column.edge.is_blank, column.cover.values + TIE + diameter / 2)


def _settle_counts(column: ColumnInputs[Entries], number: Array) -> Array:
    """Fill in nb and nh from the number of the bars. Gives the number that they come to."""
    circle = column.shape.values == CIRCLE
    column.nh.clear(circle)
    nb_plus_nh = np.where((number % 2 == 0) & (number >= 4), number / 2 + 2, np.nan)
    evenly = _along_b(nb_plus_nh, column.b.values, column.h.values)
    along_b = np.where(np.isnan(column.nh.values), evenly, nb_plus_nh - column.nh.values)
    column.nb.put(column.nb.is_blank, np.where(circle, number, along_b))
    column.nh.put(column.nh.is_blank & ~circle, nb_plus_nh - column.nb.values)
    count = bar_count(circle, column.nb.values, column.nh.values)
    reason = "nb and nh do not give the number of the bars: they count one face each, corners included"
    column.nb.refuse(abs(count - number) > 0, reason)
    return count


def _along_b(nb_plus_nh: Array, b: Array, h: Array) -> Array:
    """The gaps between bars are shared in proportion to the sides. In a tie, the longer side gets the odd one."""
    gaps = (nb_plus_nh - 2) * b / (b + h)
    tie_break = 1e-9 * np.sign(b - h + 1e-6)
    return np.clip(np.floor(gaps + 0.5 + tie_break) + 1, 2, nb_plus_nh - 2)


def is_known(column: Column) -> Mask:
    """The rows that need nothing assumed."""
    return is_given(column.nb) & is_given(column.edge) & (is_given(column.nh) | is_circle(column))


def completed(column: Column, usual: UsualLayout) -> Layout:
    """With the usual layout for what is not known. This takes arrays."""
    usual_nb = np.where(is_circle(column), usual.round_a_circle, usual.on_a_face)
    half_a_bar = (usual.edge - 25) / 2  # a generous one in the assumed layout, and a thin one in a favourable layout
    usual_edge = np.where(is_given(column.cover), column.cover + TIE + half_a_bar, usual.edge)
    usual_edge = np.minimum(usual_edge, 0.4 * np.fmin(column.b, column.h))
    usual_edge = np.maximum(usual_edge, np.nan_to_num(0.3 * column.rc + 15))  # inside a rounded corner
    return Layout(
        nb=np.where(is_given(column.nb), column.nb, usual_nb),
        nh=np.where(is_given(column.nh), column.nh, usual.on_a_face),
        edge=np.where(is_given(column.edge), column.edge, usual_edge),
    )
