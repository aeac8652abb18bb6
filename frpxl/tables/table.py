"""A sheet's table, and which of its columns holds what."""

from collections.abc import Collection, Iterable, Sequence
from operator import itemgetter
from typing import Any

from frpxl.errors import FrpxlError
from frpxl.tables.headings import Heading
from frpxl.tables.layout import Choice, NoTable, find_layout
from frpxl.tables.sheet import Sheet, letters
from frpxl.tables.vocabulary import DOUBTFUL, Kind
from frpxl.units import NUMBER, Dimension

# A name that --column gives also stands for these.
_SAME = {"fc": "fco", "fco": "fc", "total": "t", "H": "L"}


class Table:
    """A header and the rows under it."""

    def __init__(self, sheet: Sheet, choices: Sequence[Choice] = (), *, has_options: bool = True) -> None:
        """Without `has_options`, as in a cell or from the ribbon, no message offers --column."""
        self.sheet, self.has_options = sheet, has_options
        self.header_row, self.first_row, self.headings, self._chosen = find_layout(sheet, choices)
        self.body = sheet.rows[self.first_row :]
        taken = [heading for heading, _ in self._chosen.values()]
        self._free = [heading for heading in self.headings if heading.key and heading not in taken]

    def cells(self, heading: Heading) -> list[Any]:
        return list(map(itemgetter(heading.index), self.body))

    def error(self, message: str) -> FrpxlError:
        return FrpxlError(self.sheet.say(message))

    def choice(self, name: str) -> tuple[Heading | None, str | None] | None:
        """The column and unit that the user gave for this name."""
        return self._chosen.get(name) or self._chosen.get(_SAME.get(name, ""))

    def candidates(self, kind: Kind, name: str) -> list[list[Heading]]:
        """The columns that may hold `name`, in groups, best first."""
        if choice := self.choice(name):
            return [[choice[0]]] if choice[0] else []
        groups = ([h for h in self._free if h.key in keys] for keys in kind.headers.get(name, ()))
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
            f"the header in row {self.header_row + 1} has no column for {', '.join(missing)}, needed for {kind.title}"
        )
        advice = f"Add it{self.or_option(missing[0], 'COLUMN')}."
        if len(kind.instead.get(missing[0], ())) > 1:
            advice = f"Add it, or add the columns {' and '.join(kind.instead[missing[0]])}."
        for name in missing:
            for heading in self._free:
                if why := DOUBTFUL.get(name, {}).get(heading.key):
                    advice = f"The {heading} {why}. If it is {name}, {self.remedy(name, heading)}."
        raise NoTable(self.sheet.say(f"{message}. {advice}"), 1 - len(missing) / len(names))

    def remedy(self, name: str, heading: Heading, unit: str = "") -> str:
        header, suffix = (f"{name} ({unit})", f":{unit}") if unit else (name, "")
        return f'head it "{header}"{self.or_option(name, self.pointer(heading) + suffix)}'

    def or_option(self, name: str, column: str) -> str:
        return f" or add --column {name}={column}" if self.has_options else ""

    def pointer(self, heading: Heading) -> str:
        """What --column should call it: its letter, unless a header could be taken for that."""
        letter = letters(heading.index)
        return str(heading.index + 1) if any(h.text.startswith(letter) for h in self.headings) else letter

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
                unit = fitting[0].unit or dimension.si or ("fraction" if len(dimension.sizes) > 1 else "")
                raise self.error(
                    f'"{fitting[0].remark[:40]}" in {fitting[0]} is not understood{_listed(dimension)}. '
                    f"If it is {name}{f' in {unit}' if unit else ''}, {self.remedy(_public(name), fitting[0], unit)}."
                )
        # In a schedule D or N may well be a load, and Eco in GPa is no strain: such a column is another thing.
        if groups and dimension and (choice or name in (*kind.required, *kind.measured)):
            raise self.error(f"{name} cannot be in {groups[0][0].unit}, as {groups[0][0]} says{_listed(dimension)}.")
        return None

    def _only(self, name: str, headings: list[Heading]) -> Heading:
        # Case tells Ef from ef, and a section's h from a storey's H.
        exact = [h for h in headings if h.text.split("(")[0].strip() == name]
        if len(exact) == 1 and all(h.key == exact[0].key and h.text[0] != name[0] for h in headings if h not in exact):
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
    units = ", ".join(filter(None, dimension.sizes))
    return f" (units: {units})" if units else ""
