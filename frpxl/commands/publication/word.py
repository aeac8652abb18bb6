"""Tables for a paper, as a Word document."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Mm, Pt

from frpxl.commands.publication.labels import Label
from frpxl.commands.publication.paper_table import PaperTable
from frpxl.core.files import replacing

_CHARACTERS, _TEXT_WIDTH = 116, 170  # across the page, at 8 points; mm
_SHORT = 35  # rows of a table that stays on one page


def write_word(tables: Iterable[PaperTable], references: Sequence[str], output: Path) -> None:
    """Each with the three rules that journals ask for."""
    document = Document()
    document.core_properties.author, document.core_properties.comments = "frpxl", ""
    page = document.sections[0]
    page.page_width, page.page_height, page.left_margin, page.right_margin = Mm(210), Mm(297), Mm(20), Mm(20)
    normal: Any = document.styles["Normal"]
    normal.font.name, normal.font.size = "Times New Roman", Pt(8)
    normal.paragraph_format.space_before = normal.paragraph_format.space_after = Pt(1)
    normal.paragraph_format.line_spacing = 1
    for number, table in enumerate(tables, 1):
        for part in table.parts(_CHARACTERS):
            _caption(document, f"Table {number}. ", part.title)
            _table(document, part)
            for note in part.notes:
                document.add_paragraph(_printable(note))
    _caption(document, "References", "")
    for reference in references:
        document.add_paragraph(reference)
    with replacing(output) as scratch:
        document.save(str(scratch))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _caption(document: Any, opening: str, text: str) -> None:
    paragraph = document.add_paragraph()
    paragraph.paragraph_format.space_before, paragraph.paragraph_format.keep_with_next = Pt(16), True
    paragraph.add_run(opening).bold = True
    paragraph.add_run(text)
    for run in paragraph.runs:
        run.font.size = Pt(9)


def _table(document: Any, table: PaperTable) -> None:
    grid, rows = document.add_table(0, len(table.columns)), table.rows()
    grid.autofit = False
    characters = [column.width + 2 for column in table.columns]
    widths = [Mm(count * _TEXT_WIDTH / max(sum(characters), 0.7 * _CHARACTERS)) for count in characters]
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = width
    to_left = [column.is_text for column in table.columns]
    for at, texts in enumerate(rows):
        row = grid.add_row()
        for cell, text, column, is_left in zip(row.cells, texts, table.columns, to_left, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.alignment = WD_ALIGN_PARAGRAPH.LEFT if is_left else WD_ALIGN_PARAGRAPH.CENTER
            paragraph.paragraph_format.keep_with_next = len(rows) <= _SHORT
            if not at and isinstance(column.header, Label):
                _write_label(paragraph, column.header)
            else:
                paragraph.add_run(_printable(text))
            if sides := ["top"] * (at == 0) + ["bottom"] * (at in (0, len(rows) - 1)):
                rules = "".join(f'<w:{side} w:val="single" w:sz="6"/>' for side in sides)
                cell._tc.get_or_add_tcPr().append(parse_xml(f"<w:tcBorders {nsdecls('w')}>{rules}</w:tcBorders>"))
    grid.rows[0]._tr.get_or_add_trPr().append(parse_xml(f"<w:tblHeader {nsdecls('w')}/>"))  # on every page
    margins = "".join(f'<w:{side} w:w="40" w:type="dxa"/>' for side in ("left", "right"))
    grid._tbl.tblPr.insert_element_before(
        parse_xml(f"<w:tblCellMar {nsdecls('w')}>{margins}</w:tblCellMar>"), "w:tblLook"
    )


def _write_label(paragraph: Any, label: Label) -> None:
    paragraph.add_run(f"{label.words} ".lstrip())
    paragraph.add_run(label.letters).italic = True
    paragraph.add_run(label.subscript).font.subscript = True
    paragraph.add_run(f" ({label.unit})" * bool(label.unit))
