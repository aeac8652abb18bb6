"""The factor, such as 12 or 1/1000, with which a formula holds in the units that a reader sees."""

import math
from collections.abc import Callable

import numpy as np

from frpxl.formulas.expressions import Expression
from frpxl.formulas.steps import Step
from frpxl.formulas.terms import OPPOSITES, Term, is_nan, is_plain

type UnitSize = Callable[[Step], float]  # of a step's unit, in N, mm and MPa

_KEEP_THEIR_UNIT = (np.where, np.add, np.subtract, np.minimum, np.maximum, np.fmin, np.fmax, np.absolute, np.negative)
_ANY_UNIT = 0.0  # the size of the unit of a 0, or of no number at all


def unit_factor(term: Term, size: UnitSize, wanted: float) -> float | None:
    """Gives its value in the unit of the `wanted` size, from its steps in theirs.

    None if no round factor does, so that the formula holds only in N, mm and MPa.
    """
    found = _unit_size(term, size)
    factor = 1 if found == _ANY_UNIT else found / wanted
    if math.isnan(factor):
        return None
    whole = max(factor, 1 / factor)
    round_number = float(f"{whole:.3g}")
    if not math.isclose(whole, round_number):
        return None
    return round_number if factor >= 1 else 1 / round_number


def _unit_size(term: Term, size: UnitSize) -> float:
    """NaN if it adds or compares unlike units."""
    if isinstance(term, Step):
        return size(term)
    if not isinstance(term, Expression):
        return _ANY_UNIT if term == 0 or is_nan(term) else 1.0
    operation = term.operation
    operands = term.operands[1:] if operation is np.where else term.operands
    sizes = [_unit_size(operand, size) for operand in operands]
    if operation is np.multiply:
        return sizes[0] * sizes[1]
    if operation is np.divide:
        return sizes[0] / (sizes[1] or 1)
    if operation is np.sqrt:
        return sizes[0] ** 0.5
    if operation is np.power and is_plain(operands[1]):
        return sizes[0] ** operands[1] if sizes[0] else _ANY_UNIT
    known = [each for each in sizes if each != _ANY_UNIT]
    if operation not in _KEEP_THEIR_UNIT and operation not in OPPOSITES:
        known.append(1.0)  # a sine or a logarithm takes a pure number
    if not all(math.isclose(each, known[0]) for each in known):
        return math.nan
    if operation in _KEEP_THEIR_UNIT:
        return known[0] if known else _ANY_UNIT
    return 1.0
