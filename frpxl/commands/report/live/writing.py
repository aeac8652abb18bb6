"""The package as a workbook of plain formulas, which needs no add-in."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path

from frpxl.commands.report import overview
from frpxl.commands.report.contents import Contents
from frpxl.commands.report.live.layout import NOT_APPLICABLE
from frpxl.commands.report.live.sheet import EDITABLE, FIXED, SOLVED, LiveSheet
from frpxl.commands.report.live.state_formulas import State
from frpxl.commands.report.live.table import LiveTable
from frpxl.commands.report.load_table import load_rows, load_steps
from frpxl.commands.report.members import Member
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.formulas.notation import symbol_of
from frpxl.tables.sheet import paragraphs
from frpxl.xlsx import style
from frpxl.xlsx.style import Book, Style

_WIDTHS = (20, 110)
_CELLS: tuple[tuple[str, Style, str], ...] = (
    ("Input", EDITABLE, "Change it, and the row's steps follow. Its limits stand above its header."),
    ("Fixed", FIXED, "An input that is blank, or that chose the formulas. Change it in your own table."),
    (
        "Solver's value",
        SOLVED,
        "What a search or a learned model found. It is struck out once an edit has made it stale, and the steps that "
        "rest on it then read stale. A beam's depth c may be found again by hand or by Goal Seek: make C/T equal 1.",
    ),
    (NOT_APPLICABLE, style.CELL | style.CENTRE, "The step does not apply to this row."),
    ("#N/A", style.CELL | style.CENTRE, "The row has a bad input, or the equation has no answer for it."),
)
_STATES: tuple[tuple[str, Style, str], ...] = (
    (State.AS_ISSUED, {}, "Nothing in the row has been changed, so its issued status holds."),
    (
        State.EDITED,
        style.DOUBTFUL,
        "The steps are right for the new inputs, and no limit in the row is broken. That is not a status of OK: "
        "frpxl checks more than these limits, and a column's other loads are not checked again.",
    ),
    (State.NOT_MET, style.BAD, "The steps are right for the new inputs, and a limit is not met."),
    (State.STALE, style.BAD, "The result rests on a solver's value that was found for other inputs."),
    (State.ERROR, style.BAD, "An input is bad, so every step is an error."),
)


def write_workbook(
    contents: Contents, tables: Sequence[LiveTable], members: Sequence[Member], output: Path, progress: Progress
) -> None:
    """The first sheet says how to use the others."""
    total = sum(len(table.rows) for table in tables)
    done = count(1)
    with style.new_book(output, "frpxl calculation") as book:
        _write_cover(book, contents, members)
        for table, name in zip(tables, _sheet_names(tables), strict=True):
            LiveSheet(book, name, table).write(lambda: progress("Writing the formulas", next(done), total))
        _write_loads(book, [member for member in members if len(member.rows) > 1 and not member.is_refused])
        progress("Saving", total, total)


def _sheet_names(tables: Sequence[LiveTable]) -> Iterator[str]:
    taken = {"about", "loads", "history"}  # Excel keeps the last for itself
    for table in tables:
        stem = re.sub(r"[\[\]:*?/\\']", " ", table.sheet)[:27].strip() or table.name
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        yield name


def _write_cover(book: Book, contents: Contents, members: Sequence[Member]) -> None:
    subtitle = "Plain formulas, with no add-in and no macro. Each sheet has a row for each member or specimen."
    sheet = book.add_sheet("About", "Calculation", subtitle, _WIDTHS)
    rows = count(style.FIRST_FREE_ROW)

    def heading(text: str) -> None:
        row = next(rows)
        book.write_row(sheet, row, 0, [text, None], style.heading())
        sheet.set_row(row, 26)

    def line(label: str, text: str, look: Style = style.BOLD) -> None:
        row = next(rows)
        book.write(sheet, row, 0, label, look)
        book.write(sheet, row, 1, text, style.WRAP | style.LEFT)
        sheet.set_row(row, min(4 + 13 * (1 + len(text) // _WIDTHS[1]), 400))

    for label, text in (overview.cover(contents) | {"Prepared by": contents.project.author, "Checked by": ""}).items():
        line(label, text)
    if contents.left_out:
        heading("Not in this workbook")
        for text in contents.left_out:
            line("", text[:32_000])
    for title, legend in (("The cells", _CELLS), ("A row's state", _STATES)):
        heading(title)
        for label, look, text in legend:
            line(label, text, style.CELL | style.CENTRE | look)
    heading("The evidence for each rule")
    for label, text in (*overview.EVIDENCE.items(), ("", overview.CAVEAT)):
        line(label, text)
    if quantities := overview.fabric(members):
        heading("Fabric as issued, with no waste")
        for each in quantities:
            missing = f" Not counted, as they fail or have no design or length: {'; '.join(each.left_out)}."
            line(each.area, f"{each.product}.{missing if each.left_out else ''}"[:32_000])
    heading("How the input was read")
    for text in paragraphs(contents.understood):
        line("", text[:32_000])


def _write_loads(book: Book, members: Sequence[Member]) -> None:
    if not members:
        return
    subtitle = "VALUES as issued, the worst first. Only the governing load has live formulas."
    sheet = book.add_sheet("Loads", "Load combinations", subtitle, [18, 36, *[12] * 9], colour=style.DESIGN_COLOUR)
    rows = count(style.FIRST_FREE_ROW)
    for (_, us), group in groupby(members, lambda member: (member.checked, member.us)):
        alike = list(group)
        steps = load_steps(alike)
        titles = [f"{symbol_of(s.symbol).text} ({unit})" if (unit := s.dimension.unit(us)) else s.symbol for s in steps]
        book.write_row(sheet, next(rows), 0, ["Mark", *titles], style.header(style.DESIGN_COLOUR))
        for member in alike:
            for *loads, used in load_rows(member, steps):
                row = next(rows)
                book.write_row(sheet, row, 0, [member.name, *loads], style.CELL | style.CENTRE)
                book.write(sheet, row, len(loads) + 1, used, SOLVED | style.number("0.000"))
