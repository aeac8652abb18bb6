"""Reading .ods files.

The libraries that do so drop number formats and raised characters, and store every blank before a far cell.
"""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from frpxl.core.errors import ERROR_CODES, VALUE, CellError
from frpxl.tables import limits
from frpxl.tables.formats.interface import Protected, SheetCells, Workbook, repeat_merged
from frpxl.tables.number_formats import Look, raised
from frpxl.xlsx.addresses import MAX_COLUMNS

_OFFICE, _TABLE, _STYLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "style", "text")
)
_NUMBER = "{urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0}"
_COLUMN_STYLE = f"{_TABLE}default-cell-style-name"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_SHOWN_NUMBER = re.compile(r"\d(?:[\d.,'’/\s]*\d)?(?:E[-+]?\d+)?[.,]?")


@dataclass
class _Sheet:
    rows: list[Any] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)
    column_styles: list[str | None] = field(default_factory=list)
    height: int = 0  # with the empty rows that are not stored yet


class Ods(Workbook):
    """OpenDocument, as LibreOffice writes it."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        if "encrypted-package" in archive.namelist() or (
            "META-INF/manifest.xml" in archive.namelist()
            and b"encryption-data" in archive.read("META-INF/manifest.xml")
        ):
            raise Protected
        self._name, self._count = name, 0
        self._sheets: dict[str, _Sheet] = {}
        self._hidden: set[str | None] = set()
        self._superscripts: set[str | None] = set()
        self._formats: dict[str | None, str | None] = {}  # of each cell style
        self._divisors: dict[str | None, int] = {}  # of each number format that shows thousands
        self.visible = []
        if "styles.xml" in archive.namelist():
            for element in fromstring(archive.read("styles.xml")).iter():
                self._note_style(element)
        sheet = _Sheet()
        with archive.open("content.xml") as content:
            for _, element in iterparse(content):
                if element.tag == f"{_TABLE}table-row":
                    self._add_row(sheet, element)
                    element.clear()
                elif element.tag == f"{_TABLE}table-column":
                    copies = min(int(element.get(f"{_TABLE}number-columns-repeated", 1)), MAX_COLUMNS)
                    sheet.column_styles += [element.get(_COLUMN_STYLE)] * copies
                    del sheet.column_styles[MAX_COLUMNS:]
                elif element.tag.endswith("style"):
                    self._note_style(element)
                elif element.tag == f"{_TABLE}table":
                    self._add_sheet(sheet, element)
                    sheet = _Sheet()
        self.names = list(self._sheets)

    def cells(self, name: str, place: str) -> SheetCells:
        return SheetCells(self._sheets[name].rows, self._sheets[name].comments)

    def _note_style(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name")
        if number_format := style.get(f"{_STYLE}data-style-name"):
            self._formats[name] = number_format
        for properties in style if name else ():
            if divisor := properties.get(f"{_NUMBER}display-factor"):
                self._divisors[name] = max(round(float(divisor)), 1)
            if properties.get(f"{_TABLE}display") == "false":
                self._hidden.add(name)
            if re.match("super|[1-9]", properties.get(f"{_STYLE}text-position", "")):
                self._superscripts.add(name)

    def _add_sheet(self, sheet: _Sheet, table: Element) -> None:
        for span in sheet.merged:
            repeat_merged(sheet.rows, *span)
        self._sheets[name := table.get(f"{_TABLE}name", "")] = sheet
        if table.get(f"{_TABLE}style-name") not in self._hidden:
            self.visible.append(name)

    def _add_row(self, sheet: _Sheet, element: Element) -> None:
        row: list[Any] = []
        width, repeats = 0, abs(int(element.get(f"{_TABLE}number-rows-repeated", 1)))
        for cell in element:
            copies = abs(int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            for box in cell:
                if box.tag != f"{_TEXT}p":
                    sheet.comments.append("\n".join(map(self._text, box.iter(f"{_TEXT}p"))))
            style = cell.get(f"{_TABLE}style-name") or next(iter(sheet.column_styles[width : width + 1]), None)
            if (value := self._value(cell, style)) is not None:
                # A few bytes can repeat a cell a billion times.
                limits.check_columns(self._name, width + copies)
                row += [None] * (width - len(row)) + [value] * copies
                if span := cell.get(f"{_TABLE}number-rows-spanned"):
                    sheet.merged.append((sheet.height, sheet.height + int(span) - 1, width))
            width += copies
        if row:
            self._count += repeats * len(row)
            limits.check_cells(self._name, self._count)
            limits.check_rows(self._name, sheet.height + repeats)
            sheet.rows += [()] * (sheet.height - len(sheet.rows)) + [row] * repeats
        sheet.height += repeats

    def _value(self, cell: Element, style: str | None) -> Any:
        kind = cell.get(f"{_CALC}value-type") or cell.get(f"{_OFFICE}value-type")
        text = "\n".join(self._text(paragraph) for paragraph in cell if paragraph.tag == f"{_TEXT}p")
        match kind:
            case "float" | "currency":
                words = _SHOWN_NUMBER.sub(" ", text, count=1).strip("+-−()# \xa0")
                return Look(words, self._divisors.get(self._formats.get(style), 1)).of(
                    float(cell.attrib[f"{_OFFICE}value"])
                )
            case "percentage":
                return float(cell.attrib[f"{_OFFICE}value"])
            case "boolean":
                return cell.get(f"{_OFFICE}boolean-value") == "true"
            case "date":
                moment = cell.attrib[f"{_OFFICE}date-value"]
                return (datetime.datetime if "T" in moment else datetime.date).fromisoformat(moment)
            case "error":
                return CellError(text if text in ERROR_CODES else VALUE)
        return text or cell.get(f"{_OFFICE}string-value") or None

    def _text(self, element: Element) -> str:
        def pieces() -> Iterator[str]:
            yield _SPACES.get(element.tag, "") * min(int(element.get(f"{_TEXT}c", 1)), 100) + (element.text or "")
            for child in element:
                yield self._text(child) + (child.tail or "")

        text = "".join(pieces())
        return raised(text) if element.get(f"{_TEXT}style-name") in self._superscripts else text
