"""Which functions to add to a table."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple, cast

from frpxl.core.errors import FrpxlError
from frpxl.design import CHECKS
from frpxl.design.declaration import Check
from frpxl.estimates.models import catalogue
from frpxl.functions import FUNCTIONS
from frpxl.functions.declaration import Function
from frpxl.tables.kinds import kind_of_table
from frpxl.tables.sheet import shown
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import CYLINDERS, JOINTS, Kind, kind_of_check, kind_of_specimen

_DEFAULTS = {
    CYLINDERS.title: "STRAIN STRAIN_RANGE STRENGTH STRENGTH_RANGE STRAIN_STACK STRAIN_TENG",
    JOINTS.title: "BOND BOND_RANGE BOND_CATBOOST",
}
ROW_WISE = {
    name: f
    for name, f in FUNCTIONS.items()
    if (f.check and (f.symbol or f.name == f"FRP_{f.check.name.upper()}")) or (f.specimen and f.layout != "table")
}


class Request(NamedTuple):
    """A function to add to a table."""

    name: str
    model: str | None = None  # as the user named it

    @classmethod
    def parse(cls, text: str) -> Request:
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
        check, specimen = self.function.check, self.function.specimen
        return kind_of_specimen(specimen) if specimen else kind_of_check(cast(Check, check))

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


def requests_for(table: Table, asked: Sequence[Request], *, has_forces: bool) -> list[Request]:
    """Those that were asked for, or else those that suit the table. Then those of its earlier results."""
    # Earlier results are worked out again too, or they would go stale beside the new status.
    renewed = [request for request in map(of_header, table.results.values()) if request]
    is_checked = any(request.function.check and request.function.check.outputs for request in renewed)
    if has_forces and not asked and not is_checked:
        asked = [Request(f"FRP_{check.name.upper()}") for check in CHECKS.values() if check.loads][:1]
    return list(dict.fromkeys([*(asked or (() if is_checked else _defaults(table))), *renewed]))


def _defaults(table: Table) -> list[Request]:
    kind = kind_of_table(table)
    names = kind.check.name.upper() if kind.check else _DEFAULTS[kind.title]
    return [Request(f"FRP_{name}") for name in names.split()]
