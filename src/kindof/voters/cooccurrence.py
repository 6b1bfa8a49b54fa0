"""2020 paper, equation 7: the co-occurrence vector of a term. Both papers' corpus modules start from it."""

from functools import lru_cache

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters.ranking import best

_WINDOW_WORDS = 10
"""About how many of the twenty words of a context are content words."""


def vectors(terms: Terms, dimensions: int, significance: float) -> sparse.Matrix:
    """Equation 7: 1 for each of the words that are most often near each term."""
    return sparse.binary(best(significant(terms, significance), dimensions))


def significant(terms: Terms, significance: float) -> sparse.Matrix:
    """Equation 3 for the other words that are near a term `significance` times as often as by chance."""
    near = terms.context
    chance = _WINDOW_WORDS * frequency(terms.evidence, near.indices)
    other = near.indices != np.repeat(terms.ids, sparse.row_lengths(near))
    return sparse.with_values(near, near.data * (other & (near.data >= significance * chance)))


@lru_cache(1)
def telling(terms: Terms) -> sparse.Matrix:
    """A short vector of unusual words, which few categories share: the learned judge can afford it."""
    return vectors(terms, dimensions=8, significance=20)


def frequency(evidence: Evidence, words: Ints) -> Floats:
    """Each word's share of the content words of the text; 0 for a term too rare to stand in a vector."""
    return _words(evidence)["frequency"].take(words, mode="clip") * (words >= 0)


def nouns(evidence: Evidence) -> Flags:
    """For each id that has evidence, whether it is a common noun that stands in some vector."""
    return _words(evidence)["noun"]


def _words(evidence: Evidence) -> Arrays:
    def read() -> Arrays:
        size = max((len(source.own) for source in evidence.informative), default=0)
        # One more entry stands for all the terms that only have a name.
        share, noun = np.zeros(size + 1, np.float32), np.zeros(size + 1, bool)
        for source in sorted(evidence.informative, key=lambda source: source.tables.tokens):
            arrays, used = source.tables.arrays, np.zeros(len(source.pooled), bool)
            used[arrays["context.other"]] = True
            counts, ids = arrays["counts"][used].astype(np.float32), source.pooled[used]
            share[ids] = counts[:, Count.FREQUENCY] / max(source.tables.tokens, 1)
            noun[ids] = 2 * counts[:, Count.NOUN] > counts[:, Count.FREQUENCY]
        return {"frequency": share, "noun": noun}

    return evidence.learned("context words", read)
