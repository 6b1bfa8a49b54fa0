"""Opening a table, and reading its named columns."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.tables import delimited
from kindof.tables.sheet import Columns, Header, Sheet, best_header, cell, filled, is_workbook, refuse_doubled
from kindof.tables.text import decode, read_bytes


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The text of each wanted column that the table has, exactly as spelled."""


def read_table(
    path: StrPath, columns: Columns, *, optional: Collection[str] = (), headerless: bool = False
) -> list[Row]:
    """The rows that are not empty. Headings match whatever their case, accents, spacing or order.

    With `headerless`, a file that has no header is taken to have its columns in the order of `columns`.
    """
    path = Path(path)
    sheet = open_sheet(read_bytes(path), path, columns)
    header = best_header(sheet.rows, columns)
    missing = [name for name in columns if name not in header.positions and name not in optional]
    if not missing:
        refuse_doubled(sheet, header, path)
    elif headerless and len(header.positions) < 2:
        width = max(map(len, sheet.rows), default=0)
        wanted = enumerate(columns)
        header = Header(-1, {name: index for index, name in wanted if index < width or name not in optional})
    elif not any(map(filled, sheet.rows)):
        raise KindofError.at(path, None, "is empty")
    else:
        line = sheet.lines[header.row] if header.positions else None
        raise KindofError.at(path, line, f"the header has no column named {' or '.join(map(repr, missing))}")
    return [
        Row(line, {name: cell(row, index) for name, index in header.positions.items()})
        for line, row in zip(sheet.lines[header.row + 1 :], sheet.rows[header.row + 1 :], strict=True)
        if filled(row) and (header.row < 0 or row != sheet.rows[header.row])
    ]


def open_sheet(data: bytes, path: Path, columns: Columns) -> Sheet:
    """`columns` tells the separator, or the worksheet, where the file has a header."""
    if is_workbook(data):
        from kindof.tables.workbook import Workbook

        return Workbook(data, path, columns)
    return delimited.parse(decode(data, path), columns)
