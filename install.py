"""Installs frpxl for this user, in a private environment beside this file. Run it again to upgrade.

python install.py                   install, and fill the example sheets into output/
python install.py --test [ARGS]     run the tests, passing ARGS to pytest; registers no add-in
python install.py --test --quick    run all but the slow tests, in about two minutes
python install.py --uninstall       remove the add-ins and the environment, and keep your models
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

# This file must start on any Python 3.6 or later, to say which one frpxl needs.
VERSION = "3.14"  # as in .python-version: CatBoost has no wheel for a later one
ROOT = Path(__file__).absolute().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = ENVIRONMENT / "frpxl-installed"
PIP_LOG = ENVIRONMENT / "pip.log"

FACTS = """import json, sys, sysconfig
print(json.dumps([sys.version_info[:2], sys.maxsize, sysconfig.get_platform(), sys.base_prefix,
                  sysconfig.get_config_var("Py_GIL_DISABLED")]))"""
# What pip's log says, and the advice for it. The first that fits is given.
PIP_FAULTS = (
    (r"No space left|WinError 112", "The disk is full. frpxl needs about 1.5 GB."),
    (
        r"Long Path support|WinError 206|File name too long",
        "A path is too long for this system. Move this folder nearer the root of the drive.",
    ),
    (
        r"WinError (5|32)\]|Permission denied",
        "A file is in use, or may not be written. Close Excel and LibreOffice, or move this folder to one of your own.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package server's certificate is not trusted. Ask your IT department for theirs, and set PIP_CERT to it.",
    ),
    (
        r"Could not fetch URL.*(connection error|timed out|too many|(40[137]|5\d\d) \w+ Error)"
        r"|^\S+ ERROR:.*(Timeout|Connection)|^\S+ [\w.]+(Timeout|Protocol|Proxy)Error|incomplete-download"
        r"|No matching distribution found for hatchling",  # which is asked for first, and suits every Python
        "The package server cannot be reached. Check the connection; behind a proxy, set HTTPS_PROXY.",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "A library has no ready-made package for this Python on this system, or your package server lacks it.",
    ),
)


def objection(interpreter: object) -> str:  # Python 2 stops here. frpxl needs Python 3.14, from python.org.
    """Why frpxl cannot use this Python, or nothing."""
    try:
        facts = subprocess.check_output([str(interpreter), "-I", "-c", FACTS], stderr=subprocess.DEVNULL, timeout=60)
        version, largest_size, platform, home, is_free_threaded = json.loads(facts)
    except (OSError, ValueError, subprocess.SubprocessError):
        return "does not start"
    version = "{}.{}".format(*version)
    objections = (
        (version != VERSION, f"is version {version}"),
        (largest_size < 2**32, "is 32-bit"),
        (platform.startswith(("win", "mingw")) and platform != "win-amd64", f"is built for {platform}"),
        (is_free_threaded, "is a free-threaded build"),
        ("windowsapps" in home.lower(), "is the Microsoft Store's, whose files Excel cannot see"),
    )
    return next((text for holds, text in objections if holds), "")


def other_pythons() -> "list[str]":
    """Those that Windows' launcher lists, and the one on the PATH."""
    found = [shutil.which(f"python{VERSION}")]
    launcher = shutil.which("py")
    if launcher:
        listing = subprocess.run([launcher, "-0p"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        found = [*re.findall(r"(?m)^ *-\S+[ *\t]+(.+?)[ *\r]*$", os.fsdecode(listing)), *found]
    return [path for path in found if path]


def suitable_python() -> str:
    """This one if it will do, or else another on this computer. Stops, saying which to get, if there is none."""
    fault = objection(sys.executable)
    if not fault:
        return sys.executable
    for candidate in other_pythons():
        if not objection(candidate):
            print(f"This Python {fault}, so frpxl uses {candidate}", flush=True)
            return candidate
    which = ' Choose "Windows installer (64-bit)", also on an ARM computer.' if os.name == "nt" else ""
    sys.exit(
        f"frpxl needs 64-bit Python {VERSION}, and this one {fault}. Install Python {VERSION} from "
        f"https://www.python.org/downloads/ and run install.py again.{which}"
    )


def python(*arguments: object) -> int:
    """Run the environment's Python, out of the reach of PYTHONPATH."""
    return subprocess.call([str(PYTHON), "-I", *map(str, arguments)], cwd=str(ROOT))


def environment_works() -> bool:
    check = [str(PYTHON), "-I", "-X", "utf8", "-m", "pip", "--version"]  # which prints a path, in any script
    return not objection(PYTHON) and subprocess.call(check, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    interpreter = suitable_python()
    print(f"Making a private environment in {ENVIRONMENT}", flush=True)
    if subprocess.call([interpreter, "-I", "-m", "venv", "--clear", str(ENVIRONMENT)]):
        mend = "Close Excel and LibreOffice" if os.name == "nt" else "On Debian or Ubuntu, install python3-venv"
        sys.exit(f"Could not make the environment, for the reason above. {mend}, and check that this folder is yours.")
    RECEIPT.write_text("")  # so that --uninstall knows it as ours


def pip_install(*arguments: str) -> None:
    """Compiles nothing, and stops with the cause if pip fails."""
    PIP_LOG.write_bytes(b"")
    # Or the pip that pip starts would stop at printing a path that is outside Windows' code page.
    os.environ.setdefault("PYTHONIOENCODING", ":backslashreplace")
    options = ("-q", "--no-compile", "--disable-pip-version-check", "--only-binary", ":all:", "--log", PIP_LOG)
    try:
        failed = python("-m", "pip", "install", *options, *arguments)
    finally:
        # Before 3.12.4, Python reads a .pth file in Windows' code page, and so misreads a path that is not ASCII.
        for link in ENVIRONMENT.glob("Lib/site-packages/*frpxl.pth"):
            link.write_text(os.path.relpath(str(ROOT), str(link.parent)))
    if failed:
        log = PIP_LOG.read_text("utf-8", "replace")
        advice = (text for pattern, text in PIP_FAULTS if re.search(pattern, log, re.MULTILINE))
        sys.exit(f"pip failed. {next(advice, 'Its reason is above.')} The whole log is {PIP_LOG}")
    PIP_LOG.unlink()  # it may name a private package server


def install(extras: str = "") -> None:
    """Quick when neither the dependencies, the version nor this folder's place has changed."""
    if not environment_works():
        make_environment()
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "frpxl/core/version.py"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    if RECEIPT.exists() and RECEIPT.read_text() in (wanted + extras, wanted + "[test]"):
        return
    print("Installing frpxl and its libraries. The first time, this downloads about 200 MB.", flush=True)
    # One of the tests' tools needs this on Windows. It is plain Python, published as source alone.
    exception = ["--no-binary", "win-unicode-console"] if extras else []
    pip_install(*exception, "-e", "." + extras)
    RECEIPT.write_text(wanted + extras)


def uninstall() -> int:
    if not RECEIPT.exists():
        print("frpxl is not installed from this folder.")
        return 0
    if RECEIPT.read_text():
        if not environment_works():
            install()  # it is frpxl that knows where its add-ins are
        if python("-m", "frpxl", "setup", "--uninstall"):
            return 1
    shutil.rmtree(ENVIRONMENT)
    print(f"Removed {ENVIRONMENT}")
    return 0


def main(arguments: "list[str]") -> int:
    if arguments[:1] == ["--test"]:
        install("[test]")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the tests' processes compiles every library again
        return python("-m", "pytest", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder", *arguments[1:])
    if arguments == ["--uninstall"]:
        return uninstall()
    if arguments:
        print(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    install()
    return python("-m", "frpxl", "setup", "--output", ROOT / "output")


if __name__ == "__main__":
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"install.py: {error}. Close Excel and LibreOffice and try again, or see docs/troubleshooting.md.")
