"""What the evidence says of a batch of terms, a row per term. Each part is read on first use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, owners, places_in_runs, run_starts, take
from kindof.evidence.findings import Relation
from kindof.evidence.pool import SOURCE_BITS, Evidence, Source, halves_to_unit
from kindof.evidence.tables import Count
from kindof.language.cognates import skeletons
from kindof.parallel import lazy

_THIN = 1
"""A term with at most this many definitions also borrows from its cognates."""


@dataclass(frozen=True)
class Hits:
    """An entry per term, other term and relation, with the highest count of any source."""

    term: Ints
    other: Ints
    relation: Ints
    count: Floats
    location: Ints


@dataclass(frozen=True)
class Senses:
    """An entry per definition."""

    term: Ints
    order: Ints
    marginal: Flags
    lead: Flags
    borrowed: Flags
    """Translated from a cognate's definitions in another language."""
    location: Ints

    @lazy
    def weight(self) -> Floats:
        """How likely the sense is to be the one meant, from 0 to 1."""
        return (np.where(self.marginal, 0.4, 1.0) / (1 + 0.4 * self.order)).astype(np.float32)


@dataclass(frozen=True)
class Phrases:
    """An entry per phrase or word of a definition, in its order."""

    sense: Ints
    other: Ints
    role: Ints


