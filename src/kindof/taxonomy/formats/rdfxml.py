"""SKOS and OWL in RDF/XML."""

from collections.abc import Sequence
from pathlib import Path

from kindof.taxonomy.edits import Edit
from kindof.taxonomy.formats._semantic.rdf import Graph
from kindof.taxonomy.formats._semantic.rdf_changes import PREFIXES, Revision, exported, grouped
from kindof.taxonomy.formats._semantic.rdfxml_patch import patched
from kindof.taxonomy.formats._semantic.rdfxml_spans import Spans
from kindof.taxonomy.formats._semantic.xml import DECLARATION, Tree, spelled
from kindof.taxonomy.graph import Taxonomy


def read(data: bytes, path: Path) -> Taxonomy:
    return _graph(Spans(Tree(data, path))).taxonomy


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    tree = Tree(data, path)
    spans = Spans(tree)
    revision = Revision(_graph(spans), edits)
    return patched(tree, spans, revision.removed, grouped(revision.added)), revision.lasting


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    namespaces = {f"xmlns:{prefix}": namespace for prefix, namespace in PREFIXES.items() if prefix}
    tree = Tree(f"{DECLARATION}\n<rdf:RDF{spelled(namespaces)}>\n</rdf:RDF>\n".encode(), path)
    return patched(tree, Spans(tree), set(), exported(taxonomy, path))


def _graph(spans: Spans) -> Graph:
    return Graph((*triple, element.line) for triple, element in spans.stated)
