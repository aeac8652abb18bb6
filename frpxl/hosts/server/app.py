"""The routes of the function server, and the guard before them."""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from frpxl.core.errors import ERROR_CODES, CellError
from frpxl.core.version import __version__
from frpxl.estimates.models import store
from frpxl.functions import FUNCTIONS, call
from frpxl.hosts.server.client import IDENTITY_HEADER

MAX_REQUEST_BYTES = 100_000_000
MAX_BATCH_CALLS = 100_000
_QUICK_BYTES = 1000  # handing a call this small to a thread would take longer than answering it
_LOOPBACK = (b"127.0.0.1", b"localhost")
_ERROR_CODES = ERROR_CODES | {"#SPILL!", "#CALC!"}


class Call(BaseModel):
    """An argument is a number, text, true or false, null for a blank, {"error": "#N/A"}, or a list of rows."""

    model_config = ConfigDict(extra="forbid")
    function: str
    arguments: list[Any] = []


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid")
    calls: list[Call] = Field(max_length=MAX_BATCH_CALLS)


@dataclass
class Session:
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    identity: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    last_used: float = field(default_factory=time.monotonic)
    busy: int = 0
    stop_requested: bool = False


class Guard:
    """Admits only requests that carry the token and do not come from a web page."""

    def __init__(self, app: ASGIApp, session: Session) -> None:
        self.app, self.session = app, session

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if refusal := self._refusal(dict(scope["headers"])):
            status, detail = refusal
            await JSONResponse({"detail": detail}, status, {"connection": "close"})(scope, receive, send)
            return
        self.session.busy += 1
        try:
            await self.app(scope, receive, send)
        finally:
            self.session.busy -= 1
            self.session.last_used = time.monotonic()

    def _refusal(self, headers: dict[bytes, bytes]) -> tuple[int, str] | None:
        # A page that has pointed its own name at 127.0.0.1 still sends that name as the host.
        if b"origin" in headers or headers.get(b"host", b"").partition(b":")[0] not in _LOOPBACK:
            return 403, "Web pages may not call this server."
        if not secrets.compare_digest(headers.get(b"authorization", b""), f"Bearer {self.session.token}".encode()):
            return 401, "Send the token of connection.json as `Authorization: Bearer TOKEN`."
        if b"transfer-encoding" in headers:
            return 411, "Send a Content-Length."
        if int(headers.get(b"content-length", 0)) > MAX_REQUEST_BYTES:
            return 413, f"A request may have at most {MAX_REQUEST_BYTES:,} bytes."
        return None


def _decode_error(value: dict[str, Any]) -> Any:
    code = value.get("error")
    return CellError(code) if isinstance(code, str) and code in _ERROR_CODES else value


_DECODER = json.JSONDecoder(object_hook=_decode_error)
_ENCODER = json.JSONEncoder(default=lambda e: {"error": e.code, "reason": e.reason}, separators=(",", ":"))


def _answer[Body: BaseModel](kind: type[Body], content: bytes, work: Callable[[Body], Any]) -> str:
    try:
        body = kind.model_validate(_DECODER.decode(content.decode()))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise HTTPException(422, f"{'.'.join(map(str, first['loc'])) or 'The body'}: {first['msg']}") from None
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"The body is not JSON in UTF-8: {error}") from None
    return _ENCODER.encode(work(body))


def _single(body: Call) -> dict[str, Any]:
    return {"result": call(body.function, *body.arguments)}


def _batch(body: Batch) -> dict[str, Any]:
    with store.snapshot():
        return {"results": [call(one.function, *one.arguments) for one in body.calls]}


def _documented(schema: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def create_app(session: Session) -> ASGIApp:
    app = FastAPI(title="frpxl", version=__version__, docs_url=None, redoc_url=None)
    one_call = Call.model_json_schema()
    calls = {"type": "array", "items": one_call, "maxItems": MAX_BATCH_CALLS}

    async def respond[Body: BaseModel](request: Request, kind: type[Body], work: Callable[[Body], Any]) -> Response:
        content = await request.body()
        quick = len(content) <= _QUICK_BYTES
        answer = _answer(kind, content, work) if quick else await run_in_threadpool(_answer, kind, content, work)
        return Response(answer, media_type="application/json", headers={IDENTITY_HEADER: session.identity})

    @app.post("/call", openapi_extra=_documented(one_call))
    async def single(request: Request) -> Response:
        """{"result": ...} is what the cell gets. An error is {"error": "#NUM!", "reason": "..."}."""
        return await respond(request, Call, _single)

    @app.post("/batch", openapi_extra=_documented({"type": "object", "properties": {"calls": calls}}))
    async def batch(request: Request) -> Response:
        """{"results": [...]}, all from the same models."""
        return await respond(request, Batch, _batch)

    @app.get("/functions")
    async def functions() -> list[dict[str, Any]]:
        """Every function, with its help."""
        return [
            {
                "name": function.name,
                "help": function.help,
                "category": function.category,
                "arguments": [{"name": a.name, "help": a.help, "optional": a.optional} for a in function.arguments],
            }
            for function in FUNCTIONS.values()
        ]

    @app.get("/health")
    async def health(response: Response) -> dict[str, str]:
        response.headers[IDENTITY_HEADER] = session.identity
        return {"status": "ok", "version": __version__}

    @app.post("/stop")
    async def stop(response: Response) -> dict[str, str]:
        """Leave, once the calls in hand are answered."""
        response.headers[IDENTITY_HEADER] = session.identity
        session.stop_requested = True
        return {"status": "stopping"}

    return Guard(app, session)
