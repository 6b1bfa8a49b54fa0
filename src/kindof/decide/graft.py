"""A taxonomy grafted under the core ontology, so that each concept has members to learn from.

A concept is known by its place in `Language.core`, where the root is 0. The number -1 is no concept.
"""

from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, ranks_within, take
from kindof.decide.setting import Setting
from kindof.evidence.terms import Terms
from kindof.voters.morfrules import concept_labels
from kindof.voters.ranking import best
from kindof.voters.weighting import Branches

_STEPS = 30
"""A term further than this below the core ontology teaches nothing about it."""


class Graft:
    def __init__(self, setting: Setting) -> None:
        self.setting, self.evidence = setting, setting.evidence
        core = setting.language.core
        places = {concept.id: place for place, concept in enumerate(core)}
        self.parents = np.array([places.get(concept.parent or "", -1) for concept in core], int)
        paths: list[list[int]] = []
        for place, parent in enumerate(self.parents.tolist()):
            paths.append([*paths[parent], place] if parent >= 0 else [])
        depth = max(map(len, paths), default=0) + 1
        self.paths = np.array([path + [-1] * (depth - len(path)) for path in paths], int).reshape(-1, depth)
        """A row per concept: the way down to it, after the root."""
        self.within = (self.paths[:, :, None] == np.arange(len(core))).any(axis=1)
        """Whether the row's concept is the column's, or lies under it. The root's column is empty."""
        self.label_concepts, self.label_ids = concept_labels(self.evidence)
        self._core = np.full(self.evidence.size, -1, np.int32)
        self._core[self.label_ids[::-1]] = self.label_concepts[::-1]

    def core(self, ids: Ints) -> Ints:
        """The concept that each id is a label of."""
        return take(self._core, ids, -1)

    def names(self, allowed: Flags | None) -> Ints:
        """The id to answer with for each concept: an `allowed` label, and one of the taxonomy if possible."""
        ids = self.label_ids if allowed is None else np.where(allowed[self.label_ids], self.label_ids, -1)
        return ids[ranks_within(self.label_concepts, 1 * (ids >= 0) + self.setting.is_node(ids)) == 0]

    def concepts(self, ids: Ints, hidden: Ints) -> Ints:
        """The concept that each id names or is grafted under, unless the way there is through `hidden`."""
        examples, lowest = self._grafted
        rows, branches = examples.rows(ids), sparse.rows_of(examples.below, examples.rows(hidden))
        cut = sparse.cells(branches, np.arange(len(ids)), np.maximum(rows, 0)) > 0
        return np.where(cut & (self.core(ids) < 0), -1, take(lowest, rows, -1))

    def highest_within(self, scores: sparse.Matrix) -> Floats:
        """From scores for labels: for each concept, the highest score of any label at or under it."""
        highest = np.zeros((len(self.parents), scores.shape[0]), np.float32)
        np.maximum.at(highest, (self.core(scores.indices), sparse.row_numbers(scores)), scores.data)
        for concept, parent in reversed(list(enumerate(self.parents))[1:]):
            np.maximum(highest[parent], highest[concept], out=highest[parent])
        return highest.T

    @property
    def examples(self) -> Branches:
        """The labels of the core ontology and the terms under them, each in all the concepts above it."""
        return self._grafted[0]

    @cached_property
    def _grafted(self) -> tuple[Branches, Ints]:
        given, size = self.setting.examples, len(self.parents)
        child, parent = given.members.ids[sparse.row_numbers(given.parents)], given.parents.indices
        child, parent = child[self.core(child) < 0], parent[self.core(child) < 0]
        direct = self.core(parent) >= 0
        first = np.concatenate((self.label_ids, child[direct]))
        ids, up = _hung(np.unique(first), child, parent, self.evidence.size)

        members, above, pairs = np.arange(len(ids)), np.arange(len(ids)), []
        top = members.copy()
        while len(members):
            pairs.append((above, members))
            top[members] = above
            members, above = members[up[above] >= 0], up[above][up[above] >= 0]
        concepts = np.concatenate((self.label_concepts, self.core(parent[direct])))
        # The tops of the branches stand first in `ids`, in ascending order.
        attached = sparse.matrix(np.searchsorted(ids[up < 0], first), concepts, 1.0, (len(ids), size))
        attached = sparse.binary(sparse.rows_of(attached, top))
        within = sparse.Matrix(self.within, dtype=np.float32)
        examples = Branches(
            Terms(self.evidence, ids), sparse.binary(attached @ within), f"{given.digest} graft"
        )
        above, members = np.hstack([np.empty((2, 0), int), *pairs])
        examples.below = sparse.matrix(above, members, 1.0, (len(ids), len(ids)))
        return examples, best(sparse.scale_columns(attached, 1 + self.within.sum(axis=1)), 1).indices


def _hung(tops: Ints, child: Ints, parent: Ints, size: int) -> tuple[Ints, Ints]:
    """Hang terms under `tops` by their shortest ways: all the ids, and the place of each one's parent."""
    ids, up, places = tops, np.full(len(tops), -1), np.full(size, -1, np.int32)
    places[tops] = np.arange(len(tops))
    for _ in range(_STEPS):
        ready = np.flatnonzero((places[child] < 0) & (places[parent] >= 0))
        new, first = np.unique(child[ready], return_index=True)
        places[new] = len(ids) + np.arange(len(new))
        ids, up = np.concatenate((ids, new)), np.concatenate((up, places[parent[ready[first]]]))
    return ids, up
