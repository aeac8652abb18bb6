"""A copy of a workbook with values in place of formulas.

Every formula goes, not only ours: one that stayed live would mix new inputs with frozen results. The file is one that
Excel has just saved, and its XML is edited in place because openpyxl would drop charts and much else.
"""

import re
import zipfile
from pathlib import Path

from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing

_FORMULA = re.compile(rb"<f(?: [^>]*)?(?:/>|(?<!/)>[^<]*</f>)")
_DYNAMIC_ARRAY_FLAG = re.compile(rb'(<c [^>]*?) cm="\d+"')
_TABLE_FORMULA = re.compile(rb"<(calculatedColumnFormula|totalsRowFormula)\b[^>]*>[^<]*</\1>")
_TOTALS_FUNCTION = re.compile(rb' totalsRowFunction="\w+"')
_NAME_THAT_CALLS_US = re.compile(rb"<definedName [^>]*>[^<]*\bFRP_\w+\([^<]*</definedName>", re.IGNORECASE)
_NO_NAMES = b"<definedNames></definedNames>"
_LINK_LIST = re.compile(rb"<externalReferences>.*?</externalReferences>", re.DOTALL)


def freeze(source: Path, output: Path, addin_name: str) -> int:
    """Returns how many formulas were replaced. The link to the add-in of this file name goes too."""
    if source.suffix.lower() not in (".xlsx", ".xlsm") or not zipfile.is_zipfile(source):
        raise FrpxlError("Freeze values needs an .xlsx or .xlsm workbook that has no password: save it as one first.")
    with zipfile.ZipFile(source) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    count = 0
    for name, content in parts.items():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            content, found = _FORMULA.subn(b"", content)
            parts[name] = _DYNAMIC_ARRAY_FLAG.sub(rb"\1", content)
            count += found
        elif name.startswith("xl/tables/"):
            parts[name] = _TOTALS_FUNCTION.sub(b"", _TABLE_FORMULA.sub(b"", content))
    parts["xl/workbook.xml"] = _NAME_THAT_CALLS_US.sub(b"", parts["xl/workbook.xml"]).replace(_NO_NAMES, b"")
    _drop(parts, "calcChain")
    # Links are known by their position, so ours can go only if there is no other.
    links = [content for name, content in parts.items() if name.startswith("xl/externalLinks/_rels/")]
    if all(addin_name.encode() in link.lower() for link in links):
        _drop(parts, "externalLinks")
        parts["xl/workbook.xml"] = _LINK_LIST.sub(b"", parts["xl/workbook.xml"])
    with replacing(output) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in parts.items():
            package.writestr(name, content)
    return count


def _drop(parts: dict[str, bytes], prefix: str) -> None:
    """Remove the parts under xl/ whose names start so, and the entries that list them."""
    for name in [name for name in parts if name.startswith(f"xl/{prefix}")]:
        del parts[name]
    entry = re.compile(rb'<(?:Override|Relationship) [^>]*(?:PartName|Target)="(?:/xl/)?%b[^>]*/>' % prefix.encode())
    for index in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
        parts[index] = entry.sub(b"", parts[index])
