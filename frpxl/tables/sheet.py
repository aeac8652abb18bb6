"""A sheet of cells, wherever it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from frpxl.tables.grid import Grid
from frpxl.xlsx.addresses import Area


class Dialect(NamedTuple):
    """How a CSV file was written."""

    separator: str = ","
    encoding: str = "utf-8-sig"  # Excel needs the mark
    newline: str = "\r\n"
    preamble: str = ""  # Excel's "sep=;" line, which is no row


@dataclass
class Sheet:
    """A cell is a number, text, a date, None, a CellError, or a number with its format's words (`Formatted`)."""

    name: str
    rows: Grid
    place: str = ""  # names the sheet in a message
    dialect: Dialect | None = None
    fields: Sequence[int] = ()  # of each row of a CSV file whose rows differ in length
    comments: Sequence[str] = ()  # and text boxes
    last_notes: Sequence[str] = ()  # what an earlier fill said of how it read this sheet
    sortable: Sequence[Area] = ()  # Excel's tables and filters

    @classmethod
    def of(cls, name: str, rows: Iterable[Sequence[Any]]) -> Self:
        return cls(name, Grid(rows))

    @property
    def width(self) -> int:
        return self.rows.width

    def say(self, message: str) -> str:
        return f"{self.place}: {message}" if self.place else message


def shown(cell: Any) -> str:
    """A cell on one short line, for a message."""
    text = " ".join(label(cell).split())
    return "".join(filter(str.isprintable, text if len(text) <= 40 else text[:37] + "..."))


def paragraphs(lines: Iterable[str]) -> list[str]:
    """Lines of notes, with each indented one joined to the one before."""
    return "".join(f"; {line.strip()}" if line[0] == " " else f"\n{line}" for line in lines).split("\n")[1:]


def label(cell: Any) -> str:
    """A cell as text."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell).strip()
