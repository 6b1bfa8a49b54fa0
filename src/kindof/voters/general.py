"""What the evidence states of every term, as one loose taxonomy that stands behind the user's own."""

import logging
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, owners, take
from kindof.evidence.findings import Role
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.parallel import each
from kindof.store import Arrays, nested, under
from kindof.voters.dossier import Dossier
from kindof.voters.examples import Examples, batches

_KEPT, _CITED = 8, 4
_SLOW = 50_000


class General:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    @cached_property
    def _tables(self) -> Arrays:
        return self.evidence.learned("general", self._read)

    def stated(self, ids: Ints) -> sparse.Matrix:
        return self._rows("stated", ids)

    def synonyms(self, ids: Ints) -> sparse.Matrix:
        return self._rows("synonyms", ids)

    def naming(self, ids: Ints) -> Floats:
        """The share of names among what each id is the genus of: high for film and band, low for rodent."""
        return take(self._tables["naming"], np.where(ids < len(self._tables["naming"]), ids, -1))

    def step(self, table: str, scores: sparse.Matrix, count: int = 20) -> sparse.Matrix:
        """Pass each candidate's score on to its `stated` hypernyms, or to its `synonyms`."""
        ids, compact = sparse.compact(scores)
        return sparse.top_product(compact, self._rows(table, ids), count)

    @cached_property
    def examples(self) -> Examples:
        """The defined words, each under its stated hypernyms."""
        ids = self._tables["defined"]
        parents = sparse.from_arrays(under("parents", self._tables), self.evidence.size)
        return Examples(Terms(self.evidence, ids), parents, f"{self.evidence.digest} general")

    @cached_property
    def core(self) -> sparse.Matrix:
        """A row per id: the parent that the core ontology gives it."""
        language = self.evidence.language
        first = {concept.id: concept.labels[0] for concept in language.core}
        pairs = [(label, first[c.parent]) for c in language.core if c.parent for label in c.labels]
        children, parents = (
            self.evidence.ids(language.keys(pair[side] for pair in pairs)) for side in (0, 1)
        )
        return sparse.binary(sparse.matrix(children, parents, 1.0, (self.evidence.size,) * 2))

    def _rows(self, table: str, ids: Ints) -> sparse.Matrix:
        return sparse.stored_rows(under(table, self._tables), ids, self.evidence.size)

    def _read(self) -> Arrays:
        """Names, and phrases that are seldom hypernyms, stay out: little leads through them."""
        sources = self.evidence.informative
        size = max((int(source.pooled.max(initial=-1)) + 1 for source in sources), default=0)
        counts, (words, senses) = self.evidence.counts(np.arange(size)), np.zeros((2, size), bool)
        for source in sources:
            words[source.pooled] = source.tables.terms.word_counts() == 1
            senses[source.pooled] |= np.diff(source.tables.arrays["senses.bounds"]) > 0
        cited = counts[:, Count.AS_GENUS] + counts[:, Count.AS_HYPERNYM]
        common = counts[:, Count.PROPER] <= 4 * counts[:, Count.NOUN] + 4
        noun = (senses & common) | (counts[:, Count.NOUN] > 4)
        ids = np.flatnonzero(np.where(words, noun | (cited > 0), cited + 2 * senses * (cited > 0) >= _CITED))
        if len(ids) > _SLOW:
            logging.getLogger("kindof").warning("learning from the evidence; later runs start sooner")

        def read(rows: Ints) -> tuple[sparse.Matrix, sparse.Matrix]:
            dossier = Dossier(Terms(self.evidence, ids[rows]))
            dossier.terms.borrowing = (words & (cited > 0))[ids[rows]]  # It is slow, and pays for hypernyms.
            return sparse.top(dossier.stated, _KEPT), dossier.synonyms

        stated, synonyms = map(sparse.stacked, zip(*each(read, batches(len(ids), 1 << 14)), strict=True))
        rows = np.full(size, -1)
        rows[ids] = np.arange(len(ids))
        # Ids past `size` only name the labels of one taxonomy, and must not be stored.
        stated = sparse.rows_of(stated, rows).maximum(0.7 * self.core[:size])[:, :size]
        defined = np.flatnonzero(words & senses & common & (sparse.row_lengths(stated) > 0))
        return {
            **nested("stated", sparse.to_arrays(stated)),
            **nested("synonyms", sparse.to_arrays(sparse.rows_of(synonyms, rows))),
            **nested("parents", sparse.to_arrays(sparse.top(sparse.rows_of(stated, defined), 5))),
            "naming": self._naming(size),
            "defined": defined.astype(np.int32),
        }

    def _naming(self, size: int) -> Floats:
        names, senses = np.zeros(size), np.zeros(size)
        for source in self.evidence.informative:
            arrays = source.tables.arrays
            counts = arrays["counts"][owners(np.diff(arrays["senses.bounds"]))]
            is_name = arrays["senses.lead"] & (counts[:, Count.PROPER] >= counts[:, Count.NOUN])
            genus = arrays["phrases.role"] == Role.GENUS
            ids = source.pooled[arrays["phrases.other"][genus]]
            names += np.bincount(ids, is_name[owners(np.diff(arrays["phrases.bounds"]))[genus]], size)
            senses += np.bincount(ids, minlength=size)
        return (names / (senses + 2)).astype(np.float32)
