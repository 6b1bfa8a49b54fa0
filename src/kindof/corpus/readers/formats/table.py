"""Dictionaries in two columns. Plain TSV is streamed; CSV and workbooks are left to `kindof.tables`."""

from collections.abc import Iterator

import numpy as np

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import MAX_FIELD, Piece, entry
from kindof.corpus.readers.source import Source
from kindof.tables import read_table
from kindof.tables.sheet import HEAD_ROWS, best_header, is_workbook
from kindof.tables.text import extension

_COLUMNS = {
    "headword": (
        *("term", "word", "lemma", "entry", "noun", "concept", "label", "name"),
        *("término", "palabra", "lema", "entrada", "voz", "concepto", "nombre"),
        *("terme", "mot", "lemme", "entrée", "vedette", "nom"),
    ),
    "definition": (
        *("definitions", "gloss", "meaning", "sense", "description", "explanation"),
        *("definición", "significado", "acepción", "descripción", "sens", "signification"),
    ),
}
_THIRD = "an unnamed third column"


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    found = False
    for piece in _streamed(source) if _is_plain_tsv(source) else _loaded(source):
        found = found or bool(piece[1])
        yield piece
    if not found:
        raise source.error("has no row with both a headword and a definition")


def _is_plain_tsv(source: Source) -> bool:
    """Two columns between tabs, no header, and no quotes of a spreadsheet's making."""
    rows = [line.split("\t") for line in source.sample_lines]
    quoted = sum(
        row[-1].startswith('"') and (row[-1].endswith('"') or row[-1].count('"') % 2) for row in rows
    )
    return (
        sum(len(row) == 2 for row in rows) > 0.9 * len(rows)
        and quoted <= 0.01 * len(rows)
        and len(best_header(rows[:HEAD_ROWS], _COLUMNS).positions) < 2
    )


def _streamed(source: Source) -> Iterator[Piece]:
    for block in source.line_blocks():
        if is_tidy(block):
            yield "entries", block
        else:
            yield from (entry(*line.partition("\t")[::2]) for line in block.decode().split("\n"))


def is_tidy(block: bytes) -> bool:
    """Whether each line is two fields around a tab, neither of them empty, padded or oversize."""
    data = np.frombuffer(block, np.uint8)
    ends = np.flatnonzero(data < ord(" "))
    starts = np.concatenate(([0], ends[:-1] + 1))
    return bool(
        data[ends].tobytes() == b"\t\n" * (len(ends) // 2)
        and min(data[starts].min(), data[ends - 1].min()) > ord(" ")
        and (ends - starts).max() <= MAX_FIELD
    )


def _loaded(source: Source) -> Iterator[Piece]:
    if is_workbook(source.head):
        file = source.on_disk(".xlsx")
    else:
        file = source.copied(".csv" if extension(source.path) == ".csv" else ".tsv", source.blocks())
    with file as path:
        rows = read_table(path, {**_COLUMNS, _THIRD: ()}, optional=[_THIRD], headerless=True)
    for line, cells in rows:
        if cells.get(_THIRD, "").strip():
            raise source.error("has over two columns; head the right ones 'headword' and 'definition'", line)
        yield entry(cells["headword"], cells["definition"])
