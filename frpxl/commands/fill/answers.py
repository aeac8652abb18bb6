"""What the functions of one kind of table add to it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from frpxl.core.units import Dimension
from frpxl.core.verdicts import Verdict
from frpxl.tables.reading import Reading


class Answers(NamedTuple):
    """Each list has an entry for each specimen that was asked for."""

    cells: dict[str, list[Any]]  # by header
    verdicts: dict[str, list[Verdict]]  # by the result that they are about


class Part(NamedTuple):
    """`answer` takes some of the reading's specimens, so that a long table is never worked on whole."""

    reading: Reading
    dimensions: dict[str, Dimension]  # of each result, by its header
    answer: Callable[[slice], Answers]
    models: list[str]
