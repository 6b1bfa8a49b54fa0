from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    for block in source.line_blocks():
        yield "entries", block
