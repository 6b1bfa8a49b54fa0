"""Lexical patterns: cheeses such as brie and feta."""

import numpy as np

from kindof.arrays import Ints, owners, ranges
from kindof.corpus.passage import Passage
from kindof.evidence.extract.grammar import load_grammar
from kindof.evidence.extract.machine import run
from kindof.evidence.extract.phrases import cuts
from kindof.evidence.findings import Hits, Relation
from kindof.language import Language

_LEFT, _RIGHT = 0, 1


def find_hits(passage: Passage, language: Language) -> Hits:
    """Every pair of terms that a pattern of the language relates, in the order of the text."""
    grammar = load_grammar(language)
    if grammar is None:
        return Hits(np.empty((0, 2), np.int32), np.empty((0, 2), np.int32), np.empty(0, np.uint8))
    sentences = np.column_stack([passage.sentences[:-1], passage.sentences[1:]])
    found = run(grammar.patterns, passage, grammar.symbols_of(passage), sentences)

    # Captures nest as RELATION > left or right > term > head.
    term, span = cuts(found, passage)
    side = found.values({"left": _LEFT, "right": _RIGHT})[found.label[found.parent[term]]]
    match = found.parent[found.parent[term]]
    relation = found.values({relation.name: relation for relation in Relation})[found.label[match]]
    partial = (span != found.span[term]).any(axis=1)

    is_a, short = relation <= Relation.LOOSE, span[:, 1] - span[:, 0] <= 2
    lefts = np.flatnonzero((side == _LEFT) & (~partial | is_a & short))
    rights = np.flatnonzero((side == _RIGHT) & (~partial | is_a | (relation == Relation.PART)))
    left, right = _pairs(match[lefts], match[rights])
    left, right = lefts[left], rights[right]
    relations = np.where(partial[left], Relation.LOOSE, relation[left])
    return Hits(span[left], span[right], relations.astype(np.uint8))


def _pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """All (i, j) for which first[i] equals second[j], of two sorted arrays."""
    starts = np.searchsorted(second, first)
    sizes = np.searchsorted(second, first, side="right") - starts
    return owners(sizes), ranges(starts, sizes)
