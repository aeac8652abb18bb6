"""Cell addresses, such as B7 and A1:D9."""

import re
from functools import cache
from typing import NamedTuple, Self

MAX_ROWS = 1_048_576  # of a sheet in Excel
MAX_COLUMNS = 16_384


def letters(column: int) -> str:
    """A, B, ... AA for a column counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@cache
def column_of(letters: str) -> int:
    """The reverse of `letters`."""
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters.upper()))) - 1


def address(row: int, column: int) -> str:
    """A1 for row 0 and column 0."""
    return f"{letters(column)}{row + 1}"


class Area(NamedTuple):
    """A rectangle of cells. Its edges count from 0, and belong to it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """From B7, $A$1:$D$9, A:D or 1:9."""
        columns = [column_of(name) for name in re.findall("[A-Za-z]+", text)] or [0, MAX_COLUMNS - 1]
        rows = [int(number) - 1 for number in re.findall("[0-9]+", text)] or [0, MAX_ROWS - 1]
        return cls(min(rows), min(columns), max(rows), max(columns))

    def __str__(self) -> str:
        return f"{address(self.top, self.left)}:{address(self.bottom, self.right)}"

    def meets(self, other: Area) -> bool:
        return (
            self.top <= other.bottom
            and other.top <= self.bottom
            and self.left <= other.right
            and other.left <= self.right
        )

    def joined(self, other: Area) -> Area:
        """The least area that holds both."""
        return Area(
            min(self.top, other.top),
            min(self.left, other.left),
            max(self.bottom, other.bottom),
            max(self.right, other.right),
        )
