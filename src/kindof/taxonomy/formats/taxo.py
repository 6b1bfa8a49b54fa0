"""SemEval's `.taxo`: a number, a hyponym and a hypernym on each line, with tabs between and no header."""

from collections import Counter
from pathlib import Path

from kindof.tables.text import fold
from kindof.tables.write import tsv_line
from kindof.taxonomy.formats.table import edit, pairs, read
from kindof.taxonomy.graph import Taxonomy

__all__ = ["edit", "read", "write"]


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    """There are no ids here, so nodes that share a label take theirs in brackets, and stay apart."""
    names = {key: node.name(lang) for key, node in taxonomy.nodes.items()}
    uses = Counter(map(fold, names.values()))
    names = {key: name if uses[fold(name)] == 1 else f"{name} ({key})" for key, name in names.items()}
    rows = (
        (number, names[child], names.get(parent)) for number, (child, parent) in enumerate(pairs(taxonomy))
    )
    return "".join(map(tsv_line, rows)).encode()
