"""Typed functions as JSON endpoints: their annotations check each request and write the OpenAPI document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from inspect import getdoc
from typing import Any, Literal, get_type_hints

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kindof.web.guard import read_body

MAX_MEGABYTES = 2


class Problem(msgspec.Struct):
    error: str


@dataclass(frozen=True)
class Endpoint:
    """`handler` takes one Struct named `asked`: from the query of a GET, or from the JSON body of a POST."""

    method: Literal["GET", "POST"]
    path: str
    handler: Callable[[Any], object]
    quick: bool = False
    """Whether it is over in a moment. If so it runs at once, and never waits behind the engine's work."""

    def route(self) -> Route:
        wanted = get_type_hints(self.handler)["asked"]

        async def respond(request: Request) -> Response:
            try:
                if self.method == "POST":
                    asked = msgspec.json.decode(await read_body(request, MAX_MEGABYTES), type=wanted)
                else:
                    asked = msgspec.convert(dict(request.query_params), wanted, strict=False)
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                raise HTTPException(400, f"bad request: {error}") from error
            answer = self.handler(asked) if self.quick else await run_in_threadpool(self.handler, asked)
            return json_response(answer)

        return Route(self.path, respond, methods=[self.method])


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def openapi(endpoints: Sequence[Endpoint]) -> dict[str, object]:
    hints = [get_type_hints(endpoint.handler) for endpoint in endpoints]
    types = [Problem, *(hint[name] for hint in hints for name in ("asked", "return"))]
    (problem, *schemas), components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    paths: dict[str, dict[str, object]] = {}
    for endpoint, hint, asked, answer in zip(endpoints, hints, schemas[::2], schemas[1::2], strict=True):
        operation: dict[str, object] = {
            "operationId": endpoint.handler.__name__,
            "summary": getdoc(endpoint.handler),
            "responses": {
                "200": {"description": "The answer.", **_content(answer)},
                "4XX": {"description": "A refusal, with its cause.", **_content(problem)},
            },
        }
        if endpoint.method == "POST":
            operation["requestBody"] = {"required": True, **_content(asked)}
        else:
            fields = components[hint["asked"].__name__]
            operation["parameters"] = [
                {"name": name, "in": "query", "required": name in fields["required"], "schema": schema}
                for name, schema in fields["properties"].items()
            ]
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "kindof", "version": version("kindof")},
        "paths": paths,
        "components": {"schemas": components},
    }


def _content(schema: object) -> dict[str, object]:
    return {"content": {"application/json": {"schema": schema}}}
