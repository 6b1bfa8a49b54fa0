"""Which reader a file gets. Each is a module of `formats`, imported on first use."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from kindof.corpus.chunk import Chunk
from kindof.corpus.readers.detection import corpus_format, dictionary_format
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import cut
from kindof.corpus.readers.source import Source, open_source
from kindof.errors import KindofError
from kindof.files import StrPath

CORPUS_FORMATS = (
    "text",
    "mediawiki",
    "wikiextractor",
    "jsonl",
    "parquet",
    "conllu",
    "vertical",
    "html",
    "pdf",
    "docx",
)
DICTIONARY_FORMATS = ("table", "wiktextract")


def read_corpus(path: StrPath, options: ReadOptions) -> Iterator[Chunk]:
    return _read(Path(path), options, CORPUS_FORMATS, corpus_format)


def read_dictionary(path: StrPath, options: ReadOptions) -> Iterator[Chunk]:
    return _read(Path(path), options, DICTIONARY_FORMATS, dictionary_format)


def _read(
    path: Path, options: ReadOptions, formats: tuple[str, ...], detect: Callable[[Source], str | None]
) -> Iterator[Chunk]:
    known = CORPUS_FORMATS + DICTIONARY_FORMATS
    if options.format and options.format not in known:
        raise KindofError(f"unknown format '{options.format}'; choose from {', '.join(known)}")
    with open_source(path) as source:
        if not source.head:
            return
        name = options.format if options.format in formats else detect(source)
        if not name:
            raise source.error(f"is in none of the formats that can be read here: {', '.join(formats)}")
        reader = import_module(f"{__package__}.formats.{name}")
        yield from cut(reader.read(source, options), source.name)
