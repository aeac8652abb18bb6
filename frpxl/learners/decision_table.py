"""The decision table (Kohavi 1995): the mean target in each cell of a grid over the inputs that matter."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from frpxl.core.arrays import Array, Indices
from frpxl.learners.rows import answer, sorted_rows
from frpxl.learners.rules import conditions, number

MAX_BINS = 255
# A smaller relative fall in the error is rounding, not a gain.
LEAST_GAIN = 1e-9


@dataclass(frozen=True, eq=False)
class DecisionTableFit:
    """A table of cells. A query in a cell that no training row reached gets the overall mean."""

    cuts: Array  # for each input, the edges between its bins; a value on an edge is in the lower bin
    chosen: Indices  # the inputs that the table uses
    cells: Indices  # for each cell, in ascending order, its bin of each chosen input
    means: Array
    overall_mean: float

    @classmethod
    def fit(cls, X: ArrayLike, y: ArrayLike, bins: int = 10, patience: int = 5) -> Self:
        """Cut each input into equal bins, and search until `patience` steps in a row bring no gain."""
        if not 2 <= bins <= MAX_BINS or patience < 1:
            raise ValueError(f"bins is 2 to {MAX_BINS} and patience at least 1, not {bins} and {patience}.")
        X, y = sorted_rows(X, y)
        width = np.ptp(X, axis=0)[:, None] / bins
        cuts = X.min(axis=0)[:, None] + width * np.arange(1, bins)
        binned = _binned(X, cuts)
        chosen, cell = _best_first(binned, y, bins, patience)
        _, first, counts = np.unique(cell, return_index=True, return_counts=True)
        cells = binned[first][:, chosen]
        order = np.argsort(_keys(cells))
        return cls(cuts, chosen, cells[order], (np.bincount(cell, y) / counts)[order], float(y.mean()))

    def predict(self, X: ArrayLike) -> Array:
        return answer(self._predict, X, len(self.cuts), width=len(self.cuts))

    def rules(self, feature_names: Sequence[str]) -> str:
        """The table as text, one line for each cell."""
        if len(self.chosen) == 0:
            return f"always {number(self.overall_mean)}"
        names = [feature_names[j] for j in self.chosen]
        edges = np.pad(self.cuts[self.chosen], ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
        each = np.arange(len(names))
        lines = [
            f"if {conditions(names, edges[each, cell], edges[each, cell + 1])} then {number(mean)}"
            for cell, mean in zip(self.cells, self.means, strict=True)
        ]
        return "\n".join([*lines, f"otherwise {number(self.overall_mean)}"])

    @cached_property
    def _cell_keys(self) -> NDArray[np.bytes_]:
        return _keys(self.cells)

    def _predict(self, X: Array) -> Array:
        keys = _keys(_binned(X[:, self.chosen], self.cuts[self.chosen]))
        place = np.minimum(self._cell_keys.searchsorted(keys), len(self.means) - 1)
        return np.where(self._cell_keys[place] == keys, self.means[place], self.overall_mean)


def _binned(X: Array, cuts: Array) -> Indices:
    binned = np.empty(X.shape, dtype=np.intp)
    for j, edges in enumerate(cuts):
        binned[:, j] = edges.searchsorted(X[:, j])
    return binned


def _keys(cells: Indices) -> NDArray[np.bytes_]:
    """Each row of bins as one sortable string, which cannot overflow however many inputs there are."""
    letters = np.ones((len(cells), cells.shape[1] + 1), dtype=np.uint8)
    letters[:, :-1] = cells
    return letters.view(f"S{letters.shape[1]}").ravel()


def _best_first(binned: Indices, y: Array, bins: int, patience: int) -> tuple[Indices, Indices]:
    """The inputs whose table has the least leave-one-out error, and each row's cell in that table."""
    y = y - y.mean()
    best: frozenset[int] = frozenset()
    cells = {best: np.zeros(len(y), dtype=np.intp)}
    least = _leave_one_out_error(cells[best], y)
    frontier = {best: least}
    stale = 0
    while frontier and stale < patience:
        parent = min(frontier, key=frontier.__getitem__)
        del frontier[parent]
        stale += 1
        for j, column in enumerate(binned.T):
            subset = parent | {j}
            if subset in cells:
                continue
            finer = cells[parent] * bins + column
            cells[subset] = (np.cumsum(np.bincount(finer) > 0) - 1)[finer]
            frontier[subset] = error = _leave_one_out_error(cells[subset], y)
            if error < least * (1 - LEAST_GAIN):
                best, least, stale = subset, error, 0
    return np.array(sorted(best), dtype=np.intp), cells[best]


def _leave_one_out_error(cell: Indices, centred: Array) -> float:
    """The sum of squared errors. A row alone in its cell is predicted as 0, the overall mean."""
    others = np.maximum(np.bincount(cell) - 1, 1)
    errors = centred - (np.bincount(cell, centred)[cell] - centred) / others[cell]
    return float(errors @ errors)
