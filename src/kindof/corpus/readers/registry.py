"""Which reader a file gets. Each is a module of `formats`, imported on first use."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from kindof.corpus.chunk import Chunk
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import cut
from kindof.corpus.readers.source import Source, open_source
from kindof.files import StrPath

CORPUS_FORMATS = ("text",)
DICTIONARY_FORMATS = ("table",)


def read_corpus(path: StrPath, options: ReadOptions) -> Iterator[Chunk]:
    return _read(Path(path), options, lambda source: "text")


def read_dictionary(path: StrPath, options: ReadOptions) -> Iterator[Chunk]:
    return _read(Path(path), options, lambda source: "table")


def _read(path: Path, options: ReadOptions, detect: Callable[[Source], str]) -> Iterator[Chunk]:
    with open_source(path) as source:
        if source.head:
            reader = import_module(f"{__package__}.formats.{detect(source)}")
            yield from cut(reader.read(source, options), source.name)
