"""The parts of a workbook's archive, and how they point at each other."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

CONTENT_TYPES = "[Content_Types].xml"


class Parts(NamedTuple):
    """Each is a file in the archive."""

    workbook: str
    sheets: dict[str, str]  # by the name on the tab
    visible: list[str]  # names
    styles: str | None
    strings: str | None


def parts(archive: ZipFile) -> Parts:
    """The main parts. Chart sheets are left out."""
    (workbook, *_) = related(archive, "", "officeDocument")
    worksheets = {key: target for key, kind, target in relations(archive, workbook) if kind == "worksheet"}
    tabs = {
        sheet: worksheets[value]
        for sheet in fromstring(archive.read(workbook)).iterfind("{*}sheets/{*}sheet")
        for attribute, value in sheet.attrib.items()
        if attribute.endswith("}id") and value in worksheets
    }
    return Parts(
        workbook,
        {sheet.attrib["name"]: part for sheet, part in tabs.items()},
        [sheet.attrib["name"] for sheet in tabs if sheet.get("state", "visible") == "visible"],
        *(next(iter(related(archive, workbook, kind)), None) for kind in ("styles", "sharedStrings")),
    )


def suffix(archive: ZipFile) -> str | None:
    """Of a file that Excel would accept with these very parts."""
    types = archive.read(CONTENT_TYPES)
    return ".xlsm" if b"sheet.macroEnabled.main" in types else ".xlsx" if b"sheet.main+xml" in types else None


def relations_part(part: str) -> str:
    """The file that lists what a part points at."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def relations(archive: ZipFile, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, the kind and the file of each part that this one points at."""
    stored = {name.lower(): name for name in archive.namelist()}
    if listing := stored.get(relations_part(part).lower()):
        for relation in fromstring(archive.read(listing)):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(part), relation.attrib["Target"]))
            if found := stored.get(target.lstrip("/").lower()):
                yield relation.attrib["Id"], posixpath.basename(relation.attrib["Type"]), found


def related(archive: ZipFile, part: str, *kinds: str) -> list[str]:
    """The files of these kinds that a part points at."""
    return [target for _, kind, target in relations(archive, part) if kind in kinds]


def comments(archive: ZipFile, sheet_part: str) -> list[str]:
    """The text of a sheet's comments and text boxes."""
    return [
        "".join(text.text or "" for text in element.iterfind(".//{*}t"))
        for part in related(archive, sheet_part, "comments", "drawing")
        for tag in ("comment", "p")
        for element in fromstring(archive.read(part)).iterfind(f".//{{*}}{tag}")
    ]


def number_formats(styles_xml: bytes) -> dict[int, str]:
    """The code of each cell style's number format, unless that is built in."""
    styles = fromstring(styles_xml)
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    numbers = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {at: codes[number] for at, number in enumerate(numbers) if number in codes}
