"""Dictionaries in two columns. Plain TSV is streamed; CSV and workbooks are left to `kindof.tables`."""

from collections.abc import Iterable, Iterator

import numpy as np

from kindof.corpus.readers.folders import log_skip
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import MAX_FIELD, Piece, entry
from kindof.corpus.readers.source import Source
from kindof.tables import read_table
from kindof.tables.delimited import is_quoted
from kindof.tables.sheet import HEAD_ROWS, best_header, is_workbook
from kindof.tables.text import Decoded, extension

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
_NAME_THEM = "add a header that names the columns 'headword' and 'definition'"
_THIRD = "an unnamed third column"


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    found, incomplete = False, 0
    for piece in _streamed(source) if _is_plain_tsv(source) else _loaded(source):
        found = found or bool(piece[1])
        incomplete += not piece[1]
        yield piece
    if not found:
        raise source.error("has no row with both a headword and a definition")
    if incomplete:
        log_skip(source.path, f"{incomplete:,} of its rows, for lack of a headword or a definition")


def _is_plain_tsv(source: Source) -> bool:
    """Two columns between tabs, no header, and no quotes of a spreadsheet's making."""
    lines = source.sample_lines
    rows = [line.split("\t") for line in lines]
    return (
        sum(len(row) == 2 for row in rows) > 0.9 * len(rows)
        and len(best_header(rows[:HEAD_ROWS], _COLUMNS).positions) < 2
        and not is_quoted(Decoded(source.path, "\n".join(lines), "utf-8"), "\t")
    )


def _streamed(source: Source) -> Iterator[Piece]:
    _refuse_swapped(source, (line.partition("\t")[::2] for line in source.sample_lines))
    for block in source.line_blocks():
        if is_tidy(block):
            yield "entries", block
        else:
            lines = filter(str.strip, block.decode().split("\n"))
            yield from (entry(*line.partition("\t")[::2]) for line in lines)


def _refuse_swapped(source: Source, rows: Iterable[tuple[str, str]]) -> None:
    swapped = [
        len(headword.split()) > len(definition.split()) + 2 for headword, definition in rows if definition
    ]
    if sum(swapped) > 0.6 * len(swapped):
        raise source.error(f"has definitions where headwords should be; {_NAME_THEM}")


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
    _refuse_swapped(source, ((row.cells["headword"], row.cells["definition"]) for row in rows[:HEAD_ROWS]))
    for line, cells in rows:
        if cells.get(_THIRD, "").strip():
            raise source.error(f"has over two columns; {_NAME_THEM}", line)
        yield entry(cells["headword"], cells["definition"])
