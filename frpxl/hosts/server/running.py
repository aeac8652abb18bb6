"""Running the server: one for each FRPXL_HOME, which leaves when it is long idle."""

import json
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from frpxl import paths
from frpxl.core.errors import FrpxlError
from frpxl.core.files import replacing
from frpxl.hosts.server.app import Session, create_app
from frpxl.hosts.server.client import connection_file

_WATCH_SECONDS = 0.2


class AlreadyRunning(FrpxlError):
    pass


def serve(port: int, idle_seconds: float, announce: Callable[[str], None]) -> None:
    """Port 0 takes any free one. With `idle_seconds` 0 the server stays until it is stopped."""
    file = connection_file(paths.home())
    file.parent.mkdir(parents=True, exist_ok=True)
    file.parent.chmod(0o700)
    try:
        # The wait covers a server that is just leaving.
        lock = FileLock(file.with_name("running.lock")).acquire(timeout=1)
    except Timeout:
        raise AlreadyRunning(f"A server is already running: its port and token are in {file}.") from None
    with lock, _listen(port) as listener:
        session, port = Session(), listener.getsockname()[1]
        details = {"port": port, "token": session.token, "identity": session.identity, "pid": os.getpid()}
        published = json.dumps(details).encode()
        config = uvicorn.Config(
            create_app(session),
            lifespan="off",
            ws="none",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=600,
        )
        server = uvicorn.Server(config)
        _publish(file, published)
        announce(f"Listening on http://127.0.0.1:{port}. The token is in {file}.")
        watcher = threading.Thread(target=_watch, args=(server, session, idle_seconds, file, published), daemon=True)
        watcher.start()
        try:
            server.run([listener])
        finally:
            server.should_exit = True
            watcher.join()
            file.unlink(missing_ok=True)


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port), backlog=1024)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise FrpxlError(f"Cannot listen on port {port}: {cause}. Leave --port out to take a free one.") from error
    # Without this, the body of each answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _publish(file: Path, content: bytes) -> None:
    with replacing(file) as scratch:
        scratch.touch(mode=0o600)
        scratch.write_bytes(content)


def _watch(server: uvicorn.Server, session: Session, idle_seconds: float, file: Path, published: bytes) -> None:
    while not server.should_exit:
        time.sleep(_WATCH_SECONDS)
        idle = not session.busy and 0 < idle_seconds < time.monotonic() - session.last_used
        if idle or session.stop_requested or not file.parent.exists():
            server.should_exit = True
            return
        # Clients can find this server only through the file, and no other can start while it runs.
        with suppress(OSError, FrpxlError):
            if not file.exists() or file.read_bytes() != published:
                _publish(file, published)
