"""Chunks of one kind to a passage: tokens, sentences, lemmas and tags. Each form is analysed once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Ints, offsets
from kindof.corpus import kernels
from kindof.corpus.chunk import Chunk
from kindof.corpus.passage import Passage
from kindof.corpus.sentences import find_sentences
from kindof.corpus.tokeniser import tokenise
from kindof.corpus.vocabulary import Vocabulary
from kindof.language import Language
from kindof.language.tags import CAPITALISED, INFLECTED, Tag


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
    if kind == "tagged":
        lemmas, shapes, form_tags = _annotations(tokens.forms, language)
        sentences, opens = find_sentences(tokens, shapes, text, chunk_bytes, kind)
        tags = form_tags[tokens.numbers]
    else:
        analysis = language.analyse(tokens.forms)
        lemmas, shapes = analysis.lemmas, analysis.shapes
        sentences, opens = find_sentences(tokens, shapes, text, chunk_bytes, kind)
        tags = language.tag(tokens.numbers, sentences, analysis)
    words, word_of_form = Vocabulary.of(lemmas)
    token_shapes = np.empty(len(tags), np.uint8)
    kernels.lemmatise(tokens.numbers, word_of_form, shapes, token_shapes)
    passage = Passage(words.keys(), tokens.numbers, tags, token_shapes, sentences, opens)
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
