"""estimate = equation * exp(trust * correction): the pieces that the stack and CatBoost share."""

import numpy as np

from frpxl.core.arrays import Array, Indices

SPECIMENS_IN_A_PROTOTYPE = 3
_CHUNK_CELLS = 65_536  # small enough to stay in the processor's cache


def prototypes(features: Array, targets: Array) -> tuple[Array, Array]:
    """Means of at least three different, similar specimens. Repeats of one specimen count as one."""
    specimens, specimen_of_row = np.unique(features.round(9), axis=0, return_inverse=True)
    table = np.column_stack([specimens, np.bincount(specimen_of_row, targets) / np.bincount(specimen_of_row)])
    means = np.array([table[group].mean(axis=0) for group in groups_of_three(specimens)])
    return means[:, :-1], means[:, -1]


def groups_of_three(specimens: Array) -> list[Indices]:
    """Working inward from the outliers, so that none is left over to join distant specimens."""
    left, groups = np.arange(len(specimens)), []
    while len(left) >= 2 * SPECIMENS_IN_A_PROTOTYPE:
        points = specimens[left]
        outermost = points[((points - points.mean(axis=0)) ** 2).sum(axis=1).argmax()]
        nearest = np.argsort(((points - outermost) ** 2).sum(axis=1), kind="stable")[:SPECIMENS_IN_A_PROTOTYPE]
        groups.append(left[nearest])
        left = np.delete(left, nearest)
    return [*groups, left]


class Landmarks:
    """Where the tests lie."""

    def __init__(self, points: Array) -> None:
        self._weights = np.vstack([-2 * points.T, np.vecdot(points, points)])
        self._step = max(1, _CHUNK_CELLS // len(points))

    def distance(self, features: Array) -> Array:
        """To the nearest landmark."""
        padded = np.ones((len(features), features.shape[1] + 1))
        padded[:, :-1] = features
        squared = np.vecdot(features, features)
        for start in range(0, len(features), self._step):
            squared[start : start + self._step] += (padded[start : start + self._step] @ self._weights).min(axis=1)
        return np.sqrt(np.abs(squared))


def trust(distance: Array, full_within: float, none_beyond: float) -> Array:
    """Falls smoothly from 1 to 0."""
    if not np.count_nonzero(distance > full_within):
        return np.ones(len(distance))
    x = np.interp(distance, (full_within, none_beyond), (1, 0))
    return x * x * (3 - 2 * x)
