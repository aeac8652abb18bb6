"""How every learner takes its training rows and its queries."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from frpxl.core.arrays import Array

# Numbers in one working array: enough to hide the cost of a NumPy call, few enough to stay in the cache.
CHUNK = 64_000


def sorted_rows(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """The training rows in one fixed order, so that not even rounding depends on the order given."""
    X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    if X.ndim != 2 or X.size == 0 or y.shape != (len(X),):
        raise ValueError(f"Training needs rows of inputs and one target for each, not {X.shape}, {y.shape}.")
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise ValueError("Training rows must hold finite numbers only.")
    order = np.lexsort((y, *X.T))
    return X[order], y[order]


def in_chunks(function: Callable[[Array], Array], queries: Array, width: int) -> Array:
    """One number for each query, from a function that needs `width` numbers of working space for each."""
    step = max(1, CHUNK // width)
    answers = np.empty(len(queries))
    for start in range(0, len(queries), step):
        answers[start : start + step] = function(queries[start : start + step])
    return answers


def answer(function: Callable[[Array], Array], X: ArrayLike, inputs: int, width: int) -> Array:
    """As `in_chunks`, for queries from outside: a row that is not all finite gets NaN."""
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or X.shape[1] != inputs:
        raise ValueError(f"Queries must be rows of {inputs} inputs, not an array of shape {X.shape}.")
    if np.isfinite(X).all():
        return in_chunks(function, X, width)
    finite = np.isfinite(X).all(axis=1)
    answers = np.full(len(X), np.nan)
    answers[finite] = in_chunks(function, X[finite], width)
    return answers
