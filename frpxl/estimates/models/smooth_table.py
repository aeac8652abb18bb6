"""A learner's answers on a grid. Read between the nodes, they have no jumps and no steep slopes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from frpxl.core.arrays import Array, Indices

_CHUNK = 2000  # points; small enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class SmoothTable:
    """Values at evenly spaced nodes from `low` to `high` in each coordinate."""

    low: Array
    high: Array
    values: Array

    @classmethod
    def of(
        cls,
        answer: Callable[[Array], Array],
        box: tuple[Array, Array],
        nodes: Sequence[int],
        slopes: Sequence[tuple[float, float]],
        blur: float = 0,
    ) -> Self:
        """`answer` takes a row for each point. `slopes` are the limits along each axis. `blur` is in nodes."""
        from scipy.ndimage import gaussian_filter

        axes = [np.linspace(*ends) for ends in zip(*box, nodes, strict=True)]
        points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
        values = gaussian_filter(answer(points.reshape(-1, len(axes))).reshape(nodes), blur, mode="nearest")
        # The greatest table under the values that keeps to the slopes, and the least over them. Their mean does too.
        under = _greatest_under(values, axes, slopes)
        over = -_greatest_under(-values, axes, [(-greatest, -least) for least, greatest in slopes])
        return cls(*box, ((under + over) / 2).astype(np.float32))

    @cached_property
    def _layout(self) -> tuple[Array, Array, Indices, Indices]:
        """Nodes per unit and the last cell, by axis; then each axis's stride, and a cell's corners."""
        shape = np.array(self.values.shape)
        strides = np.cumprod([1, *shape[:0:-1]])[::-1]
        corners = np.indices([2] * len(shape)).reshape(len(shape), -1).T @ strides
        return ((shape - 1) / (self.high - self.low))[:, None], shape[:, None] - 2.0, strides, corners[:, None]

    def at(self, coordinates: Array) -> Array:
        """Interpolated, for a row of each coordinate within the box. SciPy's would take 0.1 s to import."""
        if coordinates.shape[1] > _CHUNK:
            return np.concatenate(
                [self.at(part) for part in np.array_split(coordinates, -(-coordinates.shape[1] // _CHUNK), axis=1)]
            )
        per_unit, last, strides, corners = self._layout
        places = (coordinates - self.low[:, None]) * per_unit
        cells = np.minimum(places, last).astype(np.intp)
        values = self.values.take(strides @ cells + corners).astype(np.float64)
        for share in places - cells:
            half = len(values) // 2
            values = values[:half] + share * (values[half:] - values[:half])
        return values[0]


def _greatest_under(values: Array, axes: Sequence[Array], slopes: Sequence[tuple[float, float]]) -> Array:
    for at, (axis, (least, greatest)) in enumerate(zip(axes, slopes, strict=True)):
        ahead = axis[:, None] - axis
        rise = np.maximum(least * ahead, greatest * ahead)
        values = np.moveaxis((np.moveaxis(values, at, -1)[..., None, :] + rise).min(axis=-1), -1, at)
    return values
