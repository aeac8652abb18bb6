"""Finding in a sheet's XML what the library that reads its values does not tell."""

import html
import re
from collections.abc import Callable, Collection, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from frpxl.xlsx.addresses import address, column_of

PREFIX = rb"(?:[\w.-]+:)?"
_CHUNK = 1 << 21
_TAG = re.compile(rb"<(%s)(row|c)(?=[\s/>])([^<>]*)>" % PREFIX)
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)(\d*)[^"']*["']""")
_UNADDRESSED = rb'(?:c(?! r="[A-Z]+\d+")|row(?! r="\d+"))[\s/>]'
_FILLED = re.compile(rb'c r="([A-Z]+)(\d+)"[^<>]*(?<!/)>')
_NO_RESULT = re.compile(
    rb'c r="([A-Z]+)(\d+)"([^<>]*)>\s*<%(p)sf\b[^<>]*(?:/>|>[^<]*</%(p)sf>)\s*'
    rb"(<%(p)sv\s*/>|<%(p)sv></%(p)sv>)?\s*</%(p)sc>" % {b"p": PREFIX}
)
_SUPERSCRIPT = re.compile(
    rb"""(vertAlign\s+val=["']superscript["'][^<>]*>(?:<[^<>]*>\s*)*?<%st(?:\s[^<>]*)?>)([^<&]*)""" % PREFIX
)

Position = tuple[int, int]  # the row and the column, from 0


class Extent(NamedTuple):
    """The rows and the columns that hold something, sorted, and how many cells do."""

    rows: list[int]
    columns: list[int]
    filled: int


def position(column: bytes, row: bytes) -> Position:
    """From the two halves of an address."""
    return int(row[:12]) - 1, column_of(column[:7].decode())


def _has_tag(xml: bytes, pattern: bytes) -> bool:
    """Looking for a prefix at every tag is slow, so that is done only where one may be."""
    may_have_prefix = re.search(b":" + pattern, xml)
    return bool(re.search(b"<" + PREFIX * bool(may_have_prefix) + pattern, xml))


def addressed(xml: bytes) -> bytes:
    """The sheet with its address first in every row and cell, as Excel writes it. The format lets it be left out."""
    if not _has_tag(xml, _UNADDRESSED):
        return xml
    row = column = 0

    def rewrite(tag: re.Match[bytes]) -> bytes:
        nonlocal row, column
        given = _ADDRESS.findall(tag[3])
        given_column, given_row = given[-1] if given else (b"", b"")
        if tag[2] == b"row":
            row, column = int(given_row or row + 1), 0
            where = str(row)
        else:
            column = 1 + (column_of(given_column[:7].decode()) if given_column else column)
            where = address(int(given_row or row) - 1, column - 1)
        return b'<%s%s r="%s"%s>' % (tag[1], tag[2], where.encode(), _ADDRESS.sub(b"", tag[3]))

    return b"".join(_TAG.sub(rewrite, chunk) for chunk in _chunks(xml))


def _chunks(xml: bytes) -> Iterator[bytes]:
    """Pieces of a few megabytes, each cut just ahead of a tag."""
    start = 0
    while (end := xml.find(b"<", start + _CHUNK)) > 0:
        yield xml[start:end]
        start = end
    yield xml[start:]


def extent(xml: bytes) -> Extent:
    """What the sheet claims for itself is not trusted."""
    rows, columns, filled = set(), set(), 0
    for chunk in _chunks(xml):
        found = _FILLED.findall(chunk)
        rows |= {int(number[:12]) - 1 for number, _ in groupby(map(itemgetter(1), found))}
        columns |= {column_of(name[:7].decode()) for name in set(map(itemgetter(0), found))}
        filled += len(found)
    return Extent(sorted(rows), sorted(columns), filled)


def brought_in(xml: bytes, found: Extent, height: int, width: int) -> tuple[bytes, list[Position]]:
    """The sheet with the cells beyond this height and width put under A1's column, and where each one was."""
    rows = {b"%d" % (row + 1) for row in found.rows if row >= height}
    columns = {address(0, column)[:-1].encode() for column in found.columns if column >= width}
    origins = []
    for chunk in _chunks(xml):
        origins += [cell for cell in _FILLED.findall(chunk) if cell[0] in columns or cell[1] in rows]
    new = {b"".join(cell): b'c r="A%d"' % (height + 1 + at) for at, cell in enumerate(origins)}
    some = re.compile(rb'c r="((?:%s)\d+|[A-Z]+(?:%s))"' % tuple(b"|".join(names) or b"-" for names in (columns, rows)))
    return some.sub(lambda cell: new.get(cell[1], cell[0]), xml), [position(*cell) for cell in origins]


def cells_in_styles(xml: bytes, styles: Collection[int]) -> Iterator[tuple[Position, int]]:
    """The cells that have one of these styles, each with its style. A cell that names none has style 0."""
    numbers = b"|".join(b"%d" % style for style in styles)
    unstyled = rb"|(?![^<>]*\ss=)" if 0 in styles else b""
    cell = re.compile(rb"""c r="([A-Z]+)(\d+)"(?:[^<>]*?\ss=["'](%s)["']%s)[^<>]*(?<!/)>""" % (numbers, unstyled))
    return ((position(found[1], found[2]), int(found[3] or 0)) for found in cell.finditer(xml)) if styles else iter(())


def with_superscripts(xml: bytes, raised: Callable[[str], str]) -> bytes:
    """A sheet or the shared strings, with the text of each superscript run replaced."""
    if b"superscript" not in xml:
        return xml
    return _SUPERSCRIPT.sub(lambda run: run[1] + raised(run[2].decode()).encode(), xml)


def page_headers(xml: bytes) -> list[str]:
    """The text that is printed above and below each page."""
    found = re.findall(rb"<%s(?:odd|even|first)(?:Head|Foot)er>([^<]*)" % PREFIX, xml[xml.rfind(b"sheetData") :])
    return [re.sub(r'&(?:"[^"]*"|\d+|K\w{6}|.)', " ", html.unescape(text.decode())) for text in found]


def has_formula(xml: bytes) -> bool:
    """For a cell or a whole sheet."""
    return _has_tag(xml, rb"f[\s/>]")


def formulas_without_result(xml: bytes) -> list[Position]:
    """A program that writes formulas and cannot calculate them leaves such cells."""
    if b"f>" not in xml:
        return []
    return [
        position(column, row)
        for column, row, attributes, value in _NO_RESULT.findall(xml)
        if not (value and b't="str"' in attributes)  # a formula that gave ""
    ]
