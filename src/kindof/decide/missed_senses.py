"""The senses that words lack though their hyponyms need them: rap rock and folk rock are no minerals."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, take
from kindof.decide.method import Scored
from kindof.decide.senses import Meant, next_steps
from kindof.decide.tree import Tree
from kindof.evidence.terms import Terms
from kindof.voters.examples import batches


def missed_senses(
    tree: Tree, terms: Terms, senses: Scored, beliefs: sparse.Matrix
) -> dict[tuple[int, int], list[int]]:
    """For a word and another hypernym of it, the nodes that belong under that sense. One may be a stray."""
    wanted = defaultdict(list)
    parents = take(tree.words, np.array(tree.parents)[tree.concepts :], -1)
    open_to_doubt = np.flatnonzero((parents == senses.ids) & (senses.score < 1))
    if not len(open_to_doubt):
        return {}
    for entries in (open_to_doubt[part] for part in batches(len(open_to_doubt))):
        rows = senses.rows[entries]
        meant = Meant(tree.core, terms.select(rows), senses.ids[entries], sparse.rows_of(beliefs, rows))
        for node, word, hypernym in _misfits(tree, tree.concepts + entries, meant):
            wanted[word, hypernym].append(node)
    return {link: nodes for link, nodes in sorted(wanted.items()) if len(nodes) > 1}


def _misfits(tree: Tree, nodes: Ints, meant: Meant) -> Iterator[tuple[int, int, int]]:
    """Each node that wants its parent's word under another hypernym, with those two."""
    ways = [tree.way_up(node) for node in nodes.tolist()]
    upper = np.array([next_steps(way[2:].tolist()) for way in ways])
    better = meant.better_senses(np.arange(len(ways)), np.zeros(len(ways), int), meant.hypernyms, upper)
    for row, hypernym in dict(reversed(better)).items():
        if hypernym in tree.usual and meant.diverge(ways[row], tree.way_up(tree.usual[hypernym])):
            yield int(nodes[row]), int(meant.hypernyms[row]), hypernym
