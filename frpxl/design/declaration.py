"""How a member check is declared, and what its computation gives."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.drawings import Drawing, Key
from frpxl.core.quantities import Quantity, Rule, Word
from frpxl.core.records import Record, declared_by
from frpxl.core.verdicts import Finding
from frpxl.design.batch import Batch
from frpxl.design.members import Members
from frpxl.formulas.expressions import Value
from frpxl.formulas.references import Reference


class Input(NamedTuple):
    """A column of a check's table. It is needed unless its argument is optional."""

    argument: Quantity | Word
    group: str = ""  # the band over it on the check's sheet; with none, the sheet leaves it out
    headers: Sequence[str] = ()  # other spellings, as for `headers.groups`
    instead: Sequence[str] = ()  # a table that has all of these inputs needs no such column
    default: float = math.nan
    derived: Reference = Reference("default")  # of a value that is not the one typed
    title: str = ""  # on the sheet, if not its name
    as_typed: bool = False  # of a name, which keeps its capitals
    any_sign: bool = False  # of a force whose sign does not tell tension from compression
    follows: str = ""  # the input whose value `prepare` gives it where it is blank

    @property
    def name(self) -> str:
        return self.argument.name

    def changed(self, **changes: Any) -> Input:
        """With these changes to its quantity or word."""
        return self._replace(argument=self.argument._replace(**changes))


input_field = declared_by(Input)


class Unchecked(NamedTuple):
    """Columns that bear on the answer and are not computed. A row with an entry in one is at best Incomplete."""

    name: str  # for --column
    note: str
    keys: str  # a pattern for their headers' keys
    units: str = "(?!)"  # a pattern for their headers as typed, in lower case
    harmless: str = "no"  # a pattern for texts that count as none, as a blank and 0 do
    numbers: bool = True  # whether a number counts as an entry
    usual: float = 0  # a number that counts as none too
    matters: Callable[[Mapping[str, Any]], Any] = lambda numbers: True  # in which rows, by the numbers as read


class Output(NamedTuple):
    """A main result: a step, with its title and number format on the sheet."""

    symbol: str
    title: str
    pattern: str
    filled: bool = True  # whether `frpxl fill` writes it


PLIES_NEEDED = Output("plies needed", "Plies needed", "0")
UTILISATION = Output("utilisation", "Utilisation", "0.00")
FABRIC = Output("fabric", "Fabric", "#,##0.0", filled=False)


class Sign(NamedTuple):
    """Headers by which a table shows what kind it is. They need not be of inputs."""

    has: tuple[str, ...]
    lacks: tuple[str, ...] = ()


class Calculation(NamedTuple):
    """What a check computed. A row whose step `utilisation` exceeds 1 fails, whatever the findings say."""

    printed: Sequence[Value]  # in the order of the report, which puts before each the steps that it rests on
    findings: Sequence[Finding] = ()
    no_design: Mask | bool = False  # rows whose steps only show why they fail, so that their cells get no numbers
    unprinted: Sequence[Value] = ()  # more results, which the report leaves out
    severity: Array | None = None  # greatest for the row that governs its member; the utilisation if None
    details: object = None  # what the check's drawings need


@dataclass(frozen=True, eq=False)
class Check:
    """A member check. Its rows are prepared, then screened by their limits and its rules, and then computed."""

    name: str  # its function is FRP_NAME
    title: str  # of its sheet
    source: str
    help: str
    record: type[Record[Any]]  # declares its inputs
    compute: Callable[[Batch[Any]], Calculation]
    outputs: tuple[Output, ...] = ()
    prepare: Callable[[Any, Members], None] = lambda *_: None  # gets the record of `Entries`
    rules: tuple[Rule, ...] = ()
    edit_rules: tuple[Rule, ...] = ()  # what `prepare` sees to, and an edit of the live formulas must not undo
    unchecked: tuple[Unchecked, ...] = ()
    loads: tuple[str, ...] = ()  # the inputs in which rows of one member differ; with none, each row is a member
    member_loads: tuple[str, ...] = ()  # those of them that hold for the whole member
    examples: Path | None = None  # as for `example_rows`
    example_loads: Path | None = None  # for its sheet of load combinations
    drawings: Callable[[Any, Indices], Iterable[list[Drawing]]] | None = None  # of some rows, given the details
    key: Callable[[], Key] | None = None  # the picture at the top of its sheet
    not_checked: str = ""  # what the engineer must still do
    signs: tuple[Sign, ...] = ()  # a table that shows one of these is meant for this check
    sheet_rows: int = 50
    place: int = 99  # among the sheets
    inputs: tuple[Input, ...] = ()  # those of its record, unless a table holds only some

    def __post_init__(self) -> None:
        if self.inputs:
            return
        object.__setattr__(self, "inputs", self.record.declarations())
        named = {*self.loads, *self.member_loads}
        for each in self.inputs:
            named.update(each.instead, [each.follows or each.name])
        if unknown := named - {each.name for each in self.inputs}:
            raise TypeError(f"The {self.name} check has no input {min(unknown)}.")

    def argument(self, name: str) -> Quantity | Word:
        """The quantity or word of this name."""
        return next(each.argument for each in self.inputs if each.name == name)
