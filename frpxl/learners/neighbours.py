"""k nearest neighbours, weighted by inverse distance, keeping every row that ties with the k-th."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from frpxl.core.arrays import Array
from frpxl.learners.rows import answer, sorted_rows

# Added to every distance, as in Weka, so that a row equal to the query has a finite weight.
SOFTENING = 1e-3
# Squared distances this close, relatively, differ by rounding alone.
TIE = 1e-9


@dataclass(frozen=True, eq=False)
class NeighboursFit:
    """The rows that k-NN remembers. Distance is the root mean square over the inputs, each scaled to 0-1."""

    X: Array
    y: Array
    k: int

    @classmethod
    def fit(cls, X: ArrayLike, y: ArrayLike, k: int = 3) -> Self:
        if k < 1 or k != int(k):
            raise ValueError(f"k is a whole number of at least 1, not {k}.")
        return cls(*sorted_rows(X, y), int(k))

    def predict(self, X: ArrayLike) -> Array:
        rows, inputs = self.X.shape
        return answer(self._predict, X, inputs, width=rows)

    @cached_property
    def _scale(self) -> Array:
        span = np.ptp(self.X, axis=0)
        return 1 / np.where(span > 0, span, np.inf)

    @cached_property
    def _columns(self) -> Array:
        return np.ascontiguousarray((self.X * self._scale).T)

    def _predict(self, X: Array) -> Array:
        rows, inputs = self.X.shape
        squared = np.zeros((len(X), rows))
        term = np.empty_like(squared)
        for queries, column in zip((X * self._scale).T, self._columns, strict=True):
            np.subtract(queries[:, None], column, out=term)
            term *= term
            squared += term
        last = min(int(self.k), rows) - 1
        reach = np.partition(squared, last, axis=1)[:, last, None] * (1 + TIE)
        pairs = np.flatnonzero(squared <= reach)
        query, neighbour = np.divmod(pairs, rows)
        weights = 1 / (np.sqrt(squared.ravel()[pairs] / inputs) + SOFTENING)
        return np.bincount(query, weights * self.y[neighbour]) / np.bincount(query, weights)
