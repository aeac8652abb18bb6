"""Installing the add-in into LibreOffice, with LibreOffice's own unopkg."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.hosts.calc import extension
from frpxl.hosts.server.client import Client

OLDEST_TESTED = (25, 2)
_USUAL_FOLDERS = (
    *(Path(os.environ[name], "LibreOffice", "program") for name in ("ProgramFiles",) if name in os.environ),
    Path("/Applications/LibreOffice.app/Contents/MacOS"),
    *sorted(Path("/opt").glob("libreoffice*/program"), reverse=True),
)


def program(name: str) -> str | None:
    """The path of soffice or unopkg, if LibreOffice is installed."""
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, _USUAL_FOLDERS)]))


def found() -> bool:
    return program("unopkg") is not None


def _run(name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    path = program(name)
    if path is None:
        raise FrpxlError("LibreOffice was not found.")
    # Where LibreOffice embeds the system's Python, another python3 earlier on the PATH derails it.
    environment = (
        os.environ if os.name == "nt" else {**os.environ, "PATH": os.defpath + os.pathsep + os.environ["PATH"]}
    )
    try:
        return subprocess.run(
            [path, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=180,
            env=environment,
        )
    except subprocess.TimeoutExpired:
        raise FrpxlError(f"LibreOffice's {name} did not finish: close LibreOffice and try again.") from None


def _unopkg(verb: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom unopkg has no per-user install
    return _run("unopkg", verb, *(["--shared"] if is_root else []), *arguments)


def _require(result: subprocess.CompletedProcess[str], doing: str, by_hand: str) -> None:
    if result.returncode:
        said = " ".join((result.stderr or result.stdout).split())[:300]
        raise FrpxlError(
            f"LibreOffice could not {doing} the add-in. Close it and try again; on Linux it also needs its Python "
            f"support (python3-uno). It said: {said} "
            f"You can also {doing} it in LibreOffice itself: Tools > Extensions > {by_hand}"
        )


def install(settings: Sequence[str] = ()) -> str:
    """Install or upgrade, and say so. `settings` are LibreOffice's -env: options, for another profile."""
    if not found():
        return "LibreOffice was not found, so its add-in is not installed."
    file = paths.home() / "calc" / "frpxl.oxt"
    extension.build(file)
    _require(_unopkg("add", "--force", str(file), *settings), "install", f"Add, and choose {file}")
    Client(paths.home()).stop_server()  # it would go on running the old code
    return "The add-in for LibreOffice Calc is installed. If LibreOffice is open, restart it."


def installed(settings: Sequence[str] = ()) -> bool:
    return found() and _unopkg("list", extension.IDENTIFIER, *settings).returncode == 0


def uninstall(settings: Sequence[str] = ()) -> str:
    Client(paths.home()).stop_server()
    if not installed(settings):
        return "LibreOffice has no frpxl add-in."
    _require(_unopkg("remove", extension.IDENTIFIER, *settings), "remove", "frpxl > Remove")
    return "The add-in for LibreOffice Calc is removed."


def diagnose(settings: Sequence[str] = ()) -> list[tuple[bool, str]]:
    if not found():
        return [(True, "LibreOffice is not installed; only Calc users need it.")]
    lines = []
    if version := re.search(r"(\d+)\.(\d+)", _run("soffice", "--version", *settings).stdout):
        recent = (int(version[1]), int(version[2])) >= OLDEST_TESTED
        advice = (
            "" if recent else ": older versions lose the function names in .xlsx files, so upgrade to 25.2 or later"
        )
        lines.append((recent, f"LibreOffice {version[0]}{advice}."))
    if installed(settings):
        return [*lines, (True, "Calc's add-in is installed.")]
    return [*lines, (False, "Calc's add-in is not installed: close LibreOffice and run `python install.py`.")]
