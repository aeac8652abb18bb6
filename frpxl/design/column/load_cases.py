"""The loads that each row is checked for: as typed or raised to the gravity load, and with what slenderness adds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19 import columns as aci318
from frpxl.codes.aci_318_19.loads import falls_short
from frpxl.core.arrays import Array, Indices, Mask
from frpxl.design.column.inputs import Column, depth_for_Mx, is_circle, unfactored_loads
from frpxl.design.groups import Groups
from frpxl.formulas.expressions import Value, is_given, unless


class Loads(NamedTuple):
    """`row` says which row of the table each is of. The moments are sizes."""

    row: Indices
    P: Array
    Mx: Array
    My: Array

    def take(self, which: Indices | Mask) -> Loads:
        return Loads(self.row[which], self.P[which], self.Mx[which], self.My[which])

    @property
    def have_moment(self) -> Mask:
        return (self.Mx > 0) | (self.My > 0)

    @property
    def need_analysis(self) -> Mask:
        """All but compression alone."""
        return self.have_moment | (self.P < 0)


class LoadCases(NamedTuple):
    """One to four for each row."""

    loads: Loads
    is_raised: Mask
    minimum_about_y: Mask  # a slender column takes its minimum moment about one axis at a time
    magnifier: Array


def heaviest(Pu: Array, members: Groups) -> Mask:
    """The rows of a column's gravity combination: those within 5 % of its greatest load, as its stations are."""
    load = np.nan_to_num(Pu)
    greatest = members.max(load)
    return load >= greatest - 0.05 * abs(greatest)


def design_moments(column: Column, Pu: Value, minimum_about_y: Mask) -> tuple[aci318.Magnified, aci318.Magnified]:
    """Mx and My with what slenderness adds. A circle has its resultant as Mx."""
    circle = is_circle(column)
    Mx = np.where(circle, np.sqrt(column.Mx**2 + column.My**2), np.abs(column.Mx))
    My = np.where(circle, 0, np.abs(column.My))
    h = depth_for_Mx(column)
    kl = column.k * column.length
    about_x = aci318.Bent("x", circle, width=column.b, depth=h, fc=column.fc, kl=kl)
    about_y = aci318.Bent("y", circle, width=h, depth=column.b, fc=column.fc, kl=unless(circle, kl))
    return (
        aci318.magnified(about_x, Pu, Mx, takes_minimum=~minimum_about_y),
        aci318.magnified(about_y, Pu, My, takes_minimum=minimum_about_y),
    )


def load_cases(column: Column, members: Groups) -> LoadCases:
    """This takes arrays."""
    gravity = unfactored_loads(column).gravity
    is_raised = heaviest(column.Pu, members) & (gravity > 0) & falls_short(members.max(column.Pu), gravity)
    # Less compression can be worse beside a moment, so such a row is also checked as it was typed.
    as_typed = ~is_raised | (column.Mx != 0) | (column.My != 0) | (column.Pu < 0)

    cases = list(_with_slenderness(column, column.Pu, as_typed, is_raised=False))
    if is_raised.any():
        cases += _with_slenderness(column, gravity, is_raised, is_raised=True)
    return LoadCases(
        loads=Loads(*map(np.concatenate, zip(*(each.loads for each in cases), strict=True))),
        is_raised=np.concatenate([each.is_raised for each in cases]),
        minimum_about_y=np.concatenate([each.minimum_about_y for each in cases]),
        magnifier=np.concatenate([each.magnifier for each in cases]),
    )


def _with_slenderness(column: Column, P: Array, rows: Mask, is_raised: bool) -> Iterator[LoadCases]:
    """A case for each axis about which a row is slender, and one for a row that is short."""
    may_be_slender = is_given(column.length).any()
    for minimum_about_y in (False, True) if may_be_slender else (False,):
        about_x, about_y = design_moments(column, P, np.full(len(P), minimum_about_y))
        applies = about_y.is_slender if minimum_about_y else about_x.is_slender | ~about_y.is_slender
        at = np.flatnonzero(rows & applies)
        yield LoadCases(
            loads=Loads(at, P[at], about_x.moment[at], about_y.moment[at]),
            is_raised=np.full(len(at), is_raised),
            minimum_about_y=np.full(len(at), minimum_about_y),
            magnifier=np.maximum(about_x.magnifier, about_y.magnifier)[at],
        )
