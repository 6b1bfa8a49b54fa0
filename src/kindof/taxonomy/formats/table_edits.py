"""Edits as changes to rows, such that no node is lost, nor anything in the user's other columns."""

from collections import defaultdict
from collections.abc import Sequence

from kindof.tables.sheet import Changes, cell
from kindof.tables.text import clean, fold
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.formats.numbering import numbers_after
from kindof.taxonomy.formats.table_rows import Table


def row_changes(table: Table, edits: Sequence[Edit]) -> tuple[Changes, dict[str, str]]:
    editor = _Editor(table, {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)})
    ids = {edit.id: editor.create(edit.label) for edit in edits if isinstance(edit, Create)}
    for edit in edits:
        if isinstance(edit, Add):
            editor.add(ids.get(edit.child, edit.child), ids.get(edit.parent, edit.parent))
    return editor.finish(), ids


class _Editor:
    def __init__(self, table: Table, dropped: set[tuple[str, str]]) -> None:
        self._rows, self._layout = table.sheet.rows, table.layout
        self._names = table.names()
        self._numbers = numbers_after(self._names)
        self._serials = numbers_after(cell(row, table.layout.serial).strip() for row in self._rows)
        self._changes = Changes()
        self._stated: set[tuple[str, str]] = set()
        self._kept: dict[str, list[int]] = defaultdict(list)
        self._vacant: dict[str, list[int]] = defaultdict(list)  # Rows that have no parent, or are losing it.
        for index, link in reversed(list(enumerate(zip(table.children, table.parents, strict=True)))):
            if link in dropped:
                self._changes.deleted.add(index)
            else:
                self._stated.add(link)
                self._kept[link[0]].append(index)
            if link in dropped or not link[1]:
                self._vacant[link[0]].append(index)

    def create(self, label: str) -> str:
        key = fold(label) if self._layout.hyponym_id is None else next(self._numbers)
        self._names.setdefault(key, clean(label))
        return key

    def add(self, child: str, parent: str) -> None:
        if (child, parent) in self._stated:
            return
        if self._vacant.get(child):
            self._rewrite(self._vacant[child].pop(), child, parent)
        else:
            self._append(child, parent)

    def finish(self) -> Changes:
        """A dropped row stays, with no parent, if it says something of its child that no other row does."""
        for child, rows in self._vacant.items():
            if leaving := [index for index in reversed(rows) if index in self._changes.deleted]:
                said = {fact for index in self._kept[child] for fact in self._facts(index)}
                for index in leaving:
                    if not (facts := self._facts(index)) <= said:
                        said |= facts
                        self._rewrite(index, child, "")
        mentioned = {key for link in self._stated for key in link}
        for key in self._names:
            if key not in mentioned:
                self._append(key, "")
        return self._changes

    def _facts(self, index: int) -> set[tuple[int, str]]:
        link = (self._layout.hypernym, self._layout.hypernym_id, self._layout.serial)
        cells = enumerate(map(fold, self._rows[index]))
        return {(column, text) for column, text in cells if text and column not in link}

    def _rewrite(self, index: int, child: str, parent: str) -> None:
        self._stated.add((child, parent))
        self._kept[child].append(index)
        self._changes.deleted.discard(index)
        self._changes.cells[index] = self._cells(parent, self._layout.hypernym, self._layout.hypernym_id)

    def _append(self, child: str, parent: str) -> None:
        layout = self._layout
        self._stated.add((child, parent))
        self._changes.appended.append(
            ({} if layout.serial is None else {layout.serial: next(self._serials)})
            | self._cells(child, layout.hyponym, layout.hyponym_id)
            | self._cells(parent, layout.hypernym, layout.hypernym_id)
        )

    def _cells(self, key: str, name_column: int | None, id_column: int | None) -> dict[int, str]:
        cells = (name_column, self._names.get(key, "")), (id_column, key)
        return {column: text for column, text in cells if column is not None}
