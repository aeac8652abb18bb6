"""Taking the stored result from each formula that depends on cells that we change.

Calc, and Excel in Protected View, show a stored result without calculating it, even if the workbook asks for a full
calculation. A formula that has no result is calculated as the file opens.
"""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from frpxl.xlsx import package, sheet_xml, sortable
from frpxl.xlsx.addresses import MAX_COLUMNS, MAX_ROWS, Area
from frpxl.xlsx.sheet_xml import PREFIX, position

_FORMULA = re.compile(
    rb'c r="([A-Z]+)(\d+)"[^<>]*>\s*<%(p)sf(?=[\s/>])([^<>]*?)(?:/>|>([^<]*)</%(p)sf>)' % {b"p": PREFIX}
)
_STORED = re.compile(
    rb'(c r="([A-Z]+)(\d+)")([^<>]*(?<!/))>\s*(<%(p)sf(?=[\s/>])[^<>]*?(?:/>|>[^<]*</%(p)sf>))?\s*'
    rb"<%(p)sv(?:\s[^<>]*)?>[^<]*</%(p)sv>" % {b"p": PREFIX}
)
_CELL, _COLUMNS, _ROWS = r"\$?[A-Z]{1,3}\$?\d+", r"\$?[A-Z]{1,3}:\$?[A-Z]{1,3}", r"\$?\d+:\$?\d+"
_TOKEN = re.compile(
    rf"""(?:"[^"]*")|(?:(?P<sheet>'(?:[^']|'')+'|[\w.]+(?::[\w.]+)?)!)?"""
    rf"(?:(?P<cells>{_CELL}(?::{_CELL})?|{_COLUMNS}|{_ROWS})(?![\w.(\[])"
    r"|(?P<name>[\w.\\]+)(?P<columns>\[(?:[^\[\]]|\[[^\[\]]*\])*\])?)"
)
_ANY_CELL = {"indirect", "offset", "_xlfn.anchorarray"}  # functions whose text does not say what they read
_EVERYWHERE = Area(0, 0, MAX_ROWS - 1, MAX_COLUMNS - 1)
_FULL_CALCULATION = re.compile(rb"""(<%scalcPr)((?:\s+(?!fullCalcOnLoad)\w+=["'][^"']*["'])*\s*/?>)""" % PREFIX)

Place = tuple[str, Area]  # the sheet's name is in lower case, and empty for any sheet


@dataclass
class _Formulas:
    """Those of one column that differ only in their numbers, as when one is copied down."""

    place: Place
    reads: dict[tuple[str, int, int], Area]  # by sheet and columns
    cells: list[Area]


def stale_cells(
    archive: ZipFile, changed: Mapping[str, Sequence[Area]], read: Callable[[str], bytes]
) -> dict[str, list[Area]]:
    """By sheet, the formulas that may depend on these cells, directly or through others. `read` gives a part."""
    parts = package.parts(archive)
    names = _Names(archive, parts)
    waiting = [
        group
        for sheet, part in parts.sheets.items()
        if sheet_xml.has_formula(xml := read(part))
        for group in _formulas(sheet.lower(), sheet_xml.addressed(xml), names)
    ]
    fresh = [(sheet.lower(), area) for sheet, areas in changed.items() for area in areas]
    stale: dict[str, list[Area]] = defaultdict(list)
    while fresh:
        found = [group for group in waiting if any(_reads(group, *place) for place in fresh)]
        for group in found:
            stale[group.place[0]] += group.cells
        done = set(map(id, found))
        fresh, waiting = [group.place for group in found], [group for group in waiting if id(group) not in done]
    return {sheet: stale[sheet.lower()] for sheet in parts.sheets if sheet.lower() in stale}


def without_results(xml: bytes, cells: Sequence[Area]) -> bytes:
    """The sheet with no stored value in these cells."""
    single = {area[:2] for area in cells}
    arrays = [area for area in cells if area[:2] != area[2:]]

    def stripped(cell: re.Match[bytes]) -> bytes:
        at = position(cell[2], cell[3])
        if at not in single and not any(area.meets(Area(*at, *at)) for area in arrays):
            return cell[0]
        return cell[1] + re.sub(rb"""\st=["']\w+["']""", b"", cell[4]) + b">" + (cell[5] or b"")

    return _STORED.sub(stripped, xml)


