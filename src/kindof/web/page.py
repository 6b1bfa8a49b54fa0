"""The one HTML page that both the served app and the static site are. Scripts draw everything in it."""

import base64
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from kindof.review.catalogue import Catalogue

STATIC = Path(__file__).with_name("static")
LOCALES = Path(__file__).with_name("locales")
STYLES = ("base", "browse", "evidence", "review")
# Not from `mimetypes`: Windows often has scripts down as plain text, which browsers then refuse to run.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

_TEMPLATE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>kindof</title>
<link rel="icon" href="{icon}">
{styles}
<script type="importmap">{imports}</script>
<script type="application/json" id="config">{config}</script>
<script type="application/json" id="data">{data}</script>
<script type="module" src="{main}"></script>
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
"""


class Edition(NamedTuple):
    main: str
    """The script that starts the page."""
    source: str
    """The script that the others import as `kindof/source`, to look nodes up."""
    locate: Callable[[Path], str]
    """From a file under `STATIC` to its URL."""
    origin: str
    """Where the content security policy lets those URLs come from."""


def render(edition: Edition, catalogue: Catalogue, facts: dict[str, object], data: object = None) -> str:
    scripts = {f"kindof/{path.stem}": edition.locate(path) for path in sorted(STATIC.glob("scripts/*.js"))}
    imports = _inert({"imports": scripts | {"kindof/source": scripts[f"kindof/{edition.source}"]}})
    digest = base64.b64encode(hashlib.sha256(imports.encode()).digest()).decode()
    sheets = (edition.locate(STATIC / "styles" / f"{name}.css") for name in STYLES)
    config = facts | {
        "lang": catalogue.lang,
        "nodes": len(catalogue.taxonomy.nodes),
        "links": len(catalogue.links),
        "locales": {
            path.stem: msgspec.json.decode(path.read_bytes()) for path in sorted(LOCALES.glob("*.json"))
        },
    }
    return _TEMPLATE.format(
        policy=f"default-src {edition.origin} 'sha256-{digest}'; base-uri 'none'",
        icon=edition.locate(STATIC / "icon.svg"),
        styles="\n".join(f'<link rel="stylesheet" href="{url}">' for url in sheets),
        imports=imports,
        config=_inert(config),
        data=_inert(data),
        main=scripts[f"kindof/{edition.main}"],
    )


def _inert(value: object) -> str:
    """JSON that cannot end the script element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")
