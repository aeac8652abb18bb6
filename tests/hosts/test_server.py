"""Invariants of the real server, in its own process on loopback."""

import http.client
import json
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from frpxl import call
from frpxl.commands.train import retrain
from frpxl.estimates.models import store_writer
from frpxl.functions import FUNCTIONS
from frpxl.hosts.server.app import MAX_REQUEST_BYTES
from frpxl.hosts.server.client import Client, Unavailable, connection_file
from tests.specimens import CARBON, JOINT, simulated_carbon

TENG = {"function": "FRP_STRAIN_TENG", "arguments": CARBON}
EXPECTED = call("FRP_STRAIN_TENG", *CARBON)
SERVE = [sys.executable, "-m", "frpxl", "serve"]


def details(home):
    return json.loads(connection_file(home).read_bytes())


@pytest.fixture
def client(home):
    client = Client(home)
    yield client
    client.stop_server()


@pytest.fixture
def web(client, home):
    assert client.call("FRP_STRAIN_TENG", *CARBON) == EXPECTED
    server = details(home)
    headers = {"Authorization": f"Bearer {server['token']}"}
    with httpx.Client(
        base_url=f"http://127.0.0.1:{server['port']}", headers=headers, trust_env=False, timeout=120
    ) as web:
        yield web


def test_the_routes(web):
    assert web.get("/health").json()["status"] == "ok"
    assert [entry["name"] for entry in web.get("/functions").json()] == list(FUNCTIONS)
    assert {"/call", "/batch", "/functions", "/health"} <= set(web.get("/openapi.json").json()["paths"])
    column = {
        "function": "FRP_BOND_CATBOOST",
        "arguments": [[[35], [None], [{"error": "#DIV/0!"}], [5000]], *JOINT[1:]],
    }
    single, (good, empty, passed, slip) = web.post("/batch", json={"calls": [TENG, column]}).json()["results"]
    assert (single, good, empty) == (EXPECTED, [call("FRP_BOND_CATBOOST", *JOINT)], [None])
    assert (passed[0]["error"], slip[0]["error"]) == ("#DIV/0!", "#NUM!") and "psi" in slip[0]["reason"]


def test_only_its_user_can_call_it_and_no_web_page(web, home):
    if os.name == "posix":
        assert stat.S_IMODE(connection_file(home).stat().st_mode) == 0o600
    for headers, status in [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "null"}, 403),
        ({"Host": "page.example"}, 403),
    ]:
        for method, path in [("POST", "/call"), ("OPTIONS", "/call"), ("GET", "/openapi.json"), ("POST", "/stop")]:
            response = web.request(method, path, headers=headers)
            assert response.status_code == status and "access-control-allow-origin" not in response.headers


def test_malformed_requests_get_a_reason_and_harm_nothing(web, home):
    bodies = [
        b"",
        b"{",
        b"\xff\xfe",
        b"[]",
        b"[" * 100_000,
        b'{"function": 1}',
        b'{"function": "FRP_VERSION", "args": []}',
    ]
    for body in [*bodies, b'{"function": "x", "arguments": [%s]}' % (b"9" * 5000)]:
        response = web.post("/call", content=body)
        assert response.status_code in (400, 422) and response.json()["detail"]
    odd = b'{"function": "FRP_STRAIN_TENG", "arguments": [[[NaN], [{"error": []}], ["\\ud800"]], 40, 230, 3450, 1]}'
    assert [cell["error"] for (cell,) in web.post("/call", content=odd).json()["result"]] == [
        "#NUM!",
        "#VALUE!",
        "#VALUE!",
    ]
    with socket.create_connection(("127.0.0.1", details(home)["port"])) as raw:
        raw.sendall(b"not HTTP\r\n\r\n")
        assert b"400" in raw.recv(100)
    assert web.post("/call", json=TENG).json() == {"result": EXPECTED}


def test_an_oversized_request_is_refused_before_it_is_read(web, home):
    connection = http.client.HTTPConnection("127.0.0.1", details(home)["port"], timeout=10)
    connection.request("POST", "/call", headers={**web.headers, "Content-Length": str(MAX_REQUEST_BYTES + 1)})
    assert connection.getresponse().status == 413
    assert web.post("/call", content=iter([b"{}"])).status_code == 411


