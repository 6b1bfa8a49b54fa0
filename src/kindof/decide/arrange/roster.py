"""The terms to arrange, numbered. Number 0 is the root, which has no name where a forest is wanted."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Ints
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.taxonomy.graph import Node, Taxonomy, Text

ROOT = 0


class Roster:
    def __init__(self, evidence: Evidence, names: Sequence[str]) -> None:
        nodes = (Node(str(number), (Text(name),)) for number, name in enumerate(names))
        self.names, self.size = names, len(names)
        self.setting = Setting(evidence, Taxonomy({node.id: node for node in nodes}))
        self.terms = self.setting.labels
        self.ballot = self.setting.ballot(self.terms)
        self.numbers = np.full(self.setting.evidence.size, -1, np.int32)
        """For each id, the first term that has it, or -1. Only that one takes children."""
        ids, first = np.unique(self.terms.ids, return_index=True)
        self.numbers[ids] = first

    @cached_property
    def is_listed(self) -> Flags:
        return self.numbers >= 0

    def square(self, rows: Ints, columns: Ints, values: np.ndarray | float) -> sparse.Matrix:
        """A row and a column per term, with nothing on the diagonal."""
        return sparse.matrix(rows, np.where(rows == columns, -1, columns), values, (self.size, self.size))

    def listed(self, scores: sparse.Matrix) -> sparse.Matrix:
        """From a column per id to a column per term."""
        return self.square(sparse.row_numbers(scores), self.numbers[scores.indices], scores.data)

    def alike(self, ours: sparse.Matrix, theirs: sparse.Matrix, count: int = 12) -> sparse.Matrix:
        """For each term, the others with which it shares most. A trait counts for 300 terms at most."""
        postings = sparse.top(theirs.T.tocsr(), 300)
        return sparse.without(sparse.top_product(ours, postings, count + 1), np.arange(self.size))
