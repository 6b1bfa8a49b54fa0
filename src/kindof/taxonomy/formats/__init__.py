"""The formats of taxonomy files. Each is a module, loaded on first use, with any of these functions:

read(data, path) -> Taxonomy
edit(data, path, edits) -> the user's file with just those changes, and the lasting id of each `Create`
write(taxonomy, path, lang) -> bytes
adapt(taxonomy, edits) -> the nearest edits that the format can state, where it cannot state them all
"""

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from kindof.errors import KindofError
from kindof.tables.text import extension


class Format(NamedTuple):
    module: str
    extensions: tuple[str, ...] = ()


# Where two formats share an extension, a new file is written in the first.
FORMATS = {
    "paths": Format("paths", (".txt",)),
    "tsv": Format("table", (".tsv", ".tab", ".txt")),
    "csv": Format("table", (".csv",)),
    "xlsx": Format("table", (".xlsx",)),
    "taxo": Format("taxo", (".taxo",)),
    "json": Format("json", (".json",)),
    "turtle": Format("turtle", (".ttl",)),
    "ntriples": Format("ntriples", (".nt",)),
    "rdfxml": Format("rdfxml", (".rdf", ".owl", ".xml")),
    "obo": Format("obo", (".obo",)),
    "lmf": Format("lmf", (".xml",)),
    "wndb": Format("wndb"),
    "graphml": Format("graphml", (".graphml",)),
    "dot": Format("dot", (".dot", ".gv")),
    "dump": Format("dump", (".zip",)),
}
_XML_START = re.compile(rb"\s*<(\?xml|!|[\w.:-]+\s)")


def load(name: str) -> ModuleType:
    if name not in FORMATS:
        raise KindofError(f"unknown format {name!r}; choose from {', '.join(FORMATS)}")
    return import_module(f"{__name__}.{FORMATS[name].module}")


def by_extension(path: Path) -> str:
    for name, candidate in FORMATS.items():
        if extension(path) in candidate.extensions:
            return name
    known = " ".join(dict.fromkeys(ending for known in FORMATS.values() for ending in known.extensions))
    raise KindofError.at(path, None, f"cannot tell the format from the extension; these are known: {known}")


def by_content(data: bytes, path: Path) -> str:
    """The extension decides, unless several formats share it."""
    name = by_extension(path) if extension(path) else "paths"
    start = data[:65_536].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")  # ASCII, from UTF-16 too
    if name == "paths":
        return "paths" if _has_paths(start) else "tsv"
    if name == "rdfxml" and b"<LexicalResource" in start:
        return "lmf"
    if name == "rdfxml" and extension(path) != ".xml" and not _XML_START.match(start):
        return "turtle"
    return name


def _has_paths(start: bytes) -> bool:
    """More lines have a `>` than a tab, and they are not just the odd line of a CSV file."""
    lines = [line for line in start.splitlines() if line.strip()]
    paths, tabbed, commas, semicolons = (sum(mark in line for line in lines) for mark in b">\t,;")
    return paths > tabbed and (2 * paths >= len(lines) or max(commas, semicolons) < 0.8 * len(lines))