def with_full_calculation(workbook_xml: bytes) -> bytes:
    """Asks Excel to calculate as it opens the workbook. It does so by itself for one that has no calcPr."""
    return _FULL_CALCULATION.sub(rb'\1 fullCalcOnLoad="1"\2', workbook_xml)


def _reads(group: _Formulas, sheet: str, area: Area) -> bool:
    return any(key[0] in (sheet, "") and read.meets(area) for key, read in group.reads.items())


def _formulas(sheet: str, xml: bytes, names: _Names) -> list[_Formulas]:
    groups: dict[object, _Formulas] = {}
    shared: dict[bytes, _Formulas] = {}
    for column, row, attributes, text in _FORMULA.findall(xml):
        given = dict(re.findall(rb"""(\w+)=["']([^"']*)""", attributes))
        cell = Area(*position(column, row) * 2)
        if not text and given.get(b"si") in shared:
            shared[given[b"si"]].cells.append(cell)
            continue
        block = Area.parse(given[b"ref"].decode()) if b"ref" in given else cell
        group = groups.setdefault((column, text.translate(None, b"0123456789")), _Formulas((sheet, block), {}, []))
        group.place = sheet, group.place[1].joined(block)
        is_shared = given.get(b"t") == b"shared"
        group.cells.append(cell if is_shared else block)
        if is_shared:
            shared[given.get(b"si", b"")] = group
        for where, area in names.places(html.unescape(text.decode()) or "indirect", sheet):
            if is_shared:  # each copy reads further along
                area = Area(
                    area.top, area.left, area.bottom + block.bottom - cell.top, area.right + block.right - cell.left
                )
            key = where, area.left, area.right
            group.reads[key] = group.reads.get(key, area).joined(area)
    return list(groups.values())


class _Names:
    """What a workbook's formulas can refer to: cells, defined names, and the columns of tables."""

    def __init__(self, archive: ZipFile, parts: package.Parts) -> None:
        self._defined: dict[str, list[str]] = defaultdict(list)
        for name in fromstring(archive.read(parts.workbook)).iterfind("{*}definedNames/{*}definedName"):
            self._defined[name.get("name", "").lower()].append(name.text or "")
        self._tables: dict[str, tuple[str, Area, list[str]]] = {}
        for sheet, sheet_part in parts.sheets.items():
            for part, area in sortable.tables(archive, sheet_part):
                table = fromstring(archive.read(part))
                columns = [each.get("name", "").lower() for each in table.iterfind("{*}tableColumns/{*}tableColumn")]
                self._tables[table.get("displayName", "").lower()] = sheet.lower(), area, columns

    def places(self, formula: str, sheet: str, seen: tuple[str, ...] = ()) -> Iterator[Place]:
        """All that a formula on this sheet may read."""
        if ":" in _TOKEN.sub("", formula):  # a range between two names or functions
            yield "", _EVERYWHERE
        for where, cells, name, columns in _TOKEN.findall(formula):
            name = name.lower()
            if cells:
                on = "" if ":" in where else where.strip("'").replace("''", "'").lower() or sheet
                # In a defined name, a reference without $ moves with the cell that uses it.
                yield on, _EVERYWHERE if seen and cells.count("$") < 2 else Area.parse(cells)
            elif name in _ANY_CELL:
                yield "", _EVERYWHERE
            elif name in self._tables:
                on, area, headers = self._tables[name]
                named = [at for at, header in enumerate(headers, area.left) if f"[{header}]" in columns.lower()]
                yield on, area._replace(left=min(named, default=area.left), right=max(named, default=MAX_COLUMNS))
            elif name not in seen:
                for text in self._defined.get(name, ()):
                    yield from self.places(text, sheet, (*seen, name))
