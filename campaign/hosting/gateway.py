"""What stands between the web server and Django.

Django's own ASGI handler takes a new thread and a new database connection for each request. Here
it runs as WSGI on a few lasting threads, which never wait for a slow visitor.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from campaign.core.limits import MB
from campaign.core.request_limits import MOST_WITH_AN_EXPORT, TOO_LARGE
from campaign.core.stack_room import with_stack_room
from campaign.live.holding import HoldStreams

THREADS = 4
QUEUED_CHUNKS = 4096
"""16 MB of a file. A thread waits for a slow download only if it is larger, as a backup can be."""
STALLED_SECONDS = 120
CHUNK = MB // 4


def around(site: Any) -> ASGIApp:
    """Return the ASGI application for Django's WSGI one."""
    threads: Any = WSGIMiddleware(with_stack_room(site), THREADS, QUEUED_CHUNKS)
    return HoldStreams(WholeRequests(threads))


class TooLarge(Exception):
    """A request is larger than any route takes."""


class WholeRequests:
    """ASGI middleware that passes a request on only when all of its body has arrived."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        with SpooledTemporaryFile(max_size=CHUNK) as body:
            try:
                size = await _gather(Request(scope, receive), body)
            except TooLarge:
                await _refusal(scope, 413, TOO_LARGE)(scope, receive, send)
            except (TimeoutError, ClientDisconnect):
                await _refusal(scope, 408, "The upload stalled.")(scope, receive, send)
            except OSError as error:
                why = f"The upload could not be stored: {error.strerror}."
                await _refusal(scope, 507, why)(scope, receive, send)
            else:
                await self._pass_on(scope, body, size, send)

    async def _pass_on(self, scope: Scope, body: IO[bytes], size: int, send: Send) -> None:
        async def replay() -> Message:
            chunk = body.read(CHUNK)
            return {"type": "http.request", "body": chunk, "more_body": body.tell() < size}

        headers = [(name, value) for name, value in scope["headers"] if _is_passed_on(name)]
        headers.append((b"content-length", b"%d" % size))
        await self.app({**scope, "headers": headers}, replay, send)


async def _gather(request: Request, body: IO[bytes]) -> int:
    """Write the request's body to a file, rewind that, and return its size."""
    if int(request.headers.get("Content-Length", 0)) > MOST_WITH_AN_EXPORT:
        raise TooLarge
    size = 0
    async with asyncio.timeout(STALLED_SECONDS) as deadline:
        async for chunk in request.stream():
            size += body.write(chunk)
            if size > MOST_WITH_AN_EXPORT:
                raise TooLarge
            deadline.reschedule(asyncio.get_running_loop().time() + STALLED_SECONDS)
    body.seek(0)
    return size


def _is_passed_on(header: bytes) -> bool:
    """Say whether Django gets a header. In WSGI, one with an underscore could pose as another."""
    return b"_" not in header and header not in (b"content-length", b"transfer-encoding")


def _refusal(scope: Scope, status: int, why: str) -> Response:
    """Return the answer to a request that Django never sees. The rest of it is not read."""
    headers = {"Connection": "close"}
    if scope["path"].startswith("/api/"):
        return JSONResponse({"detail": why}, status, headers)
    return PlainTextResponse(why, status, headers)
