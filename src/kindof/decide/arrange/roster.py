"""The terms to arrange, numbered. Number 0 is the root, which has no name where a forest is wanted."""

from collections.abc import Sequence

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.taxonomy.graph import Node, Taxonomy, Text

ROOT = 0


class Roster:
    def __init__(self, evidence: Evidence, names: Sequence[str]) -> None:
        nodes = (Node(str(number), (Text(name),)) for number, name in enumerate(names))
        self.setting = Setting(evidence, Taxonomy({node.id: node for node in nodes}))
        self.names, self.size, self.terms = names, len(names), self.setting.labels
        self.terms.capitalised[:] = False  # Many lists give every term a capital.
        self.numbers = np.full(self.setting.evidence.size, -1, np.int32)
        """For each id, the first term that has it, or -1. Only that one takes children."""
        ids, first = np.unique(self.terms.ids, return_index=True)
        self.numbers[ids] = first
        self.is_listed = self.numbers >= 0

    def listed(self, scores: sparse.Matrix) -> sparse.Matrix:
        """From a column per id to a column per term."""
        return square(sparse.row_numbers(scores), self.numbers[scores.indices], scores.data, self.size)


def square(rows: Ints, columns: Ints, values: Floats | float, size: int) -> sparse.Matrix:
    """A row and a column per term, with nothing on the diagonal."""
    return sparse.matrix(rows, np.where(rows == columns, -1, columns), values, (size, size))


def through(first: sparse.Matrix, second: sparse.Matrix) -> sparse.Matrix:
    """The dozen other terms that each term best reaches in two steps."""
    return sparse.without(sparse.top_product(first, second, 13), np.arange(first.shape[0]))


def alike(ours: sparse.Matrix, theirs: sparse.Matrix) -> sparse.Matrix:
    """The terms with which each shares most. A trait counts for 300 terms at most, to keep this linear."""
    return through(ours, sparse.top(theirs.T.tocsr(), 300))
