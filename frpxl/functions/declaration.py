"""How a worksheet function is declared. Every host, and the help, is generated from these."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.quantities import Quantity, Rule, Screen, Word
from frpxl.core.units import NUMBER, Dimension
from frpxl.core.words import fibres
from frpxl.core.words.units import SYSTEMS
from frpxl.design.declaration import Check
from frpxl.estimates.problems import Problem, Specimen, Specimens

ESTIMATE = "Estimates"
DESIGN = "Design"
TOOL = "Tools"


class Block(NamedTuple):
    """An argument that is taken whole, as a list of rows, and is not broadcast."""

    name: str
    help: str
    optional: bool = False


Argument = Quantity | Word | Block

UNITS = Word("units", '"SI" (the default) or "US", for the arguments and the result', SYSTEMS, "SI")

FIBRE = Word(
    "fibre", '"carbon", "glass", "aramid", "basalt" or another kind; guessed from Ef and ffu if omitted', default=""
)

ANSWERING = "answering"
SHOW = Word(
    "show",
    f'"all" (the default), or "{ANSWERING}" to leave out the models that have no answer for any row',
    {name: name for name in ("all", ANSWERING)},
    "all",
)


class Rows(NamedTuple):
    """What a body gets: rows that passed the screen and that share their words."""

    numbers: Mapping[str, Array]  # in N, mm and MPa
    words: Mapping[str, str]
    blocks: Mapping[str, list[list[Any]]]
    size: int

    @property
    def us(self) -> bool:
        return self.words.get("units") == "US"

    def specimens(self, problem: Problem) -> Specimens:
        """What a model takes."""
        return problem.specimen.of(self.numbers, fibres.kind_of(self.words.get(FIBRE.name, "")))


class Answer(NamedTuple):
    """`values` is an array in base units with NaN for no answer, or a list of finished cells."""

    values: Any
    no_answer: str = ""


@dataclass(frozen=True)
class Function:
    """`layout` says what comes back.

    cell: one cell for each specimen, in the shape of the ranges.
    status: the same, but a row that is refused gets a verdict that says why.
    columns: a row of `columns()` for each specimen, under a header row if `header`.
    table: rows for a single specimen.
    """

    name: str
    help: str
    category: str
    arguments: tuple[Argument, ...]
    body: Callable[[Rows], Answer]
    layout: Literal["cell", "status", "columns", "table"] = "cell"
    result: Dimension = NUMBER
    rules: tuple[Rule, ...] = ()
    columns: Callable[[], Sequence[str]] = tuple
    header: bool = False
    unused: Callable[[Mapping[str, str]], tuple[str, ...]] = lambda _: ()  # numbers that these words make idle
    problem: Problem | None = None
    specimen: Specimen | None = None  # what a row of its table is
    check: Check | None = None  # the member check that answers
    symbol: str = ""  # the one result of that check that it gives
    model: str | None = None  # the model of the catalogue that answers, where it is always the same

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(f'[{a.name}]' if a.optional else a.name for a in self.arguments)})"

    @cached_property
    def quantities(self) -> tuple[Quantity, ...]:
        return tuple(argument for argument in self.arguments if isinstance(argument, Quantity))

    @cached_property
    def unit_sizes(self) -> tuple[Array, ...]:
        """In SI and in US units: a row for each quantity, with the size of its unit."""
        return tuple(np.reshape([q.dimension.size(us) for q in self.quantities], (-1, 1)) for us in (False, True))

    @cached_property
    def _screens(self) -> dict[tuple[str, ...], Screen]:
        return {}

    def screen(self, unused: tuple[str, ...]) -> Screen:
        if unused not in self._screens:
            quantities = [q._replace(optional=True) if q.name in unused else q for q in self.quantities]
            self._screens[unused] = Screen(quantities, self.rules)
        return self._screens[unused]
