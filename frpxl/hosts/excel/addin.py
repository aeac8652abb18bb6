"""Building frpxl.xlam: pyOpenVBA's empty add-in, with our modules and ribbon."""

import re
import sys
import zipfile
from importlib.metadata import version
from io import BytesIO
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from frpxl import paths
from frpxl.commands.workbook.builder.printing import PRINTED_CELLS
from frpxl.core.files import replacing
from frpxl.functions import FUNCTIONS
from frpxl.hosts.excel import start_faults, wrappers
from frpxl.xlsx.style import UNCALCULATED

FILE_NAME = "frpxl.xlam"
XLWINGS_VERSION = version("xlwings")
RIBBON_PART = "customUI/customUI.xml"
# The year must be that of the ribbon's namespace.
_RIBBON_RELATIONSHIP = (
    '<Relationship Id="rIdRibbon" Type="http://schemas.microsoft.com/office/2006/relationships/ui/extensibility" '
    f'Target="{RIBBON_PART}"/>'
)

# -I keeps PYTHONPATH and the current folder off sys.path. The DLL fills in $(CLSID).
SERVER_COMMAND = r".\pythonw.exe -I -m frpxl.hosts.excel $(CLSID)"


class Places(NamedTuple):
    """What the add-in needs of one Windows environment."""

    pythonw: PureWindowsPath
    base_python: PureWindowsPath  # which an environment's own only starts
    dll_folder: PureWindowsPath

    @classmethod
    def of(cls, python: str) -> Places:
        folder = PureWindowsPath(python).parent
        pythonw = folder / "pythonw.exe"
        base = PureWindowsPath(sys.base_prefix, pythonw.name) if python == sys.executable else pythonw
        # pip puts xlwings' DLLs in the root of the environment.
        return cls(pythonw, base, folder.parent if folder.name.lower() == "scripts" else folder)


def ribbon_xml() -> bytes:
    return (paths.bundled("workbook") / "ribbon.xml").read_bytes()


def modules(python: str = sys.executable) -> dict[str, str]:
    """The VBA source of each module, for this Windows interpreter."""
    places = Places.of(python)
    sources = {
        file.stem: file.read_text("ascii") for file in sorted((paths.bundled("workbook") / "vba").glob("[A-Z]*"))
    }
    texts = places._asdict() | vars(start_faults)
    texts |= {"python_folder": places.pythonw.parent, "command": SERVER_COMMAND, "uncalculated": UNCALCULATED}
    texts["printed"] = PRINTED_CELLS
    code = {"xlwings": XLWINGS_VERSION, "setting": ", ".join(map(wrappers.literal, start_faults.SETTING))}
    for name, source in sources.items():
        sources[name] = re.sub(r"{{(\w+)}}", lambda found: code.get(found[1]) or _text(texts[found[1]]), source)
    sources["FrpFunctions"] = wrappers.functions_module(FUNCTIONS.values())
    sources["FrpHelp"] = wrappers.help_module(FUNCTIONS.values())
    return {name: source.replace("\n", "\r\n") for name, source in sources.items()}


def _text(content: object) -> str:
    """In pieces, since each letter past ASCII takes 14 of the 1,023 characters of a VBA line."""
    text = str(content)
    return " & _\n        ".join(wrappers.literal(text[start : start + 60]) for start in range(0, len(text), 60))


def build(python: str = sys.executable) -> bytes:
    """The same frpxl and interpreter always give the same bytes."""
    from pyopenvba import ExcelFile

    with TemporaryDirectory() as scratch:
        draft = Path(scratch, FILE_NAME)
        with ExcelFile.create_new(Path(scratch, "empty.xlam")) as file:
            project = file.vba_project()
            project.delete_module("Module1")
            for name, source in modules(python).items():
                if name in file.module_names():
                    file.set_module(name, source)
                else:
                    project.add_module(name, source)
            file.save(draft)
        return _with_our_ribbon(draft)


def _with_our_ribbon(draft: Path) -> bytes:
    with zipfile.ZipFile(draft) as source:
        parts = {name: source.read(name) for name in source.namelist()} | {RIBBON_PART: ribbon_xml()}
    end = b"</Relationships>"
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(end, _RIBBON_RELATIONSHIP.encode() + end)
    parts["docProps/core.xml"] = re.sub(
        rb"(<dc:creator>|<cp:lastModifiedBy>)[^<]*", rb"\1frpxl", parts["docProps/core.xml"]
    )
    built = BytesIO()
    with zipfile.ZipFile(built, "w") as target:
        for name, content in parts.items():
            target.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return built.getvalue()


def is_current(file: Path, python: str = sys.executable) -> bool:
    return file.is_file() and file.read_bytes() == build(python)


def write(output: Path, python: str = sys.executable) -> None:
    with replacing(output) as scratch:
        scratch.write_bytes(build(python))
