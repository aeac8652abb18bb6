"""Invariants of downloading, against a loopback server, and the counts of the real databases."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from typer.testing import CliRunner

from frpxl import FrpxlError
from frpxl.cli import app
from frpxl.core.units import KSI
from frpxl.estimates import databases
from frpxl.estimates.databases import sources
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH

CONTENT = b"an invented table\n" * 500


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        fault = self.path.split("/")[1]
        body = CONTENT.upper() if fault == "altered" else CONTENT
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def source(monkeypatch):
    invented = sources.SOURCES[0]._replace(sha256=hashlib.sha256(CONTENT).hexdigest())
    monkeypatch.setattr(sources, "SOURCES", (invented,))
    return invented


@pytest.fixture
def serve(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.requests = 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def use(fault):
            monkeypatch.setenv("FRPXL_DATA_MIRROR", f"http://127.0.0.1:{server.server_port}/{fault}/")
            return server

        yield use
        server.shutdown()


def test_a_table_is_fetched_once_and_again_when_damaged(source, serve):
    server = serve("none")
    assert databases.download() == databases.download() == []
    assert (source.read(), server.requests) == (CONTENT, 1)
    source.local_path.write_bytes(CONTENT[:-1])
    with pytest.raises(FrpxlError, match="damaged"):
        source.read()
    assert databases.download() == []
    assert source.read() == CONTENT


@pytest.mark.parametrize(("fault", "cause"), [("cut", "cut off"), ("altered", "SHA-256"), ("missing", "404")])
def test_a_failed_download_is_one_line_and_leaves_nothing(source, serve, fault, cause):
    serve(fault)
    (line,) = databases.download()
    assert cause in line and source.file in line and "\n" not in line
    assert list(source.local_path.parent.iterdir()) == []


def test_the_home_of_a_table_is_pinned_to_a_commit(monkeypatch):
    monkeypatch.delenv("FRPXL_DATA_MIRROR")
    address = sources.SOURCES[1].address()
    assert address.startswith("https://raw.githubusercontent.com/GuiqianLi/")
    assert "/a47c2a515ced78e7ecb1ef52cf774169f536f6c0/Data%20%20for%20FRP" in address


def test_without_databases_the_message_says_what_to_do():
    result = CliRunner().invoke(app, ["data"])
    assert (result.exit_code, result.output.count("Could not fetch")) == (1, 6)
    with pytest.raises(FrpxlError, match="frpxl data"):
        databases.load(BOND)


@pytest.mark.parametrize(("problem", "count", "series"), [(BOND, 1609, 58), (STRAIN, 119, 9), (STRENGTH, 155, 15)])
def test_the_row_notes_leave_these_tests_and_all_pass_the_screen(published, problem, count, series):
    tests = databases.load(problem)
    assert (len(tests), tests["series"].nunique()) == (count, series)
    assert problem.test_screen.refusals(tests[problem.test_screen.names].to_numpy().T) == {}


def test_the_shifted_eco_column_is_not_used(published):
    tests = databases.load(STRAIN)
    assert set(tests["source"][tests["eco"].notna()]) == {"wang-2021"}


def test_a_repeat_is_recognised_after_rounding_in_us_units(published):
    known = databases.load(BOND)
    retyped = known.assign(fc=(known["fc"] / KSI).round(2) * KSI)[known["fc"] > 15]
    assert (databases.repeats_of(BOND, retyped, known) >= 0).all()
    assert np.all(databases.repeats_of(BOND, known.assign(Pu=known["Pu"] * 20), known) == -1)
