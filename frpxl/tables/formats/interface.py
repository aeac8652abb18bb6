"""What the reader of each workbook format provides."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from frpxl.xlsx.addresses import Area


class Protected(Exception):
    """The workbook has a password."""


class SheetCells(NamedTuple):
    """One sheet's content. The rows may differ in length."""

    rows: Iterable[Sequence[Any]]
    comments: Sequence[str] = ()
    sortable: Sequence[Area] = ()


class Workbook(Protocol):
    """The names of the sheets, and their cells."""

    names: list[str]
    visible: list[str]

    def cells(self, name: str, place: str) -> SheetCells: ...


def put(rows: list[Any], row: int, column: int, cell: Any) -> None:
    """Set a cell, wherever it lies."""
    rows += [()] * (row + 1 - len(rows))
    rows[row] = [*rows[row], *[None] * (column + 1 - len(rows[row]))]
    rows[row][column] = cell


def repeat_merged(rows: list[Any], top: int, bottom: int, column: int) -> None:
    """A value that is merged down several rows holds for each of them."""
    if top < len(rows) and column < len(rows[top]):
        for row in range(top + 1, min(bottom + 1, len(rows))):
            put(rows, row, column, rows[top][column])
