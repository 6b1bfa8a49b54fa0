"""2016 paper, section 3.3: a term is compared with each category, then with the members of the best few."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, find
from kindof.evidence.terms import Terms
from kindof.store import Arrays, nested, under
from kindof.voters import cooccurrence
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.ranking import best, narrowed, replaced, widened
from kindof.voters.weighting import Features, of_members

_CELLS = 1 << 22
"""Comparisons held at a time."""


def overlap(shared: Floats, size: Ints, other_size: Ints) -> Floats:
    """Equation 1."""
    return shared / np.maximum(np.minimum(size, other_size), 1)


def jaccard(shared: Floats, size: Ints, other_size: Ints) -> Floats:
    """Equation 2."""
    return shared / np.maximum(size + other_size - shared, 1)


def proportion(similar: Ints, different: Ints) -> Floats:
    """Footnote 5. With no different member, it is taken as if there were one."""
    return np.sqrt(similar) / np.sqrt(np.maximum(different, 1))


class Categories:
    """The vectors of the members of each category, and the `dimensions` highest parts of their sum."""

    def __init__(self, kind: Features, examples: Examples, dimensions: int) -> None:
        self.kind, self.examples, self.dimensions = kind, examples, dimensions
        self.learned = examples.learned(f"similarity {kind.name} {dimensions}", self._learn)
        self.ids, self.words = self.learned["categories"], self.learned["words"]

    def overlaps(self, terms: Terms) -> sparse.Matrix:
        """The first step: equation 1 between each term and each category, summed without the term."""
        vectors, sizes = self._vectors(terms)
        used, compact = sparse.compact(vectors)
        shared = compact @ self._rows("postings", used, len(self.ids))
        category_sizes = self.learned["sizes"][shared.indices]
        scores = overlap(shared.data, sizes[sparse.row_numbers(shared)], category_sizes)

        own = narrowed(self.examples.parents_of(terms.ids), self.ids)
        rows = sparse.row_numbers(own)
        mine, sums = sparse.rows_of(vectors, rows), self._rows("sums", own.indices, len(self.words))
        rest = sparse.binary(best(sums - sums.multiply(mine).sign(), self.dimensions))
        own_scores = overlap(sparse.row_sums(rest.multiply(mine)), sizes[rows], sparse.row_lengths(rest))
        scores = replaced(sparse.with_values(shared, scores), own, own_scores)
        return widened(scores, self.ids, terms.evidence.size)

    def proportions(self, terms: Terms, listed: sparse.Matrix, t: float) -> sparse.Matrix:
        """The second step: footnote 5 for the `listed` categories, from equation 2 with each other member."""
        (vectors, sizes), listed = self._vectors(terms), narrowed(listed, self.ids)
        rows, hidden = sparse.row_numbers(listed), self.examples.rows(terms.ids)
        order, scores = np.argsort(listed.indices, kind="stable"), np.zeros(listed.nnz)
        load = np.cumsum(np.diff(self.learned["members.indptr"])[listed.indices[order]]) // _CELLS
        for part in np.split(order, np.flatnonzero(np.diff(load)) + 1):
            row = rows[part]
            cases = self._cases(
                sparse.rows_of(vectors, row), sizes[row], hidden[row], listed.indices[part], t
            )
            scores[part] = proportion(*cases)
        return widened(sparse.with_values(listed, scores), self.ids, terms.evidence.size)

    def _cases(
        self, vectors: sparse.Matrix, sizes: Ints, hidden: Ints, categories: Ints, t: float
    ) -> tuple[Ints, Ints]:
        """For each vector and its category, how many members are similar to it and how many are different."""
        categories, group = np.unique(categories, return_inverse=True)
        members, width = self._rows("members", categories, len(self.examples)), len(self.words)
        theirs = self._rows("vectors", members.indices, width)
        # With a column per category and word, one product compares each vector with its own category alone.
        columns, ours = np.unique(
            group[sparse.row_numbers(vectors)] * width + vectors.indices, return_inverse=True
        )
        owner = sparse.row_numbers(theirs)
        places = find(columns, sparse.row_numbers(members)[owner] * width + theirs.indices)
        postings = sparse.matrix(places, owner, 1.0, (len(columns), members.nnz))
        shared = sparse.by_rows(sparse.row_lengths(vectors), ours, vectors.data, len(columns)) @ postings
        row = sparse.row_numbers(shared)
        alike = jaccard(shared.data, sizes[row], sparse.row_lengths(theirs)[shared.indices]) > t / 2
        similar = np.bincount(
            row[alike & (members.indices[shared.indices] != hidden[row])], minlength=len(group)
        )
        itself = (sparse.cells(members, group, np.maximum(hidden, 0)) > 0) & (hidden >= 0)
        return similar, sparse.row_lengths(members)[group] - itself - similar

    def _vectors(self, terms: Terms) -> tuple[sparse.Matrix, Ints]:
        vectors = self.kind.of(terms)
        return narrowed(vectors, self.words), sparse.row_lengths(vectors)

    def _rows(self, table: str, rows: Ints, width: int) -> sparse.Matrix:
        return sparse.stored_rows(under(table, self.learned), rows, width)

    def _learn(self) -> Arrays:
        words, vectors = sparse.compact(of_members(self.kind, self.examples))
        attested = sparse.scale_rows(self.examples.parents, sparse.row_lengths(vectors) > 0)
        categories, parents = sparse.compact(attested)
        members = parents.T.tocsr()
        # A hidden member lowers at most `dimensions` parts, so twice as many hold the rest's best.
        sums = best(members @ vectors, 2 * self.dimensions)
        highest = sparse.binary(best(sums, self.dimensions))
        tables = {"vectors": vectors, "members": members, "sums": sums, "postings": highest.T.tocsr()}
        arrays = {"words": words, "categories": categories, "sizes": sparse.row_lengths(highest)}
        for name, table in tables.items():
            arrays |= nested(name, sparse.to_arrays(table))
        return arrays


def vote(ballot: Ballot) -> Signals:
    categories = Categories(Features("telling", cooccurrence.telling), ballot.taxonomy, 8)
    overlaps = categories.overlaps(ballot.terms)
    return {"overlap": best(sparse.mapped(overlaps, lambda score: score * (score > 0.2)), 5)}
