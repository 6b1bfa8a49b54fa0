"""Nazar, Balvet, Ferraro, Marín and Renau (2020): pruning (section 3.2) and the central processor (3.4)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, run_starts, take
from kindof.decide.association import associations
from kindof.decide.descent import Descent, top_down
from kindof.decide.graft import Graft
from kindof.decide.method import Method, Request, Scored
from kindof.decide.papers import batched, check, permitted
from kindof.decide.setting import Setting
from kindof.evidence.findings import Relation
from kindof.evidence.terms import Terms
from kindof.voters import asymmetric, embed, morfeo, morfrules, paradigmatic
from kindof.voters.ranking import best

VOTERS = ("asymmetric", "paradigmatic", "embed", "morfeo", "morfrules", "head", "palex")


@dataclass(frozen=True)
class Parameters:
    """docs/papers.md says what each does, and which the paper leaves open."""

    p: float = 0.3
    contexts: int = 5000
    window: int = 10
    seed: int = 0
    u: float = 0.001
    dimensions: int = 100
    significance: float = 3.0
    neighbours: int = 10
    vocabulary: int = 20_000
    shortest_ending: int = 3
    longest_ending: int = 5
    minimum_hits: int = 3
    agreement: int = 2
    recursion: int = 3

    def __post_init__(self) -> None:
        check(self, p=(0, 1), contexts=(1, 100_000), window=(1, 100), u=(0, 1000), dimensions=(1, 100))
        check(self, significance=(0, 1000), neighbours=(1, 100), vocabulary=(1, 1_000_000))
        check(self, longest_ending=(1, 20), shortest_ending=(1, self.longest_ending))
        check(self, minimum_hits=(1, 1_000_000), agreement=(1, len(VOTERS) - 1), recursion=(0, 20))


def z(contributions: Floats) -> Floats:
    """Equation 12. A row of R has a 1 for each module that voted for the candidate."""
    return contributions.sum(axis=1)


class Paper2020(Method):
    def __init__(self, setting: Setting, parameters: Parameters, without: frozenset[str]) -> None:
        self.setting, self.evidence, self.parameters = setting, setting.evidence, parameters
        self.voters = tuple(voter for voter in VOTERS if voter not in without)

    def weigh(self, terms: Terms, rows: Ints, ids: Ints) -> Scored:
        score, kept = self._prune(terms, rows, ids)
        return Scored(
            rows, ids, score, kept, np.ones(len(rows), bool), self._votes(len(rows), asymmetric=score)
        )

    def propose(self, terms: Terms, request: Request) -> Scored:
        return batched(terms, lambda batch: self._process(batch, request.allowed).first(request.count))

    @cached_property
    def _graft(self) -> Graft:
        return Graft(self.setting)

    def _prune(self, terms: Terms, rows: Ints, ids: Ints) -> tuple[Floats, Flags]:
        """M(a, h), and whether it passes both the threshold and equation 4."""
        given = self.parameters
        distinct, which = np.unique(ids, return_inverse=True)
        hypernyms, sample = Terms(self.evidence, distinct), (given.contexts, given.window, given.seed)
        forward = associations(terms, rows, hypernyms, which, *sample)
        kept = forward > given.p
        backward = associations(hypernyms, which[kept], terms, rows[kept], *sample)
        kept[kept] = asymmetric.asymmetry(forward[kept], backward)
        return forward.astype(np.float32), kept

    def _process(self, terms: Terms, allowed: Flags | None) -> Scored:
        """Figure 2: a known head settles the matter; else the best candidate that survives pruning does."""
        heads = self._heads(terms)
        settled = self._known(heads.ids, terms.ids) & (allowed is None or take(allowed, heads.ids))
        rows, yes = np.flatnonzero(settled), np.ones(settled.sum(), bool)
        by_head = Scored(
            rows, heads.ids[rows], yes.astype(np.float32), yes, yes, self._votes(len(rows), head=yes)
        )

        rows, ids, votes = self._candidates(terms, heads, np.flatnonzero(~settled), allowed)
        passes = self._prune(terms, rows, ids)[1]
        order = np.lexsort((-z(votes), ~passes, rows))
        rows, ids, votes = rows[order], ids[order], votes[order]
        promoted = passes[order] & run_starts(rows)
        score = z(votes) / max(len(self.voters), 1)
        found = Scored.joined([by_head, Scored(rows, ids, score, promoted, promoted & (z(votes) > 1), votes)])
        return found.select(np.argsort(found.rows, kind="stable"))

    def _candidates(
        self, terms: Terms, heads: Terms, rows: Ints, allowed: Flags | None
    ) -> tuple[Ints, Ints, Floats]:
        """Where bu() and td() end for these rows and their heads: each candidate's row, id and row of R."""
        graft, phrases = self._graft, rows[heads.ids[rows] >= 0]
        owner = np.concatenate((rows, phrases))
        keys = [*terms.select(rows).keys, *heads.select(phrases).keys]
        subjects = Terms(self.evidence, np.concatenate((terms.ids[rows], heads.ids[phrases])), keys)
        hidden, names = terms.ids[owner], graft.names(allowed)
        descent = self._top_down(subjects, hidden, names >= 0)
        general, specific = descent.end(names >= 0), self._bottom_up(subjects, allowed)
        above = self._link_up(specific, hidden)
        met = (take(graft.paths, above, -1) == general[:, None]).any(axis=1)

        subject = np.tile(np.arange(len(owner)), 2)
        ids = np.concatenate((specific, take(names, general, -1)))
        support = descent.support(subject, take(graft.paths, np.concatenate((above, general)), -1))
        support["palex"] = np.concatenate((specific >= 0, met))
        support["head"] = support.get("head", False) | (subject >= len(rows))
        valid = (ids >= 0) & (ids != hidden[subject])
        cell = (owner[subject] * self.evidence.size + ids)[valid]
        _, first, same = np.unique(cell, return_index=True, return_inverse=True)
        votes = np.zeros((len(first), len(self.voters)), np.float32)
        np.maximum.at(votes, same, self._votes(len(ids), **support)[valid])
        # The specific candidates come first, and so win ties.
        order = np.argsort(first)
        return owner[subject][valid][first[order]], ids[valid][first[order]], votes[order]

    def _top_down(self, terms: Terms, hidden: Ints, usable: Flags) -> Descent:
        """td(), among the options that lead to a `usable` concept."""
        graft = self._graft
        ruled = morfrules.concepts(terms) if "morfrules" in self.voters else np.full(len(terms), -1)
        modules = (name for name in self.voters if name != "palex" and len(usable))
        scores = {name: self._liking(name, terms, hidden, ruled) for name in modules}
        options = graft.within[usable].any(axis=0)
        return top_down(graft, scores, graft.core(hidden), ruled, options, self.parameters.agreement)

    def _liking(self, module: str, terms: Terms, hidden: Ints, ruled: Ints) -> Floats:
        """A module's score for each concept of the core ontology."""
        graft, given = self._graft, self.parameters
        match module:
            case "asymmetric":
                labels = np.unique(graft.label_ids)
                counts = asymmetric.matrix_counts(terms, labels, given.dimensions, given.significance)
                return graft.highest_within(counts)
            case "paradigmatic":
                kind = paradigmatic.context_words(given.dimensions, given.significance)
                return paradigmatic.paradigm(kind, graft.examples, terms, hidden, given.u).toarray()
            case "embed":
                kind = embed.nearest_nouns(given.neighbours, given.vocabulary)
                return paradigmatic.paradigm(kind, graft.examples, terms, hidden, given.u).toarray()
            case "morfeo":
                kind = morfeo.endings(given.shortest_ending, given.longest_ending)
                return morfeo.similarity(kind, graft.examples, terms, hidden, given.u).toarray()
            case "morfrules":
                return take(graft.within, ruled)
            case _:
                return take(graft.within, graft.concepts(self._heads(terms).ids, hidden))

    def _bottom_up(self, terms: Terms, allowed: Flags | None) -> Ints:
        """bu(): the hypernym that the patterns give most often, if that is often enough; or -1."""
        ids = np.full(len(terms), -1)
        if "palex" in self.voters:
            hits = (
                terms.hits(Relation.COPULA) + terms.hits(Relation.EXAMPLE) + terms.hits(Relation.APPOSITION)
            )
            chosen = best(permitted(hits, allowed), 1)
            often = chosen.data >= self.parameters.minimum_hits
            ids[sparse.row_numbers(chosen)[often]] = chosen.indices[often]
        return ids

    def _link_up(self, ids: Ints, hidden: Ints) -> Ints:
        """The concept above each hypernym: by the taxonomy, else by bu() again and again, else by td()."""
        graft, ids = self._graft, ids.copy()
        concepts = graft.concepts(ids, hidden)
        for _ in range(self.parameters.recursion):
            lost = np.flatnonzero((ids >= 0) & (concepts < 0))
            found = self._bottom_up(Terms(self.evidence, ids[lost]), None)
            moved = (found >= 0) & (found != hidden[lost])
            ids[lost[moved]] = found[moved]
            concepts = graft.concepts(ids, hidden)
        lost, usable = np.flatnonzero((ids >= 0) & (concepts < 0)), np.ones(len(graft.parents), bool)
        concepts[lost] = self._top_down(Terms(self.evidence, ids[lost]), hidden[lost], usable).end(usable)
        return concepts

    def _heads(self, terms: Terms) -> Terms:
        """Section 3.3.6. A single word has the id -1."""
        words = morfeo.head_words(terms)
        ids = self.evidence.ids(words)
        return Terms(self.evidence, np.where((ids != terms.ids) & ("head" in self.voters), ids, -1), words)

    def _known(self, ids: Ints, hidden: Ints) -> Flags:
        """Whether each id is in the core ontology, or in the taxonomy for more than a link from `hidden`."""
        examples = self.setting.examples
        own = sparse.cells(examples.parents_of(hidden), np.arange(len(ids)), np.maximum(ids, 0)) > 0
        linked = ~own | (take(examples.sizes, ids) > 1) | (examples.rows(ids) >= 0)
        return (self._graft.core(ids) >= 0) | (self.setting.is_node(ids) & linked)

    def _votes(self, count: int, **support: Floats | Flags) -> Floats:
        votes = np.zeros((count, len(self.voters)), np.float32)
        for column, voter in enumerate(self.voters):
            votes[:, column] = support.get(voter, 0)
        return votes
