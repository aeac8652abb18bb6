"""Recording code that works on vectors and matrices, as the learned models do."""

from typing import Any

import numpy as np

from frpxl.formulas.expressions import Expression, Value


class ExpressionArray(np.ndarray):
    """An array of expressions. Its axis of rows has the length 1."""

    @classmethod
    def of(cls, value: Value) -> ExpressionArray:
        return np.array([value], dtype=object).view(cls)

    def __array_ufunc__(self, operation: Any, method: Any, /, *operands: Any, **options: Any) -> Any:
        plain = [np.asarray(each, dtype=object) for each in operands]
        if operation is np.matmul:
            found = plain[0] @ plain[1]
        elif operation is np.vecdot:
            found = (plain[0] * plain[1]).sum(axis=-1)
        elif method == "reduce":
            found = np.frompyfunc(operation, 2, 1).reduce(*plain, axis=options["axis"])
        else:
            found = np.frompyfunc(operation, len(plain), 1)(*plain)
        return found.view(ExpressionArray)

    def __array_function__(self, operation: Any, types: Any, operands: Any, options: Any) -> Any:
        if operation is np.count_nonzero:  # any expression may be true
            return sum(isinstance(each, Expression) or bool(each) for each in self.flat)
        if operation is np.where:
            return self.__array_ufunc__(np.where, "__call__", *operands)
        if operation is np.interp:
            return self.__array_ufunc__(lambda x: np.interp(x, *operands[1:]), "__call__", self)
        found = super().__array_function__(operation, types, operands, options)
        return found.view(ExpressionArray) if isinstance(found, np.ndarray) else found


def stacked(rows: list[Value]) -> Value:
    """np.array of these rows, which stays recorded if they are."""
    found = np.array(rows)
    return found.view(ExpressionArray) if found.dtype == object else found
