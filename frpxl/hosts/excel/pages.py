"""Whatever is too long for a message box opens as a new workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from frpxl.functions import FUNCTIONS
from frpxl.hosts.excel import addin, excel_commands
from frpxl.hosts.excel.excel_commands import Dialogue
from frpxl.xlsx import style

_PICTURE_ROWS = 22


class Listing(NamedTuple):
    title: str
    subtitle: str
    rows: Sequence[Sequence[Any]]  # the first is the header
    pictures: Sequence[Path] = ()


def show(*pages: Listing) -> Dialogue[None]:
    with excel_commands.scratch_folder() as folder:
        file = folder / f"{pages[0].title}.xlsx"
        _write(file, pages)
        yield excel_commands.open_copy(file)


def _write(file: Path, pages: Sequence[Listing]) -> None:
    with style.new_book(file, pages[0].title) as book:
        for page in pages:
            widths = [min(100, 4 + max(len(str(cell)) for cell in column)) for column in zip(*page.rows, strict=True)]
            sheet = book.add_sheet(page.title, page.title, page.subtitle, widths)
            for at, row in enumerate(page.rows):
                look = style.CELL | style.WRAP | style.LEFT if at else style.header()
                book.write_row(sheet, style.FIRST_FREE_ROW + at, 0, row, look)
            for at, picture in enumerate(page.pictures):
                sheet.insert_image(style.FIRST_FREE_ROW + _PICTURE_ROWS * at, len(widths) + 1, str(picture))


def show_help() -> Dialogue[None]:
    buttons = ElementTree.fromstring(addin.ribbon_xml()).iterfind(".//{*}button")
    yield from show(
        Listing(
            "Help",
            "The FRP tab. The manual is in the docs folder, beside install.py.",
            [("button", "what it does"), *((button.get("label"), button.get("supertip")) for button in buttons)],
        ),
        Listing(
            "Functions",
            "Estimates are for research and assessment. Design values come only from the Design functions.",
            [("function", "kind", "what it gives"), *((f.signature, f.category, f.help) for f in FUNCTIONS.values())],
        ),
    )
