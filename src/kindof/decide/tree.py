"""A tree of word senses that grows from the core ontology, one link at a time and never into a cycle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Flags, Ints, offsets, owners, take
from kindof.decide.setting import Setting
from kindof.tables import fold
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text


@dataclass(frozen=True)
class Grown:
    taxonomy: Taxonomy
    scores: dict[str, tuple[float, bool]]
    """For each node that a method placed: the score of its link, and whether its certainty is high."""
    unplaced: list[str]


class Tree:
    """Nodes are numbered: first the labels of the core ontology, then the senses, word by word."""

    def __init__(self, core: Setting, senses: Ints) -> None:
        self.core, self.concepts = core, len(core.labels)
        self.words = np.concatenate((core.labels.ids, senses))
        self.usual = {word: node for node, word in reversed(list(enumerate(self.words.tolist())))}
        """Each word's first node."""
        self.parents = [-1] * len(self.words)
        self.scores: dict[int, tuple[float, bool]] = {}
        # An alias is another name for its parent: a synonym in the core ontology, or a sense found twice.
        self.aliases: set[int] = set()
        first = offsets(core.label_counts).tolist()
        for label, concept in enumerate(owners(core.label_counts).tolist()):
            if label != first[concept]:
                self.parents[label] = first[concept]
                self.aliases.add(label)
        for child, parent, *_ in core.taxonomy.links:
            self.parents[first[core.numbers[child]]] = first[core.numbers[parent]]
        self._groups = [0] * self.concepts + list(range(self.concepts, len(self.words)))

    def above(self, node: int) -> Iterator[int]:
        while (node := self.parents[node]) >= 0:
            if node not in self.aliases:
                yield node

    def way_up(self, node: int) -> Ints:
        """The words of a node and of those above it."""
        return self.words[[node, *self.above(node)]]

    def words_above_core(self) -> Ints:
        """For each label of the core ontology, the word that its concept stands under; the root's own."""
        concepts = (self.parents[node] if node in self.aliases else node for node in range(self.concepts))
        return self.words[[next(self.above(concept), 0) for concept in concepts]]

    def is_loose(self, nodes: Ints) -> Flags:
        return take(np.array(self.parents, int), nodes, 0) < 0

    def attach(self, node: int, parent: int, score: float, certain: bool) -> None:
        """A node takes one parent, so a link closes a cycle exactly if its ends are already connected."""
        if (
            parent >= 0 > self.parents[node]
            and self._group(parent) != node
            and self.words[node] != self.words[parent]
        ):
            self.parents[node], self._groups[node] = parent, self._group(parent)
            self.scores[node] = score, certain

    def move_to_core(self, node: int, parent: int, score: float) -> None:
        self.parents[node], self.scores[node] = parent, (score, False)

    def split_off(self, children: list[int], parent: int, score: float) -> None:
        """Put some children of one word under a new sense of it, which stands under `parent`."""
        if {parent, *self.above(parent)}.isdisjoint(children):
            node, word = len(self.parents), self.words[self.parents[children[0]]]
            self.words, self.scores[node] = np.append(self.words, word), (score, False)
            self.parents.append(parent)
            for child in children:
                self.parents[child] = node

    def _group(self, node: int) -> int:
        while self._groups[node] != node:
            self._groups[node] = self._groups[self._groups[node]]
            node = self._groups[node]
        return node

    def merge_repeated_senses(self) -> None:
        """A sense is an earlier one again if the parent of either lies on the other's chain."""
        senses: dict[int, list[int]] = {}
        for node, word in enumerate(self.words.tolist()):
            own = list(self.above(node)) if word in senses and node >= self.concepts else []
            for earlier in senses.get(word, ()) if own else ():
                other = list(self.above(earlier))
                if other and (own[0] in other or other[0] in own) and node not in other:
                    self.parents[node] = earlier
                    self.aliases.add(node)
                    break
            else:
                senses.setdefault(word, []).append(node)

    def grown(self, least: float, ids: Ints) -> Grown:
        """Keep the links that score `least`, and those above them. A word's second sense is `word#2`."""
        core, language = self.core, self.core.language
        kept: set[int] = set()
        for node, (score, certain) in self.scores.items():
            if (certain or score >= least) and node not in self.aliases:
                kept.update((node, *self.above(node)))
        names = dict(enumerate(core.nodes[concept] for concept in owners(core.label_counts).tolist()))
        nodes, taken = dict(core.taxonomy.nodes), Counter(core.labels.ids.tolist())
        own = sorted(kept.difference(names))
        for node, key in zip(own, core.evidence.keys(self.words[own]), strict=True):
            label, word = language.label(key), int(self.words[node])
            taken[word] += 1
            name = fold(label) + f"#{taken[word]}" * (taken[word] > 1)
            while name in nodes:
                name += "#"
            names[node], nodes[name] = name, Node(name, (Text(label, language.code),))
        # What has no parent but holds other terms goes under the root, if the language has a core ontology.
        parents = {node: next(self.above(node), 0 if self.concepts else -1) for node in own}
        links = [Link(names[node], names[parent]) for node, parent in parents.items() if parent >= 0]
        scores = {names[node]: self.scores.get(node, (0.0, False)) for node in own}
        unplaced = core.evidence.keys(ids[~np.isin(ids, list(taken))])
        return Grown(
            Taxonomy(nodes, [*core.taxonomy.links, *links]), scores, list(map(language.label, unplaced))
        )
