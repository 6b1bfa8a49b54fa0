"""Definitions, and the phrases in them that say what kind of thing the headword is."""

import numpy as np
from numpy.typing import NDArray

from kindof.corpus.passage import Passage
from kindof.evidence.extract.grammar import Grammar, load_grammar
from kindof.evidence.extract.machine import Captures, Ints, Symbols, run
from kindof.evidence.extract.phrases import cuts
from kindof.evidence.findings import Role, Senses, Spans
from kindof.language import Language


def find_senses(passage: Passage, language: Language, dictionary: bool) -> Senses:
    """A sense for each entry of a dictionary, or for each name that a document's first sentence defines."""
    grammar = load_grammar(language)
    if grammar is None:
        spans = np.empty((0, 2), np.int32)
        return Senses(spans, spans, np.empty(0, bool), spans, np.empty(0, np.int32), np.empty(0, np.uint8))
    symbols = grammar.symbols_of(passage)
    headword, body = (_entries if dictionary else _openings)(passage, grammar, symbols)
    found = run(grammar.entry if dictionary else grammar.predicate, passage, symbols, body)

    labels = found.named("labels")
    body[found.region[labels], 0] = found.span[labels, 1]
    endings = run(grammar.ending, passage, symbols, body)
    np.minimum.at(body[:, 1], endings.region, endings.span[:, 0] - 1)  # Each is just after its trigger.
    marginal = np.zeros(len(body), bool)
    marginal[found.region[found.named("marginal")]] = True
    implied = {term: found.region[found.named(label)] for label, term in grammar.implied.items()}
    return Senses(headword, body, marginal, *_phrases(found, passage), implied)


def _entries(passage: Passage, grammar: Grammar, symbols: Symbols) -> tuple[Spans, Spans]:
    first = np.flatnonzero(passage.opens)
    bounds = passage.sentences[np.column_stack([first, first + 1, np.r_[first, len(passage.opens)][1:]])]
    bounds = bounds[(np.diff(bounds) > 0).all(axis=1)]
    headword, body = bounds[:, :2].copy(), bounds[:, 1:].copy()
    found = run(grammar.entry_word, passage, symbols, headword)
    headword[found.region] = found.span

    found = run(grammar.subentry, passage, symbols, body)
    phrase, verb = found.span[found.named("headword")], found.span[found.named("verb")]
    entry = found.region[found.named("verb")]
    start, end = headword[entry].T
    extends = (end - start == 1) & (passage.lemmas[phrase[:, 0]] == passage.lemmas[start])
    headword[entry[extends]], body[entry[extends], 0] = phrase[extends], verb[extends, 1]
    return headword, body


def _openings(passage: Passage, grammar: Grammar, symbols: Symbols) -> tuple[Spans, Spans]:
    first = np.flatnonzero(passage.opens)
    sentences = passage.sentences[np.column_stack([first, first + 1])]
    found = run(grammar.opening, passage, symbols, sentences)
    verbs, headwords = found.named("verb"), found.named("headword")
    sentences[found.region[verbs], 0] = found.span[verbs, 1]
    return found.span[headwords], sentences[found.region[headwords]]


def _phrases(found: Captures, passage: Passage) -> tuple[Spans, Ints, NDArray[np.uint8]]:
    """Captures nest as ROLE > term > head."""
    term, span = cuts(found, passage)
    role = found.values({role.name: role for role in Role})[found.label[found.parent[term]]]
    kept = role >= 0
    return span[kept], found.region[term[kept]], role[kept].astype(np.uint8)
