"""The Python interface: arrays in, arrays out, and an exception for bad input."""

from typing import Any

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import CellError, FrpxlError
from frpxl.estimates.models.catalogue import RECOMMENDED
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.functions import call


def strain(table: Any = None, /, *, model: str = RECOMMENDED, units: str = "SI", **arguments: Any) -> Any:
    """Ultimate axial strain, as a fraction, from D, fco, Ef, ffu, t and optionally eco, H and fibre.

    Give the arguments as keywords (numbers or arrays), as the columns of a DataFrame, or both. The result is
    a float, an array of the broadcast shape, or a Series with the DataFrame's index. The first row that is
    refused, or that the model cannot answer, raises FrpxlError.
    """
    return _estimate(STRAIN, table, model, units, arguments)


def strength(table: Any = None, /, *, model: str = RECOMMENDED, units: str = "SI", **arguments: Any) -> Any:
    """Peak strength in MPa or ksi. Called as `strain` is."""
    return _estimate(STRENGTH, table, model, units, arguments)


def bond(table: Any = None, /, *, model: str = RECOMMENDED, units: str = "SI", **arguments: Any) -> Any:
    """Bond strength in kN or kip, from fc, Ef, t, L, bf and bc. Called as `strain` is."""
    return _estimate(BOND, table, model, units, arguments)


def _estimate(problem: Problem, table: Any, model: str, units: str, keywords: dict[str, Any]) -> Any:
    columns = np.broadcast_arrays(*_arguments(problem, table, keywords))
    shape = columns[0].shape
    results = np.empty(0)
    if columns[0].size:
        flat = [
            column.reshape(-1) if column.dtype != object or len(set(column.flat)) > 1 else column.flat[0]
            for column in columns
        ]
        answer = call(
            f"FRP_{problem.name}_BY", model, *flat[: len(problem.arguments)], units, *flat[len(problem.arguments) :]
        )
        results = _numbers(answer if isinstance(answer, list) else [[answer]])
    if hasattr(table, "iloc"):
        import pandas as pd

        return pd.Series(results, index=table.index, name=problem.measured.name)
    return results.reshape(shape) if shape else results.item()


def _arguments(problem: Problem, table: Any, keywords: dict[str, Any]) -> list[Array]:
    names = [quantity.name for quantity in problem.arguments] + ["fibre"] * problem.specimen.has_fibre
    if unknown := keywords.keys() - names:
        raise FrpxlError(f"{problem.name} takes {', '.join(names)}, not {', '.join(sorted(unknown))}")
    if table is not None and not hasattr(table, "keys"):
        raise FrpxlError(f"give a DataFrame, or {', '.join(names)} as keywords")
    given = {name: table[name] for name in names if table is not None and name in table} | keywords
    if missing := [q.name for q in problem.arguments if not q.optional and q.name not in given]:
        raise FrpxlError(f"{problem.name} needs {', '.join(missing)}")
    columns = [_column(name, given.get(name)) for name in names]
    try:
        np.broadcast_shapes(*(column.shape for column in columns))
    except ValueError:
        shapes = ", ".join(f"{name} {column.shape}" for name, column in zip(names, columns, strict=True) if column.ndim)
        raise FrpxlError(f"the arguments differ in shape: {shapes}") from None
    return columns


def _column(name: str, values: Any) -> Any:
    if name == "fibre":
        return np.asarray(values, dtype=object)
    try:
        if np.asarray(values).dtype.kind in "fiuO":
            return np.asarray(values, dtype=np.float64)
    except TypeError, ValueError:
        pass
    raise FrpxlError(f"{name} must hold numbers")


def _numbers(rows: list[list[Any]]) -> Array:
    for at, (cell,) in enumerate(rows):
        if type(cell) is not float:
            reason = cell.reason if isinstance(cell, CellError) else "every argument is missing"
            raise FrpxlError(f"row {at}: {reason}" if len(rows) > 1 else reason)
    return np.array(rows).ravel()
