"""Splicing columns into a sheet's XML."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

from frpxl.xlsx import sheet_xml
from frpxl.xlsx.addresses import MAX_ROWS, Area, column_of, letters
from frpxl.xlsx.cells import GENERAL, column_xml
from frpxl.xlsx.sortable import with_wider_ranges

_BATCH = 10_000
_DIMENSION = re.compile(rb'(<%sdimension\s+ref=")[^"]*' % sheet_xml.PREFIX)
_OUR_TAGS = re.compile(rb"<(/?)(?=(?:c|v|is|t|row|col|cols)[ >])")


class ColumnOfCells(Protocol):
    """A list, or what stands for one."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: slice, /) -> list[Any]: ...


class NewColumn(NamedTuple):
    """A blank in `cells` clears what is there. A formula that is there stays."""

    position: int
    cells: ColumnOfCells
    number_format: int = GENERAL
    width: int = 0  # in characters; 0 leaves it as it is


class Patch(NamedTuple):
    """Equally long columns. The new cells of their first row take the style of the last one that is there."""

    columns: list[NewColumn]
    top: int = 0
    growth: Mapping[Area, int] = {}  # the new right edge of each table or filter
    headers: Mapping[int, str] = {}  # of the columns that a table grows over

    def areas(self) -> list[Area]:
        return [Area(self.top, column.position, MAX_ROWS - 1, column.position) for column in self.columns]


def spliced(xml: bytes, patch: Patch, styles: Mapping[int, str]) -> Iterator[bytes]:
    """The new XML, in pieces."""
    return _SheetXml(xml, patch, styles).pieces() if patch.columns else iter([xml])


class _SheetXml:
    def __init__(self, xml: bytes, patch: Patch, styles: Mapping[int, str]) -> None:
        self.patch, self.styles = patch, styles
        self.columns = sorted(patch.columns, key=lambda column: column.position)
        self.height = patch.top + len(self.columns[0].cells)
        opening = re.search(rb"<(%s)sheetData\s*(/?)>" % sheet_xml.PREFIX, xml)
        assert opening, "the reader has seen this sheet's cells"
        self.prefix = prefix = opening[1]
        self.xml, self.head, self.start = xml, xml[: opening.start()], opening.end()
        self.end = self.start if opening[2] else xml.rindex(b"</%ssheetData" % prefix)
        self.tail = (b"</%ssheetData>" % prefix if opening[2] else b"") + with_wider_ranges(
            xml[self.end :], patch.growth
        )
        self.close, self.cell_start = b"</%srow>" % prefix, b"<%sc r=" % prefix
        self.cell = re.compile(
            rb'<%(p)sc r="([A-Z]+)\d+"[^<>]*?(?:/>|>.*?</%(p)sc\s*>)' % {b"p": re.escape(prefix)}, re.DOTALL
        )

    def pieces(self) -> Iterator[bytes]:
        yield self._head() + b"<%ssheetData>" % self.prefix
        old_rows = self._old_rows()
        old = next(old_rows, None)
        for start in range(self.patch.top, self.height, _BATCH):
            stop = min(start + _BATCH, self.height)
            rows = slice(start - self.patch.top, stop - self.patch.top)
            numbers = list(map(str, range(start + 1, stop + 1)))
            columns = (
                column_xml(
                    letters(c.position), numbers, c.cells[rows], self.styles.get(c.number_format, ""), self.styles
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
        # The spans are dropped: they hint at the row's width, which would now be wrong.
        tags = re.compile(rb'(<%srow r="(\d+)")(?:([^<>]*?)\sspans="[^"]*")?([^<>]*>)' % re.escape(self.prefix))
        at, closing = self.start, self.close[:-1]
        while tag := tags.search(self.xml, at, self.end):
            start, number, before, after = tag.groups(b"")
            opening = start + before + after
            if opening.endswith(b"/>"):
                at = tag.end()
                yield int(number), opening[:-2] + b">", b""
            else:
                at = self.xml.index(closing, tag.end())
                yield int(number), opening, self.xml[tag.end() : at]

    def _merged(self, old: bytes, cells: tuple[str, ...], number: int) -> bytes:
        is_header = number == self.patch.top + 1
        last = self.cell.match(old, max(old.rfind(self.cell_start), 0))
        if not is_header and last and last.end() == len(old) and _position(last[1]) < self.columns[0].position:
            return old + self._ours("".join(cells))
        found = list(self.cell.finditer(old))
        by_position = {_position(cell[1]): cell[0] for cell in found}
        filled = [cell[0] for cell in found if not cell[0].endswith(b"/>")]
        style = re.match(rb'[^>]*?( s="\d+")', filled[-1]) if is_header and filled else None
        for column, cell in zip(self.columns, cells, strict=True):
            there = by_position.get(column.position, b"/>")
            if not sheet_xml.has_formula(there) and (cell or not there.endswith(b"/>")):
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
        """Ranges of columns may not overlap, so the user's are cut back from ours."""
        ranges = {n: self._ours(f'<col min="{n}" max="{n}" width="{w}" customWidth="1"/>') for n, w in widths.items()}
        for tag in re.findall(rb"<%scol\s[^<>]*?(?=/?>)" % sheet_xml.PREFIX, head):
            bounds = {name: int(n) for name, n in re.findall(rb"""\s(min|max)=["'](\d+)""", tag)}
            rest = re.sub(rb"""\s(min|max)=["']\d+["']""", b"", tag)
            low, high = bounds.get(b"min", 1), bounds.get(b"max", 0)
            for before, after in pairwise([low - 1, *sorted(n for n in widths if low <= n <= high), high + 1]):
                if after - before > 1:
                    ranges[before + 1] = b'%s min="%d" max="%d"/>' % (rest, before + 1, after - 1)
        head = re.sub(rb"<%(p)scols\s*(/>|>.*?</%(p)scols>)" % {b"p": sheet_xml.PREFIX}, b"", head, flags=re.DOTALL)
        return head + self._ours("<cols>") + b"".join(tag for _, tag in sorted(ranges.items())) + self._ours("</cols>")


@cache
def _position(name: bytes) -> int:
    return column_of(name.decode())
