"""Chunks of one kind to a passage: tokens, sentences, lemmas and tags. Each form is analysed once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Ints, offsets
from kindof.corpus import kernels
from kindof.corpus.chunk import Chunk
from kindof.corpus.forms import form_memory
from kindof.corpus.passage import Passage
from kindof.corpus.sentences import find_sentences
from kindof.corpus.tokeniser import tokenise
from kindof.language import Analysis, Language


@dataclass(frozen=True)
class Analysed:
    passage: Passage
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
    forms = form_memory(language, kind == "tagged").recall(tokens)
    sentences, opens = find_sentences(tokens, forms.roles, chunk_bytes, kind)
    if kind == "tagged":
        tags = forms.classes.astype(np.uint8)[tokens.numbers]
    else:
        tags = language.tag(tokens.numbers, sentences, Analysis([], forms.shapes, forms.classes))
    shapes = np.empty(len(tags), np.uint8)
    kernels.lemmatise(tokens.numbers, forms.lemmas, forms.shapes, shapes)
    passage = Passage(forms.words, tokens.numbers, tags, shapes, sentences, opens)
    sentence_bytes = np.append(tokens.offsets[sentences[:-1]], len(text)).astype(np.int32)
    return Analysed(passage, text, sentence_bytes, np.searchsorted(sentence_bytes, chunk_bytes))
