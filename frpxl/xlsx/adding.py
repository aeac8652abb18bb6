"""Adding an empty sheet to a workbook."""

import posixpath
import re
from itertools import count
from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

from frpxl.xlsx import package
from frpxl.xlsx.sheet_xml import PREFIX

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


def with_empty_sheet(archive: ZipFile, name: str) -> tuple[str, dict[str, bytes]]:
    """The sheet's part, and the content of each part that changes. A sheet of that name is emptied."""
    parts = package.parts(archive)
    workbook, listing = archive.read(parts.workbook), package.relations_part(parts.workbook)
    # The strict form of the format has other namespaces.
    main, relationships = (
        (b"http://purl.oclc.org/ooxml/spreadsheetml/main", "http://purl.oclc.org/ooxml/officeDocument/relationships")
        if b"purl.oclc.org/ooxml/spreadsheetml" in workbook
        else (
            b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
            "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        )
    )
    empty = (
        b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<worksheet xmlns="%s"><sheetData/></worksheet>'
        % main
    )
    if name in parts.sheets:
        return parts.sheets[name], {parts.sheets[name]: empty}
    relations, taken = archive.read(listing), " ".join(archive.namelist()).lower()
    first = 1 + max(map(int, re.findall(rb"""sheetId=["'](\d+)""", workbook)))
    number = next(n for n in count(first) if f"/sheet{n}.xml" not in taken and b"frpxl%d" % n not in relations)
    target = f"worksheets/sheet{number}.xml"
    part = posixpath.join(posixpath.dirname(parts.workbook), target)
    tab = f'sheet xmlns:r="{relationships}" name={quoteattr(name)} sheetId="{number}" r:id="frpxl{number}"'
    relation = f'Relationship Id="frpxl{number}" Type="{relationships}/worksheet" Target="{target}"'
    override = f'Override PartName="/{part}" ContentType="{_SHEET_TYPE}"'
    return part, {
        part: empty,
        parts.workbook: _appended(workbook, b"sheets", tab),
        listing: _appended(relations, b"Relationships", relation),
        package.CONTENT_TYPES: _appended(archive.read(package.CONTENT_TYPES), b"Types", override),
    }


def _appended(xml: bytes, parent: bytes, child: str) -> bytes:
    return re.sub(rb"</(%s)%s\s*>" % (PREFIX, parent), lambda end: b"<%s%s/>%s" % (end[1], child.encode(), end[0]), xml)
