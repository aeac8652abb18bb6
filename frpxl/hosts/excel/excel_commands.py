"""What Python can ask of Excel. The other half is workbook/vba/FrpRibbon.bas.

A button is a generator: it yields an order, and is sent Excel's answer.
"""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from frpxl.core.errors import FrpxlError
from frpxl.hosts.excel import wire
from frpxl.xlsx.addresses import Area

Order = list[Any]
type Dialogue[T] = Generator[Order, Any, T]

_MAX_MESSAGE_LENGTH = 1000  # MsgBox and InputBox drop what is past about 1,024 characters


class OpenWorkbook(NamedTuple):
    name: str
    folder: str  # empty if it was never saved, and an address if it is on OneDrive
    active_sheet: str
    calculates_manually: bool


class OpenSheet(NamedTuple):
    book: str
    name: str
    last_row: int
    last_column: int
    is_filtered: bool
    is_protected: bool
    mark: str

    def check_writable(self) -> None:
        if self.is_protected:
            raise FrpxlError(f"{self.name} is protected: unprotect it first.")
        # Excel writes an array into the visible rows only, so results would land beside the wrong inputs.
        if self.is_filtered:
            raise FrpxlError(f"{self.name} has a filter that hides rows: clear it first.")


class CellRange(NamedTuple):
    """Rows and columns count from 1."""

    book: str
    sheet: str
    row: int
    column: int
    height: int
    width: int


def _message(text: str) -> str:
    return wire.shortened(text, _MAX_MESSAGE_LENGTH)


def say(text: str) -> Order:
    return ["say", _message(text)]


def refuse(text: str) -> Order:
    return ["refuse", _message(text)]


def confirm(text: str) -> Order:
    """Answered with True or False. The default button is No."""
    return ["confirm", _message(text)]


def ask(text: str, default: str) -> Order:
    """Answered with what was typed, which is empty after Cancel."""
    return ["ask", _message(text), default]


def ask_for_name(text: str, default: str) -> Order:
    """As `ask`, in Excel's own box, which takes any letter. It is answered with False after Cancel."""
    return ["ask for name", wire.shortened(text), default]


def choose_file(title: str) -> Order:
    """Answered with its path, or with False after Cancel."""
    return ["choose file", "Tables,*.xlsx;*.xlsm;*.xls;*.ods;*.csv;*.txt", title]


def wait(status: str) -> Order:
    """Show this in the status bar, and leave Excel to the user for a second."""
    return ["wait", wire.shortened(f"frpxl: {status}")]


def done() -> Order:
    return ["done"]


def recalculate() -> Order:
    return ["recalculate"]


def open_file(path: Path) -> Order:
    return ["open", str(path)]


def launch(path: Path) -> Order:
    """Open a PDF or a web page in its own program. One that Python started would end with Excel."""
    return ["launch", str(path)]


def open_copy(path: Path) -> Order:
    """Answered with the name of a new, unsaved workbook. The file is not needed afterwards."""
    return ["open copy", str(path)]


def close_unsaved(book: str) -> Order:
    """Only for a workbook that `open_copy` has just made."""
    return ["close", book]


def describe_addin() -> Order:
    """Answered with its path, Excel's version, Windows as Excel names it, and why the help could not be set, if so."""
    return ["describe add-in"]


def workbook_if_any() -> Dialogue[OpenWorkbook | None]:
    answer = yield ["describe workbook"]
    return OpenWorkbook(*answer) if answer else None


def active_workbook() -> Dialogue[OpenWorkbook]:
    book = yield from workbook_if_any()
    if book is None:
        raise FrpxlError("Open a workbook first. If it is in Protected View, click Enable Editing.")
    return book


def sheet_if_any(book: str, name: str) -> Dialogue[OpenSheet | None]:
    answer = yield ["describe sheet", book, name]
    return OpenSheet(book, name, *answer) if answer else None


def read(block: CellRange) -> Dialogue[wire.Grid]:
    return wire.as_grid(wire.unpack((yield ["read", *block])))


def count(block: CellRange) -> Order:
    """Answered with how many of the cells hold something."""
    return ["count", *block]


def of_each_cell(verb: Literal["number formats", "superscripts"], column: CellRange) -> Dialogue[list[Any]]:
    """Each cell's format code, or whether it is text with raised characters."""
    answer = yield [verb, *column]
    return list(answer) if isinstance(answer, tuple) else [answer] * column.height


def ranges_and_comments(sheet: OpenSheet) -> Dialogue[tuple[list[str], list[str]]]:
    """The address of each table and filter, and the text of each comment."""
    ranges, comments = yield ["describe ranges", sheet.book, sheet.name]
    return ranges.split(), comments.splitlines()


def grow(sheet: OpenSheet, old: Area, new: Area) -> Order:
    """Give the table or filter that has the old cells the new ones."""
    return ["grow", sheet.book, sheet.name, str(old), str(new)]


def has_formulas(block: CellRange) -> Order:
    return ["has formulas", *block]


def write(block: CellRange, rows: wire.Grid) -> Order:
    # Without the apostrophe, Excel would read text such as =A1 or 1-2 as if it had been typed.
    guarded = [[(f"'{cell}" if cell else None) if isinstance(cell, str) else cell for cell in row] for row in rows]
    return ["write", block.book, block.sheet, block.row, block.column, *wire.pack(guarded)]


def mark(sheet: OpenSheet, text: str) -> Order:
    """Keep a few letters and digits with the sheet, as a hidden name."""
    return ["mark", sheet.book, sheet.name, text]


def save_copy(book: OpenWorkbook, folder: Path) -> Dialogue[Path]:
    """The workbook as it stands in Excel, saved or not."""
    copy = folder / (book.name if book.folder else f"{book.name}.xlsx")
    yield ["save copy", book.name, str(copy)]
    return copy


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="frpxl-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)
