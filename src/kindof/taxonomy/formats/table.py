"""TSV, CSV and XLSX: a row for each link, and a row with an empty hypernym for a node that has none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from kindof.tables.sheet import Changes, Sheet, cell, filled, open_sheet
from kindof.tables.text import clean, fold
from kindof.tables.write import table_bytes
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.formats.layout import COLUMNS, Layout, find_layout
from kindof.taxonomy.formats.numbering import numbers_after
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

_NO_PARENT = ("", "0", "-1", "null", "none", "\\n")
"""What a database export has for the id of a root's parent."""


class Table:
    def __init__(self, sheet: Sheet, layout: Layout, path: Path) -> None:
        self.sheet, self.layout, self.path = sheet, layout, path

    @classmethod
    def open(cls, data: bytes, path: Path) -> "Table":
        sheet = open_sheet(data, path, COLUMNS)
        return cls(sheet, find_layout(sheet, path), path)

    def statements(self) -> Iterator[tuple[int, str, str, str, str]]:
        """Each row's index, the ids of its child and parent, and their spellings."""
        layout, rows = self.layout, self.sheet.rows
        declared = (
            set() if layout.hyponym_id is None else {clean(cell(row, layout.hyponym_id)) for row in rows}
        )
        for index in range(layout.start, len(rows)):
            row = rows[index]
            if row == layout.header:
                continue
            hyponym, hypernym = cell(row, layout.hyponym), cell(row, layout.hypernym)
            child, parent = fold(hyponym), fold(hypernym)
            if declared:
                child = clean(cell(row, layout.hyponym_id)) or child
                given = clean(cell(row, layout.hypernym_id))
                if given and (parent or given in declared or given.lower() not in _NO_PARENT):
                    parent = given
            if child or parent:
                yield index, child, parent, hyponym, hypernym

    def taxonomy(self) -> Taxonomy:
        spellings: dict[str, str] = {}
        definitions: dict[str, dict[Text, None]] = defaultdict(dict)
        links, lines, column = [], self.sheet.lines, self.layout.definition
        for index, child, parent, hyponym, hypernym in self.statements():
            if not spellings.get(child):
                spellings[child] = hyponym.strip()
            if not spellings.get(parent):
                spellings[parent] = hypernym.strip()
            if child and parent:
                links.append(Link(child, parent, "is-a", lines[index], (hyponym, hypernym)))
            if column is not None and (definition := clean(cell(self.sheet.rows[index], column))):
                definitions[child][Text(definition)] = None
        spellings.pop("", None)
        if self.layout.hypernym is None:
            links = [link._replace(spelling=None) for link in links]
        nodes = {
            key: Node(key, (Text(clean(text)),) if text else (), tuple(definitions.get(key, ())))
            for key, text in spellings.items()
        }
        return Taxonomy(nodes, links)

    def edited(self, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
        names = {
            key: node.labels[0].text if node.labels else "" for key, node in self.taxonomy().nodes.items()
        }
        created = [edit for edit in edits if isinstance(edit, Create)]
        numbers = numbers_after(names)
        keyed = self.layout.hyponym_id is not None
        ids = {edit.id: next(numbers) if keyed else fold(edit.label) for edit in created}
        for edit in created:
            names.setdefault(ids[edit.id], clean(edit.label))
        added = [
            (ids.get(e.child, e.child), ids.get(e.parent, e.parent)) for e in edits if isinstance(e, Add)
        ]
        dropped = {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)}
        return self.sheet.changed(self._changes(dropped, added, names)), ids

    def _changes(
        self, dropped: set[tuple[str, str]], added: list[tuple[str, str]], names: dict[str, str]
    ) -> Changes:
        layout, changes = self.layout, Changes()
        stated: set[tuple[str, str]] = set()
        held: set[tuple[str, int, str]] = set()  # What the surviving rows say of each child.
        vacant: dict[str, list[int]] = defaultdict(list)  # Rows that have no parent, or are losing it.
        for index, child, parent, _, _ in self.statements():
            if not parent or (child, parent) in dropped:
                vacant[child].append(index)
            if (child, parent) not in dropped:
                stated.add((child, parent))
                held |= self._facts(child, index)
            else:
                changes.deleted.add(index)
        for rows in vacant.values():
            rows.sort(key=lambda index: (index in changes.deleted, -index))

        def end(key: str, name_column: int | None, id_column: int | None) -> dict[int, str]:
            cells = (name_column, names.get(key, "")), (id_column, key)
            return {column: text for column, text in cells if column is not None}

        def state(child: str, parent: str, index: int | None) -> None:
            stated.add((child, parent))
            cells = end(parent, layout.hypernym, layout.hypernym_id)
            if index is None:
                changes.appended.append(end(child, layout.hyponym, layout.hyponym_id) | cells)
            else:
                changes.deleted.discard(index)
                changes.cells[index] = cells
                held.update(self._facts(child, index))

        for child, parent in added:
            if (child, parent) not in stated:
                state(child, parent, vacant[child].pop() if vacant.get(child) else None)
        for child, rows in vacant.items():
            for index in reversed(rows):
                if index in changes.deleted and not self._facts(child, index) <= held:
                    state(child, "", index)
        mentioned = {key for pair in stated for key in pair}
        for key in names:
            if key not in mentioned:
                state(key, "", None)
        if layout.serial is not None:
            serials = numbers_after(cell(row, layout.serial).strip() for row in self.sheet.rows)
            changes.appended = [{layout.serial: next(serials)} | cells for cells in changes.appended]
        return changes

    def _facts(self, child: str, index: int) -> set[tuple[str, int, str]]:
        """What would be lost with this row, apart from its link."""
        link = (self.layout.hypernym, self.layout.hypernym_id, self.layout.serial)
        cells = enumerate(map(fold, self.sheet.rows[index]))
        return {(child, column, text) for column, text in cells if text and column not in link}


def read(data: bytes, path: Path) -> Taxonomy:
    return Table.open(data, path).taxonomy()


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    return Table.open(data, path).edited(edits)


def convert(data: bytes, path: Path, out: Path) -> bytes:
    """From one kind of table to another, with the user's other columns."""
    table = Table.open(data, path)
    layout = table.layout
    header = layout.header or [*[""] * layout.hyponym, "hyponym", "hypernym"]
    return table_bytes(out, header, filter(filled, table.sheet.rows[layout.start :]))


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
