"""The arguments of a table's specimens, as arrays in N, mm and MPa."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

import numpy as np

from frpxl.core.arrays import Mask
from frpxl.core.errors import VALUE, CellError
from frpxl.core.quantities import Quantity
from frpxl.core.units import NUMBER
from frpxl.core.verdicts import Finding
from frpxl.core.words.missing import is_blank, is_missing
from frpxl.core.words.units import SYSTEMS
from frpxl.estimates.specimen_inputs import PLIES
from frpxl.tables import thickness
from frpxl.tables.headings import Heading
from frpxl.tables.last_fill import choice_lines, refuse_forgotten_choices
from frpxl.tables.number_column import NumberColumn, assume_units_beside_us_ones
from frpxl.tables.other_units import refuse_other_units, texts_around
from frpxl.tables.rows import overlong_rows, sort_rows
from frpxl.tables.sheet import label, shown
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import Kind
from frpxl.xlsx.addresses import address

Faults = dict[int, CellError]


class Reading:
    """Everything is by specimen: `rows` says where each stands in the sheet, counted from 0.

    numbers: by name, with NaN for a blank or a fault. us: the rows whose results are wanted in US units.
    faults: by name, the cells that hold no number. row_faults: the rows that cannot be used at all.
    findings: what else in the table speaks against a row.
    """

    def __init__(
        self,
        table: Table,
        kind: Kind,
        quantities: Iterable[Quantity],
        words: Iterable[str] = (),
        us: bool | None = None,
        *,
        of_tests: bool = False,
        has_summaries: bool = True,
    ) -> None:
        refuse_forgotten_choices(table)
        self.table, self.kind = table, kind
        wanted = {quantity.name: quantity for quantity in quantities}
        self._lines: dict[str, str] = dict.fromkeys(wanted, "")
        self._basis: thickness.Basis | None = None
        columns = self._find_columns(wanted)
        self.headings = {name: column.heading for name, column in columns.items()}
        self._used = set(self.headings.values())
        worded = {name: found for name in words if (found := table.column(kind, name))}
        self.headings |= worded
        # Among tests, a mean would count its specimens twice. Elsewhere a row with all its inputs is always answered.
        needed = [] if of_tests else [column.typed for name, column in columns.items() if name in kind.required]
        sorted_rows = sort_rows(
            table,
            [column.typed for column in columns.values()],
            list(worded.values()),
            needed if has_summaries else None,
        )
        self._specimens = sorted_rows.specimens
        self.rows = self._specimens + table.first_row
        self.size = len(self.rows)
        self.summaries = [at + table.first_row for at in sorted_rows.summaries]
        self.notes = [at + table.first_row for at in sorted_rows.notes]
        self.row_faults = overlong_rows(table, self._specimens)
        del needed
        self.words = {name: _sharing_equal_texts(self.cells(heading)) for name, heading in worded.items()}
        for name, heading in worded.items():
            self.explain(name, str(heading), [heading])
        self.findings: list[Finding] = []
        self.last_remarks: list[str] = []
        self.remarks = texts_around(table, self.notes)
        self.numbers = dict.fromkeys(wanted, np.broadcast_to(np.nan, self.size))
        self.faults: dict[str, Faults] = {name: {} for name in wanted}
        self._convert(columns, us)
        self.units = {name: c.unit or c.quantity.dimension.unit(bool(self.us.any())) for name, c in columns.items()}
        if self._basis:
            self._settle_thickness("t" if "t" in wanted else "tply", columns.get("plies"))
        self.knows_plies = "plies" in columns or self._basis == "total"

    def cells(self, heading: Heading) -> list[Any]:
        cells = self.table.cells(heading)
        return cells if self.size == len(cells) else [cells[at] for at in self._specimens.tolist()]

    def part(self, rows: slice) -> Self:
        """The numbers, words and faults of these specimens alone."""
        span, part = range(self.size)[rows], copy(self)

        def moved(faults: Faults) -> Faults:
            return {at - span.start: faults[at] for at in span if at in faults} if faults else {}

        part.size, part.rows, part.us, part.row_faults = (
            len(span),
            self.rows[rows],
            self.us[rows],
            moved(self.row_faults),
        )
        part.numbers = {name: values[rows] for name, values in self.numbers.items()}
        part.words = {name: cells[rows] for name, cells in self.words.items()}
        part.faults = {name: moved(faults) for name, faults in self.faults.items()}
        part.findings = [
            f._replace(rows=np.asarray(f.rows)[rows], amounts=[a[rows] for a in f.amounts]) for f in self.findings
        ]
        return part

    def explain(self, name: str, how: str, using: Iterable[Heading] = ()) -> None:
        self._lines[name] = how
        self._used.update(using)

    @property
    def unused(self) -> list[Heading]:
        return [heading for heading in self.table.headings if heading not in self._used]

    @property
    def understood(self) -> list[str]:
        table = self.table
        facts = [self.kind.title, f"header in row {table.header_row + 1}" if table.header_row >= 0 else "no header"]
        facts += [f"{self.size:,} row{'s' * (self.size != 1)}"]
        facts += [f"encoding {table.sheet.dialect.encoding}"] if table.sheet.dialect else []
        lines = [table.sheet.say(", ".join(facts))]
        lines += [f"  {name}: {how}" for name, how in self._lines.items() if how]
        lines += [f"  {line}" for line in choice_lines(table)]
        if unused := [
            shown(heading.text) or str(heading)
            for heading in self.unused
            if heading.index not in table.results and (heading.text or not all(map(is_blank, table.cells(heading))))
        ]:
            lines.append(f"  not used: {_few(unused, 200)}")
        if strays := [address(*position) for position in sorted(table.sheet.rows.strays)]:
            lines.append(f"  left out as far from the table: {', '.join(strays)}")
        for what, rows in (("a summary", self.summaries), ("having no numbers", self.notes)):
            if rows:
                lines.append(f"  left out as {what}: row {_few([str(at + 1) for at in rows], 10)}")
        return lines + self.last_remarks

    def _find_columns(self, wanted: dict[str, Quantity]) -> dict[str, NumberColumn]:
        columns = {}
        for name, quantity in wanted.items():
            if name in ("t", "tply"):
                self._basis, found = thickness.find(self.table, self.kind, name)
                columns[name] = NumberColumn(self.table, self._basis, quantity, found)
            elif heading := self.table.column(
                self.kind, name, quantity.dimension, [c.heading for c in columns.values()]
            ):
                columns[name] = NumberColumn(self.table, name, quantity, heading)
        needs_plies = self._basis in ("tply", "thickness") and "plies" not in wanted
        if needs_plies and (heading := self.table.column(self.kind, "plies", NUMBER)):
            columns["plies"] = NumberColumn(self.table, "plies", PLIES, heading)
        return columns

    def _convert(self, columns: dict[str, NumberColumn], us: bool | None) -> None:
        systems = self._unit_systems()
        if us is None and not systems and any(column.in_us_units for column in columns.values()):
            assume_units_beside_us_ones(self.table, list(columns.values()))
        votes = [column.in_us_units for column in columns.values() if column.in_us_units is not None]
        self.us: Mask = np.full(self.size, 2 * sum(votes) > len(votes) if us is None else us)
        self.us[list(systems)] = list(systems.values())
        for column in columns.values():
            column.keep(self._specimens, self.us)
        dialect = self.table.sheet.dialect
        self.decimals = (
            {mark for column in columns.values() for mark in column.typed.decimals}
            or {mark for column in columns.values() for mark in column.implied_decimals()}
            or ({"."} if dialect and dialect.separator == "," else set())
        )
        for column in columns.values():
            column.settle_marks(self.decimals)
        unused = [heading for heading in self.unused if heading.index not in self.table.results]
        refuse_other_units(self.table, list(columns.values()), unused, self.remarks, us is not None or bool(systems))
        for name, column in columns.items():
            self.numbers[name], self._lines[name] = column.convert()
            self.faults[name] = column.faults

    def _unit_systems(self) -> dict[int, bool]:
        """The rows that say in a column of their own whether they are in US units."""
        heading = self.table.column(self.kind, "units")
        if heading is None:
            return {}
        self.explain("units", str(heading), [heading])
        systems = {}
        for at, cell in enumerate(self.cells(heading)):
            if system := SYSTEMS.get(label(cell).lower()):
                systems[at] = system == "US"
            elif not is_missing(cell):
                self.row_faults[at] = CellError(VALUE, f'units must be SI or US, not "{shown(cell)}"')
        return systems

    def _settle_thickness(self, wanted: str, plies: NumberColumn | None) -> None:
        table, heading = self.table, self.headings[wanted]
        per_ply = self._basis == "tply" or (
            self._basis == "thickness" and thickness.is_per_ply(table, wanted, heading, plies, self.numbers)
        )
        if wanted == "tply":
            return
        if per_ply and plies is None:
            raise table.error(
                f"{heading} is the thickness of one ply, and no column gives the plies. Add one, or if it is the "
                f"total thickness, {table.remedy('t', heading)}."
            )
        if per_ply:
            with np.errstate(all="ignore"):
                self.numbers["t"] = self.numbers["t"] * self.numbers["plies"]
            blank = np.flatnonzero(np.isnan(self.numbers["plies"])).tolist()
            missing = dict.fromkeys(blank, CellError(VALUE, "plies is missing"))
            self.faults["t"] = missing | self.faults["plies"] | self.faults["t"]
        if plies:
            self._lines["t"] += ", for one ply, times plies" if per_ply else ", for all plies together"


def _sharing_equal_texts(cells: list[Any]) -> list[Any]:
    texts: dict[str, str] = {}
    return [texts.setdefault(cell, cell) if type(cell) is str else cell for cell in cells]


def _few(items: Sequence[str], most: int) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")
