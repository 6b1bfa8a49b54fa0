"""What delimited text and workbooks have in common: rows of text under a header, perhaps under a title."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol
from unicodedata import normalize

from kindof.errors import KindofError

Columns = Mapping[str, Sequence[str]]
"""From the name of each wanted column to the other headings that it may have, best first."""

HEAD_ROWS = 100
"""The header is looked for in this many rows."""


@dataclass
class Changes:
    """Rows and columns count from 0."""

    cells: dict[int, dict[int, str]] = field(default_factory=dict)
    deleted: set[int] = field(default_factory=set)
    appended: list[dict[int, str]] = field(default_factory=list)

    def applied(self, rows: Sequence[Sequence[str]], start: int) -> Iterator[list[str]]:
        """The rows from `start` on, as they are after the changes."""
        for index, row in enumerate(rows[start:], start):
            if index not in self.deleted:
                yield _overlaid(row, self.cells.get(index, {}))
        yield from (_overlaid([], cells) for cells in self.appended)


def _overlaid(row: Sequence[str], cells: dict[int, str]) -> list[str]:
    width = max(len(row), max(cells, default=-1) + 1)
    return [cells.get(index, cell(row, index)) for index in range(width)]


class Sheet(Protocol):
    @property
    def rows(self) -> list[list[str]]: ...

    @property
    def lines(self) -> Sequence[int]:
        """Where each row starts in the file, from 1."""

    def changed(self, changes: Changes) -> bytes: ...


class Header(NamedTuple):
    row: int
    positions: dict[str, int]


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


@lru_cache(maxsize=4096)
def heading(cell: str) -> str:
    """`Hiperónimo_ID ` and `hiperonimo id` are the same heading."""
    return re.sub(r"[\W_]+", "", normalize("NFKD", cell[:200].casefold()))


def positions(row: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where the wanted columns would be if this row were the header."""
    free = {heading(cell): index for index, cell in reversed(list(enumerate(row[:1000])))}
    found = {}
    for name, others in columns.items():
        if match := next((key for key in map(heading, (name, *others)) if key in free), None):
            found[name] = free.pop(match)
    return found


def best_header(rows: Sequence[Sequence[str]], columns: Columns) -> Header:
    """The first of the top rows that names the most columns."""
    headers = (Header(index, positions(row, columns)) for index, row in enumerate(rows[:HEAD_ROWS]))
    return max(headers, key=lambda header: len(header.positions), default=Header(0, {}))


def is_title(row: Sequence[str]) -> bool:
    """Whether this row may stand above a header: it is empty, a lone cell, a comment or `Label: value`."""
    cells = filled(row)
    return len(cells) < 2 or cells[0].startswith("#") or ": " in f"{cells[0]} "


def filled(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip()]


def cell(row: Sequence[str], index: int | None) -> str:
    return row[index] if index is not None and index < len(row) else ""


def refuse_doubled(sheet: Sheet, header: Header, path: Path) -> None:
    row = sheet.rows[header.row]
    headings = [heading(text) for text in row]
    for index in header.positions.values():
        if headings.count(headings[index]) > 1:
            problem = f"two columns are headed {row[index]!r}; rename one"
            raise KindofError.at(path, sheet.lines[header.row], problem)
