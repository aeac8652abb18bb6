"""Errors for cells and for commands."""

VALUE = "#VALUE!"
NUM = "#NUM!"
NA = "#N/A"
# Those that every spreadsheet knows, and that a file can hold.
ERROR_CODES = frozenset((VALUE, NUM, NA, "#DIV/0!", "#REF!", "#NAME?", "#NULL!"))


class FrpxlError(ValueError):
    """A failure that the user can mend. Its message is one line that names the cause."""


class CellError(Exception):
    """A spreadsheet error value. `str()` is what the cell shows, and `reason` says why.

    `frpxl.call` returns these and never raises them. Two are equal when their cells look the same.
    """

    def __init__(self, code: str, reason: str = "an argument holds this error") -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.code

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CellError) and other.code == self.code

    def __hash__(self) -> int:
        return hash(self.code)


class PassedIn(CellError):
    """An error that was in an input's cell. It comes back out, even from a function that gives text."""
