"""Each of install.py's refusals, with stand-ins for other Pythons and for pip's package server."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")

SOUND = {"version": [3, 14], "size": 2**63 - 1, "platform": "win-amd64", "home": r"C:\Python314", "free": 0}
STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
UNFIT = [
    ({"version": [3, 13]}, "is version 3.13"),
    ({"version": [3, 15]}, "is version 3.15"),
    ({"size": 2**31 - 1, "platform": "win32"}, "is 32-bit"),
    ({"platform": "win-arm64"}, "is built for win-arm64"),
    ({"platform": "mingw_x86_64"}, "is built for mingw_x86_64"),
    ({"free": 1}, "is a free-threaded build"),
    ({"home": STORE}, "is the Microsoft Store's"),
]


@pytest.fixture
def script(tmp_path, monkeypatch):
    """install.py's names, in a folder of its own, on a computer with no other Python."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return runpy.run_path(shutil.copy(ROOT / "install.py", tmp_path))["main"].__globals__


def program(file, printed, code=0):
    file.write_text(f"#!/bin/sh\n/bin/cat <<'END'\n{printed}\nEND\nexit {code}\n")
    file.chmod(0o755)
    return str(file)


def fake_python(file, **facts):
    return program(file, json.dumps(list((SOUND | facts).values())))


@pytest.mark.parametrize(("facts", "words"), UNFIT)
def test_an_unfit_python_is_told_which_to_get_and_nothing_is_made(script, tmp_path, monkeypatch, facts, words):
    monkeypatch.setattr(sys, "executable", fake_python(tmp_path / "python", **facts))
    with pytest.raises(SystemExit, match=f"this one {words}.*Install Python 3.14 from https://www.python.org"):
        script["main"]([])
    assert not (tmp_path / ".venv").exists()


def test_a_fit_python_that_the_launcher_lists_is_used_instead(script, tmp_path, monkeypatch):
    newest = fake_python(tmp_path / "newest", version=[3, 15])
    store, fit = fake_python(tmp_path / "store", home=STORE), fake_python(tmp_path / "Program Files python")
    listing = (
        f"Installed Pythons\r\n -V:3.15 *        {newest}\r\n -V:3.12  {store}\r\n -3.9-64  gone\r\n -3.14-64 {fit} *"
    )
    program(tmp_path / "bin" / "py", listing)
    monkeypatch.setattr(sys, "executable", newest)
    assert script["suitable_python"]() == fit


def test_this_python_is_fit(script):
    assert script["suitable_python"]() == sys.executable
    assert script["VERSION"] == (ROOT / ".python-version").read_text().strip()


def test_an_environment_that_cannot_be_made_names_the_missing_package(script, tmp_path):
    script["suitable_python"] = lambda: program(tmp_path / "python", "ensurepip is not available", 1)
    with pytest.raises(SystemExit, match="install python3-venv"):
        script["main"]([])


@pytest.mark.parametrize(
    ("logged", "advice"),
    [
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("HINT: This error might have occurred since this system does not have Windows Long Path support", "too long"),
        ("PermissionError: [WinError 32] The process cannot access the file", "A file is in use"),
        ("connection error: [SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution found", "PIP_CERT"),
        ("ERROR: THESE PACKAGES DO NOT MATCH THE HASHES", "Its reason is above"),
    ],
)
def test_pips_faults_are_told_apart(script, tmp_path, logged, advice):
    (tmp_path / ".venv").mkdir()
    script["python"] = lambda *_: script["PIP_LOG"].write_text(logged)
    with pytest.raises(SystemExit, match=advice) as stop:
        script["pip_install"]("numpy")
    assert "connection" not in str(stop.value)


class SourceOnly(BaseHTTPRequestHandler):
    """A package server with one library that has no wheel, which fails for any other."""

    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200 if "compiled" in self.path else 503)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b'<a href="/files/compiled-1.0.tar.gz">compiled-1.0.tar.gz</a>')

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("library", "advice"),
    [("compiled", "no ready-made"), ("unreachable", "Check the connection"), ("hatchling", "Check the connection")],
)
def test_real_pip_never_fetches_source_and_blames_the_connection_only_when_it_failed(
    script, tmp_path, monkeypatch, library, advice
):
    for name in [name for name in os.environ if name.startswith("PIP_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with HTTPServer(("127.0.0.1", 0), SourceOnly) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {"CONFIG_FILE": os.devnull, "RETRIES": "0", "INDEX_URL": f"http://127.0.0.1:{server.server_port}"}
        for name, value in settings.items():
            monkeypatch.setenv(f"PIP_{name}", value)
        (tmp_path / ".venv").mkdir()
        script["PYTHON"] = sys.executable
        with pytest.raises(SystemExit, match=advice):
            script["pip_install"](*(["-e", str(ROOT)] if library == "hatchling" else [library]))
        server.shutdown()
    assert server.asked[0] == f"/{library}/" and not [path for path in server.asked if "tar.gz" in path]


@pytest.mark.parametrize(("option", "code"), [("--uninstall", 0), ("--help", 0), ("--unistall", 2)])
def test_other_options_neither_install_nor_remove_an_environment_that_is_not_ours(tmp_path, option, code):
    (tmp_path / ".venv").mkdir()
    assert subprocess.run([sys.executable, shutil.copy(ROOT / "install.py", tmp_path), option]).returncode == code
    assert list((tmp_path / ".venv").iterdir()) == []
