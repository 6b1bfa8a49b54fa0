"""SKOS and OWL in N-Triples: Turtle without abbreviations, which edits never bring into such a file."""

from pathlib import Path

from kindof.taxonomy.formats._semantic.rdf_changes import exported
from kindof.taxonomy.formats._semantic.splice import Source
from kindof.taxonomy.formats._semantic.turtle_patch import patched
from kindof.taxonomy.formats.turtle import edit, read
from kindof.taxonomy.graph import Taxonomy

__all__ = ["edit", "read", "write"]


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    blank = b"#\n"
    return patched(Source(blank, path), set(), exported(taxonomy, path)).removeprefix(blank)
