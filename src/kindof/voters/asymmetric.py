"""2020 paper, sections 3.2 and 3.3.1: a noun is often near its hypernym, which is seldom near the noun."""

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Measures, Pairs
from kindof.voters.cooccurrence import vectors
from kindof.voters.ranking import narrowed, widened


def association(together: Ints, contexts: Ints) -> Floats:
    """Equation 3, M(a, h): `together` of the `contexts` of a hold h."""
    return together / (contexts + 1.0)


def asymmetry(forward: Floats, backward: Floats) -> Flags:
    """Equation 4, from M(a, h) and M(h, a)."""
    return forward > backward


def matrix_counts(terms: Terms, categories: Ints, dimensions: int, significance: float) -> sparse.Matrix:
    """Equations 8 and 9: how often each known category stands in a term's first and second order vectors."""
    first = vectors(terms, dimensions, significance)
    words, chosen = sparse.compact(first)
    second = narrowed(vectors(Terms(terms.evidence, words), dimensions, significance), categories)
    # A vector includes its own word, so a word of the first row stands in its own row as well.
    counts = 2 * narrowed(first, categories) + chosen @ second
    return sparse.without(widened(counts, categories, terms.evidence.size), terms.ids)


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    forward, backward = pairs.forward(ballot.terms.context), pairs.backward(pairs.hypernyms.context)
    return {
        "association": forward,
        "reversed": backward,
        "asymmetry": asymmetry(forward, backward).astype(np.float32),
    }
