"""The one interface to evidence: the tables of several sources, under one numbering of their terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, find, take, unit
from kindof.cache import Memo
from kindof.corpus.vocabulary import Vocabulary, hashed
from kindof.evidence.tables import SLOT, TOPIC, Count, Tables
from kindof.language import Language
from kindof.store import Arrays, nested

if TYPE_CHECKING:
    from kindof.evidence.embeddings import Embeddings
    from kindof.evidence.encoder import Encoder

SOURCE_BITS = 56
"""A pooled location is the number of a source, then its own location."""
_ANCHORS = 5000
"""Vectors of two sources are aligned on this many of the words that they share."""


@dataclass(frozen=True)
class Source:
    tables: Tables
    pooled: Ints
    """The pooled id of each of its terms."""
    own: Ints
    """The inverse, for the terms that were known when it joined; -1 for those it lacks."""

    def numbers(self, ids: Ints) -> Ints:
        return take(self.own, np.where(ids < len(self.own), ids, -1), -1)

    def vectors(self, ids: Ints) -> tuple[Ints, Floats]:
        """The places in `ids` that have a vector, and the vectors."""
        arrays = self.tables.arrays
        if "vectors.row" not in arrays:
            return np.empty(0, np.int64), np.empty((0, TOPIC + SLOT), np.float32)
        rows = take(arrays["vectors.row"], self.numbers(ids), -1)
        found = np.flatnonzero(rows >= 0)
        parts = [
            unit(arrays[f"vectors.{name}"][rows[found]].astype(np.float32)) for name in ("topic", "slot")
        ]
        return found, np.hstack(parts)


@dataclass(frozen=True)
class Evidence:
    """A term's id is -1 where no source has it. Adding a source never changes an id."""

    language: Language
    sources: tuple[Source, ...] = ()
    size: int = 0
    _learned: Memo = field(default_factory=Memo)
    encoder: "Encoder | None" = None
    embeddings: "Embeddings | None" = None

    def pooled_with(self, tables: Tables) -> "Evidence":
        ids = self._find(tables.terms.hashes)
        size = self.size + int((ids < 0).sum())
        ids[ids < 0] = np.arange(self.size, size)
        own = np.full(size, -1, np.int32)
        own[ids] = np.arange(len(ids))
        learned = Memo() if tables.digest else self._learned
        return replace(self, sources=(*self.sources, Source(tables, ids, own)), size=size, _learned=learned)

    def naming(self, keys: Sequence[str]) -> "Evidence":
        """The same evidence, with ids for these keys too."""
        return self.pooled_with(Tables(nested("terms", Vocabulary.of(keys)[0].arrays())))

    @cached_property
    def informative(self) -> list[Source]:
        """The sources that hold more than names."""
        return [source for source in self.sources if source.tables.digest]

    @cached_property
    def digest(self) -> str:
        digests = [self.language.code, *(source.tables.digest for source in self.informative)]
        return " ".join([*digests, self.embeddings.digest] if self.embeddings else digests)

    def learned(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """What follows from the evidence alone is computed once, and kept on disk."""
        return self._learned.get(name, compute, self.digest)

    def ids(self, keys: Sequence[str]) -> Ints:
        return self._find(hashed(keys))

    def resolve(self, labels: Sequence[str]) -> list[str]:
        """The key of each label or, if that is unknown, its first known variant (ice-cream, icecream)."""
        keys = self.language.keys(labels)
        unknown = np.flatnonzero(self.ids(keys) < 0).tolist()
        options = [(place, variant) for place in unknown for variant in self.language.variants(keys[place])]
        for found in np.flatnonzero(self.ids([variant for _, variant in options]) >= 0)[::-1].tolist():
            keys[options[found][0]] = options[found][1]
        return keys

    def keys(self, ids: Ints) -> list[str]:
        keys = np.full(len(ids), "", object)
        left = ids
        for source in self.sources:
            numbers = source.numbers(left)
            keys[numbers >= 0] = source.tables.terms.keys(numbers[numbers >= 0])
            left = np.where(numbers >= 0, -1, left)
        return keys.tolist()

    def counts(self, ids: Ints) -> Floats:
        """The highest count of any source, so that text which two sources share is not counted twice."""
        counts = np.zeros((len(ids), len(Count)), np.float32)
        for source in self.informative:
            counts = np.maximum(
                counts, take(source.tables.arrays["counts"], source.numbers(ids)), dtype=np.float32
            )
        return counts

    def vectors(self, ids: Ints) -> Floats:
        """A unit topic vector and a unit slot vector side by side, in the space of the largest source."""
        vectors, left = np.zeros((len(ids), TOPIC + SLOT), np.float32), ids.copy()
        ranked = sorted(self.informative, key=lambda source: -source.tables.tokens)
        for rank, source in enumerate(ranked):
            places, found = source.vectors(left)
            if rank and len(places):
                found = halves_to_unit(found @ self._alignment(rank, source, ranked[0]))
            vectors[places], left[places] = found, -1
        if (embeddings := self.embeddings) and len(places := np.flatnonzero(left >= 0)):
            aligned = self.learned("embeddings", lambda: embeddings.alignment(ranked[0]))["map"]
            vectors[places] = halves_to_unit(embeddings.listed(self.keys(ids[places])) @ aligned)
        return vectors

    def blend(self, weights: sparse.Matrix) -> Floats:
        """For each row, the direction of the weighted sum of its columns' vectors."""
        ids, compact = sparse.compact(weights)
        return halves_to_unit(compact @ self.vectors(ids))

    def _alignment(self, rank: int, source: Source, base: Source) -> Floats:
        def fit() -> Arrays:
            ids = source.pooled[
                np.argsort(-source.tables.arrays["counts"][:, Count.CONTENT].astype(np.int64))
            ]
            shared, target = base.vectors(ids[:_ANCHORS])
            places, own = source.vectors(ids[shared])
            return {"map": ridge(own, target[places])}

        return self.learned(f"alignment {rank}", fit)["map"]

    def _find(self, hashes: np.ndarray) -> Ints:
        ids = np.full(len(hashes), -1, np.int32)
        for source in self.sources:
            left = np.flatnonzero(ids < 0)
            ids[left] = take(source.pooled, find(source.tables.terms.hashes, hashes[left]), -1)
        return ids


def ridge(vectors: Floats, targets: Floats) -> Floats:
    return np.linalg.solve(
        vectors.T @ vectors + np.eye(vectors.shape[1], dtype=np.float32), vectors.T @ targets
    )


def halves_to_unit(vectors: Floats) -> Floats:
    return np.hstack((unit(vectors[:, :TOPIC]), unit(vectors[:, TOPIC:])))
