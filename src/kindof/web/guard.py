"""Keeping other web sites out of a server that has no passwords."""

import socket
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
WILDCARDS = ("0.0.0.0", "::")
HEADERS = {
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    """Refuses a Host that is not ours, as after DNS rebinding, and any request that another site makes."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._open = app, host in WILDCARDS
        self._names = {*LOOPBACK, (socket.gethostname() if self._open else bracketed(host)).lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        problem = self._problem(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        app = JSONResponse({"error": problem}, 403) if problem else self._app
        await app(scope, receive, send_with_headers)

    def _problem(self, headers: Headers, path: str) -> str | None:
        host = headers.get("host", "").lower()
        name, colon, port = host.rpartition(":")
        name = name if colon and port.isdigit() else host
        if name not in self._names and not (self._open and _is_address(name)):
            return "this server does not answer to that host name; see `kindof serve --host`"
        foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        # Another site may link to the app, but its images and forms must not set the engine to work.
        embedded = not path.endswith("/") and headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return "requests from other sites are refused" if foreign or embedded else None


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_address(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return False
    return True


async def read_body(request: Request, megabytes: int) -> bytes:
    """Counted as it arrives, since a chunked body declares no length."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > megabytes << 20:
            raise HTTPException(413, f"the request is larger than the limit of {megabytes} MiB")
    return bytes(body)
