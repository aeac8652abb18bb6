"""Cells as the XML of a worksheet."""

import datetime
import math
import re
from collections.abc import Mapping
from typing import Any
from xml.sax.saxutils import escape

from frpxl.core.errors import ERROR_CODES, CellError, FrpxlError

# Number formats that every spreadsheet has built in, by their id.
GENERAL, DECIMAL, PER_CENT, DATE, TIME, DATE_AND_TIME, DURATION = 0, 2, 10, 14, 21, 22, 46
FORMATS = (DECIMAL, PER_CENT, DATE, TIME, DATE_AND_TIME, DURATION)

_MAX_TEXT_LENGTH = 32_767
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_TIMES = {datetime.date: DATE, datetime.datetime: DATE_AND_TIME, datetime.time: TIME, datetime.timedelta: DURATION}


def column_xml(letter: str, rows: list[str], cells: list[Any], style: str, styles: Mapping[int, str]) -> list[str]:
    """A <c> element for each cell, or "" for a blank. `style` is the s attribute of its numbers."""
    start, number = f'<c r="{letter}', f'"{style}><v>'
    texts = {cell: _text(cell) for cell in {cell for cell in cells if type(cell) is str}}
    return [
        f"{start}{row}{number}{cell:.16g}</v></c>"
        if type(cell) is float and math.isfinite(cell)
        else ""
        if cell is None
        else f'{start}{row}"{texts[cell] if type(cell) is str else _other(cell, styles)}'
        for row, cell in zip(rows, cells, strict=True)
    ]


def _text(text: str) -> str:
    if len(text) > _MAX_TEXT_LENGTH:
        raise FrpxlError(f"A cell has over {_MAX_TEXT_LENGTH:,} characters, too many for a workbook. Write a .csv.")
    written = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text))
    space = ' xml:space="preserve"' if text != text.strip() else ""
    return f' t="inlineStr"><is><t{space}>{written}</t></is></c>'


def _other(cell: Any, styles: Mapping[int, str]) -> str:
    if isinstance(cell, CellError):
        return f' t="e"><v>{cell.code if cell.code in ERROR_CODES else "#VALUE!"}</v></c>'
    if isinstance(cell, bool):
        return f' t="b"><v>{cell:d}</v></c>'
    if isinstance(cell, int):
        return f"><v>{cell}</v></c>"
    if type(cell) in _TIMES:
        from openpyxl.utils.datetime import to_excel

        return f"{styles.get(_TIMES[type(cell)], '')}><v>{to_excel(cell)}</v></c>"
    return _text(str(cell))


def with_formats(styles_xml: bytes) -> tuple[bytes, dict[int, str]]:
    """The workbook's styles with one for each of FORMATS, and the s attribute that chooses each."""
    found = re.search(rb"<((?:[\w.-]+:)?)cellXfs\b[^<>]*(?<!/)>(.*?)</\1cellXfs>", styles_xml, re.DOTALL)
    if not found:
        return styles_xml, {}
    prefix, formats = found[1], found[2]
    opening = re.compile(rb"<%sxf[\s/>]" % re.escape(prefix))
    styles = {}
    for number in FORMATS:
        xf = b'<%sxf numFmtId="%d" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"/>' % (prefix, number)
        formats += b"" if xf in formats else xf
        styles[number] = f' s="{len(opening.findall(formats, 0, formats.index(xf)))}"'
    element = b'<%scellXfs count="%d">%s</%scellXfs>' % (prefix, len(opening.findall(formats)), formats, prefix)
    return styles_xml[: found.start()] + element + styles_xml[found.end() :], styles
