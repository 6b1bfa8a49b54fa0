"""From a hypernym up to the root: through the taxonomy and then the core ontology, all in one sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, ranks_within
from kindof.decide.method import Method, Request
from kindof.decide.results import Step
from kindof.decide.senses import USUAL_SENSE, Meant, next_steps
from kindof.decide.setting import Setting
from kindof.evidence.terms import Terms
from kindof.taxonomy.walk import reached, roots

LONGEST_CHAIN = 100
NEW = "new:"
_GUESSES = 3
"""After this many links that no taxonomy states, a chain must enter the core ontology."""
_FORK_DEPTH = 3
"""Only in so many first steps may a chain take a sense that the taxonomy lacks."""
_WAYS = 20

Place = str | int
"""A node of the taxonomy, or the id of a term that is none."""
Way = tuple[Place, ...]
"""A way on: a place and, where that tells its senses apart, the place after it."""


@dataclass
class _Climb:
    row: int
    seen: set[Place]
    within: bool = False
    places: list[Place] = field(default_factory=list)
    guesses: int = 0

    @property
    def guessed_enough(self) -> bool:
        return self.guesses >= _GUESSES


_Offer = tuple[_Climb, list[Way]]


class Chains:
    def __init__(self, setting: Setting, method: Method) -> None:
        self.setting, self.method, self.taxonomy = setting, method, setting.taxonomy
        self._proposed: dict[tuple[int, bool], list[int]] = {}

    @cached_property
    def core(self) -> dict[int, int | None]:
        """The id of each label of the core ontology, and the id that stands for its parent."""
        language, evidence = self.setting.language, self.setting.evidence
        ids = {concept.id: evidence.ids(language.keys(concept.labels)) for concept in language.core}
        # A concept that the taxonomy has under a synonym goes by that name.
        named = {concept: int(own[np.argmax(self.setting.is_node(own))]) for concept, own in ids.items()}
        return {id: named.get(c.parent or "") for c in reversed(language.core) for id in ids[c.id].tolist()}

    @cached_property
    def _own_top(self) -> str | None:
        tops = [node for node in roots(self.taxonomy) if node in self.taxonomy.children]
        return tops[0] if len(tops) == 1 and len(self.taxonomy.children) > 1 else None

    def above(
        self, meant: Meant, avoid: Sequence[Sequence[str]], within: bool = False
    ) -> list[tuple[Step, ...]]:
        """For each term and its hypernym, the chain. It passes through none of the term's nodes in `avoid`.

        With `within`, a chain that meets the taxonomy keeps to its first parents, and ends where they do.
        """
        climbs = [_Climb(row, {*avoid[row], id}, within) for row, id in enumerate(meant.terms.ids.tolist())]
        starts = zip(climbs, meant.hypernyms.tolist(), strict=True)
        self._climb([(climb, self._entering(id, climb)) for climb, id in starts], meant)
        if not within:
            self._climb(list(self._forks(climbs, meant)), meant)
        return self._steps([climb.places for climb in climbs])

    def from_node(self, term: Terms, node: str, avoid: Sequence[str]) -> tuple[Step, ...]:
        """The chain of one term that is known to stand under this very node."""
        hypernym, climb = np.maximum(self.setting.first_labels([node]), 0), _Climb(0, {*avoid})
        self._climb([(climb, [(node,)])], Meant(self.setting, term, hypernym, sparse.empty(*term.shape)))
        return self._steps([climb.places])[0]

    def _climb(self, offers: list[_Offer], meant: Meant) -> None:
        """All chains go up a step at a time, so that each step is one batch."""
        while offers:
            active = []
            for (climb, _), way in zip(offers, self._chosen(offers, meant), strict=True):
                climb.places += way
                climb.seen.update(way)
                if way and len(climb.places) < LONGEST_CHAIN:
                    active.append(climb)
            self._propose_for([climb for climb in active if not climb.within])
            offers = [(climb, self._ways_on(climb)) for climb in active]

    def _entering(self, id: int, climb: _Climb) -> list[Way]:
        nodes = [node for node in self.setting.nodes_named(id) if node not in climb.seen]
        if not nodes:
            return [] if id in climb.seen else [(id,)]
        ways = [
            (node, up)
            for node in self.setting.uninflected(nodes, id)
            for up in self.taxonomy.parents.get(node, ())
            if up not in climb.seen
        ]
        return list(ways) or [(nodes[0],)]

    def _ways_on(self, climb: _Climb) -> list[Way]:
        place = climb.places[-1]
        if isinstance(place, str):
            if parents := [up for up in self.taxonomy.parents.get(place, ()) if up not in climb.seen]:
                return [(up,) for up in parents]
            if climb.within or place == self._own_top:
                return []
        id = self._id(place)
        climb.seen.add(id)
        if id in self.core:
            parent = self.core[id]
            while parent is not None and not (ways := self._fresh(parent, climb)):
                parent = self.core[parent]
            return [] if parent is None else ways
        options = self._proposed.get((id, climb.guessed_enough), [])
        climb.guesses += 1
        ways = [way for parent in options for way in self._fresh(parent, climb)]
        return ways if ways or not self.core else self._fresh(self._root, climb)

    def _fresh(self, id: int, climb: _Climb) -> list[Way]:
        """The ways into a term that the chain has not been through under any name."""
        nodes = self.setting.nodes_named(id)
        return [] if id in climb.seen or not climb.seen.isdisjoint(nodes) else [(next(iter(nodes), id),)]

    @cached_property
    def _root(self) -> int:
        language = self.setting.language
        return int(self.setting.evidence.ids([language.key(language.core[0].labels[0])])[0])

    def _propose_for(self, climbs: list[_Climb]) -> None:
        """Ask the method about the places that neither taxonomy leads on from."""
        stuck = {
            (self._id(climb.places[-1]), climb.guessed_enough) for climb in climbs if self._is_stuck(climb)
        }
        unasked = sorted(
            key for key in stuck if key[0] >= 0 and key[0] not in self.core and key not in self._proposed
        )
        self._proposed.update({key: [] for key in unasked})
        for core_only in {flag for _, flag in unasked}:
            ids, evidence = np.array([id for id, flag in unasked if flag == core_only]), self.setting.evidence
            allowed = np.isin(np.arange(evidence.size), list(self.core)) if core_only else None
            found = self.method.propose(Terms(evidence, ids), Request(allowed=allowed))
            found = found.select(found.accepted)
            for id, parent in zip(ids[found.rows].tolist(), found.ids.tolist(), strict=True):
                self._proposed[id, core_only].append(parent)

    def _is_stuck(self, climb: _Climb) -> bool:
        place = climb.places[-1]
        if isinstance(place, int):
            return True
        return place != self._own_top and climb.seen.issuperset(self.taxonomy.parents.get(place, ()))

    def _forks(self, climbs: list[_Climb], meant: Meant) -> Iterator[_Offer]:
        """Cut a chain where the taxonomy has a word only in another sense: classic rock is no mineral."""
        links = [
            (climb.row, depth, climb.places[depth], *next_steps(climb.places[depth + 1 :]))
            for climb in climbs
            for depth in range(min(len(climb.places) - 1, _FORK_DEPTH))
            if isinstance(climb.places[depth], str)
        ]
        if not links:
            return
        rows, depths, lower, *upper = zip(*links, strict=True)
        cut, words, above = set(), self._ids(lower), np.column_stack(list(map(self._ids, upper)))
        for link, parent in meant.better_senses(np.array(rows), np.array(depths), words, above):
            climb, depth = climbs[rows[link]], depths[link]
            if climb.row not in cut and self._leads_elsewhere(parent, climb, meant):
                climb.seen.difference_update(climb.places[depth + 1 :], self.core)
                climb.places[depth:] = [int(words[link])]
                yield climb, self._entering(parent, climb)
            cut.add(climb.row)

    def _leads_elsewhere(self, id: int, climb: _Climb, meant: Meant) -> bool:
        if not (ways := self._fresh(id, climb)):
            return False
        start, parents = ways[0][0], self.taxonomy.parents
        way = islice(reached(parents, start), LONGEST_CHAIN) if isinstance(start, str) else ()
        return meant.diverge(self._ids(climb.places), self._ids([node for node in way if node in parents]))

    def _chosen(self, offers: list[_Offer], meant: Meant) -> list[Way]:
        """Of several ways on, the one whose sense best fits the term; the first has a head start."""
        chosen = [ways[0] if ways else () for _, ways in offers]
        choices = [
            (offer, rank, climb.row, *(*climb.places[-1:], *way)[-2:])
            for offer, (climb, ways) in enumerate(offers)
            if len(ways) > 1 and not (climb.within and (climb.places or ways[0][0] == ways[-1][0]))
            for rank, way in enumerate(ways[:_WAYS])
        ]
        if choices:
            offer, rank, row, lower, upper = zip(*choices, strict=True)
            fit = meant.fit(np.array(row), self._ids(lower), self._ids(upper))[0] + USUAL_SENSE * (
                np.array(rank) == 0
            )
            for best in np.flatnonzero(ranks_within(np.array(offer), fit) == 0).tolist():
                chosen[offer[best]] = offers[offer[best]][1][rank[best]]
        return chosen

    def _id(self, place: Place) -> int:
        return place if isinstance(place, int) else int(self.setting.first_labels([place])[0])

    def _ids(self, places: Sequence[Place]) -> Ints:
        nodes = np.array([isinstance(place, str) for place in places], bool)
        ids = np.array([place if isinstance(place, int) else -1 for place in places], int)
        ids[nodes] = self.setting.first_labels([place for place in places if isinstance(place, str)])
        return ids

    def _steps(self, chains: list[list[Place]]) -> list[tuple[Step, ...]]:
        setting, places = self.setting, {place for chain in chains for place in chain}
        new = [place for place in places if isinstance(place, int)]
        steps: dict[Place, Step] = {
            id: Step(NEW + key, setting.language.label(key), new=True)
            for id, key in zip(new, setting.evidence.keys(np.array(new, int)), strict=True)
        }
        steps.update(
            {p: Step(p, self.taxonomy.nodes[p].name(setting.lang)) for p in places if isinstance(p, str)}
        )
        return [tuple(steps[place] for place in chain) for chain in chains]
