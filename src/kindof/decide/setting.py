"""A taxonomy set against the evidence: its nodes as terms, and its links as examples for the voters."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
import xxhash

from kindof import sparse
from kindof.arrays import Floats, Ints, offsets, owners, ranges, take
from kindof.decide.preference import breadths
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.language import Language
from kindof.store import Arrays
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text
from kindof.taxonomy.walk import reached
from kindof.voters.ballot import Ballot
from kindof.voters.examples import WORTH_CACHING, Examples
from kindof.voters.general import General

Rulings = Mapping[tuple[str, str], bool]
"""Whether a reviewer accepted each link. An end is the id of a node or, if it is none, a term."""

LABELS = 4
"""Evidence is pooled over this many of a node's labels. All of them serve to recognise it."""
_NEAREST = 200
"""Only this many of a node's ancestors are looked through, so that a deep taxonomy takes no longer."""


def _resolved(evidence: Evidence, labels: list[str]) -> list[str]:
    if len(labels) < WORTH_CACHING:
        return evidence.resolve(labels)

    def resolve() -> Arrays:
        return {"keys": np.frombuffer("\n".join(evidence.resolve(labels)).encode(), np.uint8)}

    digest = xxhash.xxh3_128_hexdigest("\0".join(labels).encode())
    return evidence.learned(f"keys {digest}", resolve)["keys"].tobytes().decode().split("\n")


def core_taxonomy(language: Language) -> Taxonomy:
    """The core ontology, root first, each node under its preferred label."""
    ids = {concept.id: concept.labels[0].casefold() for concept in language.core}
    nodes = (Node(ids[c.id], tuple(Text(label, language.code) for label in c.labels)) for c in language.core)
    links = [Link(ids[concept.id], ids[concept.parent]) for concept in language.core if concept.parent]
    return Taxonomy({node.id: node for node in nodes}, links)


