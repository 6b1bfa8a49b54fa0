"""2020 paper, section 3.3.6: the head of a phrase. Also the head of a solid compound: a frypan is a pan."""

import numpy as np

from kindof import sparse
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals

_SHORTEST, _LONGEST = 3, 16


def vote(ballot: Ballot) -> Signals:
    terms = ballot.terms
    ending = _final_nouns(terms)
    return {
        "phrase": terms.heads,
        "compound": ending,
        "word": terms.words,
        "compound's parents": ballot.step_up(ending, 6),
        "words' hypernyms": ballot.general.step("stated", sparse.shares(terms.words), 8),
    }


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """A body is no kind of body part."""
    return {"holds the term": pairs.backward(pairs.hypernyms.words)}


def _final_nouns(terms: Terms) -> sparse.Matrix:
    """Known nouns that a word ends with, each scored by the share of the word that it covers."""
    words = [key.rpartition(" ")[2] for key in terms.keys]
    pieces = [
        (row, word[-size:], size / len(word))
        for row, word in enumerate(words)
        for size in range(_SHORTEST, min(len(word) - 1, _LONGEST))
    ]
    ids = terms.evidence.ids([piece for _, piece, _ in pieces])
    counts = terms.evidence.counts(ids)
    ids[counts[:, Count.NOUN] + 3 * counts[:, Count.IN_DEFINITIONS] < 6] = -1
    rows, covered = (np.array([piece[field] for piece in pieces]) for field in (0, 2))
    return sparse.matrix(rows.astype(int), ids, covered**2, terms.shape)
