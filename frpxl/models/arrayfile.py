"""Fitted state as a NumPy file that holds no pickle."""

from collections.abc import Mapping
from dataclasses import fields
from io import BytesIO
from typing import Any, TypeVar

import numpy as np

from frpxl.arrays import Array, Inputs
from frpxl.models.base import Ranges
from frpxl.problems import Problem

Part = TypeVar("Part")


def pack(parts: Mapping[str, Any], **arrays: Any) -> bytes:
    """`parts` are dataclasses of arrays. Their field names are part of the stored format."""
    for name, part in parts.items():
        arrays |= {f"{name}.{field.name}": getattr(part, field.name) for field in fields(part)}
    file = BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def unpack(content: bytes) -> dict[str, Any]:
    with np.load(BytesIO(content), allow_pickle=False) as file:
        return dict(file)


def part(kind: type[Part], name: str, arrays: Mapping[str, Any]) -> Part:
    return kind(**{field.name: arrays[f"{name}.{field.name}"] for field in fields(kind)})  # type: ignore[arg-type]


def limits(problem: Problem, inputs: Inputs) -> Array:
    """The least and greatest of each argument, as files hold them: in the SI units of the cells."""
    inputs = problem.with_defaults(inputs)
    return np.array([np.quantile(inputs[q.name], (0, 1)) / q.dimension.size() for q in problem.arguments])


def ranges(problem: Problem, stored_limits: Array) -> Ranges:
    """Stored limits in base units."""
    return {
        q.name: (low * q.dimension.size(), high * q.dimension.size())
        for q, (low, high) in zip(problem.arguments, stored_limits.tolist(), strict=True)
    }
