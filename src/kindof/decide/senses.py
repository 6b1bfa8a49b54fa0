"""Tell a word's senses apart by its definitions, which both papers leave as their main open problem."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from kindof import sparse
from kindof.arrays import (
    Flags,
    Floats,
    Ints,
    offsets,
    owners,
    places_in_runs,
    ranges,
    ranks_within,
    take,
    unit,
)
from kindof.decide.network import Question
from kindof.decide.setting import Setting
from kindof.evidence.findings import Role
from kindof.evidence.tables import TOPIC, Count
from kindof.evidence.terms import Terms
from kindof.parallel import lazy
from kindof.voters.ballot import Ballot

Item = TypeVar("Item")

_ALIKE, _RELATED = 0.6, 0.4
"""Two hypernyms name one sense if their vectors are this close, or one is this surely above the other."""
_PARENT, _BROAD = 0.01, 0.4
"""Below this chance of being the direct parent, or from this breadth, a hypernym is too vague for a sense."""
_WEAKEST, _UNLIKELY, _COMMON = 1.0, 0.18, 30
_CANDIDATES = 16
_EXPLAINED = 0.45
USUAL_SENSE = 0.25
"""Another sense of a node must fit a term better than its first does by this much."""
_TRUSTED = 4
"""A term takes another sense only if it is not surer of any of so many steps that it gives up."""
_EVERYTHING = 0.5
"""A concept of this breadth holds things of all kinds."""
_BELIEF, _BELIEVED = 0.5, 0.35
_BORROWED = 0.1
"""So much of the belief in a chain comes from the taxonomy's stating it."""


class Readings:
    """The definitions of a ballot's terms, each as what it says the term is and as what it is about."""

    def __init__(self, ballot: Ballot) -> None:
        self.ballot, self.evidence, self.senses = ballot, ballot.evidence, ballot.terms.senses

    @lazy
    def named(self) -> sparse.Matrix:
        """A row per definition: its genus and synonyms."""
        phrases = self.ballot.terms.phrases
        chosen = phrases.role <= Role.SYNONYM
        weights = np.where(phrases.role[chosen] == Role.GENUS, 1, 0.7).astype(np.float32)
        shape = len(self.senses.term), self.evidence.size
        return sparse.highest(phrases.sense[chosen], phrases.other[chosen], weights, shape)

    @lazy
    def kinds(self) -> Floats:
        return unit(self.evidence.blend(self.named))

    @lazy
    def topics(self) -> Floats:
        return self.evidence.blend(self.ballot.sense_words + 0.5 * self.named)[:, :TOPIC]

    def of(self, rows: Ints) -> tuple[Ints, Ints]:
        """Every definition of some rows: for each, its row's place in `rows` and its own number."""
        order = np.argsort(self.senses.term, kind="stable")
        counts = np.bincount(self.senses.term, minlength=len(self.ballot.terms))
        return owners(counts[rows]), order[ranges(offsets(counts)[rows], counts[rows])]

    def explaining(self, rows: Ints, ids: Ints) -> Ints:
        """For each link from a row to a hypernym, the definition that best supports it, or -1."""
        link, sense = self.of(rows)
        above = self.ballot.general.step("stated", self.named, 8)
        support = np.maximum.reduce(
            [
                sparse.cells(self.named, sense, ids[link]),
                0.9 * np.sqrt(np.minimum(sparse.cells(above, sense, ids[link]), 1)),
                np.vecdot(self.kinds[sense], unit(self.evidence.vectors(ids))[link]),
            ]
        )
        best = (ranks_within(link, support + 0.15 * self.senses.weight[sense]) == 0) & (support > _EXPLAINED)
        found = np.full(len(rows), -1)
        found[link[best]] = sense[best]
        return found


def further_senses(
    ballot: Ballot, rows: Ints, ids: Ints, likely: Floats, breadth: Floats, least: float
) -> Flags:
    """Of candidates that stand term by term and best first, those past the first that name another sense."""
    ranks, strength = places_in_runs(rows), likely[:, Question.NEAR] + likely[:, Question.ANCESTOR]
    best = np.full(len(ballot.terms), _WEAKEST)
    np.maximum.at(best, rows, strength)
    # The commoner a word, the more senses it has.
    share = strength / best[rows] * np.where(ballot.terms.counts[rows, Count.NOUN] >= _COMMON, 1.2, 0.8)
    telling = (likely[:, Question.PARENT] >= _PARENT) & (breadth < _BROAD) & (ranks < _CANDIDATES)
    strong = (ranks == 0) | (telling & (share >= least) & (likely[:, Question.ANCESTOR] >= _UNLIKELY))
    strong[strong] = distinct(ballot, rows[strong], ids[strong], share[strong] >= 1.5 * least)
    return strong & (ranks > 0)


