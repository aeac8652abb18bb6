"""Excel's tables and filters. Sorting one moves only its own columns, so it must take in those that we add."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

from frpxl.xlsx import package
from frpxl.xlsx.addresses import Area, letters
from frpxl.xlsx.sheet_xml import PREFIX

_REFERENCE = re.compile(rb"""(<%s(?:table|autoFilter|sortState)\s[^<>]*?\bref=["'])([^"']*)""" % PREFIX)
_FILTER = re.compile(rb"""<%sautoFilter\s[^<>]*?\bref=["']([^"']*)""" % PREFIX)
_FILTER_NAME = re.compile(rb'(<[^<>]*\bname="_xlnm\._FilterDatabase"[^<>]*>)([^<]*)!([$A-Z0-9:]+)(?=<)')
_COLUMNS = re.compile(rb"<(%s)tableColumns\b[^<>]*>(.*)(?=</\1tableColumns>)" % PREFIX, re.DOTALL)

Growth = Mapping[Area, int]  # the new right edge of each table or filter


def areas(archive: ZipFile, sheet_part: str, xml: bytes) -> list[Area]:
    """Those of one sheet."""
    filters = [Area.parse(found.decode()) for found in _FILTER.findall(xml, xml.rfind(b"sheetData"))]
    return list(dict.fromkeys([*filters, *(area for _, area in tables(archive, sheet_part))]))


def tables(archive: ZipFile, sheet_part: str) -> Iterator[tuple[str, Area]]:
    """The part and the area of each table of a sheet."""
    for part in package.related(archive, sheet_part, "table"):
        yield part, Area.parse(fromstring(archive.read(part)).attrib["ref"])


def with_wider_ranges(xml: bytes, growth: Growth) -> bytes:
    """A table, or the end of a sheet. A filter or a sort within a table has the table's columns."""

    def widened(found: re.Match[bytes]) -> bytes:
        area = Area.parse(found[2].decode())
        rights = (new for old, new in growth.items() if old.meets(area) and old.right == area.right)
        return found[1] + str(area._replace(right=right)).encode() if (right := next(rights, 0)) else found[0]

    return _REFERENCE.sub(widened, xml)


def with_wider_filter_name(workbook_xml: bytes, sheet: str, growth: Growth) -> bytes:
    """Calc takes a filter's range from this hidden name."""
    tabs = [tab.get("name") for tab in fromstring(workbook_xml).iterfind("{*}sheets/{*}sheet")]

    def widened(found: re.Match[bytes]) -> bytes:
        area = Area.parse(found[3].decode())
        if b'localSheetId="%d"' % tabs.index(sheet) not in found[1] or area not in growth:
            return found[0]
        cells = f"${letters(area.left)}${area.top + 1}:${letters(growth[area])}${area.bottom + 1}"
        return b"%s%s!%s" % (found[1], found[2], cells.encode())

    return _FILTER_NAME.sub(widened, workbook_xml)


def grown_table(xml: bytes, area: Area, right: int, header_of: Callable[[int], str]) -> tuple[bytes, dict[int, str]]:
    """The table with more columns, and the name of each new one, which its header cell must hold."""
    table = fromstring(xml)
    old = table.findall("{*}tableColumns/{*}tableColumn")
    taken, names = {column.get("name", "").casefold() for column in old}, {}
    for column in range(area.right + 1, right + 1):
        header = " ".join(header_of(column).split())[:200] or "Column"
        choices = (f"{header}{number if number > 1 else ''}" for number in count(1))
        names[column] = next(name for name in choices if name.casefold() not in taken)
        taken.add(names[column].casefold())
    first_id = max(int(column.get("id", 0)) for column in old) + 1

    def extended(found: re.Match[bytes]) -> bytes:
        prefix = found[1].decode()
        added = (f'<{prefix}tableColumn id="{n}" name={quoteattr(x)}/>' for n, x in enumerate(names.values(), first_id))
        return f'<{prefix}tableColumns count="{len(old) + len(names)}">'.encode() + found[2] + "".join(added).encode()

    grown = with_wider_ranges(_COLUMNS.sub(extended, xml), {area: right})
    return grown, names if table.get("headerRowCount") != "0" else {}
