"""What the functions of one kind of table add to it."""

from typing import Any, NamedTuple

from frpxl.tables.reading import Reading
from frpxl.units import NUMBER, Dimension
from frpxl.verdicts import Verdict


class Result(NamedTuple):
    """A column to write."""

    header: str
    cells: list[Any]
    dimension: Dimension = NUMBER


class Part(NamedTuple):
    """Every list has an entry for each of the reading's rows."""

    reading: Reading
    results: list[Result]
    verdicts: dict[str, list[Verdict]]  # by the result that they are about
    models: list[str]
