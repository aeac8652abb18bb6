"""A table for a paper, as data. Each format's writer takes it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from frpxl.commands.publication.labels import Label
from frpxl.tables.sheet import label

NOTHING = "–"
_WIDEST, _MOST_DECIMALS = 28, 6


class Column(NamedTuple):
    """A cell is text, a number, or None. With no `decimals`, a number stands as it was typed."""

    header: str | Label
    cells: Sequence[Any]
    decimals: int | None = None

    @classmethod
    def as_typed(cls, header: str, cells: Sequence[Any]) -> Column:
        """Numbers get the decimals of the one that has the most."""
        numbers = [as_text(cell) for cell in set(cells) if isinstance(cell, float)]
        decimals = max((len(text.partition(".")[2]) for text in numbers), default=0)
        is_plain = numbers and not any(isinstance(cell, str) for cell in cells) and "e" not in "".join(numbers)
        return cls(header, cells, decimals if is_plain and decimals <= _MOST_DECIMALS else None)

    def texts(self) -> list[str]:
        return [as_text(cell, self.decimals) for cell in self.cells]

    @property
    def is_text(self) -> bool:
        return self.decimals is None and any(isinstance(cell, str) for cell in self.cells)

    @property
    def width(self) -> int:
        """In digits, with its header and any long text folded."""
        texts = (*self.texts(), *str(self.header).split(), "")
        return min(max(math.ceil(len(text) - sum(map(text.count, " ,.[]()")) / 2) for text in texts), _WIDEST)


def as_text(cell: Any, decimals: int | None = None) -> str:
    """With a dash for a number that is not defined."""
    if isinstance(cell, float) and not math.isfinite(cell):
        return NOTHING
    if isinstance(cell, float) and decimals is not None:
        return f"{round(cell, decimals) + 0.0:.{decimals}f}".replace("-", "−")
    return f"{cell:.6g}" if isinstance(cell, float) else label(cell)


class PaperTable(NamedTuple):
    """Its first column names the rows."""

    title: str
    columns: Sequence[Column]
    notes: Sequence[str] = ()

    def rows(self) -> list[list[str]]:
        """As text, under the header."""
        body = zip(*(column.texts() for column in self.columns), strict=True)
        return [[str(column.header) for column in self.columns], *map(list, body)]

    def parts(self, width: int) -> Iterator[PaperTable]:
        """Tables of at most this many characters across, each with the first column. The last has the notes."""
        first, *rest = self.columns
        widths = [column.width + 2 for column in rest]
        room = max(width - first.width, max(widths, default=0))
        even = sum(widths) / math.ceil(sum(widths) / room) if rest else 0
        groups: list[list[Column]] = [[]]
        used = 0
        for column, own in zip(rest, widths, strict=True):
            if groups[-1] and (used + own > room or used >= even):
                groups, used = [*groups, []], 0
            groups[-1].append(column)
            used += own
        for at, group in enumerate(groups):
            yield PaperTable(
                self.title + " (continued)" * bool(at), [first, *group], self.notes if group is groups[-1] else ()
            )
