"""Vertical files of Sketch Engine, CWB and TreeTagger: a token a line, among lines of structure tags."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from xml.sax.saxutils import unescape

from kindof.corpus.readers.columns import Layout, find_layout
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.tagged import DOCUMENT_END, SENTENCE_END, tagged, token
from kindof.language.tags import Tag

_STRUCTURE = re.compile(r"\s*<[/?!]?([\w:.-]+)(?:[ /][^\t]*)?>\s*")
_ENDS = {"doc": DOCUMENT_END, "text": DOCUMENT_END} | dict.fromkeys(
    ("s", "sentence", "p", "head"), SENTENCE_END
)
_NO_LEMMA = {"_", "<unknown>", "@card@", "@ord@", "[number]", "[url]"}
_QUOTES = {"&quot;": '"', "&apos;": "'"}
_FULL_STOPS = (b".\t", b"!\t", b"?\t")


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    rows = [line.split("\t") for line in source.sample_lines if not _STRUCTURE.fullmatch(line)]
    if not rows:
        raise source.error("does not start like a vertical file, with a token a line")
    layout = find_layout(source, rows, options)
    items = _items(source, layout)
    if not re.search(r"^\s*<s(?:entence)?[ >]", "\n".join(source.sample_lines), re.MULTILINE):
        items = _ended_at_full_stops(items)
    return map(_words, tagged(items)) if layout.tag is None else tagged(items)


def _items(source: Source, layout: Layout) -> Iterator[bytes]:
    convert = partial(_item, layout)
    remembered = lru_cache(1 << 17)(convert)  # Most lines have been seen before.
    for number, line in enumerate(source.lines(), 1):
        try:
            yield remembered(line) if len(line) < 200 else convert(line)
        except IndexError:
            raise source.error("has fewer columns than the lines before it", number) from None


def _item(layout: Layout, line: str) -> bytes:
    if structure := _STRUCTURE.fullmatch(line):
        return _ENDS.get(structure[1], b"")
    if not line.strip():
        return SENTENCE_END
    fields = (unescape(line, _QUOTES) if "&" in line else line).split("\t")
    if layout.tag is None or len(fields) == 1:
        return token(fields[layout.word], "", Tag.X)
    lemma = "" if layout.lemma is None else fields[layout.lemma].strip()
    if layout.lempos and lemma[-2:-1] == "-":
        lemma = lemma[:-2]
    lemma = "" if lemma in _NO_LEMMA else lemma.strip("|").partition("|")[0]  # TreeTagger's a|b, CWB's |a|b|
    tag = layout.tagset.tag(fields[layout.tag].strip(), lemma)
    return token(fields[layout.word], lemma, Tag.X if tag is None else tag)


def _ended_at_full_stops(items: Iterable[bytes]) -> Iterator[bytes]:
    for item in items:
        yield item
        if item.startswith(_FULL_STOPS):
            yield SENTENCE_END


def _words(piece: Piece) -> Piece:
    """Untagged tokens as running text, a sentence a line."""
    return "text", re.sub(rb"\t.*\n", b" ", piece[1]).replace(b" \n", b"\n")
