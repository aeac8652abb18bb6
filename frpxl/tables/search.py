"""Going through a file's sheets for the tables that are wanted."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from frpxl.core.errors import FrpxlError
from frpxl.tables.layout import Choice, NoTable
from frpxl.tables.table import Table

if TYPE_CHECKING:
    from frpxl.tables.formats.opening import InputFile


def search[Found](
    book: InputFile,
    names: Sequence[str],
    columns: Iterable[str],
    read: Callable[[Table], Found],
    has_options: bool = True,
) -> tuple[list[Found], list[str]]:
    """What `read` makes of each sheet that it can, and a line on each sheet that looked like a table and was not."""
    choices = [Choice.parse(text) for text in columns]
    found, misses = [], []
    for name in names:
        try:
            found.append(read(Table(book.sheet(name), choices, has_options=has_options)))
        except NoTable as miss:
            misses.append(miss.with_traceback(None))
        except FrpxlError as error:
            if len(names) == 1 or not has_options:
                raise
            raise FrpxlError(f"{error} To read one sheet alone, name it with --sheet.") from error
    if not found:
        raise max(misses, key=lambda miss: miss.nearness, default=NoTable(f"{book.path.name} has no visible sheet."))
    return found, [f"Skipped {miss}" for miss in misses if miss.nearness > 0]
