"""Which functions to add to a table."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from frpxl.errors import FrpxlError
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import Function
from frpxl.models import catalogue
from frpxl.tables.layout import NoTable
from frpxl.tables.sheet import shown
from frpxl.tables.table import Table
from frpxl.tables.test_tables import kind_of
from frpxl.tables.vocabulary import CYLINDERS, JOINTS, KINDS, SCHEDULE, Kind

_DEFAULTS = {
    CYLINDERS.title: "STRAIN STRAIN_RANGE STRENGTH STRENGTH_RANGE STRAIN_STACK STRAIN_TENG",
    JOINTS.title: "BOND BOND_RANGE BOND_CATBOOST",
    SCHEDULE.title: "COLUMN_PLIES COLUMN_CAPACITY COLUMN_CHECK",
}
ROW_WISE = {name: f for name, f in FUNCTIONS.items() if f.layout != "table" and f.arguments}


class Request(NamedTuple):
    name: str
    model: str | None = None  # as the user named it

    @classmethod
    def parse(cls, text: str) -> "Request":
        """From FRP_STRAIN_TENG or FRP_STRAIN_BY:teng."""
        typed, model = [*re.split(r"[:=( ]", text.strip(), maxsplit=1), ""][:2]
        name = "FRP_" + typed.upper().removeprefix("FRP_")
        if name not in ROW_WISE:
            if name in FUNCTIONS:
                raise FrpxlError(f"{name} does not give a result for each row, so it cannot fill a table.")
            close = get_close_matches(name, ROW_WISE, 1)
            raise FrpxlError(f'There is no function "{shown(typed)}".' + (f" Is it {close[0]}?" if close else ""))
        request = cls(name, model.strip(" )\"'").lower() or None)
        if request.model:
            problem = request.function.problem
            if problem is None or not request.takes("model"):
                raise FrpxlError(f"{name} takes no model. Those that end in _BY do, as in FRP_STRAIN_BY:teng.")
            catalogue.recipe(problem, request.model.partition("@")[0])
        return request

    @property
    def function(self) -> Function:
        return FUNCTIONS[self.name]

    @property
    def header(self) -> str:
        return f"{self.name} {self.model}" if self.model else self.name

    @property
    def kind(self) -> Kind:
        if self.function.problem:
            return kind_of(self.function.problem)
        return SCHEDULE if self.name.startswith(("FRP_COLUMN", "FRP_CE")) else JOINTS

    @property
    def reads_model(self) -> bool:
        """Whether each row names its own model."""
        return self.name.endswith("_BY") and not self.model

    def takes(self, name: str) -> bool:
        return any(argument.name == name for argument in self.function.arguments)


def of_header(header: str) -> Request | None:
    """The request that wrote a column with this header."""
    name, _, rest = header.partition(" ")
    if name not in ROW_WISE:
        return None
    if rest and ROW_WISE[name].layout == "columns":
        return Request(name) if rest in ROW_WISE[name].columns() else None
    try:
        request = Request.parse(header)
    except FrpxlError:
        return None
    return request if request.header == header else None


def defaults(table: Table) -> list[Request]:
    kinds, misses = [], []
    for kind in KINDS:
        try:
            table.require(kind, kind.required)
            kinds.append(kind)
        except NoTable as miss:
            misses.append(miss)
    # A schedule of circles that lacks a column would otherwise pass for cylinders, with one ply for its wrap.
    if SCHEDULE not in kinds and JOINTS not in kinds and all(table.has(SCHEDULE, n) for n in ("Ef", "Pu", "Ast")):
        raise misses[0]
    if not kinds:
        raise max(misses, key=lambda miss: miss.nearness)
    if kinds == [JOINTS, CYLINDERS]:
        raise table.error("the table has the columns of both cylinders and joints. Choose the functions with -f.")
    names = _DEFAULTS[kinds[0].title].split()
    if kinds[0] is SCHEDULE and table.has(SCHEDULE, "plies") and not table.has(SCHEDULE, "Pu"):
        names = ["COLUMN_CAPACITY"]
    return [Request(f"FRP_{name}") for name in names]
