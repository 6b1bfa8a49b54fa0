"""Writing a table in the format that its extension names."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.tables.delimited import csv_text
from kindof.tables.text import extension, one_line, write_bytes

EXTENSIONS = (".tsv", ".csv", ".xlsx", ".json", ".jsonl")


def check_extension(path: StrPath | None) -> None:
    """Refuse, before any work is done, a name that `write_table` would refuse after it."""
    if path is None:
        return
    if extension(path) not in EXTENSIONS:
        raise KindofError.at(path, None, f"cannot tell the format; end the name in {', '.join(EXTENSIONS)}")
    check_folder(path)


def check_folder(path: StrPath) -> None:
    if not Path(path).parent.is_dir():
        raise KindofError.at(path, None, "cannot write: its folder does not exist")


def write_table(path: StrPath, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A cell is text, a number or None. The file appears whole or not at all."""
    check_extension(path)
    write_bytes(path, table_bytes(Path(path), header, rows))


def table_bytes(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    table = chain([header], rows)
    records = (json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows)
    match extension(path):
        case ".xlsx":
            from kindof.tables.workbook import xlsx_bytes

            return xlsx_bytes(table, path)
        case ".csv":
            text = "\ufeff" + csv_text(table)  # Without the mark, Excel garbles accents.
        case ".json":
            text = "[\n" + ",\n".join(records) + "\n]\n"
        case ".jsonl":
            text = "".join(record + "\n" for record in records)
        case _:
            text = "".join(map(tsv_line, table))
    return text.encode(errors="replace")


def tsv_line(row: Sequence[object]) -> str:
    texts = ("" if value is None else str(value) for value in row)
    return "\t".join([text if text.isprintable() else one_line(text) for text in texts]) + "\n"
