"""CoNLL-U, the format of Universal Dependencies."""

from collections.abc import Iterator
from functools import cache

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.tagged import DOCUMENT_END, SENTENCE_END, load_tagset, tagged, token
from kindof.language.tags import Tag


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    return tagged(_items(source))


def _items(source: Source) -> Iterator[bytes]:
    tag_of = cache(load_tagset("ud").tag)
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("# newdoc"):
            yield DOCUMENT_END
        elif not line.strip():
            yield SENTENCE_END
        elif not line.startswith("#"):
            fields = line.split("\t")
            if len(fields) != 10:
                raise source.error(f"a CoNLL-U line has 10 tab-separated columns, not {len(fields)}", number)
            position, form, lemma, upos, _, features = fields[:6]
            if "-" in position or "." in position:  # A contraction, whose words follow, or an empty node.
                continue
            if (tag := tag_of(upos)) is None:
                raise source.error(f"'{upos[:20]}' is not a universal part-of-speech tag", number)
            if tag is Tag.VERB and "VerbForm=Part" in features and "Tense=Pres" not in features:
                tag = Tag.PARTICIPLE
            yield token(form, "" if lemma == "_" else lemma, tag)
