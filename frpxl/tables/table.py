"""A sheet's table, and which of its columns holds what."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from frpxl.core.errors import FrpxlError
from frpxl.core.units import NUMBER, Dimension
from frpxl.tables.context import in_context, is_contested
from frpxl.tables.headings import Heading
from frpxl.tables.layout import Choice, NoTable, find_layout
from frpxl.tables.sheet import Sheet
from frpxl.tables.vocabulary import DOUBTFUL, Kind
from frpxl.xlsx.addresses import letters

# A name that --column gives also stands for these.
_SAME = {"fc": "fco", "fco": "fc", "total": "t", "H": "L"}


class Table:
    """A header and the rows under it."""

    def __init__(self, sheet: Sheet, choices: Sequence[Choice] = (), *, has_options: bool = True) -> None:
        """Without `has_options`, as in a cell or from the ribbon, no message offers --column."""
        self.sheet, self.has_options = sheet, has_options
        self.header_row, self.first_row, headings, self.chosen = find_layout(sheet, choices, has_options)
        self.height = max(len(sheet.rows) - self.first_row, 0)  # of the body
        self.negated = {choice.name for choice in choices if choice.negated}
        taken = [heading for heading, _ in self.chosen.values()]
        self.headings = [
            old if old in taken else new for old, new in zip(headings, in_context(headings, self.cells), strict=True)
        ]
        self.results: dict[int, str] = {}  # the columns that an earlier fill wrote, once they are known
        self._keys = {heading.key for heading in self.headings}
        self._free = [heading for heading in self.headings if heading.key and heading not in taken]

    def cells(self, heading: Heading) -> list[Any]:
        return self.sheet.rows.column(heading.index, self.first_row)

    def row(self, at: int) -> list[Any]:
        """Counted from the first of the body."""
        return self.sheet.rows[self.first_row + at]

    def error(self, message: str) -> FrpxlError:
        return FrpxlError(self.sheet.say(message))

    def choice(self, name: str) -> tuple[Heading | None, str | None] | None:
        """The column and unit that the user gave for this name."""
        return self.chosen.get(name) or self.chosen.get(_SAME.get(name, ""))

    def candidates(self, kind: Kind, name: str) -> list[list[Heading]]:
        """The columns that may hold `name`, in groups, best first."""
        if choice := self.choice(name):
            return [[choice[0]]] if choice[0] else []
        groups = (
            [h for h in self._free if h.key in keys and not is_contested(h, kind, self._keys)]
            for keys in kind.headers.get(name, ())
        )
        return [group for group in groups if group]

    def has(self, kind: Kind, name: str) -> bool:
        def either(*names: str) -> bool:
            return any(self.candidates(kind, other) for other in names)

        if name in ("t", "tply"):
            return either("total", "thickness", "tply")
        return either(name) or all(map(either, kind.instead.get(name, [name])))

    def missing(self, kind: Kind, names: Iterable[str]) -> list[str]:
        return [name for name in names if not self.has(kind, name)]

    def require(self, kind: Kind, names: Iterable[str]) -> None:
        names = list(dict.fromkeys(names))
        missing = self.missing(kind, names)
        if not missing:
            return
        message = (
            f"the table most resembles {kind.title}, but the header in row {self.header_row + 1} has no column for "
            f"{', '.join(missing)}"
        )
        advice = f"Add it{self.or_option(missing[0], 'COLUMN')}."
        if len(kind.instead.get(missing[0], ())) > 1:
            advice = f"Add it, or add the columns {' and '.join(kind.instead[missing[0]])}."
        doubts = ((name, heading, self._doubt(kind, name, heading)) for name in missing for heading in self._free)
        # A whole word says more than a letter.
        for name, heading, why in sorted(doubts, key=lambda doubt: len(doubt[1].name) > 1):
            if why:
                advice = f"The {heading} {why}. If it is {name}, {self.remedy(name, heading)}."
        if cube := self._possible_cube_strength(kind, missing):
            advice = (
                f"The {cube} may be a cube strength. If it is, {self.remedy('fcube', cube)}, and frpxl converts it."
            )
        raise NoTable(self.sheet.say(f"{message}. {advice}"), 1 - len(missing) / len(names))

    def _possible_cube_strength(self, kind: Kind, missing: Sequence[str]) -> Heading | None:
        """To offer such a column as the cylinder strength would invite a wrong number."""
        if not any("fcube" in kind.instead.get(name, ()) for name in missing):
            return None
        sides = [heading for group in self.candidates(kind, "side") for heading in group]
        others = (heading for heading in self.headings if heading not in sides)
        return next((h for h in others if "cube" in h.text.lower() or h.key == "fcu"), None)

    def _doubt(self, kind: Kind, name: str, heading: Heading) -> str:
        """Why this column, which may be the missing one, is not taken for it."""
        if any(heading.key in keys for keys in kind.headers.get(name, ())):
            return "may mean another thing beside these columns"
        if name in ("t", "tply") and "thick" in heading.key:
            return "may be another thickness"
        return DOUBTFUL.get(name, {}).get(heading.key, "")

    def remedy(self, name: str, heading: Heading, unit: str = "") -> str:
        """Without `unit`, the new header keeps what the old one says of its unit."""
        kept = unit or heading.unit or heading.remark[:20]
        header, suffix = f"{name} ({kept})" if kept else name, f":{unit}" if unit else ""
        return f'head it "{header}"{self.or_option(name, self.pointer(heading) + suffix)}'

    def or_option(self, name: str, column: str) -> str:
        return f" or add --column {name}={column}" if self.has_options else ""

    def pointer(self, heading: Heading) -> str:
        """What --column should call it: its letter, unless a header could be taken for that."""
        letter = letters(heading.index)
        return (
            str(heading.index + 1) if any(letter in (h.text.upper(), h.name.upper()) for h in self.headings) else letter
        )

    def column(
        self, kind: Kind, name: str, dimension: Dimension | None = None, taken: Collection[Heading] = ()
    ) -> Heading | None:
        """The one column that holds `name`. Stops where that is in doubt."""
        groups = [free for group in self.candidates(kind, name) if (free := [h for h in group if h not in taken])]
        choice = self.choice(name)
        if choice and choice[1] is not None:
            if dimension and choice[1] not in dimension.sizes:
                raise self.error(f"--column {name} cannot be in {choice[1] or 'fractions'}{_listed(dimension)}.")
            return choice[0]
        for group in groups:
            fitting = [h for h in group if not dimension or h.unit is None or h.unit in dimension.sizes]
            # A remark on a number may be a unit that is not known, so the user must then give the unit too.
            sure = [h for h in fitting if not h.remark or dimension in (None, NUMBER) or (choice and h.unit)]
            if sure:
                return self._only(name, sure)
            if fitting and dimension:
                # To name the default unit here would invite the user to relabel tons as kN.
                remedy = self.remedy(_public(name), fitting[0], fitting[0].unit or "UNIT")
                raise self.error(
                    f'"{fitting[0].remark[:40]}" in {fitting[0]} is not understood{_listed(dimension)}. If it means '
                    f"another unit, sign or kind of value, convert the numbers first. Then, if the column is "
                    f"{_public(name)}, {remedy}."
                )
        # In a schedule D or N may well be a load, and Eco in GPa is no strain: such a column is another thing.
        if groups and dimension and (choice or name in (*kind.required, *kind.measured)):
            raise self.error(f"{name} cannot be in {groups[0][0].unit}, as {groups[0][0]} says{_listed(dimension)}.")
        return None

    def _only(self, name: str, headings: list[Heading]) -> Heading:
        # Case tells Ef from ef, and a section's h from a storey's H.
        exact = [h for h in headings if h.text.split("(")[0].strip() == name]
        if (
            len(exact) == 1
            and name != "L"
            and all(h.key == exact[0].key and h.text[0] != name[0] for h in headings if h not in exact)
        ):
            return exact[0]
        first = headings[0]
        for other in headings[1:]:
            if other.unit != first.unit or self.cells(other) != self.cells(first):
                raise self.error(
                    f"both {first} and {other} could be {_public(name)}. "
                    f"Rename one{self.or_option(_public(name), self.pointer(first))}."
                )
        return first


def _public(name: str) -> str:
    return "t" if name in ("total", "thickness") else name


def _listed(dimension: Dimension) -> str:
    units = ", ".join(filter(None, dimension.usual))
    return f" (units: {units})" if units else ""
