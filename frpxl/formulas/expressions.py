"""Recording a formula while it runs.

Formulas are ordinary NumPy code. Given arrays, they give arrays. Given expressions, they give expressions, which hold
the same numbers and also how each was found.

A choice by a plain mask is fixed: it stays as it is when a checker edits the live formulas. So take `value_of` in a
condition only where no edit of a number can change it, as with a blank or a section's shape.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import NDArray

from frpxl.core.arrays import Mask

type Value = NDArray[Any]  # an entry for each row: an array, or an expression that stands in for one
type Operation = Callable[..., Any]  # a function of NumPy

if TYPE_CHECKING:
    _LikeAnArray = np.ndarray[Any, Any]
else:
    _LikeAnArray = NDArrayOperatorsMixin


class Expression(_LikeAnArray):
    """An operation on its operands, with the result for every row.

    `==` records a comparison, so expressions are told apart by identity: keep them in sets and as keys, and never
    search a list for one.
    """

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, value: Any, operation: Operation | None = None, operands: tuple[Any, ...] = ()) -> None:
        self.value = value
        self.operation = operation
        self.operands = operands

    def __array_ufunc__(self, operation: Any, method: str, *operands: Any, **options: Any) -> Any:  # type: ignore[override]
        if method != "__call__" or options:
            return NotImplemented
        if operation is np.multiply or operation is np.add:  # a term that is absent is not written
            for number, other in (operands, operands[::-1]):
                if isinstance(number, int | float) and number in (0, operation.identity):
                    return other if number == operation.identity else number
        return Expression(operation(*map(value_of, operands)), operation, operands)

    def __array_function__(self, operation: Any, _types: Any, operands: Any, options: Any, /) -> Any:
        if operation is np.where and not options:
            return Expression(np.where(*map(value_of, operands)), np.where, operands)
        if operation is np.nan_to_num:
            return np.where(np.isnan(operands[0]), options.get("nan", 0), operands[0])
        if operation is np.interp and not options:
            return _interpolated(*operands)
        return NotImplemented

    def __bool__(self) -> bool:
        raise TypeError("A Python branch would be recorded down one side only: use np.where.")


def _interpolated(x: Expression, xs: Sequence[float], ys: Sequence[float]) -> Value | float:
    """np.interp, as a sum of straight pieces."""
    total: Value | float = ys[0]
    for start, end, low, high in zip(xs, xs[1:], ys, ys[1:], strict=False):
        share = np.minimum(np.maximum((x - start) / (end - start), 0), 1)
        total = total + (high - low) * share
    return total


def value_of(value: Value | float) -> Value:
    """The numbers of an expression, or anything else as it is."""
    return value.value if isinstance(value, Expression) else value  # type: ignore[return-value]


def entry(value: Value | float, row: int) -> Any:
    """One row's number, word or truth."""
    values = value_of(value)
    if isinstance(values, np.ndarray):
        return values.item(row if values.size > 1 else 0)
    return values.item() if isinstance(values, np.generic) else values


def is_given(number: Value) -> Mask:
    """The rows in which an input with no default was not left blank."""
    return ~np.isnan(value_of(number))


def only_if(condition: Value, value: Value) -> Value:
    """No value in the other rows, whose printed calculation leaves its steps out."""
    return np.where(condition, value, np.nan)


def unless(condition: Value, value: Value) -> Value:
    """The opposite of `only_if`."""
    return np.where(condition, np.nan, value)


def expressions_behind(results: Iterable[Value]) -> list[Expression]:
    """The results and every expression that they rest on, each once and after its operands."""
    found: dict[Expression, None] = {}
    for result in results:
        _collect(result, found)
    return list(found)


def _collect(node: Value, found: dict[Expression, None]) -> None:
    """Not a closure, whose cycle would hold every array until the next garbage collection."""
    if isinstance(node, Expression) and node not in found:
        for operand in node.operands:
            _collect(operand, found)
        found[node] = None
