"""Noun phrases: those that may be terms, and the cuts of those that the grammar captures."""

import numpy as np
from numpy.typing import NDArray

from kindof.corpus.passage import Passage
from kindof.evidence.extract.grammar import load_grammar
from kindof.evidence.extract.machine import Captures
from kindof.evidence.extract.templates import find_templates
from kindof.evidence.findings import Spans
from kindof.language import Language
from kindof.language.tags import Tag

LONGEST_CUT = 5


def noun_phrases(passage: Passage, language: Language) -> Spans:
    """The candidates for multiword terms, of 2 to 5 tokens. They nest: soft French cheese, French cheese."""
    grammar = load_grammar(language)
    if grammar is None:
        return np.empty((0, 2), np.int32)
    return find_templates(grammar.terms, passage, grammar.symbols_of(passage))


def cuts(captures: Captures, passage: Passage) -> tuple[NDArray[np.intp], Spans]:
    """The ways to name each captured `term`, with the row of that capture.

    They are its `head`, then the head with ever more of the words on one side, then the whole term.
    A term with no head, such as a name, has only the whole.
    """
    terms, heads = captures.named("term"), captures.named("head")
    whole = captures.span[terms]
    head = whole.copy()
    head[np.searchsorted(terms, captures.parent[heads])] = captures.span[heads]
    owners, spans = [np.arange(len(terms))], [head]
    for side, outwards in (0, -1), (1, 1):
        growing, span = owners[0], head
        for _ in range(LONGEST_CUT - 1):
            room = (span[:, side] != whole[growing, side]) & (span[:, 1] - span[:, 0] < LONGEST_CUT)
            growing, span = growing[room], span[room]
            span[:, side] += outwards
            useful = passage.tags[span[:, side] - side] <= Tag.VERB
            owners.append(growing[useful])
            spans.append(span[useful])
    two_sided = np.flatnonzero((whole != head).all(axis=1) & (whole[:, 1] - whole[:, 0] <= LONGEST_CUT))
    owner = np.concatenate([*owners, two_sided])
    order = np.argsort(owner, kind="stable")
    return terms[owner[order]], np.concatenate([*spans, whole[two_sided]])[order]
