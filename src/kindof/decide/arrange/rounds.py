"""Small networks, fitted by tools/fit_arranger.py, each of which redraws the draft that the last one left."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from kindof import sparse
from kindof.arrays import Floats
from kindof.decide.arrange.clues import Inquiry
from kindof.decide.arrange.draft import Draft
from kindof.decide.arrange.features import Features, link_features
from kindof.decide.arrange.roster import ROOT, Roster, square
from kindof.decide.arrange.tree import Arc
from kindof.decide.learned import Learned
from kindof.decide.network import Network, probability
from kindof.store import Store, nested, under

ARRANGER = Store("arranger", 1)
SHIPPED = Path(__file__).with_name("arranger.bin")
_FIRM, _SPARE, _RIGHT = 0.16, 0.05, 0.75
"""A link is stated if it is this likely to be direct: below that it would lower the expected F1.

A spare one is stated too if it is so likely to lead to an ancestor.
"""
_ROOT_WORTH = 0.6
"""Every term is a kind of the root, so a link to it tells less than any other."""


class Contest:
    """The candidate parents of each term, in an entry per link."""

    def __init__(self, roster: Roster, judge: Learned) -> None:
        inquiry = Inquiry(roster, judge)
        self.informed, self.draft = inquiry.informed, Draft.first(inquiry.clues)
        # Of the terms that share a key only the first takes children, and it is no parent of the others.
        proposed, first = self.draft.candidates(), roster.numbers[roster.terms.ids]
        rows, columns = sparse.row_numbers(proposed), first[proposed.indices]
        columns[(columns == first[rows]) & (columns != ROOT)] = -1
        chosen = square(rows, columns, 1.0, roster.size)
        self.rows, self.columns = sparse.row_numbers(chosen), chosen.indices
        self._fixed = _halved(link_features(inquiry, self.rows, self.columns))

    @cached_property
    def features(self) -> dict[str, Floats]:
        return self._fixed | _halved(self.draft.features(self.rows, self.columns))

    def redraw(self, network: Network) -> tuple[Floats, Floats]:
        """How likely each candidate is to be the parent, which none may be, and to be any ancestor."""
        direct, ancestor = network.answers(network.table(self.features.items(), len(self.rows))).T
        odds = np.exp(np.minimum(direct, 50), dtype=np.float64)
        chances = np.round(odds / (1 + np.bincount(self.rows, odds)[self.rows]), 4)
        self.draft = Draft(self.draft.clues, square(self.rows, self.columns, chances, self.draft.size))
        del self.features
        return chances, np.round(probability(ancestor.astype(np.float64)), 4)


def _halved(features: Features) -> dict[str, Floats]:
    return {name: values.astype(np.float16) for name, values in features}


def fitted_arcs(roster: Roster, judge: Learned) -> tuple[list[Arc], list[Arc]]:
    """The links worth stating, likeliest first, and those that may still hold up a subtree."""
    contest = Contest(roster, judge)
    # Each round errs in its own way, so their mean is better than the last.
    direct, ancestor = np.mean([contest.redraw(network) for network in shipped_rounds()], axis=0).round(4)
    rows, columns = contest.rows, contest.columns
    to_root = columns == ROOT
    score = np.where(to_root, direct, np.maximum(direct, ancestor))
    worth = direct * np.where(to_root, _ROOT_WORTH, 1)
    firm = contest.informed[rows] & ((worth >= _FIRM) | ((worth >= _SPARE) & (score >= _RIGHT)))
    order = np.argsort(-worth, kind="stable")
    firm_arcs, spare_arcs = (
        list(map(Arc, rows[chosen].tolist(), columns[chosen].tolist(), score[chosen].tolist()))
        for chosen in (order[firm[order]], order[worth[order] >= _SPARE])
    )
    return firm_arcs, spare_arcs


def write_rounds(path: Path, rounds: Sequence[Network]) -> None:
    arrays = {k: v for number, one in enumerate(rounds) for k, v in nested(str(number), one.layers).items()}
    ARRANGER.write(path, arrays, features=rounds[0].features, rounds=len(rounds))


@cache
def shipped_rounds() -> list[Network]:
    stored = ARRANGER.read(SHIPPED)
    layers = (under(str(number), stored.arrays) for number in range(stored.meta["rounds"]))
    return [Network(stored.meta["features"], {}, arrays) for arrays in layers]
