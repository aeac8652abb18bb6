"""Why Python did not start, in the same words for the add-in and the doctor.

A server that fails leaves its reason in the registry, where VBA's GetSetting can read it.
"""

import sys
from contextlib import suppress

SETTING = ("frpxl", "start", "fault")  # the application, the section and the key, as GetSetting takes them
_APPLICATION_KEY = rf"Software\VB and VBA Program Settings\{SETTING[0]}"
_SECTION_KEY = rf"{_APPLICATION_KEY}\{SETTING[1]}"

CHILD_PROCESS_RULE = "D4F940AB-401B-4EFC-AADC-AD5F3C50688A"
NOT_CREATED = "Could not create Python process"  # the DLL's words

_REBUILD = "Close Excel, delete the folder .venv beside install.py, and run install.py again."
# The path stands in place of @.
NO_PYTHON = "@ is gone. If frpxl's folder was moved, close Excel and run install.py in its new place."
NO_BASE_PYTHON = "frpxl was installed with @, which is gone. Close Excel and run install.py again."
NO_DLL = f"Cannot load @. An antivirus may have taken it: restore it from the quarantine. Or else: {_REBUILD}"
BLOCKED = (
    "Windows does not let Excel start Python. The usual cause is Microsoft Defender's rule \"Block all Office "
    f'applications from creating child processes" ({CHILD_PROCESS_RULE}). Ask your IT department to exclude @ from it. '
    "The other cause is an Excel that runs as a RemoteApp, or in a like program, which lets no child process leave it: "
    "use Excel on a full desktop."
)
STOPPED = f"Python stopped as it was starting, or took too long. Try again. If it stays so: {_REBUILD}"
MACRO_CALL_RULE = "92E97FA1-2EDF-4476-BDD6-9DD0B4DDDC7B"
NO_MACRO_CALLS = (
    f'Microsoft Defender has the rule "Block Win32 API calls from Office macros" ({MACRO_CALL_RULE}), which stops the '
    "add-in. Ask your IT department to exclude @ from it."
)


def with_path(fault: str, path: object) -> str:
    """One of the faults above, as it is shown."""
    return fault.replace("@", str(path))


def leave_for_excel(error: Exception) -> None:
    """Record why this server cannot start."""
    _write(f"Python could not load frpxl: {type(error).__name__}: {' '.join(str(error).split())[:200]}. {_REBUILD}")


def clear() -> None:
    """Forget the last server's fault."""
    _write("")


def _write(text: str) -> None:
    if sys.platform == "win32":
        import winreg

        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _SECTION_KEY) as key:
            winreg.SetValueEx(key, SETTING[2], 0, winreg.REG_SZ, text)


def left_by_server() -> str:
    """What the last server recorded, if it failed."""
    if sys.platform == "win32":
        import winreg

        with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _SECTION_KEY) as key:
            return winreg.QueryValueEx(key, SETTING[2])[0]
    return ""


def remove_setting() -> None:
    """Leave nothing in the registry."""
    if sys.platform == "win32":
        import winreg

        for key in (_SECTION_KEY, _APPLICATION_KEY):
            with suppress(FileNotFoundError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, key)
