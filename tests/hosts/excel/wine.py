"""Windows Python under Wine, as `.ci/wine` prepares it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from select import select

from tests.support import ROOT

_VERSION = "{}.{}".format(*sys.version_info)
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "frpxl-ci" / _VERSION
PYTHON, WHEELS = CACHE / "winpy" / "python.exe", CACHE / "wheels"
_MAX_SECONDS = 400
_READY = shutil.which("wine") and (PYTHON.parent / "ready").exists() and (WHEELS / "ready").exists()
MISSING = None if _READY else "needs Wine, Windows Python and Windows wheels: run .ci/wine"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def copy_checkout(folder):
    """What a user has after cloning."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "output", "dist", "docs")
    return shutil.copytree(ROOT, folder, ignore=unwanted)


class Windows:
    """A new Windows account, with no network. Its name and folders have spaces and letters of no one code page."""

    def __init__(self, folder):
        self.prefix = folder / "prefix"
        self.checkout = copy_checkout(folder / "Zoë & Łukasz 日本" / "frp xl")
        self.python = self.checkout / ".venv" / "Scripts" / "python.exe"
        self.home, self.mirror = folder / "frpxl Łódź 日本", folder / "mirror Ł"
        self.mirror.mkdir()
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": "Łukasz 日本",
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            # NumPy aborts on Wine's own ucrtbase. The others would ask to install Mono and Gecko, or open a debugger.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b",
            "WINEPATH": ";".join(map(windows_path, (PYTHON.parent, PYTHON.parent / "Library" / "bin"))),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": windows_path(WHEELS),
            "FRPXL_HOME": windows_path(self.home),
            "FRPXL_DATA_MIRROR": windows_path(self.mirror),
        }

    def run(self, program, *arguments):
        """The exit code, and all that was printed."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        printed = b""
        with subprocess.Popen(
            ["wine", program, *arguments], env=self.environment, cwd=self.checkout, **streams
        ) as wine:
            # Python under Wine needs a pipe, and Wine's services keep it open after the command has ended.
            deadline = time.monotonic() + _MAX_SECONDS
            while True:
                ended = wine.poll() is not None
                if select([wine.stdout], [], [], 0.1)[0] and (chunk := wine.stdout.read1()):
                    printed += chunk
                elif ended:
                    return wine.returncode, printed.decode("cp1252", "replace")
                if time.monotonic() > deadline:
                    wine.kill()

    def install(self, *arguments):
        return self.run(PYTHON, "install.py", *arguments)


@contextmanager
def new_windows(folder):
    windows = Windows(folder)
    windows.prefix.mkdir()
    subprocess.run(["wineserver", "-p60"], env=windows.environment, check=True)  # or Wine boots for each command
    try:
        yield windows
    finally:
        subprocess.call(["wineserver", "--kill"], env=windows.environment)  # those of this prefix alone
