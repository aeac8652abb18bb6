"""Settling each column's shape, sides, length and loads from whichever inputs give them."""

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.errors import VALUE
from frpxl.core.verdicts import Level
from frpxl.core.words.shapes import CIRCLE, RECTANGLE, SQUARE
from frpxl.design.column import bar_layout
from frpxl.design.column.inputs import ColumnInputs
from frpxl.design.column.refusals import TINY_LOAD, UNEQUAL_SQUARE, is_tiny_load
from frpxl.design.common import frp, stirrups
from frpxl.design.common.concrete import doubt_header_of_fc
from frpxl.design.common.plies import doubt_header_of_plies
from frpxl.design.groups import Groups
from frpxl.design.members import Entries, Members


def prepare(column: ColumnInputs[Entries], members: Members) -> None:
    """Before the rows are screened."""
    groups = Groups(members.member, len(members.us))
    _settle_shape(column)
    _settle_sides(column, members)
    _settle_length(column)
    _clear_unused_sizes(column)
    column.Pu.require(column.plies.is_blank | column.Pu.has_header)
    bar_layout.prepare(column, members)
    _share_dead_and_live(column, groups)
    _settle_moments(column, members)
    _settle_shears(column, members, groups)
    _doubt_tiny_loads(column, members, groups)
    frp.prepare(column.frp, members)
    doubt_header_of_plies(column.plies, members)
    doubt_header_of_fc(column.fc, members)


def _settle_shape(column: ColumnInputs[Entries]) -> None:
    if not column.shape.has_header:
        has_only_diameter = column.b.is_blank & column.h.is_blank & ~column.D.is_blank
        column.shape.put(column.shape.is_blank, np.where(has_only_diameter, CIRCLE, RECTANGLE).astype(object))
    column.shape.require()


def _settle_sides(column: ColumnInputs[Entries], members: Members) -> None:
    circle = column.shape.values == CIRCLE
    diameter = column.D.values
    column.D.refuse(
        circle & (abs(column.b.values / diameter - 1) > 1e-3), "b and D give this circle two diameters", VALUE
    )
    column.b.put(circle & (diameter > 0), diameter)

    may_be_effective_depth = column.D.header.startswith("d") & (diameter <= np.fmax(column.b.values, column.h.values))
    has_section = ~np.isnan(np.fmax(column.b.values, column.h.values))
    is_stray = ~circle & has_section & (diameter > 0) & ~may_be_effective_depth
    members.note(Level.INCOMPLETE, is_stray, "D is not used: the section is b by h")

    column.h.refuse(UNEQUAL_SQUARE.broken(members), UNEQUAL_SQUARE.reason)
    column.h.put((column.shape.values == SQUARE) & column.h.is_blank, column.b.values)
    if column.h.header.startswith("H"):
        may_be_height = (column.h.values > 2 * column.b.values) | (diameter > 0)
        column.h.refuse(may_be_height, "H may be the column's height: head the sides b and h, and the height length")


def _settle_length(column: ColumnInputs[Entries]) -> None:
    # A circle has no second side, so a long h is its height.
    h_is_height = (column.shape.values == CIRCLE) & (column.h.values > 2 * column.b.values)
    height = np.fmax(column.height.values, np.where(h_is_height, column.h.values, np.nan))
    length = np.where(column.length.is_blank, height, column.length.values)
    length = np.fmax(length, column.wrapped.values)
    column.length.put(length > 0, length)


def _clear_unused_sizes(column: ColumnInputs[Entries]) -> None:
    circle = column.shape.values == CIRCLE
    for size in (column.h, column.rc):
        size.require(~circle)
        size.clear(circle)
    column.D.clear(~circle)


def _share_dead_and_live(column: ColumnInputs[Entries], groups: Groups) -> None:
    """Each row of a column gets the greatest that any of them gives. A negative one stays, to be refused."""
    for load in (column.dead, column.live):
        greatest = groups.max(np.nan_to_num(load.values, nan=-1))
        load.put((greatest >= 0) & (load.is_blank | (load.values >= 0)), greatest)


def _settle_moments(column: ColumnInputs[Entries], members: Members) -> None:
    # Without M3 beside it, M2 may be the greater of two end moments.
    if column.My.header.upper().startswith("M2") and not (column.Mx.has_header or column.Mu.has_header):
        column.Mu.set_numbers(column.My.values)
        column.My.set_numbers(np.full(len(members.us), np.nan))
    has_Mu = _is_nonzero(column.Mu)
    column.Mu.refuse(has_Mu & (_is_nonzero(column.Mx) | _is_nonzero(column.My)), "give Mx and My, or Mu alone", VALUE)

    b, h = column.b.values, column.h.values
    nb, nh = column.nb.values, column.nh.values
    weak_axis_is_y = np.where(b == h, nh < nb, b < h)  # a square is weaker where its far faces have fewer bars
    column.Mx.set_numbers(np.where(has_Mu & ~weak_axis_is_y, column.Mu.values, column.Mx.values))
    column.My.set_numbers(np.where(has_Mu & weak_axis_is_y, column.Mu.values, column.My.values))
    has_weak_axis = (abs(b - h) > 0) | (abs(nb - nh) > 0)
    members.note(Level.OK, has_Mu & has_weak_axis, "Mu is taken about the weak axis")

    column.Pu.require(_is_nonzero(column.Mx) | _is_nonzero(column.My))
    column.Ast.refuse(
        (column.Ast.values == 0) & _bends_or_pulls(column), "a moment or a tension needs bars, and Ast is 0"
    )


def _settle_shears(column: ColumnInputs[Entries], members: Members, groups: Groups) -> None:
    is_from_an_analysis = column.V2.has_header and column.V3.has_header
    if not is_from_an_analysis:
        members.note(Level.INCOMPLETE, _is_nonzero(column.torsion), "T, which may be a torsion, is not checked")
        column.torsion.clear(np.ones(len(members.us), dtype=bool))
    has_shear = groups.any(_is_nonzero(column.Vu) | _is_nonzero(column.V2) | _is_nonzero(column.V3))
    for of_ties in column.ties.by_name().values():
        of_ties.clear(~has_shear)
    stirrups.prepare(column.ties)


def _doubt_tiny_loads(column: ColumnInputs[Entries], members: Members, groups: Groups) -> None:
    greatest = groups.max(abs(column.Pu.values))
    is_tiny = is_tiny_load(ColumnInputs(members), greatest)
    is_axial = ~groups.any(_bends_or_pulls(column))
    fc_is_plausible = column.fc.values < 250  # or else that is the slip, and is named instead
    column.Pu.refuse(is_tiny & is_axial & fc_is_plausible, TINY_LOAD)
    members.note(Level.CAUTION, is_tiny & (greatest > 0), TINY_LOAD)


def _is_nonzero(load: Entries) -> Mask:
    return abs(load.values) > 0


def _bends_or_pulls(column: ColumnInputs[Entries]) -> Mask:
    return _is_nonzero(column.Mx) | _is_nonzero(column.My) | (column.Pu.values < 0)
