"""JSON Lines: a document a record. WikiExtractor's records also give definitions."""

import json
from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.records import field_text, json_records
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.wiki.articles import article
from kindof.corpus.readers.wiki.conventions import load_conventions


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    # Crawls hold NaN and halves of surrogate pairs, which stricter parsers refuse.
    for number, record in json_records(source, json.loads, "a JSON object"):
        match record:
            case {"url": str(url), "title": str(title), "text": str(text)} if options.field == "text" and (
                "curid=" in url or ".wikipedia.org/" in url
            ):
                yield from article(title, text.splitlines(), load_conventions(options.lang))
            case dict():
                yield field_text(source, record, options.field, number)
            case _:
                raise source.error("is not a JSON object", number)
