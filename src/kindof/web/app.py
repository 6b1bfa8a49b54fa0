"""The web app, put together and served."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, Router
from starlette.types import Receive, Scope, Send

from kindof.errors import KindofError
from kindof.language import BUILT_IN
from kindof.review import Desk, open_desk
from kindof.web.api import Api
from kindof.web.endpoints import Problem, json_response, openapi
from kindof.web.guard import WILDCARDS, Guard, bracketed
from kindof.web.page import MEDIA_TYPES, STATIC, Edition, render
from kindof.web.transfers import transfer_routes


def create_app(
    desk: Desk, terms: Sequence[str] = (), host: str = "127.0.0.1", packs: bool = False
) -> Starlette:
    """An ASGI app that answers to `host` and to loopback. The proposals for `terms` join the queue.

    With `packs`, the other languages' starter packs are served as well, each under its code.
    """
    homes = (
        {lang: "/" if lang == desk.catalogue.lang else f"/{lang}/" for lang in BUILT_IN} if packs else None
    )
    others = [_pack(lang, homes) for lang in homes or () if lang != desk.catalogue.lang]
    return Starlette(
        routes=[*_routes(desk, terms, homes), *others],
        middleware=[Middleware(Guard, host)],
        exception_handlers=dict.fromkeys((HTTPException, KindofError, OSError), _refusal),
    )


def _routes(desk: Desk, terms: Sequence[str], homes: dict[str, str] | None) -> list[Route]:
    api = Api(desk, terms)
    # A starter taxonomy is large and mostly browsed, so it is checked only once its queue is asked for.
    if desk.source or terms:
        api.checking.start()
    name = Path(desk.source).resolve().name if desk.source else None
    edition = Edition("app", "api", lambda path: f"./static/{path.name}", "'self'")
    page = render(
        edition,
        desk.catalogue,
        {"name": name, "decisions": desk.journal.path.name, "packs": homes, "voters": desk.workbench.voters},
    )
    endpoints = api.endpoints()
    return [
        *(endpoint.route() for endpoint in endpoints),
        *transfer_routes(desk, api.checking),
        _fixed("/", page.encode(), "text/html"),
        _fixed("/openapi.json", msgspec.json.encode(openapi(endpoints)), "application/json"),
        *(
            _fixed(f"/static/{path.name}", path.read_bytes(), kind)
            for suffix, kind in MEDIA_TYPES.items()
            for path in STATIC.rglob(f"*{suffix}")
        ),
    ]


def _pack(lang: str, homes: dict[str, str] | None) -> Mount:
    """A starter pack that is opened on the first visit."""
    router, opening = cache(lambda: Router(_routes(open_desk(lang=lang), (), homes))), asyncio.Lock()

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        async with opening:
            opened = await run_in_threadpool(router)
        await opened(scope, receive, send)

    return Mount(f"/{lang}", app)


def _fixed(path: str, body: bytes, media_type: str) -> Route:
    async def respond(_: Request) -> Response:
        return Response(body, media_type=media_type)

    return Route(path, respond)


def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return json_response(Problem(error.detail), error.status_code)
    return json_response(Problem(str(error)), 400 if isinstance(error, KindofError) else 500)


def serve(
    desk: Desk,
    terms: Sequence[str] = (),
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    packs: bool = False,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve until interrupted. `ready` gets the address once it can be opened; port 0 is any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise KindofError(f"cannot listen on {host}, port {port}: {error.strerror}; try --port 0") from error
    with listener, suppress(KeyboardInterrupt):
        # Accepted connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            create_app(desk, terms, host, packs), log_level="warning", ws="none", timeout_graceful_shutdown=2
        )
        ready(f"http://{'localhost' if host in WILDCARDS else bracketed(host)}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
