"""Inputs of a column that cannot be true together."""

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.words.shapes import CIRCLE, SQUARE
from frpxl.design.column.inputs import Column
from frpxl.design.common import frp
from frpxl.formulas.expressions import Value
from frpxl.mechanics.sections import Section


def _gross_area(column: Column) -> Value:
    return Section.of(np.isnan(column.h), column.b, column.h, column.rc).Ag


def is_tiny_load(column: Column, Pu: Value) -> Mask:
    """Less than such a column weighs."""
    return abs(Pu) < 0.002 * column.fc * _gross_area(column)


TINY_LOAD = "Pu is under 0.2 % of fc Ag, less than such a column weighs: was it typed in MN?"
UNEQUAL_SQUARE = Column.rule(
    lambda column: (column.shape == SQUARE) & (abs(column.h / column.b - 1) > 1e-3),
    "a square's h is its b: is h the column's height?",
)
RULES = (
    *frp.WRAP_RULES,
    Column.rule(
        lambda column: column.rc > np.minimum(column.b, column.h) / 2,
        "rc exceeds half of the shorter side",
    ),
    Column.rule(
        lambda column: column.Ast > 0.1 * _gross_area(column),
        "Ast exceeds 10 % of the section: check its unit",
    ),
    Column.rule(
        lambda column: (column.Ast > 0) & (column.Ast < 0.001 * _gross_area(column)),
        "Ast is under 0.1 % of the section: give an area, not a ratio, and check its unit",
    ),
    Column.rule(
        lambda column: (column.nb % 1 > 0) | (column.nh % 1 > 0),
        "nb and nh must be whole numbers",
    ),
    Column.rule(
        lambda column: (column.shape == CIRCLE) & (column.nb < 4),
        "a circle's nb is all of its bars, and at least 4",
    ),
    Column.rule(
        lambda column: column.edge >= np.fmin(column.b, column.h) / 2,
        "the bars' edge distance reaches the middle of the section",
    ),
    Column.rule(
        lambda column: column.edge < 0.3 * column.rc + 5,
        "the corner bars lie outside a corner this round",
    ),
)
# Preparation refuses these. They are rules too, so that an edit of the live formulas cannot bring them about.
EDIT_RULES = (
    *frp.EDIT_RULES,
    UNEQUAL_SQUARE,
    Column.rule(
        lambda column: is_tiny_load(column, column.Pu) & (column.Mx == 0) & (column.My == 0) & (column.Pu >= 0),
        TINY_LOAD,
    ),
)