class Terms:
    def __init__(
        self,
        evidence: Evidence,
        ids: Ints,
        keys: Sequence[str] | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        self.evidence, self.ids, self._keys = evidence, ids, keys
        self.shape = (len(ids), evidence.size)
        self.capitalised = np.zeros(len(ids), bool)
        self.borrowing = np.ones(len(ids), bool)
        """Which terms may borrow senses from their cognates."""
        if labels:
            self.capitalised[:] = [label.lstrip()[:1].isupper() for label in labels]

    @classmethod
    def of(cls, evidence: Evidence, labels: Sequence[str]) -> "Terms":
        """From terms as users spell them."""
        keys = evidence.resolve(labels)
        return cls(evidence, evidence.ids(keys), keys, labels)

    def __len__(self) -> int:
        return len(self.ids)

    def select(self, rows: Ints) -> "Terms":
        keys = None if self._keys is None else [self._keys[row] for row in rows.tolist()]
        chosen = Terms(self.evidence, self.ids[rows], keys)
        chosen.capitalised = self.capitalised[rows]
        return chosen

    @lazy
    def keys(self) -> Sequence[str]:
        return self.evidence.keys(self.ids) if self._keys is None else self._keys

    @lazy
    def counts(self) -> Floats:
        return self.evidence.counts(self.ids)

    @lazy
    def all_hits(self) -> Hits:
        parts = []
        for number, source, term, places in self._entries("hits"):
            other, relation, count, location = source.tables.columns(
                "hits", places, "other relation count location"
            )
            parts.append((term, source.pooled[other], relation, count, location + (number << SOURCE_BITS)))
        columns = _joined(parts, 5)
        if len(parts) > 1:
            term, other, relation, count, _ = columns
            cell = (term * self.evidence.size + other) * len(Relation) + relation
            order = np.argsort(cell, kind="stable")
            starts = np.flatnonzero(run_starts(cell[order]))
            columns = [column[order[starts]] for column in columns]
            columns[3] = np.maximum.reduceat(count[order], starts) if len(starts) else count
        return Hits(*columns)

    def hits(self, relation: Relation) -> sparse.Matrix:
        """How often a pattern of this kind relates each term to each other."""
        hits = self.all_hits
        chosen = hits.relation == relation
        return sparse.matrix(hits.term[chosen], hits.other[chosen], hits.count[chosen], self.shape)

    @lazy
    def _definitions(self) -> tuple[Senses, Phrases]:
        senses, phrases, seen = [], [], np.empty(0, np.int64)

        def read(number: int, source: Source, term: Ints, places: Ints, *, borrowed: bool = False) -> None:
            nonlocal seen
            order, marginal, lead, location = source.tables.columns(
                "senses", places, "order marginal lead location"
            )
            # Two sources may hold one dictionary: senses in the same place with the same genus count once.
            marks = (term * self.evidence.size + _first_phrases(source, places)) * 256 + np.where(
                lead, 255, order
            )
            fresh = borrowed | ~np.isin(marks, seen)
            facts = (
                term,
                order,
                marginal,
                lead,
                np.full(len(term), borrowed),
                location + (number << SOURCE_BITS),
            )
            senses.append(tuple(column[fresh] for column in facts))
            sense, entries = source.tables.rows("phrases", places[fresh])
            other, role = source.tables.columns("phrases", entries, "other role")
            phrases.append((sense + len(seen), source.pooled[other], role))
            seen = np.concatenate((seen, marks[fresh]))

        for entries in self._entries("senses"):
            read(*entries)
        thin = np.flatnonzero(
            self.borrowing & (np.bincount(_joined(senses, 6)[0], minlength=len(self)) <= _THIN)
        )
        for number, source in enumerate(self.evidence.informative):
            if source.tables.borrows:
                roots = source.tables.terms.find(skeletons(self.select(thin).keys, self.evidence.language))
                term, places = source.tables.rows("senses", roots)
                read(number, source, thin[term], places, borrowed=True)
        return Senses(*_joined(senses, 6)), Phrases(*_joined(phrases, 3))

    @property
    def senses(self) -> Senses:
        return self._definitions[0]

    @property
    def phrases(self) -> Phrases:
        return self._definitions[1]

    @lazy
    def context(self) -> sparse.Matrix:
        """Equation 3 for each term's commonest neighbours, from the source that saw the term most."""
        sampled = [
            take(s.tables.arrays["counts"], s.numbers(self.ids))[:, Count.CONTEXTS]
            for s in self.evidence.informative
        ]
        parts = []
        for number, source, term, places in self._entries("context"):
            chosen = (np.argmax(sampled, axis=0) == number)[term]
            other, count = source.tables.columns("context", places[chosen], "other count")
            share = count / (sampled[number][term[chosen]] + 1.0)
            parts.append((term[chosen], source.pooled[other], share))
        term, other, share = _joined(parts, 3)
        order = np.argsort(term, kind="stable")
        return sparse.by_rows(
            np.bincount(term, minlength=len(self)), other[order], share[order], self.evidence.size
        )

    @lazy
    def heads(self) -> sparse.Matrix:
        """The known phrases that keep each term's head: 1 for the longest, 1/2 for the next, and so on."""
        heads = self.evidence.language.heads
        rows, ids = self._looked_up([() if key.isalpha() else heads(key) for key in self.keys])
        return sparse.highest(rows, ids, 1 / (1.0 + places_in_runs(rows)), self.shape)

    @lazy
    def words(self) -> sparse.Matrix:
        """The known words of each multiword term."""
        split = [() if key.isalpha() else key.replace("-", " ").split() for key in self.keys]
        return sparse.binary(sparse.matrix(*self._looked_up(split), 1.0, self.shape))

    @lazy
    def modifiers(self) -> tuple[Ints, "Terms"]:
        """The content words of the phrases, known or not, but for their heads; and the row of each."""
        language = self.evidence.language
        found = [
            (row, word)
            for row, key in enumerate(self.keys)
            if " " in key
            for word in dict.fromkeys(key.split())
            if not language.is_stop(word) and word not in language.heads(key)[-1:]
        ]
        words = [word for _, word in found]
        return np.array([row for row, _ in found], int), Terms(self.evidence, self.evidence.ids(words), words)

    @lazy
    def own_vectors(self) -> Floats:
        return self.evidence.vectors(self.ids)

    @lazy
    def vectors(self) -> Floats:
        """A term's own vector, and for a phrase that is seldom or never seen, those of its words."""
        content = self.evidence.counts(self.words.indices)
        weights = sparse.with_values(self.words, 1 / np.log(30 + content[:, Count.FREQUENCY] / 10))
        composed = self.evidence.blend(weights + 0.1 * self.heads)
        trust = np.sqrt(self.counts[:, [Count.FREQUENCY]] + 1) / 5
        return halves_to_unit(trust * self.own_vectors + composed)

    def _looked_up(self, groups: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
        ids = self.evidence.ids([key for group in groups for key in group])
        return owners(np.fromiter(map(len, groups), int, len(groups)))[ids >= 0], ids[ids >= 0]

    def _entries(self, table: str) -> Iterator[tuple[int, Source, Ints, Ints]]:
        for number, source in enumerate(self.evidence.informative):
            yield number, source, *source.tables.rows(table, source.numbers(self.ids))


def _first_phrases(source: Source, senses: Ints) -> Ints:
    arrays = source.tables.arrays
    starts, ends = arrays["phrases.bounds"][senses], arrays["phrases.bounds"][senses + 1]
    return take(source.pooled, take(arrays["phrases.other"], np.where(ends > starts, starts, -1), -1), -1)


def _joined(parts: Sequence[tuple[np.ndarray, ...]], columns: int) -> list[np.ndarray]:
    if not parts:
        return [np.empty(0, np.int64)] * columns
    return [np.concatenate(column) for column in zip(*parts, strict=True)]
