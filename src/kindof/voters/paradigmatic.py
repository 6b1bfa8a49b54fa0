"""2020 paper, section 3.3.2: a term is found near the same words as the members of its category."""

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.evidence.terms import Terms
from kindof.voters import cooccurrence
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.weighting import Features, matches, shortlist


def context_words(dimensions: int, significance: float) -> Features:
    return Features(
        f"context {dimensions} {significance}",
        lambda terms: cooccurrence.vectors(terms, dimensions, significance),
    )


def paradigm(kind: Features, examples: Examples, terms: Terms, hidden: Ints, u: float) -> sparse.Matrix:
    """Equation 10: how much of a term's vector is among the admitted features of each category."""
    features = kind.of(terms)
    shared = matches(kind, examples, features, hidden, u, np.sign)
    return sparse.scale_rows(shared, 1 / (sparse.row_lengths(features) + np.float32(1)))


def vote(ballot: Ballot) -> Signals:
    return {"paradigm": shortlist(Features("telling", cooccurrence.telling), ballot.taxonomy, ballot.terms)}
