"""Fitted state as a NumPy file that holds no pickle."""

from collections.abc import Mapping
from dataclasses import fields
from io import BytesIO
from typing import Any

import numpy as np


def flattened(parts: Mapping[str, Any]) -> dict[str, Any]:
    """The arrays of dataclasses, by name. Their field names are part of the stored format."""
    return {f"{name}.{field.name}": getattr(each, field.name) for name, each in parts.items() for field in fields(each)}


def part[Part](kind: type[Part], name: str, arrays: Mapping[str, Any]) -> Part:
    """One dataclass of `flattened`."""
    return kind(**{field.name: arrays[f"{name}.{field.name}"] for field in fields(kind)})  # type: ignore[arg-type]


def pack(arrays: Mapping[str, Any]) -> bytes:
    """The content of a file."""
    file = BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def unpack(content: bytes) -> dict[str, Any]:
    """The reverse of `pack`."""
    with np.load(BytesIO(content), allow_pickle=False) as file:
        return dict(file)
