"""SKOS and OWL in Turtle."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, cast

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from kindof.errors import KindofError
from kindof.taxonomy.edits import Edit
from kindof.taxonomy.formats._semantic.rdf import NO_BASE, Graph
from kindof.taxonomy.formats._semantic.rdf_changes import PREFIXES, Revision, exported, grouped
from kindof.taxonomy.formats._semantic.splice import Source
from kindof.taxonomy.formats._semantic.turtle_patch import patched
from kindof.taxonomy.graph import Taxonomy, Text

MAX_QUOTED = 1000
"""The parser recurses into RDF 1.2 triple terms."""


def read(data: bytes, path: Path) -> Taxonomy:
    return Graph(_triples(Source(data, path))).taxonomy


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    source = Source(data, path)
    revision = Revision(Graph(_triples(source)), edits)
    return patched(source, revision.removed, grouped(revision.added)), revision.lasting


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    header = "".join(f"@prefix {prefix}: <{namespace}> .\n" for prefix, namespace in PREFIXES.items())
    return patched(Source(header.encode(), path), set(), exported(taxonomy, path))


class _Lines:
    """The parser tells no positions. Fed a line at a time, it gives each triple on the line of its object."""

    def __init__(self, text: bytes) -> None:
        self.number = 0
        self._line, self._rest = io.BytesIO(), iter(text.splitlines(keepends=True))

    def read(self, size: int) -> bytes:
        if piece := self._line.read(size):
            return piece
        self.number += 1
        self._line = io.BytesIO(next(self._rest, b""))
        return self._line.read(size)


def _triples(source: Source) -> Iterator[tuple[str, str, str | Text, int]]:
    if source.text.count(b"<<(") > MAX_QUOTED:
        raise KindofError.at(source.path, None, f"has more than {MAX_QUOTED} RDF 1.2 triple terms")
    lines = _Lines(source.text)
    try:
        for quad in parse(cast(IO[bytes], lines), RdfFormat.TURTLE, base_iri=NO_BASE):
            term = quad.object
            value = Text(term.value, term.language or "") if isinstance(term, Literal) else _id(term)
            yield _id(quad.subject), quad.predicate.value, value, lines.number
    except SyntaxError as error:
        cause = re.sub(r"^Parser error [^:]*: ", "", " ".join(error.msg.split()))
        raise KindofError.at(source.path, error.lineno, f"not valid RDF: {cause[:200]}") from error


def _id(term: object) -> str:
    if isinstance(term, NamedNode):
        return term.value.removeprefix(NO_BASE)
    return str(term) if isinstance(term, BlankNode) else "_:"