class Setting:
    def __init__(
        self, evidence: Evidence, taxonomy: Taxonomy, rulings: Rulings | None = None, *, keyed: bool = False
    ) -> None:
        """`rulings` are a reviewer's decisions. Those between two nodes correct the examples.

        With `keyed`, the labels are keys already.
        """
        self.taxonomy, self.language, self.lang = taxonomy, evidence.language, evidence.language.code
        self.nodes = list(taxonomy.nodes)
        self.numbers = {node: number for number, node in enumerate(self.nodes)}
        names = [node.names(self.lang) for node in taxonomy.nodes.values()]
        self.label_counts = np.fromiter(map(len, names), np.int64, len(names))
        self._label_starts = offsets(self.label_counts)
        self.spellings = labels = [label for group in names for label in group]
        keys = labels if keyed else _resolved(evidence, labels)
        ids = evidence.ids(keys)
        unknown = [keys[place] for place in np.flatnonzero(ids < 0).tolist()]
        core = self.language.keys(label for concept in self.language.core for label in concept.labels)
        self.evidence = evidence.naming([*unknown, *core])
        ids[ids < 0] = self.evidence.ids(unknown)
        self.labels = Terms(self.evidence, ids, keys, labels)
        """Every label of every node, node by node."""
        self.general = General(self.evidence)
        self.decisions = self._with_nodes(rulings or {})
        self.rulings = {
            pair: right for pair, right in self.decisions.items() if all(end in self.numbers for end in pair)
        }

    def _with_nodes(self, rulings: Rulings) -> Rulings:
        """A term that names just one node stands for it: it may have been added since it was decided on."""
        terms = list({end for pair in rulings for end in pair if end not in self.numbers})
        named = map(self.nodes_named, Terms.of(self.evidence, terms).ids.tolist())
        nodes = {term: found[0] for term, found in zip(terms, named, strict=True) if len(found) == 1}
        return {(nodes.get(low, low), nodes.get(up, up)): right for (low, up), right in rulings.items()}

    def labels_of(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The labels of some nodes: for each, its node's place in `nodes` and its own place in `labels`."""
        lengths = np.minimum(self.label_counts[nodes], LABELS)
        return owners(lengths), ranges(self._label_starts[nodes], lengths)

    def label_pairs(self, links: Sequence[tuple[str, str]]) -> tuple[Ints, Ints, Ints]:
        """Each way to say each link: its place in `links`, and the places in `labels` of its two ends."""
        children, parents = (
            np.array([self.numbers[link[end]] for link in links], np.int64) for end in (0, 1)
        )
        link, child = self.labels_of(children)
        pair, parent = self.labels_of(parents[link])
        return link[pair], child[pair], parent

    def asked(self, links: Sequence[tuple[str, str]]) -> tuple[Ints, Terms, Ints, Ints]:
        """Links as a method weighs them: each label pair's link; the terms; each pair's row and hypernym.

        A pair whose two labels are one term is left out.
        """
        link, child, parent = self.label_pairs(links)
        order = np.argsort(child, kind="stable")
        order = order[self.labels.ids[child[order]] != self.labels.ids[parent[order]]]
        labels, rows = np.unique(child[order], return_inverse=True)
        return link[order], self.labels.select(labels), rows, self.labels.ids[parent[order]]

    def first_labels(self, nodes: Sequence[str]) -> Ints:
        """The id of each node's preferred label, or -1."""
        numbers = np.array([self.numbers[node] for node in nodes], np.int64)
        return take(
            self.labels.ids, np.where(self.label_counts[numbers] > 0, self._label_starts[numbers], -1), -1
        )

    def terms_of(self, nodes: Sequence[str]) -> Terms:
        """The preferred labels of nodes that have one."""
        return self.labels.select(
            self._label_starts[np.array([self.numbers[node] for node in nodes], np.int64)]
        )

    def is_under(self, node: str, other: str) -> bool:
        above = islice(reached(self.taxonomy.parents, node), _NEAREST)
        return node == other or (other in self.taxonomy.children and other in above)

    @cached_property
    def examples(self) -> Examples:
        links = [link[:2] for link in self.taxonomy.links]
        if self.rulings:
            links = [pair for pair in (*links, *self.rulings) if self.rulings.get(pair, True)]
        _, child, parent = self.label_pairs(links)
        ids = self.labels.ids
        child, parent = child[ids[child] != ids[parent]], parent[ids[child] != ids[parent]]
        _, first, rows = np.unique(ids[child], return_index=True, return_inverse=True)
        members = self.labels.select(child[first])
        parents = sparse.binary(sparse.matrix(rows, ids[parent], 1.0, members.shape))
        parts = (
            self.evidence.sources[-1].tables.terms.hashes,
            members.ids,
            members.capitalised,
            parents.indptr,
            parents.indices,
        )
        digest = xxhash.xxh3_128_hexdigest(b"".join(part.tobytes() for part in parts))
        return Examples(members, parents, f"{self.evidence.digest} {digest}")

    @cached_property
    def _by_id(self) -> sparse.Matrix:
        """A row per id: the nodes that have it as a label, higher if it is their first and not inflected."""
        nodes = owners(self.label_counts)
        first = np.arange(len(nodes)) == self._label_starts[nodes]
        plain = np.fromiter(map(str.__eq__, self.spellings, self.labels.keys), bool, len(nodes))
        return sparse.highest(
            self.labels.ids, nodes, 1.0 + first + 0.5 * plain, (self.evidence.size, len(self.nodes))
        )

    def is_node(self, ids: Ints) -> np.ndarray:
        return take(self._by_id.indptr[1:], ids) > take(self._by_id.indptr, ids)

    def nodes_named(self, id: int) -> list[str]:
        """The nodes that have this term as a label, first those that prefer it and do not inflect it."""
        if id < 0:
            return []
        entries = slice(*self._by_id.indptr[id : id + 2])
        ranked = zip(
            (-self._by_id.data[entries]).tolist(), self._by_id.indices[entries].tolist(), strict=True
        )
        return [self.nodes[number] for _, number in sorted(ranked)]

    def uninflected(self, nodes: list[str], id: int) -> list[str]:
        """Of nodes named by one term, those that spell it plainly if any does: plant, and not plants."""
        if len(nodes) < 2:
            return nodes
        label = self.language.label(self.evidence.keys(np.array([id]))[0])
        plain = [
            node for node in nodes if label in map(str.lower, self.taxonomy.nodes[node].names(self.lang))
        ]
        return plain or nodes

    @cached_property
    def breadths(self) -> Floats:
        return breadths(self.evidence)

    def ballot(self, terms: Terms, together: bool = False) -> Ballot:
        return Ballot(terms, self.examples, self.general, together)
