"""JSON Lines: a document a record. WikiExtractor's records also give definitions."""

from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.records import field_text, json_records
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.wiki.articles import article
from kindof.corpus.readers.wiki.conventions import load_conventions


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    for number, record in json_records(source, dict, "a JSON object"):
        match record:
            case {"url": str(url), "title": str(title), "text": str(text)} if options.field == "text" and (
                "curid=" in url or ".wikipedia.org/" in url
            ):
                yield from article(title, text.splitlines(), load_conventions(options.lang))
            case _:
                yield field_text(source, record, options.field, number)
