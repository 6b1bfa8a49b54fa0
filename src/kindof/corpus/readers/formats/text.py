"""Plain text: a paragraph a line, or hard-wrapped."""

from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.wrapping import is_wrapped, unwrap, usual_width


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    lines = source.sample_lines[:1000]
    blocks = source.blocks()
    if is_wrapped(lines):
        blocks = map(str.encode, unwrap(source.lines(), usual_width(lines), source.sample))
    return (("text", block) for block in blocks)
