"""A way to decide. Methods work on terms as ids; prune, place and build turn their answers into nodes."""

from dataclasses import dataclass, fields, replace
from typing import Protocol, Self

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, places_in_runs
from kindof.evidence.terms import Terms


@dataclass(frozen=True)
class Scored:
    """An entry per link from a term to a hypernym."""

    rows: Ints
    """The term's row in its batch."""
    ids: Ints
    score: Floats
    accepted: Flags
    """A given link is to be kept. A proposed one is a sense that the method believes in."""
    certain: Flags
    """An accepted link has high certainty. A given link that is not accepted is to be dropped."""
    votes: Floats
    """A column per voter."""

    def beliefs(self, terms: Terms) -> sparse.Matrix:
        """The scores, with a row per term. They count for little if it has several senses to hold of."""
        weights = np.where(np.bincount(self.rows, self.accepted, len(terms)) > 1, 0.05, 1)
        return sparse.matrix(self.rows, self.ids, self.score * weights[self.rows], terms.shape)

    def at(self, rows: Ints) -> Self:
        """The same entries in a larger batch, where term n has row `rows[n]`."""
        return replace(self, rows=rows[self.rows])

    def by_term(self) -> Self:
        return self.select(np.argsort(self.rows, kind="stable"))

    def first(self, count: int) -> Self:
        """Each term's accepted entries, and its first `count`."""
        return self.select(self.accepted | (places_in_runs(self.rows) < count))

    def select(self, places: Ints | Flags) -> Self:
        return type(self)(*(getattr(self, field.name)[places] for field in fields(self)))

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


@dataclass(frozen=True)
class Request:
    count: int = 0
    """At least this many answers a term, where there are so many; the accepted ones always come.

    A method may give more: the likely ones help to choose among the senses of a chain's nodes.
    """
    allowed: Flags | None = None
    """For each id, whether it may be an answer."""
    ancestors: bool = False
    """Whether an indirect hypernym is as good an answer as a direct one."""
    senses: bool = True
    """Whether to look for more than one sense."""
    together: bool = False
    """Whether the terms are a user's list, and may tell something of one another."""


class Method(Protocol):
    voters: tuple[str, ...]

    def weigh(self, terms: Terms, rows: Ints, ids: Ints) -> Scored:
        """An entry for each given link, in the same order. `rows` ascends."""

    def propose(self, terms: Terms, request: Request) -> Scored:
        """Term by term, best first. A term's own links in the taxonomy have no say."""

    def review(self, terms: Terms, rows: Ints, ids: Ints, request: Request) -> tuple[Scored, Scored]:
        """Weigh the links, and propose for each term that has one which is not accepted."""
        weighed = self.weigh(terms, rows, ids)
        doubted = np.unique(weighed.rows[~weighed.accepted])
        return weighed, self.propose(terms.select(doubted), request).at(doubted)
