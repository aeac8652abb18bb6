"""From a file to a new file with result columns."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from frpxl.commands.fill.csv_output import write_csv
from frpxl.commands.fill.forces import Forces
from frpxl.commands.fill.requests import Request
from frpxl.commands.fill.result_columns import fill_table
from frpxl.commands.fill.xlsx_output import write_copy, write_values
from frpxl.commands.template_sheets import Role, sheets_to_read, sheets_with_loads
from frpxl.core.errors import FrpxlError
from frpxl.core.files import refuse_to_overwrite, replacing
from frpxl.estimates.models import store
from frpxl.tables.formats.opening import InputFile
from frpxl.tables.search import search

_TEXT = (".csv", ".tsv", ".txt")


class FillOutcome(NamedTuple):
    output: Path
    understood: list[str]
    tally: Counter[str]  # the rows at each level
    unchecked: Sequence[str] = ()  # lines on the members that only the forces have

    @property
    def summary(self) -> str:
        rows = self.tally.total()
        counts = "".join(f", {count:,} {word}" for word, count in self.tally.most_common())
        return f"Wrote {self.output}: {rows:,} row{'s' * (rows != 1)}{counts}" + "".join(
            f". {line}" for line in self.unchecked
        )


def fill_file(
    source: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    functions: Iterable[str] = (),
    *,
    columns: Iterable[str] = (),
    sheet: str | None = None,
    us: bool | None = None,
    encoding: str | None = None,
    forces: str | PathLike[str] | None = None,
    overwrite: bool = False,
) -> FillOutcome:
    """Fill every sheet that holds a table. Without `output`, the new file is NAME-filled beside the source."""
    requests = [Request.parse(text) for text in functions]
    book = InputFile(Path(source), encoding)
    path = Path(output) if output is not None else _default_output(book)
    suffix = path.suffix.lower()
    if suffix not in (*_TEXT, ".xlsx", book.suffix):
        raise FrpxlError(f"Cannot write {path.name}: its name must end in .csv or {book.suffix or '.xlsx'}.")
    refuse_to_overwrite(path, overwrite=overwrite, source=book.path)
    if forces is not None:
        refuse_to_overwrite(path, overwrite=overwrite, source=Path(forces))
    names = sheets_to_read(book, sheet, Role.ROWS, Role.TESTS)
    beside = sheets_with_loads(book)
    loads = Forces(lambda: map(book.sheet, beside)) if forces is None else Forces.of_file(Path(forces))
    fill = partial(fill_table, requests=requests, us=us, how_read=suffix in _TEXT, forces=loads)
    with store.snapshot():  # the same models for every sheet
        tables, notes = search(book, names, columns, fill)
    unchecked = loads.left_over()
    if suffix not in _TEXT:  # only now is it known which marks no sheet has
        tables[-1].understood += unchecked
    if suffix in _TEXT and len(tables) > 1:
        several = ", ".join(table.sheet.name for table in tables)
        raise FrpxlError(f"A CSV file holds one table, and there are several: {several}. Choose one with --sheet.")
    with replacing(path) as scratch:
        if suffix in _TEXT:
            write_csv(tables[0], scratch)
        elif suffix == book.suffix:
            write_copy(book, tables, scratch)
        else:
            write_values(book, tables, scratch)
    if suffix != book.suffix and not book.is_csv:
        notes.append(f"{path.name} has the values of {book.path.name}, without its formulas and formats.")
    understood = [line for table in tables for line in table.understood if line not in unchecked]
    return FillOutcome(path, understood + notes, sum((table.tally for table in tables), Counter()), unchecked)


def _default_output(book: InputFile) -> Path:
    text = book.path.suffix if book.path.suffix.lower() in _TEXT else ".csv"
    return book.path.with_name(f"{book.path.stem}-filled{text if book.is_csv else book.suffix or '.xlsx'}")
