"""From scored links between words to a tree of senses in which every node reaches the root."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, owners, places_in_runs, ranges, ranks_within, take
from kindof.decide.method import Method, Request, Scored
from kindof.decide.senses import USUAL_SENSE, Meant, distinct
from kindof.decide.setting import Rulings, Setting
from kindof.evidence.terms import Terms
from kindof.tables import fold
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text
from kindof.voters.examples import batches

_LEAST = 0.3
"""A link less likely than this is left out, unless other terms hang from its node."""


@dataclass(frozen=True)
class Grown:
    taxonomy: Taxonomy
    scores: dict[str, tuple[float, bool]]
    """For each node that a method placed: the score of its link, and whether its certainty is high."""
    unplaced: list[str]


def assemble(core: Setting, method: Method, terms: Terms, found: Scored, rulings: Rulings) -> Grown:
    """`found` holds, term by term and best first, the accepted links and some spare ones."""
    beliefs, found = found.beliefs(terms), _reviewed(core, terms, found, rulings)
    senses = _beyond_core(core, terms, found.select(found.accepted))
    # Nodes are numbered: first the labels of the core ontology, then the senses.
    concepts = len(core.labels)
    concept_of = owners(core.label_counts)
    parent_label = core.first_labels(
        [next(iter(core.taxonomy.parents.get(node, [node]))) for node in core.nodes]
    )
    words = np.concatenate((core.labels.ids, terms.ids[senses.rows]))
    above = np.concatenate((parent_label[concept_of], senses.ids))
    tree = _Tree(core, words, above)

    order = np.argsort(-senses.score, kind="stable")
    wanted = tree.senses_for(terms, senses, beliefs)
    scores: dict[int, tuple[float, bool]] = {}

    def attach(nodes: Ints, parents: Ints, scored: Scored) -> None:
        for node, parent, score, certain in zip(
            *(a.tolist() for a in (nodes, parents, scored.score, scored.certain)), strict=True
        ):
            if tree.attach(node, parent):
                scores[node] = score, certain

    attach(concepts + order, wanted[order], senses.select(order))
    # A word's first sense may fall back on a spare link, and then on the core ontology.
    first = np.full(len(terms), -1)
    first[senses.rows[::-1]] = concepts + np.arange(len(senses.rows))[::-1]
    first[core.is_node(terms.ids)] = -1
    loose = (first >= 0) & tree.is_loose(first)
    spare = found.select(loose[found.rows] & ~found.accepted & (found.score >= _LEAST))
    attach(first[spare.rows], tree.senses_for(terms, spare, beliefs), spare)
    rows = np.flatnonzero((first >= 0) & tree.is_loose(first))
    general = method.propose(
        terms.select(rows), Request(1, core.is_node(np.arange(core.evidence.size)), senses=False)
    )
    general = _reviewed(core, terms.select(rows), general, rulings)
    attach(first[rows[general.rows]], tree.senses_for(terms.select(rows), general, beliefs[rows]), general)
    return tree.grown(scores, terms)


def _reviewed(core: Setting, terms: Terms, found: Scored, rulings: Rulings) -> Scored:
    """Rejected links go, and accepted ones come first."""
    if not rulings:
        return found
    ends = (Terms.of(core.evidence, [_word(pair[end]) for pair in rulings]).ids for end in (0, 1))
    children, parents = ends
    row_of = np.full(core.evidence.size + 1, -1)
    row_of[terms.ids] = np.arange(len(terms))
    rows, right = row_of[children], np.array(list(rulings.values()))
    valid = (rows >= 0) & (parents >= 0)
    size, concept = core.evidence.size, np.arange(core.evidence.size)
    concept[core.labels.ids] = np.repeat(core.first_labels(core.nodes), core.label_counts)
    ruled = np.isin(found.rows * size + concept[found.ids], (rows * size + concept[parents])[valid])
    count, yes = int((valid & right).sum()), np.ones(int((valid & right).sum()), bool)
    accepted = Scored(
        rows[valid & right],
        parents[valid & right],
        np.ones(count),
        yes,
        yes,
        np.zeros((count, found.votes.shape[1])),
    )
    found = Scored.joined([accepted, found.select(~ruled)])
    return found.select(np.argsort(found.rows, kind="stable"))


def _word(end: str) -> str:
    return end.removeprefix("new:").partition("#")[0]


def _beyond_core(core: Setting, terms: Terms, links: Scored) -> Scored:
    """A word of the core ontology keeps the sense that it has there, and gains only sure and distinct ones."""
    in_core = core.is_node(terms.ids[links.rows])
    rows = np.unique(links.rows[in_core])
    stated = core.examples.parents_of(terms.ids[rows])
    has_parent = np.diff(stated.indptr) > 0
    entries = np.flatnonzero(in_core & links.certain & np.isin(links.rows, rows[has_parent]))
    row = np.concatenate((np.flatnonzero(has_parent), np.searchsorted(rows, links.rows[entries])))
    ids = np.concatenate((stated.indices[stated.indptr[:-1][has_parent]], links.ids[entries]))
    order = np.argsort(row, kind="stable")
    opens = np.empty(len(row), bool)
    opens[order] = distinct(core.ballot(terms.select(rows)), row[order], ids[order], np.zeros(len(row), bool))
    keep = ~in_core & ((places_in_runs(links.rows) == 0) | (links.score >= _LEAST))
    keep[entries] = opens[has_parent.sum() :]
    keep[in_core & (links.score == 1)] = True
    return links.select(keep)


class _Tree:
    """Each node takes one parent, so a link closes a cycle exactly when its ends are already connected."""

    def __init__(self, core: Setting, words: Ints, above: Ints) -> None:
        self.core, self.words, self.above = core, words, above
        self.concepts = len(core.labels)
        self.parents = [-1] * len(words)
        self._groups = [0] * self.concepts + list(range(self.concepts, len(words)))

    def senses_for(self, terms: Terms, links: Scored, beliefs: sparse.Matrix) -> Ints:
        """For each link, the node of its hypernym whose sense best fits the term, or -1."""
        by_word = np.argsort(self.words, kind="stable")
        starts, ends = (np.searchsorted(self.words[by_word], links.ids, side) for side in ("left", "right"))
        chosen = np.where(ends > starts, by_word[np.minimum(starts, len(by_word) - 1)], -1)
        several = np.flatnonzero(ends - starts > 1)
        for entries in (several[part] for part in batches(len(several))):
            link, nodes = (
                owners((ends - starts)[entries]),
                by_word[ranges(starts[entries], (ends - starts)[entries])],
            )
            rows = links.rows[entries]
            meant = Meant(self.core, terms.select(rows), links.ids[entries], sparse.rows_of(beliefs, rows))
            usual = USUAL_SENSE * (places_in_runs(link) == 0) * (1 + (nodes < self.concepts))
            fit = meant.fit(link, self.words[nodes], self.above[nodes])[0] + usual
            chosen[entries] = nodes[ranks_within(link, fit) == 0]
        return chosen

    def is_loose(self, nodes: Ints) -> np.ndarray:
        return take(np.array(self.parents, int), nodes, -1) < 0

    def attach(self, node: int, parent: int) -> bool:
        if (
            parent < 0
            or self.parents[node] >= 0
            or self._group(parent) == node
            or self.words[node] == self.words[parent]
        ):
            return False
        self.parents[node], self._groups[node] = parent, self._group(parent)
        return True

    def _group(self, node: int) -> int:
        while self._groups[node] != node:
            self._groups[node] = self._groups[self._groups[node]]
            node = self._groups[node]
        return node

    def grown(self, scores: dict[int, tuple[float, bool]], terms: Terms) -> Grown:
        """Name the nodes that are worth keeping. A word's first sense is `word`, its second `word#2`."""
        core, language = self.core, self.core.language
        kept = set(range(self.concepts))
        for node in (node for node, (score, certain) in scores.items() if certain or score >= _LEAST):
            while node >= 0 and node not in kept:
                kept.add(node)
                node = self.parents[node]
        names = [core.nodes[concept] for concept in owners(core.label_counts).tolist()] + [""] * (
            len(self.words) - self.concepts
        )
        nodes, keys, taken = (
            dict(core.taxonomy.nodes),
            core.evidence.keys(self.words),
            Counter(self.words[: self.concepts].tolist()),
        )
        own = sorted(kept - set(range(self.concepts)))
        for node in own:
            label, word = language.label(keys[node]), int(self.words[node])
            taken[word] += 1
            names[node] = fold(label) + f"#{taken[word]}" * (taken[word] > 1)
            while names[node] in nodes:
                names[node] += "#"
            nodes[names[node]] = Node(names[node], (Text(label, language.code),))
        root = next(iter(core.nodes), None)
        links = [
            Link(names[node], names[self.parents[node]] if self.parents[node] >= 0 else root)
            for node in own
            if root or self.parents[node] >= 0
        ]
        unplaced = [
            language.label(key)
            for key, id in zip(terms.keys, terms.ids.tolist(), strict=True)
            if not taken[id]
        ]
        named = {names[node]: scores.get(node, (0.0, False)) for node in own}
        return Grown(Taxonomy(nodes, [*core.taxonomy.links, *links]), named, unplaced)
