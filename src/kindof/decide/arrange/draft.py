"""A draft of the tree, as each term's odds on its parents, and what it implies for each link."""

from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.decide.arrange.clues import Clues
from kindof.decide.arrange.features import Features, counted, damped, dots
from kindof.decide.arrange.roster import ROOT, square, through
from kindof.voters.ballot import Measures, Signals

_DEPTH = 5
_HUBS, _PROPOSED = 5, 28


class Draft:
    def __init__(self, clues: Clues, parents: sparse.Matrix) -> None:
        self.clues, self.size = clues, parents.shape[0]
        self.not_root = np.arange(self.size) != ROOT
        self.parents = sparse.scale_rows(sparse.top(parents, 6), self.not_root)
        self.children = sparse.column_sums(self.parents)

    @classmethod
    def first(cls, clues: Clues) -> "Draft":
        """From the judge and the heads alone."""
        votes = sparse.mapped(clues.signals["judged"] + 0.4 * clues.signals["head"], np.square)
        return cls(clues, sparse.shares(votes, doubt=0.03))

    @cached_property
    def ancestors(self) -> sparse.Matrix:
        reached = level = self.parents
        for _ in range(_DEPTH - 1):
            level = through(level, self.parents)
            reached = reached + level
        return reached

    @cached_property
    def polls(self) -> Signals:
        """The parents of each term's neighbours and of the terms its clues name, and its children's clues."""
        signals = self.clues.signals
        near = {
            name: sparse.shares(sparse.mapped(likeness, lambda cosine: cosine**3), doubt=0.05)
            for name, likeness in self.clues.likeness.items()
        }
        children = sparse.shares(self.parents.T.tocsr(), doubt=1)
        return {
            **{f"parents by {name}": through(weights, self.parents) for name, weights in near.items()},
            **{
                f"parents of {name}": through(signals[name], self.parents)
                for name in ("judged", "head", "contains", "gloss")
            },
            **{f"children's {name}": through(children, signals[name]) for name in ("judged", "gloss")},
            "ancestors by meaning": through(near["meaning vector"], self.ancestors),
            "ancestors of gloss": through(signals["gloss"], self.ancestors),
        }

    def candidates(self) -> sparse.Matrix:
        """Each term's likeliest parents. The root and the largest categories are always among them."""
        signals = self.clues.signals
        votes = 4 * (signals["judged"] + signals["head"])
        for scores in *signals.values(), *self.polls.values(), *self.clues.likeness.values():
            votes += sparse.scale_rows(scores, 1 / (sparse.row_maxima(scores) + 0.2))
        votes = sparse.top(sparse.scale_columns(votes, np.log(4 + self.children) ** 2), _PROPOSED)
        hubs = np.append(np.argsort(-self.children, kind="stable")[:_HUBS], ROOT)
        votes += square(np.arange(self.size).repeat(len(hubs)), np.tile(hubs, self.size), 1.0, self.size)
        return sparse.scale_rows(votes, self.not_root)

    def features(self, rows: Ints, columns: Ints) -> Features:
        for name, values in self._position(rows, columns).items():
            yield f"draft: {name}", damped(values)
        for name, poll in self.polls.items():
            yield f"draft: {name}", damped(sparse.cells(poll, rows, columns))
        descendants = sparse.column_sums(self.ancestors)
        yield "draft: term's children", counted(self.children)[rows]
        yield "draft: term's descendants", counted(descendants)[rows]
        yield "draft: parent's descendants", counted(descendants)[columns]
        yield "draft: parent's depth", sparse.row_sums(self.ancestors)[columns] / 3
        yield from self._other_children(rows, columns)

    def _position(self, rows: Ints, columns: Ints) -> Measures:
        """Where the two ends of a link stand now."""
        parents, ancestors, signals = self.parents, self.ancestors, self.clues.signals
        own, best = sparse.cells(parents, rows, columns), sparse.row_maxima(parents)
        judged, branch = (
            sparse.scale_columns(scores, self.not_root) for scores in (signals["judged"], ancestors)
        )
        return {
            "stated": own,
            "best": best[rows],
            "reversed": sparse.cells(parents, columns, rows),
            "further up": sparse.cells(ancestors, rows, columns) - own,
            "below": sparse.cells(ancestors, columns, rows),
            "sibling": sparse.row_dots(parents, rows, parents, columns),
            "same branch": sparse.row_dots(branch, rows, ancestors, columns),
            "under a judged parent": sparse.row_dots(judged, rows, parents, columns),
            "under a judged ancestor": sparse.row_dots(judged, rows, ancestors, columns),
            "under a head": sparse.row_dots(signals["head"], rows, ancestors, columns),
            "parent at top": sparse.cells(parents, columns, np.full(len(columns), ROOT)),
            "parent placed": best[columns],
        }

    def _other_children(self, rows: Ints, columns: Ints) -> Features:
        """How many other children the parent has, and how like them the term is."""
        parents, clues = self.parents, self.clues
        own = sparse.cells(parents, rows, columns)
        others = np.maximum(self.children[columns] - own, 0)
        yield "children", counted(others)
        yield "children: share", damped(others / self.size)
        yield "children: with children", (parents.T @ np.tanh(self.children))[columns] / (others + 1)
        for name in "head", "judged":  # A parent with children that these do not explain is a broad category.
            rest = parents - parents.multiply(
                sparse.mapped(clues.signals[name], lambda s: np.minimum(2 * s, 1))
            )
            yield (
                f"children: not by {name}",
                counted(sparse.column_sums(rest)[columns] - sparse.cells(rest, rows, columns)),
            )
        for name in "meaning", "topic", "slot", "gloss":
            vectors = clues.vectors[name]
            total = (
                dots(vectors, rows, parents.T @ vectors, columns) - own * np.vecdot(vectors, vectors)[rows]
            )
            yield f"children: like in {name} vector", total / (others + 0.5)
        for name, bag in clues.bags.items():
            sums = (parents.T.tocsr() @ bag).tocsr()
            traits = sparse.rows_of(sparse.top(bag, 10), rows)
            link = sparse.row_numbers(traits)
            shared = sparse.cells(sums, columns[link], traits.indices) - own[link] * traits.data
            total = np.bincount(link, shared * traits.data, len(rows))
            yield f"children: like in {name}", damped(total / (others + 0.5))
