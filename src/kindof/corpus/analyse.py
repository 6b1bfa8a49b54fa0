"""Chunks of one kind to a passage: tokens, sentences, lemmas and tags. Each form is analysed once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Flags, Ints, offsets
from kindof.corpus.chunk import Chunk, Kind
from kindof.corpus.passage import Passage
from kindof.corpus.tokeniser import Tokens, tokenise
from kindof.corpus.vocabulary import LINE_FEED, Vocabulary
from kindof.language import Language
from kindof.language.tags import CAPITALISED, INFLECTED, Tag

_STOPS = frozenset(".!?…")
_CLOSING_QUOTES = frozenset('"”»')
# An initial, or a short word with no vowel: J., Mr., Dr., St., pp., cf.
_ABBREVIATION = re.compile(r"[^\W\d]|[A-Za-z][b-df-hj-np-tv-xz]{1,2}")


@dataclass(frozen=True)
class Analysed:
    passage: Passage
    words: Vocabulary
    """The words of the passage, in the same order."""
    text: bytes
    sentence_bytes: Ints
    """The first byte of each sentence, then the length of the text."""
    chunk_sentences: Ints
    """The first sentence of each chunk."""


def analyse(chunks: Sequence[Chunk], language: Language) -> Analysed:
    """A chunk always opens a document, so the result does not depend on how chunks are grouped."""
    kind, text = chunks[0].kind, b"".join(chunk.data for chunk in chunks)
    chunk_bytes = offsets(np.array([len(chunk.data) for chunk in chunks]))[:-1]
    tokens = tokenise(text, by_line=kind == "tagged")
    sentences, opens = _sentences(tokens, text, chunk_bytes, kind)
    if kind == "tagged":
        lemmas, shapes, form_tags = _annotations(tokens.forms, language)
        tags = form_tags[tokens.numbers]
    else:
        analysis = language.analyse(tokens.forms)
        lemmas, shapes = analysis.lemmas, analysis.shapes
        tags = language.tag(tokens.numbers, sentences, analysis)
    words, numbers = Vocabulary.of(lemmas)
    passage = Passage(
        words.keys(), numbers.astype(np.int32)[tokens.numbers], tags, shapes[tokens.numbers], sentences, opens
    )
    sentence_bytes = np.append(tokens.offsets[sentences[:-1]], len(text)).astype(np.int32)
    return Analysed(passage, words, text, sentence_bytes, np.searchsorted(sentence_bytes, chunk_bytes))


def _annotations(lines: list[str], language: Language) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The corpus's own lemmas and tags. Its lemmas are spelled as ours are, so that users' terms match."""
    rows = [line.split("\t") for line in lines]
    tags = np.array([Tag[tag] for _, _, tag in rows], np.uint8)
    # Our keys keep an adjective's gender, which annotators' lemmas drop.
    own = np.isin(tags, (Tag.ADJ, Tag.PARTICIPLE))
    lemmas = language.analyse(
        [row[0] if mine else row[1] for row, mine in zip(rows, own, strict=True)]
    ).lemmas
    shapes = [
        CAPITALISED * form[:1].isupper() + INFLECTED * (form.lower() != lemma.lower())
        for form, lemma, _ in rows
    ]
    return lemmas, np.array(shapes, np.uint8), tags


def _sentences(tokens: Tokens, text: bytes, chunk_bytes: Ints, kind: Kind) -> tuple[np.ndarray, Flags]:
    """The first token of each sentence, then the total; and which sentences open a document."""
    data = np.frombuffer(text, np.uint8)
    lines = np.flatnonzero(data == LINE_FEED)
    empty = lines[1:][np.diff(lines) == 1]
    if kind == "tagged":
        breaks, documents = empty, empty[1:][np.diff(empty) == 1]
    elif kind == "entries":
        breaks, documents = np.flatnonzero(data == ord("\t")), lines
    else:
        breaks, documents = lines, empty

    def tokens_at(*positions: Ints) -> Ints:
        return np.searchsorted(tokens.offsets, np.concatenate(positions).astype(np.int32))

    openers = tokens_at(chunk_bytes, documents)
    stops = [] if kind == "tagged" else [_after_full_stops(tokens, data)]
    starts = np.unique(np.concatenate([openers, tokens_at(breaks), *stops, [len(tokens.numbers)]]))
    return starts.astype(np.int32), np.isin(starts[:-1], openers)


def _after_full_stops(tokens: Tokens, data: np.ndarray) -> Ints:
    """Tokens that follow a stop and a space, start in upper case, and follow no abbreviation."""
    forms, numbers = tokens.forms, tokens.numbers

    def test(places: Ints, holds: Callable[[str], object]) -> Flags:
        distinct, which = np.unique(numbers[places], return_inverse=True)
        return np.array([bool(holds(forms[number])) for number in distinct.tolist()], bool)[which]

    is_stop = np.fromiter(map(_STOPS.__contains__, forms), bool, len(forms))
    stops = np.flatnonzero(is_stop[numbers[1:-2]]) + 1
    stops = stops[~test(stops - 1, _ABBREVIATION.fullmatch)]
    starts = stops + 1
    starts += test(starts, _CLOSING_QUOTES.__contains__) & (data[tokens.offsets[starts + 1] - 1] == ord(" "))
    starts = starts[data[tokens.offsets[starts] - 1] == ord(" ")]
    return starts[test(starts, lambda form: form[0].isupper() or form in '¿¡«“"')]
