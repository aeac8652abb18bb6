"""The parts of a formula that is settled for one row, and how they simplify."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from frpxl.formulas.expressions import Expression, Operation, Value
from frpxl.formulas.steps import Step

type Plain = float | str | bool
type Term = Expression | Plain  # among a term's operands, a step stands for its symbol

OPPOSITES: dict[Operation | None, Operation] = {
    np.less: np.greater_equal,
    np.greater_equal: np.less,
    np.greater: np.less_equal,
    np.less_equal: np.greater,
    np.equal: np.not_equal,
    np.not_equal: np.equal,
}
# On single numbers these are many times quicker than NumPy's, and they take words.
_IN_PYTHON: dict[Operation, Operation] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.equal: operator.eq,
    np.not_equal: operator.ne,
}


def is_plain(term: Term) -> bool:
    """Whether it is a number, a word or a truth."""
    return not isinstance(term, Expression)


def is_nan(term: Term) -> bool:
    """Whether it stands for no number."""
    return isinstance(term, float) and math.isnan(term)


def operation_of(term: Term) -> Operation | None:
    """None for a step or a plain value."""
    return term.operation if isinstance(term, Expression) else None


def operands_of(term: Term) -> tuple[Term, ...]:
    """None for a step or a plain value."""
    return term.operands if isinstance(term, Expression) and term.operation else ()


def applied(operation: Operation, *operands: Term) -> Expression:
    """An operation that is only to be printed, and so needs no values."""
    return Expression(None, operation, operands)


def steps_in(term: Term | None) -> Iterator[Step]:
    """Those that it names, from left to right."""
    if isinstance(term, Step):
        yield term
    elif isinstance(term, Expression):
        for operand in term.operands:
            yield from steps_in(operand)


def evaluated(term: Term, number: Callable[[Term], Plain]) -> Plain:
    """With this `number` for each step and plain value."""
    if operation := operation_of(term):
        return _worked_out(operation, [evaluated(operand, number) for operand in operands_of(term)])
    return number(term)


def _worked_out(operation: Operation, operands: Sequence[Term]) -> Plain:
    if operation in _IN_PYTHON:
        return _IN_PYTHON[operation](*operands)
    with np.errstate(all="ignore"):
        return operation(*operands).item()


def simplified(operation: Operation, operands: tuple[Term, ...], value: Value | None = None) -> Term:
    """The operation with these `value`s, or what it comes to if that is simpler."""
    whole = Expression(value, operation, operands)
    if operation is np.where:
        _, first, second = operands
        are_same = first is second or (is_plain(first) and repr(first) == repr(second))
        return first if are_same else whole
    plain = [each for each in operands if not isinstance(each, Expression)]
    if len(plain) == len(operands):
        are_factors = operation is np.multiply and all(isinstance(each, float) and 0 < each < 1 for each in plain)
        return whole if are_factors else _worked_out(operation, operands)  # a reader knows 0.8 × 0.65, and not 0.52
    if operation is np.isnan:  # a blank is plain
        return False
    if operation is np.invert and (opposite := OPPOSITES.get(operation_of(operands[0]))):
        return Expression(value, opposite, operands_of(operands[0]))
    if not plain:
        return whole
    shorter = _beside_a_plain_value(operation, *operands)
    return whole if shorter is None else shorter


def _beside_a_plain_value(operation: Operation, left: Term, right: Term) -> Term | None:
    """What an operation comes to, of which just one operand is plain. None if it stays as it is."""
    plain, other = (right, left) if is_plain(right) else (left, right)
    if is_nan(plain):
        if operation in (np.fmin, np.fmax):
            return other
        return operation is np.not_equal if operation in OPPOSITES else plain
    if operation is np.bitwise_and:
        return other if plain else False
    if operation is np.bitwise_or:
        return True if plain else other
    if (operation, plain) in ((np.add, 0), (np.multiply, 1)):
        return other
    if (operation, plain) == (np.multiply, 0):
        return 0
    if is_plain(right) and (operation, right) in ((np.subtract, 0), (np.divide, 1)):
        return other
    if is_plain(right) and (operation, right) == (np.less, math.inf):
        return True
    return None


def scaled(term: Term, factor: float) -> Term:
    """Times a factor, which is written as a division where it is small."""
    if factor >= 1:
        return simplified(np.multiply, (term, factor))
    return simplified(np.divide, (term, float(f"{1 / factor:.15g}")))
