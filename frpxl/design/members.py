"""The rows to check, as they were read, and the view of one input through which a check prepares them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.errors import NUM, VALUE, CellError
from frpxl.core.verdicts import Amount, Finding, Level

type Faults = dict[int, CellError]  # by row


@dataclass
class Members:
    """`values` has numbers with NaN for a blank, and words with "" for a blank."""

    values: dict[str, NDArray[Any]]
    us: Mask
    faults: dict[str, Faults] = field(default_factory=dict)  # unreadable cells, by input
    headers: Mapping[str, str] = field(default_factory=dict)  # as typed, by input
    findings: list[Finding] = field(default_factory=list)
    member: Indices | None = None  # equal for the rows of one member; None if each row is a member
    origin: Indices | None = None  # the table's row that each stands for, where loads have been joined to a table

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self.values[name]

    def part(self, rows: Indices) -> Members:
        """These rows alone, in this order. A row may be repeated."""
        return Members(
            {name: values[rows] for name, values in self.values.items()},
            self.us[rows],
            {name: _faults_of(rows, faults) for name, faults in self.faults.items()},
            self.headers,
            [_finding_of(rows, finding) for finding in self.findings],
            None if self.member is None else self.member[rows],
            None if self.origin is None else self.origin[rows],
        )

    def put(self, name: str, rows: Mask, values: ArrayLike) -> None:
        """Replace an input in these rows, whether or not its cells could be read."""
        self.values[name] = np.where(rows, values, self.values[name])
        self.faults[name] = {at: fault for at, fault in self.faults.get(name, {}).items() if not rows[at]}

    def refuse(self, name: str, rows: Mask, reason: str, code: str = NUM) -> None:
        """Refuse these rows for this input, unless its cell could not even be read."""
        if np.count_nonzero(rows):
            refused = dict.fromkeys(np.flatnonzero(rows).tolist(), CellError(code, reason))
            self.faults[name] = refused | self.faults.get(name, {})

    def is_blank(self, name: str) -> Mask:
        """The rows with nothing at all in this input."""
        values = self.values[name]
        blank = values == "" if values.dtype == object else np.isnan(values)
        if faults := self.faults.get(name):
            blank[list(faults)] = False
        return blank

    def note(self, level: Level, rows: Mask, text: str, *amounts: Amount | Array) -> None:
        """Add a finding."""
        self.findings.append(Finding(level, rows, text, amounts))


def _faults_of(rows: Indices, faults: Faults) -> Faults:
    return {new: faults[at] for new, at in enumerate(rows.tolist()) if at in faults} if faults else {}


def _finding_of(rows: Indices, finding: Finding) -> Finding:
    amounts = [
        amount._replace(value=amount.value[rows]) if isinstance(amount, Amount) else amount[rows]
        for amount in finding.amounts
    ]
    return finding._replace(rows=np.asarray(finding.rows)[rows], amounts=amounts)


class Entries(NamedTuple):
    """One input in every row, while a check prepares it."""

    members: Members
    name: str

    @property
    def values(self) -> NDArray[Any]:
        return self.members[self.name]

    @property
    def is_blank(self) -> Mask:
        return self.members.is_blank(self.name)

    @property
    def has_header(self) -> bool:
        return self.name in self.members.headers

    @property
    def header(self) -> str:
        """As typed."""
        return self.members.headers.get(self.name, "")

    def put(self, rows: Mask, values: ArrayLike) -> None:
        """Replace it in these rows, whether or not their cells could be read."""
        self.members.put(self.name, rows, values)

    def clear(self, rows: Mask) -> None:
        """Make a number blank in these rows, which have no use for it."""
        self.put(rows, np.nan)

    def set_numbers(self, values: Array) -> None:
        """Replace it in every row. A cell that could not be read still refuses its row."""
        self.members.values[self.name] = values

    def refuse(self, rows: Mask, reason: str, code: str = NUM) -> None:
        self.members.refuse(self.name, rows, reason, code)

    def require(self, rows: Mask | bool = True, beside: Entries | None = None) -> None:
        """Refuse those of these rows that leave it blank."""
        reason = f"{self.name} is missing beside {beside.name}" if beside else f"{self.name} is missing"
        self.refuse(rows & self.is_blank, reason, VALUE)
