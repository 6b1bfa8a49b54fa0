"""A draft of the tree, as each term's odds on its parents, and what it implies for each link."""

from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.decide.arrange.clues import Clues, Features, dots
from kindof.decide.arrange.roster import ROOT
from kindof.voters.ballot import Signals

_DEPTH, _KEPT = 4, 12
_HUBS, _PROPOSED = 4, 28


class Draft:
    def __init__(self, clues: Clues, parents: sparse.Matrix) -> None:
        self.clues, self.roster = clues, clues.roster
        self.parents = sparse.scale_rows(sparse.top(parents, 6), np.arange(self.roster.size) != ROOT)
        self.children = sparse.column_sums(self.parents)

    @classmethod
    def first(cls, clues: Clues) -> "Draft":
        """From the judge and the heads alone."""
        votes = sparse.mapped(clues.judged + 0.4 * clues.signals["head"], np.square)
        return cls(clues, sparse.shares(votes, doubt=0.03))

    @cached_property
    def ancestors(self) -> sparse.Matrix:
        reached = level = self.parents
        for _ in range(_DEPTH):
            level = self._product(level, self.parents)
            reached = reached + level
        return reached

    @cached_property
    def polls(self) -> Signals:
        """The parents of each term's neighbours, and of the terms that the clues name."""
        clues, polls = self.clues, {}
        for name, likeness in clues.likeness.items():
            weights = sparse.shares(sparse.mapped(likeness, lambda cosine: cosine**3), doubt=0.05)
            polls[f"parents by {name}"] = self._product(weights, self.parents)
        for name in "judged", "head", "contains", "gloss":
            polls[f"parents of {name}"] = self._product(clues.signals[name], self.parents)
        return polls

    def candidates(self) -> tuple[Ints, Ints]:
        """Each term's likeliest parents, row by row. The root and the largest categories are always in."""
        clues, roster = self.clues, self.roster
        weak = {**clues.signals, **self.polls, **{f"like {name}": s for name, s in clues.likeness.items()}}
        votes = 4 * clues.judged + 4 * clues.signals["head"]
        for scores in weak.values():
            votes = votes + sparse.scale_rows(scores, 1 / (sparse.row_maxima(scores) + 0.2))
        votes = sparse.top(sparse.scale_columns(votes, np.log(4 + self.children) ** 2), _PROPOSED)
        hubs = np.union1d([ROOT], np.argsort(-self.children, kind="stable")[:_HUBS])
        rows = np.concatenate((sparse.row_numbers(votes), np.repeat(np.arange(roster.size), len(hubs))))
        columns = np.concatenate((votes.indices, np.tile(hubs, roster.size)))
        chosen = roster.square(
            np.where(rows == ROOT, -1, rows), roster.numbers[roster.terms.ids[columns]], 1.0
        )
        return sparse.row_numbers(chosen), chosen.indices

    def features(self, rows: Ints, columns: Ints) -> Features:
        parents, ancestors, clues = self.parents, self.ancestors, self.clues
        own = sparse.cells(parents, rows, columns)
        others = np.maximum(self.children[columns] - own, 0)
        to_root = parents[:, [ROOT]].toarray().ravel()
        rootless = np.arange(self.roster.size) != ROOT
        named = sparse.scale_columns(clues.judged, rootless)
        chances = {
            "stated": own,
            "best": sparse.row_maxima(parents)[rows],
            "reversed": sparse.cells(parents, columns, rows),
            "further up": sparse.cells(ancestors, rows, columns) - own,
            "below": sparse.cells(ancestors, columns, rows),
            "sibling": sparse.row_dots(parents, rows, parents, columns),
            "same branch": sparse.row_dots(
                sparse.scale_columns(ancestors, rootless), rows, ancestors, columns
            ),
            "under a judged parent": sparse.row_dots(named, rows, parents, columns),
            "under a judged ancestor": sparse.row_dots(named, rows, ancestors, columns),
            "under a head": sparse.row_dots(clues.signals["head"], rows, ancestors, columns),
            "parent at top": to_root[columns],
            "parent placed": sparse.row_maxima(parents)[columns],
            "share of children": others / self.roster.size,
            **{name: sparse.cells(poll, rows, columns) for name, poll in self.polls.items()},
        }
        for name, values in chances.items():
            yield f"draft: {name}", np.sqrt(np.clip(values, 0, 2))
        yield "draft: children", np.log1p(others) / 3
        yield "draft: term's children", np.log1p(self.children)[rows] / 3
        yield "draft: term's descendants", np.log1p(sparse.column_sums(ancestors))[rows] / 3
        yield "draft: parent's descendants", np.log1p(sparse.column_sums(ancestors))[columns] / 3
        yield "draft: parent's depth", sparse.row_sums(ancestors)[columns] / 3
        for name in (
            "head",
            "judged",
        ):  # Children that the parent's name does not explain: it is a true category.
            unexplained = parents - parents.multiply(
                sparse.mapped(clues.signals[name], lambda s: np.minimum(2 * s, 1))
            )
            count = sparse.column_sums(unexplained)[columns] - sparse.cells(unexplained, rows, columns)
            yield f"draft: children not by {name}", np.log1p(np.maximum(count, 0)) / 3
        for name in "meaning", "topic", "slot":  # The term's own vector is taken out of the sum.
            vectors = clues.vectors[name]
            total = dots(vectors, rows, parents.T @ vectors, columns) - own * vectors.any(axis=1)[rows]
            yield f"draft: like children in {name}", total / (others + 0.5)

    def _product(self, left: sparse.Matrix, right: sparse.Matrix) -> sparse.Matrix:
        return sparse.without(sparse.top_product(left, right, _KEPT), np.arange(self.roster.size))
