"""The add-in in the user's XLSTART folder, which Excel trusts and loads at each start.

It needs no administrator, and no registry key, which a running Excel would overwrite as it quits.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.functions import FUNCTIONS, call
from frpxl.hosts.excel import addin, client, policies, start_faults, wire
from frpxl.hosts.excel.log import log_file
from frpxl.hosts.excel.self_test import typical_arguments

_REINSTALL = "Close Excel and run install.py again."
_PRIVATE_COPY = (
    "Windows keeps what this Python writes in a private copy of AppData, which Excel cannot see. That is so for the "
    "Microsoft Store's Python. Install Python from python.org, and run install.py with it."
)


def registered_file() -> Path:
    return user_data_path(roaming=True) / "Microsoft" / "Excel" / "XLSTART" / addin.FILE_NAME


def _is_private_copy(file: Path) -> bool:
    return "LocalCache" in Path(os.path.realpath(file)).parts


def install() -> str:
    """An add-in that is up to date is left alone, so Excel may be open."""
    file = registered_file()
    if addin.is_current(file):
        return f"The Excel add-in is up to date: {file}"
    try:
        addin.write(file)
    except FrpxlError as error:
        raise FrpxlError(f"{error} {_REINSTALL}") from error
    if _is_private_copy(file):
        file.unlink()
        raise FrpxlError(_PRIVATE_COPY)
    return f"Installed the Excel add-in: {file}. Restart Excel, and click Self-test on the FRP tab."


def uninstall() -> str:
    try:
        registered_file().unlink(missing_ok=True)
    except PermissionError as error:
        raise FrpxlError(f"Cannot remove {registered_file()}: close Excel and try again.") from error
    start_faults.remove_setting()
    return "The Excel add-in is removed."


def diagnose() -> Iterator[tuple[bool, str]]:
    """Each link from Excel to a function, on Windows."""
    if not client.dll_file(32).is_file():
        yield False, "For 32-bit Excel: " + start_faults.with_path(start_faults.NO_DLL, client.dll_file(32))
    file = registered_file()
    if not file.is_file():
        yield False, f"The add-in is not registered: {file} is missing. Run install.py again."
    elif _is_private_copy(file):
        yield False, _PRIVATE_COPY
    elif not addin.is_current(file):
        yield False, f"The add-in is damaged, or was built for another frpxl or Python. {_REINSTALL}"
    else:
        yield True, f"The add-in is registered, and was built for this frpxl and this Python: {file}"
    for obstacle in policies.obstacles(str(addin.Places.of(sys.executable).pythonw), str(file)):
        yield False, obstacle
    yield from _ask_the_server()


def _ask_the_server() -> Iterator[tuple[bool, str]]:
    name = "FRP_STRAIN_TENG"
    arguments = typical_arguments(FUNCTIONS[name])
    try:
        with client.server_as_excel_starts_it() as server:
            answer = wire.unpack(client.send(server, name, tuple(arguments)))
            (folder,) = client.send(server, "folder", ())
    except Exception as error:  # COM's errors have no narrower base
        yield False, f"The COM server does not answer. {' '.join(str(error).split())} The log is {log_file()}."
        return
    right = answer == [[call(name, *arguments)]]
    yield right, f"The COM server answers {name}" + ("" if right else f" wrongly, with {answer}. {_REINSTALL}")
    if Path(folder) != paths.home():
        where = "FRPXL_HOME is set for this window only: set it for your account in Windows' settings."
        yield True, f"Excel keeps its models and tests in {folder}, not in {paths.home()}. {where}"