def distinct(ballot: Ballot, rows: Ints, ids: Ints, sure: Flags) -> Flags:
    """Of links that stand term by term and best first, those that open a sense which no better one has.

    A link that no definition explains must be `sure`.
    """
    ranks, general, taxonomy = places_in_runs(rows), ballot.general, ballot.taxonomy
    later, earlier = owners(ranks), ranges(np.arange(len(rows)) - ranks, ranks)
    reading = Readings(ballot).explaining(rows, ids)
    defined = (reading >= 0) & ~take(ballot.terms.senses.borrowed, reading).astype(bool)
    stated, parents, nothing = general.stated(ids), taxonomy.parents_of(ids), np.full(len(ids), -1)
    second = taxonomy.step_up(parents, nothing, 5)
    above = stated + general.synonyms(ids) + parents + second + taxonomy.step_up(second, nothing, 5)
    related = sparse.cells(above, later, ids[earlier]) + sparse.cells(above, earlier, ids[later])
    kinds = unit(ballot.evidence.blend(stated + sparse.matrix(np.arange(len(ids)), ids, 1.0, stated.shape)))
    same = (defined[later] & (reading[later] == reading[earlier])) | (related > _RELATED)
    same |= np.vecdot(kinds[later], kinds[earlier]) > _ALIKE
    opens = (ranks == 0) | (reading >= 0) | sure
    for rank in range(1, ranks.max(initial=0) + 1):
        opens[later[(ranks[later] == rank) & same & opens[earlier]]] = False
    return opens


def next_steps(way: Sequence[Item]) -> list[Item | int]:
    """As much of a way up as `Meant.better_senses` reads, filled out with -1."""
    return [*way[:_TRUSTED], *[-1] * (_TRUSTED - len(way))]


class Meant:
    """The sense in which each of some terms is a kind of its hypernym, to hold a chain to."""

    def __init__(self, setting: Setting, terms: Terms, hypernyms: Ints, beliefs: sparse.Matrix) -> None:
        """`beliefs` has a row per term: how likely each id is to be any ancestor of it."""
        self.setting, self.terms, self.hypernyms, self.beliefs = setting, terms, hypernyms, beliefs

    @lazy
    def _topics(self) -> Floats:
        """What each term is about in that sense, apart from the hypernym itself."""
        ballot = self.setting.ballot(self.terms)
        sense = Readings(ballot).explaining(np.arange(len(self.terms)), self.hypernyms)
        ambiguous = (ballot.sense_totals > 1.5) & (sense >= 0)
        words = sparse.without(sparse.rows_of(ballot.sense_words, sense), self.hypernyms)
        topics = np.where(ambiguous, 0.3, 1)[:, None] * self.terms.vectors + self.setting.evidence.blend(
            words
        )
        return unit(topics[:, :TOPIC])

    def fit(self, rows: Ints, lower: Ints, upper: Ints) -> tuple[Floats, Ints]:
        """How well `lower`, as a kind of `upper`, suits each row's term, and under which definition."""
        evidence = self.setting.evidence
        links, which = np.unique(np.column_stack((lower, np.maximum(upper, 0))), axis=0, return_inverse=True)
        words, word = np.unique(links[:, 0], return_inverse=True)
        readings = Readings(self.setting.ballot(Terms(evidence, words)))
        sense = readings.explaining(word, links[:, 1])
        topics = unit(0.7 * evidence.vectors(links[:, 1])[:, :TOPIC] + take(readings.topics, sense))
        belief = self._belief(rows, upper)
        return np.vecdot(topics[which], self._topics[rows]) + _BELIEF * belief, sense[which]

    def better_senses(self, rows: Ints, depths: Ints, lower: Ints, upper: Ints) -> list[tuple[int, int]]:
        """The links of chains whose word suits the term far better under another of its stated hypernyms.

        `upper` has a row per link: the `next_steps` of its chain. Gives each such link's place and that
        hypernym: the lowest in its chain first, then the best fitting. A broad concept keeps its sense.
        """
        stated = self.setting.general.stated(np.where(self._breadth(lower) > 0, -1, lower))
        link, other = sparse.row_numbers(stated), stated.indices
        # Higher up, the term says nothing of a word's sense unless it is believed to lie on that chain.
        believed = np.minimum(self._belief(rows, lower), self._belief(rows, self.hypernyms[rows]))
        suspect = (depths == 0) | (believed > _BELIEVED)
        trust = np.max([self._belief(rows, step) * (step >= 0) for step in upper.T], axis=0)
        likelier = suspect[link] & (self._belief(rows[link], other) > np.maximum(trust - _BORROWED, 0)[link])
        likelier &= self._breadth(other) < _EVERYTHING
        link, other = link[likelier], other[likelier]
        fits, senses = self.fit(
            np.tile(rows[link], 2), np.tile(lower[link], 2), np.append(upper[link, 0], other)
        )
        (given, offered), senses = fits.reshape(2, -1), senses.reshape(2, -1)
        apart = (senses >= 0).all(axis=0) & (senses[0] != senses[1]) & (offered - given > USUAL_SENSE)
        order = np.lexsort((-offered, depths[link]))
        return [(int(link[place]), int(other[place])) for place in order[apart[order]]]

    def diverge(self, one: Ints, other: Ints) -> bool:
        """Whether two ways up differ in sense. If they soon meet, they only word one sense differently."""
        return bool((self._breadth(np.intersect1d(one, other)) >= _EVERYTHING).all())

    def _breadth(self, ids: Ints) -> Floats:
        return take(self.setting.breadths, ids, 1)

    def _belief(self, rows: Ints, ids: Ints) -> Floats:
        return sparse.cells(self.beliefs, rows, np.maximum(ids, 0))
