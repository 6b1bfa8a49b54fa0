"""TSV, CSV and XLSX: a row for each link, and a row with an empty hypernym for a node that has none."""

from collections.abc import Sequence
from pathlib import Path

from kindof.tables.sheet import filled
from kindof.tables.text import fold
from kindof.tables.write import table_bytes
from kindof.taxonomy.edits import Edit
from kindof.taxonomy.formats.table_edits import row_changes
from kindof.taxonomy.formats.table_rows import Table
from kindof.taxonomy.graph import Taxonomy


def read(data: bytes, path: Path) -> Taxonomy:
    return Table(data, path).taxonomy()


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    table = Table(data, path)
    changes, ids = row_changes(table, edits)
    return table.sheet.changed(changes), ids


def convert(data: bytes, path: Path, edits: Sequence[Edit], out: Path) -> tuple[bytes, dict[str, str]]:
    """As `edit`, but into the kind of table that `out` names, with the user's other columns."""
    table = Table(data, path)
    layout = table.layout
    changes, ids = row_changes(table, edits)
    rows = list(filter(filled, changes.applied(table.sheet.rows, layout.start)))
    header = layout.header or [*[""] * layout.hyponym, "hyponym", "hypernym"]
    width = max(map(len, [header, *rows]))
    header, *rows = ([*row, *[""] * (width - len(row))] for row in [header, *rows])
    return table_bytes(out, header, rows), ids


def pairs(taxonomy: Taxonomy) -> list[tuple[str, str]]:
    """Each distinct link, then each node that has none, with an empty parent."""
    links = list(dict.fromkeys(link[:2] for link in taxonomy.links))
    linked = {key for pair in links for key in pair}
    return links + [(key, "") for key in taxonomy.nodes if key not in linked]


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    names = {key: node.name(lang) for key, node in taxonomy.nodes.items()}
    glosses = {key: "; ".join(found) for key, node in taxonomy.nodes.items() if (found := node.glosses(lang))}
    links = pairs(taxonomy)
    children = {child for child, _ in links}
    links += [(key, "") for key in glosses if key not in children]
    header = ["hyponym", "hypernym"]
    rows = [[names[child], names.get(parent, "")] for child, parent in links]
    if len(set(map(fold, names.values()))) < len(names):
        header += ["hyponym_id", "hypernym_id"]
        rows = [[*row, *link] for row, link in zip(rows, links, strict=True)]
    if glosses:
        header.append("definition")
        rows = [[*row, glosses.pop(child, "")] for row, (child, _) in zip(rows, links, strict=True)]
    return table_bytes(path, header, rows)
