"""Wiktextract's JSON Lines, as kaikki.org serves them: a word and part of speech a line."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.json import Decoder

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece, entry
from kindof.corpus.readers.records import json_records
from kindof.corpus.readers.source import Source

# Wiktextract's tags are English in every edition. These say who uses a sense and when; the rest are grammar.
_USAGE = re.compile(
    "archaic|colloquial|dated|derogatory|dialectal|figuratively|historical|humorous|informal|literary"
    "|obsolete|offensive|poetic|rare|regional|slang|vulgar"
)
_LABEL = re.compile(r"\(([^()]*)\) ")


class Sense(Struct):
    glosses: tuple[str, ...] = ()  # A subsense's own gloss follows those of its parents.
    raw_glosses: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    form_of: tuple[object, ...] = ()


class Word(Struct):
    """Redirects, which have none of the fields, fall through as words of no language."""

    word: str = ""
    lang_code: str = ""
    pos: str = ""
    tags: tuple[str, ...] = ()
    senses: tuple[Sense, ...] = ()


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    found = False
    for _, word in json_records(source, Decoder(Word).decode, "a Wiktextract entry"):
        if word.pos == "noun" and word.lang_code == options.lang and "form-of" not in word.tags:
            found = True
            definitions = (text for sense in word.senses for text in _definitions(sense))
            yield from (entry(word.word, text) for text in dict.fromkeys(definitions))
    if not found:
        raise source.error(f"has no Wiktextract noun entry in the language '{options.lang}'")


def _definitions(sense: Sense) -> Iterator[str]:
    if sense.form_of or "form-of" in sense.tags:
        return
    for level, gloss in enumerate(sense.glosses):
        if level < len(sense.raw_glosses) and (shown := _LABEL.match(sense.raw_glosses[level])):
            yield shown[0] + gloss.removeprefix(shown[0])
        elif level == len(sense.glosses) - 1 and (usage := [*filter(_USAGE.fullmatch, sense.tags)]):
            yield f"({', '.join(usage)}) {gloss}"
        else:
            yield gloss
