"""2020 paper, section 3.3.7: lexical patterns, counted over all the contexts of a term."""

import numpy as np

from kindof import sparse
from kindof.evidence.findings import Relation
from kindof.voters.ballot import Ballot, Signals


def vote(ballot: Ballot) -> Signals:
    counted = {relation.name.lower(): _squashed(ballot.terms.hits(relation)) for relation in Relation}
    return {"share": ballot.patterns, **counted}


def _squashed(counts: sparse.Matrix) -> sparse.Matrix:
    return sparse.mapped(counts, lambda count: np.tanh(np.log1p(count) / 3))
