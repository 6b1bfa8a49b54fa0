"""The web app, put together and served."""

import socket
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kindof.errors import KindofError
from kindof.review import Desk
from kindof.web.api import Api
from kindof.web.endpoints import Problem, json_response, openapi
from kindof.web.guard import WILDCARDS, Guard, bracketed
from kindof.web.page import STATIC, Edition, media_type, render
from kindof.web.transfers import transfer_routes


def create_app(desk: Desk, terms: Sequence[str] = (), host: str = "127.0.0.1") -> Starlette:
    """An ASGI app that answers to `host` and to loopback. The proposals for `terms` join the queue."""
    api = Api(desk, terms)
    # A starter taxonomy is large and mostly browsed, so it is checked only once its queue is asked for.
    if desk.source or terms:
        api.checking.start()
    facts = {
        "name": Path(desk.source).resolve().name if desk.source else None,
        "decisions": desk.journal.path.name,
    }
    page = render(Edition("app", "api", _url, "'self'"), desk.catalogue, facts)
    endpoints = api.endpoints()
    routes = [
        *(endpoint.route() for endpoint in endpoints),
        *transfer_routes(desk, api.checking),
        _fixed("/", Response(page, media_type="text/html")),
        _fixed("/openapi.json", json_response(openapi(endpoints))),
        *(
            _fixed(f"/{_url(path)}", Response(path.read_bytes(), media_type=media_type(path)))
            for pattern in ("*.svg", "scripts/*.js", "styles/*.css")
            for path in STATIC.glob(pattern)
        ),
    ]
    refusals = dict.fromkeys((HTTPException, KindofError, OSError), _refusal)
    return Starlette(routes=routes, middleware=[Middleware(Guard, host)], exception_handlers=refusals)


def _url(path: Path) -> str:
    return f"./static/{path.name}"


def _fixed(path: str, response: Response) -> Route:
    async def respond(_: Request) -> Response:
        return Response(response.body, media_type=response.media_type)

    return Route(path.replace("/./", "/"), respond)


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
    ready: Callable[[str], object] = print,
) -> None:
    """Serve until interrupted. `ready` gets the address once it can be opened; port 0 is any free one."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise KindofError(f"cannot listen on {host}, port {port}: {error.strerror}; try --port 0") from error
    with listener:
        # Accepted connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            create_app(desk, terms, host), log_level="warning", ws="none", timeout_graceful_shutdown=2
        )
        ready(f"http://{'localhost' if host in WILDCARDS else bracketed(host)}:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])
