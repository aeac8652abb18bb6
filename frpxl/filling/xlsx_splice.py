"""Adding columns to a workbook by splicing them into its XML.

A library would load and rewrite the whole workbook, slowly, and lose what it does not know: charts, stored
results, macros. Here every other byte is copied.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from shutil import copyfileobj
from typing import IO, Any, NamedTuple
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

from frpxl.filling.xlsx_cells import GENERAL, column_xml, with_formats
from frpxl.tables import xlsx
from frpxl.tables.sheet import column_of, letters

_BATCH = 5000
_DIMENSION = re.compile(rb'(<%sdimension\s+ref=")[^"]*' % xlsx.PREFIX)
_SPANS = re.compile(rb'\sspans="[^"]*"')
_OUR_TAGS = re.compile(rb"<(/?)(?=(?:c|v|is|t|row|col|cols)[ >])")


class NewColumn(NamedTuple):
    position: int
    cells: list[Any]  # from the top row of the sheet to the last
    number_format: int = GENERAL
    width: int = 0  # in characters; 0 leaves it as it is


class Patch(NamedTuple):
    columns: list[NewColumn]
    header_row: int = -1  # its new cells take the style of the last one that is there


def splice(source: Path | IO[bytes], output: Path, patches: Mapping[str, Patch]) -> None:
    with ZipFile(source) as old, ZipFile(output, "w", ZIP_DEFLATED, compresslevel=1) as new:
        parts = xlsx.parts(old)
        has_styles = parts.styles in old.namelist()
        styles_xml, styles = with_formats(old.read(parts.styles) if parts.styles and has_styles else b"")
        by_part = {parts.sheets[name]: patch for name, patch in patches.items() if patch.columns}
        for name in dict.fromkeys(old.namelist()):
            patch = by_part.get(name)
            # Some programs dislike the 64-bit form, so it is kept for a sheet that may need it.
            large = patch is not None and 150 * sum(len(column.cells) for column in patch.columns) > ZIP64_LIMIT
            with new.open(name, "w", force_zip64=large) as part:
                if patch:
                    part.writelines(_SheetXml(xlsx.addressed(old.read(name)), patch, styles).pieces())
                elif name == parts.styles:
                    part.write(styles_xml)
                else:
                    with old.open(name) as unchanged:
                        copyfileobj(unchanged, part)


class _SheetXml:
    def __init__(self, xml: bytes, patch: Patch, styles: Mapping[int, str]) -> None:
        self.patch, self.styles = patch, styles
        self.columns = sorted(patch.columns, key=lambda column: column.position)
        self.height = len(self.columns[0].cells)
        opening = re.search(rb"<(%s)sheetData\s*(/?)>" % xlsx.PREFIX, xml)
        assert opening, "the reader has seen this sheet's cells"
        self.prefix = prefix = opening[1]
        self.xml, self.head, self.start = xml, xml[: opening.start()], opening.end()
        self.end = self.start if opening[2] else xml.rindex(b"</%ssheetData" % prefix)
        self.tail = (b"</%ssheetData>" % prefix if opening[2] else b"") + xml[self.end :]
        self.close = b"</%srow>" % prefix
        self.cell = re.compile(
            rb'<%(p)sc r="([A-Z]+)\d+"[^<>]*?(?:/>|>.*?</%(p)sc\s*>)' % {b"p": re.escape(prefix)}, re.DOTALL
        )

    def pieces(self) -> Iterator[bytes]:
        yield self._head() + b"<%ssheetData>" % self.prefix
        old_rows = self._old_rows()
        old = next(old_rows, None)
        for start in range(0, self.height, _BATCH):
            stop = min(start + _BATCH, self.height)
            numbers = list(map(str, range(start + 1, stop + 1)))
            columns = (
                column_xml(
                    letters(c.position), numbers, c.cells[start:stop], self.styles.get(c.number_format, ""), self.styles
                )
                for c in self.columns
            )
            written = []
            for number, cells in enumerate(zip(*columns, strict=True), start + 1):
                while old and old[0] < number:
                    written += [old[1], old[2], self.close]
                    old = next(old_rows, None)
                if old and old[0] == number:
                    written += [old[1], self._merged(old[2], cells, number), self.close]
                    old = next(old_rows, None)
                elif any(cells):
                    written.append(self._ours(f'<row r="{number}">{"".join(cells)}</row>'))
            yield b"".join(written)
        while old:
            yield old[1] + old[2] + self.close
            old = next(old_rows, None)
        yield self.tail

    def _ours(self, xml: str) -> bytes:
        return _OUR_TAGS.sub(rb"<\g<1>" + self.prefix, xml.encode()) if self.prefix else xml.encode()

    def _old_rows(self) -> Iterator[tuple[int, bytes, bytes]]:
        """Each row's number, its opening tag and its cells."""
        tags = re.compile(rb'<%srow r="(\d+)"[^<>]*>' % re.escape(self.prefix))
        at = self.start
        while tag := tags.search(self.xml, at, self.end):
            opening = _SPANS.sub(b"", tag[0])  # a hint of the row's width, which would now be wrong
            if opening.endswith(b"/>"):
                at = tag.end()
                yield int(tag[1]), opening[:-2] + b">", b""
            else:
                at = self.xml.index(self.close[:-1], tag.end())
                yield int(tag[1]), opening, self.xml[tag.end() : at]

    def _merged(self, old: bytes, cells: tuple[str, ...], number: int) -> bytes:
        is_header = number == self.patch.header_row + 1
        last = self.cell.match(old, max(old.rfind(b"<%sc r=" % self.prefix), 0))
        if not is_header and last and last.end() == len(old) and _position(last[1]) < self.columns[0].position:
            return old + self._ours("".join(cells))
        found = list(self.cell.finditer(old))
        by_position = {_position(cell[1]): cell[0] for cell in found}
        filled = [cell[0] for cell in found if not cell[0].endswith(b"/>")]
        style = re.match(rb'[^>]*?( s="\d+")', filled[-1]) if is_header and filled else None
        for column, cell in zip(self.columns, cells, strict=True):
            there = by_position.get(column.position, b"/>")
            if not xlsx.has_formula(there) and (cell or not there.endswith(b"/>")):
                styled = cell.replace('" ', f'"{style[1].decode()} ', 1) if style else cell
                by_position[column.position] = self._ours(styled)
        return b"".join(cell for _, cell in sorted(by_position.items())) + old[found[-1].end() if found else 0 :]

    def _head(self) -> bytes:
        extent = re.search(rb'dimension\s+ref="(?:\w+:)?([A-Z]{1,3})(\d+)"', self.head)
        right = max(self.columns[-1].position, _position(extent[1]) if extent else 0)
        bottom = max(self.height, int(extent[2]) if extent else 0)
        head = _DIMENSION.sub(rb"\g<1>A1:%s%d" % (letters(right).encode(), bottom), self.head)
        widths = {column.position + 1: column.width for column in self.columns if column.width}
        return self._with_widths(head, widths) if widths else head

    def _with_widths(self, head: bytes, widths: dict[int, int]) -> bytes:
        """Ranges of columns may not overlap, so the user's are cut back from ours, which lie side by side."""
        first, last = min(widths), max(widths)
        ranges = {n: self._ours(f'<col min="{n}" max="{n}" width="{w}" customWidth="1"/>') for n, w in widths.items()}
        for tag in re.findall(rb"<%scol\s[^<>]*?(?=/?>)" % xlsx.PREFIX, head):
            bounds = {name: int(n) for name, n in re.findall(rb"""\s(min|max)=["'](\d+)""", tag)}
            rest = re.sub(rb"""\s(min|max)=["']\d+["']""", b"", tag)
            low, high = bounds.get(b"min", 1), bounds.get(b"max", 0)
            for start, stop in ((low, min(high, first - 1)), (max(low, last + 1), high)):
                if start <= stop:
                    ranges[start] = b'%s min="%d" max="%d"/>' % (rest, start, stop)
        head = re.sub(rb"<%(p)scols\s*(/>|>.*?</%(p)scols>)" % {b"p": xlsx.PREFIX}, b"", head, flags=re.DOTALL)
        return head + self._ours("<cols>") + b"".join(tag for _, tag in sorted(ranges.items())) + self._ours("</cols>")


@cache
def _position(name: bytes) -> int:
    return column_of(name.decode())
