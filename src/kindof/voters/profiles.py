"""How often the members that have a feature fall under each category, learned from examples."""

from dataclasses import dataclass

import numpy as np

from kindof import sparse
from kindof.store import Arrays, nested, under
from kindof.voters.ballot import Ballot
from kindof.voters.examples import Examples

_BREADTH = 30
"""Categories kept for each feature."""


@dataclass(frozen=True)
class Profile:
    learned: Arrays
    examples: Examples

    @staticmethod
    def learn(features: sparse.Matrix, examples: Examples) -> Arrays:
        """`features` has a row per member."""
        counts = sparse.top_product(features.T.tocsr(), examples.parents, _BREADTH)
        return {**nested("counts", sparse.to_arrays(counts)), "totals": sparse.column_sums(features)}

    def vote(self, features: sparse.Matrix, ballot: Ballot, doubt: float = 1.0) -> sparse.Matrix:
        """The weighted mean over a term's features of P(category | feature), with its own links taken out."""
        member = self.examples.rows(ballot.terms.ids) >= 0
        mine = features.data * member[sparse.row_numbers(features)]
        others = np.maximum(self.learned["totals"][features.indices] - mine, 0)
        known = features.data * (others > 1e-3)
        weights = sparse.shares(sparse.with_values(features, known), doubt=0.1)
        weights = weights.multiply(sparse.with_values(features, 1 / (others + doubt))).tocsr()
        used, compact = sparse.compact(weights)
        counts = sparse.stored_rows(under("counts", self.learned), used, ballot.evidence.size)
        own = sparse.scale_rows(
            self.examples.parents_of(ballot.terms.ids), sparse.row_sums(weights.multiply(features))
        )
        votes = compact @ counts - own
        return sparse.top(sparse.with_values(votes, votes.data * (votes.data > 1e-4)), 20)