def test_many_clients_at_once_share_one_server(client, home):
    def work(D):
        own = Client(home)
        return [own.call("FRP_STRAIN_TENG", [[D]] * rows, *CARBON[1:])[0] for rows in (1, 500) * 10]

    diameters = range(100, 106)
    with ThreadPoolExecutor(len(diameters)) as pool:
        for D, answers in zip(diameters, pool.map(work, diameters), strict=True):
            assert answers == [[pytest.approx(call("FRP_STRAIN_TENG", D, *CARBON[1:]), rel=1e-12)]] * 20
    second = subprocess.run(SERVE, capture_output=True, text=True)
    assert second.returncode and "already running" in second.stderr


def test_a_killed_server_is_replaced_in_the_middle_of_a_call(web, client, home):
    first = details(home)["pid"]
    threading.Timer(0.3, os.kill, (first, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)).start()
    while details(home)["pid"] == first:
        assert client.call("FRP_STRAIN_TENG", [[150]] * 20_000, *CARBON[1:])[-1] == [pytest.approx(EXPECTED)]


@pytest.mark.skipif(os.name != "posix", reason="pauses the server with a POSIX signal")
def test_a_server_too_busy_to_greet_is_waited_for(web, home):
    server = details(home)
    os.kill(server["pid"], signal.SIGSTOP)
    threading.Timer(9, os.kill, (server["pid"], signal.SIGCONT)).start()
    assert Client(home).call("FRP_STRAIN_TENG", *CARBON) == EXPECTED
    assert details(home) == server


@pytest.mark.parametrize("content", [b"", b'{"port": 1e99}'])
def test_a_running_server_mends_its_token_file(web, home, content):
    server = details(home)
    connection_file(home).write_bytes(content)
    assert Client(home).call("FRP_STRAIN_TENG", *CARBON) == EXPECTED
    assert details(home) == server


class Stranger(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"result": 1}')

    do_POST = do_GET

    def log_message(self, *_):
        pass


def test_a_stranger_on_a_stale_port_is_not_believed_and_a_busy_port_is_named(client, home):
    with HTTPServer(("127.0.0.1", 0), Stranger) as stranger:
        threading.Thread(target=stranger.serve_forever, args=(0.01,), daemon=True).start()
        busy = subprocess.run([*SERVE, "--port", str(stranger.server_port)], capture_output=True, text=True)
        assert busy.returncode and busy.stderr.startswith(f"frpxl: Cannot listen on port {stranger.server_port}")
        connection_file(home).write_text(json.dumps({"port": stranger.server_port, "token": "old", "identity": "old"}))
        assert client.call("FRP_STRAIN_TENG", *CARBON) == EXPECTED
        stranger.shutdown()


def test_an_idle_server_leaves(home):
    subprocess.run([*SERVE, "--idle-minutes", "0.01"], check=True, timeout=120, stdout=subprocess.DEVNULL)
    assert not connection_file(home).exists()


def test_a_server_that_cannot_start_says_what_to_do(home):
    with pytest.raises(Unavailable, match="frpxl doctor"):
        Client(home, python=str(home / "no-python")).call("FRP_VERSION")


def test_no_batch_mixes_two_models(web, tmp_path):
    simulated_carbon().to_csv(tmp_path / "tests.csv", index=False)
    ids, seen = retrain(tmp_path / "tests.csv").ids, set()
    batch = {"calls": [{"function": "FRP_STRAIN", "arguments": CARBON}] * 1000}
    with ThreadPoolExecutor(1) as pool:
        for _ in range(100):
            answer = pool.submit(web.post, "/batch", json=batch)
            while not answer.done():
                store_writer.activate(ids if time.monotonic_ns() // 10_000_000 % 2 else ["shipped"])
                time.sleep(0.003)
            (only,) = set(answer.result().json()["results"])
            seen.add(only)
            if len(seen) == 2:
                break
    assert len(seen) == 2
