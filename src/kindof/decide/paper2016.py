"""Nazar and Renau (2016): four algorithms (sections 3.2 to 3.5) and their vote (section 3.6)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints
from kindof.decide.method import Method, Request, Scored
from kindof.decide.papers import BATCH, batched, check, permitted
from kindof.decide.setting import Setting
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters import analogy, cograph, definitions, paradigmatic
from kindof.voters.dossier import Dossier
from kindof.voters.examples import Examples, batches
from kindof.voters.ranking import best
from kindof.voters.similarity import Categories

VOTERS = ("definitions", "similarity", "cograph", "analogy")


@dataclass(frozen=True)
class Parameters:
    """docs/papers.md says what each does, and which the paper leaves open."""

    hub: int = 10
    dimensions: int = 100
    t: float = 0.4
    l: int = 7  # noqa: E741
    arrows: int = cograph.ARROWS
    significance: float = cograph.SIGNIFICANCE
    shortest_ending: int = 3
    longest_ending: int = 5
    u: float = 0.001

    def __post_init__(self) -> None:
        check(
            self, hub=(1, 1_000_000), dimensions=(1, 100), t=(0, 1), l=(1, 100), arrows=(1, 20), u=(0, 1000)
        )
        check(self, significance=(0, 1000), longest_ending=(1, 20), shortest_ending=(1, self.longest_ending))


def consensus(votes: Floats) -> tuple[Flags, Flags]:
    """Section 3.6: two algorithms make a link, and more than two make it certain."""
    return votes.sum(axis=1) >= 2, votes.sum(axis=1) > 2


def commonest_noun(terms: Terms, allowed: Flags | None = None) -> sparse.Matrix:
    """Section 3.2: the most frequent noun in each term's definitions; of equals, the earliest."""
    senses, (sense, word, place) = terms.senses, Dossier(terms).defining_words
    early = sparse.highest(senses.term[sense], word, senses.weight[sense] / (1 + place), terms.shape)
    return _winner(permitted(definitions.noun_counts(terms), allowed), early)


class Paper2016(Method):
    def __init__(self, setting: Setting, parameters: Parameters, without: frozenset[str]) -> None:
        self.setting, self.evidence, self.parameters = setting, setting.evidence, parameters
        self.voters = tuple(voter for voter in VOTERS if voter not in without)

    def weigh(self, terms: Terms, rows: Ints, ids: Ints) -> Scored:
        used, which = np.unique(rows, return_inverse=True)
        votes = np.zeros((len(rows), len(self.voters)), np.float32)
        for part in batches(len(used), BATCH):
            links = slice(*np.searchsorted(which, [part.min(initial=len(used)), part.max(initial=-1) + 1]))
            for column, says in enumerate(self._says(terms.select(used[part]), None)):
                votes[links, column] = sparse.cells(says, which[links] % BATCH, ids[links])
        kept, high = consensus(votes)
        return Scored(rows, ids, self._share(votes), kept, high | ~kept, votes)

    def propose(self, terms: Terms, request: Request) -> Scored:
        return batched(terms, lambda batch: self._integrate(batch, request.allowed).first(request.count))

    def _integrate(self, terms: Terms, allowed: Flags | None) -> Scored:
        says = self._says(terms, allowed)
        given = sparse.maximum([sparse.empty(*terms.shape), *says])
        rows, ids = sparse.row_numbers(given), given.indices
        votes = np.zeros((len(rows), len(says)), np.float32)
        for column, chosen in enumerate(says):
            votes[:, column] = sparse.cells(chosen, rows, ids)
        found = Scored(rows, ids, self._share(votes), *consensus(votes), votes)
        # Between equals, the voters count in the order of the paper.
        return found.select(np.lexsort((ids, *-votes.T[::-1], -found.score, rows)))

    def _share(self, votes: Floats) -> Floats:
        return votes.sum(axis=1) / max(len(self.voters), 1)

    def _says(self, terms: Terms, allowed: Flags | None) -> list[sparse.Matrix]:
        return [self._say(voter, terms, allowed) for voter in self.voters]

    def _say(self, voter: str, terms: Terms, allowed: Flags | None) -> sparse.Matrix:
        """1 for each category that an algorithm puts a term in."""
        given = self.parameters

        def eligible(scores: sparse.Matrix) -> sparse.Matrix:
            return permitted(sparse.without(scores, terms.ids), allowed)

        match voter:
            case "definitions":
                return commonest_noun(terms, allowed)
            case "similarity":
                overlaps = sparse.mapped(self._categories.overlaps(terms), lambda o: o * (o > given.t))
                proportions = self._categories.proportions(terms, best(eligible(overlaps), given.l), given.t)
                return sparse.mapped(proportions, lambda p: p > given.t)
            case "cograph":
                arrived = cograph.incoming(terms, self._tree, given.arrows, given.significance)
                return _winner(eligible(arrived), terms.context)
            case _:
                found = analogy.analogies(
                    self._tree, terms, given.shortest_ending, given.longest_ending, given.u
                )
                return sparse.binary(best(eligible(found), 1))

    @cached_property
    def _categories(self) -> Categories:
        dimensions = self.parameters.dimensions
        return Categories(paradigmatic.context_words(dimensions, 0), self._tree, dimensions)

    @cached_property
    def _tree(self) -> Examples:
        """The initial tree: the core ontology, the taxonomy, and each defined noun under its hub."""
        given, core, hub = self.setting.examples, self.setting.general.core, self.parameters.hub
        links = [
            (given.members.ids[sparse.row_numbers(given.parents)], given.parents.indices),
            (sparse.row_numbers(core), core.indices),
        ]
        if defined := "definitions" in self.voters:
            child, parent = self.evidence.learned("commonest nouns", self._read_dictionaries)["links"]
            populous = np.bincount(parent)[parent] >= hub
            links.append((child[populous], parent[populous]))
        child, parent = np.hstack(links)
        ids, rows = np.unique(child, return_inverse=True)
        members = Terms(self.evidence, ids)
        parents = sparse.binary(sparse.matrix(rows, parent, 1.0, members.shape))
        return Examples(members, parents, f"{given.digest} hubs {defined and hub}")

    def _read_dictionaries(self) -> Arrays:
        words = self.setting.general.examples.members
        chosen = sparse.stacked([commonest_noun(words.select(rows)) for rows in batches(len(words))])
        return {"links": np.stack((words.ids[sparse.row_numbers(chosen)], chosen.indices))}


def _winner(counts: sparse.Matrix, preference: sparse.Matrix) -> sparse.Matrix:
    """1 for each row's highest whole number. `preference`, from 0 to 1, breaks ties."""
    return sparse.binary(best(counts + preference.multiply(sparse.binary(counts)) / 2, 1))
