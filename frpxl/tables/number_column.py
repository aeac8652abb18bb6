"""One column of numbers, and what its values say about its decimal mark and its unit."""

from collections.abc import Iterable

import numpy as np

from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.errors import VALUE, CellError
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION, NUMBER
from frpxl.tables.headings import Heading
from frpxl.tables.numbers import Numbers, read_numbers
from frpxl.tables.remarks import Mention
from frpxl.tables.sheet import shown
from frpxl.tables.table import Table
from frpxl.xlsx.addresses import address

US_UNITS = frozenset(
    {"in", "ft", "in²", "psi", "ksi", "Msi", "kip", "lbf", "ft²", "ksf", "kip-ft", "kip-in", "lbf-ft", "lbf-in"}
)


class NumberColumn:
    """Made for the whole body of the table. From `keep` on, positions are those of the specimens."""

    def __init__(self, table: Table, name: str, quantity: Quantity, heading: Heading) -> None:
        self.table, self.quantity, self.heading = table, quantity, heading
        self.typed = read_numbers(table.cells(heading))
        self._is_negated = name in table.negated
        if self._is_negated:
            self.typed.values = 0 - self.typed.values
        choice = table.choice(name)
        self._is_settled = choice is not None and choice[1] is not None
        self._is_assumed = False
        units = (choice[1] if choice else None, heading.unit, heading.group_unit)
        self.unit = next((unit for unit in units if unit in quantity.dimension.sizes), None)

    @property
    def in_us_units(self) -> bool | None:
        unit = self.unit or next(iter(self.typed.units.values()), None)
        return unit in US_UNITS if unit and self.quantity.dimension.si != self.quantity.dimension.us else None

    def possible_systems(self) -> set[bool]:
        """Whether most values could be in SI (False) and in US units (True)."""
        typed, dimension = self.typed.values[self.typed.values > 0], self.quantity.dimension
        return {us for us in (False, True) if 2 * self._fits(typed * dimension.size(us)).sum() >= len(typed)}

    def assume(self, us: bool) -> None:
        self.unit, self._is_assumed = self.quantity.dimension.unit(us), True

    def keep(self, specimens: Indices, us: Mask) -> None:
        position = np.full(len(self.typed.values), -1)
        position[specimens] = np.arange(len(specimens))

        def kept[Item](found: dict[int, Item]) -> dict[int, Item]:
            moved = zip(position[list(found)].tolist(), found.values(), strict=True)
            return {at: item for at, item in moved if at >= 0}

        dimension = self.quantity.dimension
        self._specimens, self._us = specimens, us
        self._values, self._either = self.typed.values[specimens], kept(self.typed.either)
        defaults = np.where(us, dimension.size(True), dimension.size(False))
        self._sizes = defaults if self.unit is None else np.full(len(us), dimension.sizes[self.unit])
        self._bare = np.ones(len(us), dtype=bool)  # the cell names no unit of its own
        faults = kept(self.typed.faults)
        self._cell_units = ", ".join(sorted(set(self.typed.units.values())))
        for at, unit in kept(self.typed.units).items():
            self._sizes[at], self._bare[at] = dimension.sizes.get(unit, np.nan), False
            if unit not in dimension.sizes:
                faults[at] = CellError(VALUE, f"cannot be in {unit or 'fractions'}")
        named = {f.reason: f for f in faults.values()}
        named = {reason: type(f)(f.code, f"{self.quantity.name} {reason}") for reason, f in named.items()}
        self.faults = {at: named[fault.reason] for at, fault in faults.items()}
        self.typed = Numbers(np.empty(0), decimals=self.typed.decimals)  # a million rows need the memory

    def _doubts(self) -> dict[str, tuple[list[int], bool, bool]]:
        """For each mark, the numbers such as 1,234, and whether they can be true as decimals and as thousands."""
        doubts = {}
        for mark in sorted(set(self._either.values())):
            where = [at for at, found in self._either.items() if found == mark]
            si = self._values[where] * self._sizes[where]
            doubts[mark] = where, bool(self._fits(si).any()), bool(self._fits(1000 * si).any())
        return doubts

    def implied_decimals(self) -> set[str]:
        """The decimal marks that follow from what the quantity can be: an ffu of 3,450 is no 3.45."""
        return {
            mark if as_decimal else {".": ",", ",": "."}[mark]
            for mark, (_, as_decimal, as_thousands) in self._doubts().items()
            if as_decimal != as_thousands
        }

    def settle_marks(self, of_table: set[str]) -> None:
        """Decides 1,234 by the column's other numbers, then by the table's, then by what the quantity can be."""
        decimals = self.typed.decimals if len(self.typed.decimals) == 1 else of_table
        for mark, (where, as_decimal, as_thousands) in self._doubts().items():
            if len(decimals) != 1 and as_decimal and as_thousands:
                row, column = self.table.first_row + self._specimens[where[0]], self.heading.index
                value = self._values[where[0]]
                raise self.table.error(
                    f'"{shown(self.table.sheet.rows[row][column])}" in {address(row, column)} may be {value:g} or '
                    f"{1000 * value:g}, and no other number shows which. Write it without a thousands mark, or with "
                    "a fourth decimal place."
                )
            if (mark not in decimals) if len(decimals) == 1 else as_thousands:
                self._values[where] = np.round(1000 * self._values[where])

    def convert(self) -> tuple[Array, str]:
        """The values in base units, and how they were understood."""
        dimension, bare = self.quantity.dimension, self._bare
        how = f", in {self.unit}" if self.unit else ", as a fraction" if dimension is FRACTION else ""
        defaults = dict.fromkeys(dimension.unit(us) for us in np.unique(self._us[bare]).tolist() or [False])
        if (self.unit is None and dimension.si) or self._is_assumed:
            how = f", taken to be in {self.unit or ' or '.join(defaults)}"
        typed = self._values[bare & (self._values > 0) & (self._values < 1e30)]
        if len(typed) and not self._is_settled and (self.unit is not None or len(defaults) == 1):
            unit = next(iter(defaults)) if self.unit is None else self.unit
            if self._checked_unit(typed, unit) != unit:
                self._sizes[bare], how = 1, ", as fractions that are shown in %"
        how += ", with its signs changed" if self._is_negated else ""
        if not bare.all():
            how = (
                f"{how}, or as a cell says ({self._cell_units})"
                if bare.any()
                else f", in the units of its cells ({self._cell_units})"
            )
        with np.errstate(all="ignore"):
            values = np.multiply(self._values, self._sizes, out=self._values)
        del self._sizes
        return values, f"{self.heading}{how}"

    @property
    def states_unit(self) -> bool:
        return (self.unit is not None and not self._is_assumed) or self.quantity.dimension is NUMBER

    def refuse_other_units(self, mentions: Iterable[Mention], *, even_if_stated: bool = False) -> None:
        """Stops if something else in the sheet may give this column another unit than it is read in."""
        if self.states_unit and not even_if_stated:
            return
        name, dimension, typed = self.quantity.name, self.quantity.dimension, abs(self._values[self._bare])
        if not len(typed := typed[typed > 0]):
            return
        read_in = {self.unit or dimension.unit(us) for us in np.unique(self._us).tolist()}
        for remark, unit, words, dimensions, _ in {
            (each.unit, each.dimensions and each.words): each for each in mentions
        }.values():
            said = f"{self.heading} {'has no unit' if not self.states_unit else f'is in {self.unit}'}, and {remark}"
            if unit is None and any(dimension is each for each in dimensions):
                raise self.table.error(
                    f'{said} may give one that frpxl does not know, "{words[:30]}". If it does, convert the numbers '
                    f"first. Then {self.table.remedy(name, self.heading, 'UNIT')}, with one of "
                    f"{', '.join(filter(None, dimension.usual))}."
                )
            size = dimension.sizes.get(unit or "?") if unit not in read_in else None
            if size and self._fits(typed * size).mean() > 0.5:
                mend = (
                    "Make the two agree, or type the unit after each number"
                    if even_if_stated
                    else f"If it does in every row, {self.table.remedy(name, self.heading, unit or '')}; if not, state "
                    "its own unit in that way, or after each number"
                )
                raise self.table.error(f"{said} may mean {unit}. {mend}.")

    def _fits(self, si: Array) -> Mask:
        return (si >= self.quantity.low * (1 - 1e-9)) & (si <= self.quantity.high * (1 + 1e-9))

    def _checked_unit(self, typed: Array, unit: str) -> str:
        """Stops if the values belie the unit.

        To refuse the values that are out of bounds is not enough. Of strains in per cent that are read as
        fractions, 1.5 is refused but 0.22 would pass.
        """
        passing = self._fits(typed * self.quantity.dimension.sizes[unit])
        other = self._likelier_unit(typed, unit, passing)
        if other is None or (self.unit == "" and passing.all()):
            return unit
        # A cell that shows 1.5% holds 0.015, whatever its header says.
        if (unit, other) == ("%", "") and not self.table.sheet.dialect and passing.mean() < 0.5:
            return other
        is_default = self.unit is None or self._is_assumed
        said = f"has no unit, so {unit or 'a fraction'} applies" if is_default else f"says {unit or 'fraction'}"
        remedy = self.table.remedy(self.quantity.name, self.heading, other or "fraction")
        if self.unit is None and other == self.quantity.dimension.us:
            remedy += ", or choose US units for the whole table"
        raise self.table.error(
            f"{self.heading} {said}, but its values, such as {np.median(typed):.6g}, look like "
            f"{other or 'fractions'}. If so, {remedy}."
        )

    def _likelier_unit(self, typed: Array, unit: str, passing: Mask) -> str | None:
        sizes = self.quantity.dimension.usual | {unit: self.quantity.dimension.sizes[unit]}
        # Only for strains is the same number often true in either of two units.
        twin = {"": "%", "%": ""}.get(unit) if self.quantity.dimension is FRACTION else None
        if twin is not None and self._fits(typed * sizes[twin]).all():
            return twin
        if passing.all() or len(typed) == 1:  # a lone value's own refusal names the likely slip
            return None

        def oddness(values: Array, unit: str) -> float:
            return float(np.abs(np.log(values * sizes[unit] / self.quantity.typical)).mean())

        likelier = [
            other
            for other, size in sizes.items()
            if (fitting := self._fits(typed * size).mean()) > passing.mean()
            and fitting >= 0.8
            and (passing.mean() < 0.5 or oddness(typed[passing], other) < oddness(typed[passing], unit))
        ]
        return min(likelier, key=lambda other: oddness(typed, other), default=None)


def assume_units_beside_us_ones(table: Table, columns: list[NumberColumn]) -> None:
    """For the columns that state no unit. An fc of 5 may be ksi, and may be weak concrete in MPa."""
    bare = [
        c
        for c in columns
        if c.in_us_units is None
        and c.quantity.dimension.si != c.quantity.dimension.us
        and (abs(c.typed.values) > 0).any()
    ]
    common = {False, True}.intersection(*(column.possible_systems() or (False, True) for column in bare))
    for column in bare:
        systems = common if len(common) == 1 else column.possible_systems()
        if len(systems) > 1:
            si, us = column.quantity.dimension.si, column.quantity.dimension.us
            raise table.error(
                f"{column.heading} has no unit, beside columns in US units, and may be in {si} or {us}. "
                f"For {us}, {table.remedy(column.quantity.name, column.heading, us)}."
            )
        column.assume(min(systems, default=True))
