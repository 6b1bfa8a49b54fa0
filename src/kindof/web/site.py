"""The static site: one HTML file that holds its scripts, its styles and the whole taxonomy."""

import base64
from pathlib import Path

from kindof.files import StrPath, replacing
from kindof.review.catalogue import Catalogue
from kindof.taxonomy.graph import Taxonomy
from kindof.web.browse import LIMITS, aliases, alphabetical, tops
from kindof.web.page import MEDIA_TYPES, Edition, render


def write_site(taxonomy: Taxonomy, out: StrPath, lang: str) -> None:
    """`out` is the page itself if it ends in .html, or else a folder for an index.html."""
    out = Path(out)
    catalogue = Catalogue(taxonomy, lang)
    # Browsers refuse a page on disk any module in a file beside it, but take one from a data URL.
    edition = Edition("site", "embedded", _data_url, "data:")
    page = render(edition, catalogue, {"name": out.resolve().stem}, _columns(catalogue))
    if out.suffix.lower() not in (".html", ".htm"):
        out.mkdir(exist_ok=True)
        out /= "index.html"
    with replacing(out) as draft:
        draft.write_bytes(page.encode())


def _data_url(path: Path) -> str:
    encoded = base64.b64encode(path.read_bytes()).decode()
    return f"data:{MEDIA_TYPES[path.suffix]};charset=utf-8;base64,{encoded}"


def _columns(catalogue: Catalogue) -> dict[str, object]:
    """Nodes are numbered in alphabetical order, so the page has no sorting to do."""
    taxonomy = catalogue.taxonomy
    ids = alphabetical(catalogue, list(taxonomy.nodes))
    number = {node: index for index, node in enumerate(ids)}
    return {
        "ids": ids,
        "labels": [catalogue.label(node) for node in ids],
        "parents": [[number[parent] for parent in taxonomy.parents.get(node, ())] for node in ids],
        "aliases": {number[node]: found for node in ids if (found := aliases(catalogue, node))},
        "definitions": {
            number[node]: texts for node in ids if (texts := taxonomy.nodes[node].glosses(catalogue.lang))
        },
        "roots": [number[node] for node in tops(catalogue)],
        "limits": LIMITS,
    }
