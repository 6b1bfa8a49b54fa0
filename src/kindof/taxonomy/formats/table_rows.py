"""What the rows of a table state. The work goes a column at a time, since tables can be long."""

from collections import defaultdict
from itertools import chain
from pathlib import Path

from kindof.tables.read import open_sheet
from kindof.tables.text import clean_all
from kindof.taxonomy.formats.layout import COLUMNS, as_declared, find_layout
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

_NO_PARENT = ("0", "-1", "null", "none", "na", "nan", "\\n")
"""What an export from a database or a data frame has for the id of a root's parent."""


class Table:
    """`children` and `parents` hold an id for each row of the sheet, empty where the row states none."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.sheet = open_sheet(data, path, COLUMNS)
        self.layout = layout = find_layout(self.sheet, path)
        self._rows: list[list[str]] = [[]] * layout.start
        self._rows += [row if row != layout.header else [] for row in self.sheet.rows[layout.start :]]
        self._spellings = self._column(layout.hyponym), self._column(layout.hypernym)
        self._labels = [clean_all(column) for column in self._spellings]
        self.children, self.parents = (list(map(str.casefold, column)) for column in self._labels)
        if layout.hyponym_id is not None:
            self._use_id_columns()

    def _column(self, index: int | None) -> list[str]:
        if index is None:
            return [""] * len(self._rows)
        return [row[index] if index < len(row) else "" for row in self._rows]

    def _use_id_columns(self) -> None:
        """A term whose id is left blank is the node that has its label, if just one has."""
        ends = self.children, self.parents
        children, parents = (
            clean_all(self._column(c)) for c in (self.layout.hyponym_id, self.layout.hypernym_id)
        )
        declared = set(children)
        parents = [
            ""
            if key.lower() in _NO_PARENT and not name and key not in declared
            else as_declared(key, declared)
            for key, name in zip(parents, self.parents, strict=True)
        ]
        owners: dict[str, str] = {}
        for name, key in zip(chain(*ends), children + parents, strict=True):
            if name and key and owners.setdefault(name, key) != key:
                owners[name] = name
        self.children, self.parents = (
            [key or owners.get(name, name) for key, name in zip(keys, names, strict=True)]
            for keys, names in zip((children, parents), ends, strict=True)
        )

    def names(self) -> dict[str, str]:
        """Each node's first label, which is empty if the table has only its id."""
        keys = list(chain.from_iterable(zip(self.children, self.parents, strict=True)))
        names = dict.fromkeys(keys, "")
        for key, label in zip(keys, chain.from_iterable(zip(*self._labels, strict=True)), strict=True):
            if not names[key]:
                names[key] = label
        names.pop("", None)
        return names

    def taxonomy(self) -> Taxonomy:
        definitions: dict[str, dict[Text, None]] = defaultdict(dict)
        if self.layout.definition is not None:
            for child, text in zip(
                self.children, clean_all(self._column(self.layout.definition)), strict=True
            ):
                if text:
                    definitions[child][Text(text)] = None
        nodes = {
            key: Node(key, (Text(name),) if name else (), tuple(definitions.get(key, ())))
            for key, name in self.names().items()
        }
        spelled = self.layout.hypernym is not None
        rows = zip(
            self.children, self.parents, self.sheet.lines, zip(*self._spellings, strict=True), strict=True
        )
        links = [
            Link(child, parent, "is-a", line, spelling if spelled else None)
            for child, parent, line, spelling in rows
            if child and parent
        ]
        return Taxonomy(nodes, links)
