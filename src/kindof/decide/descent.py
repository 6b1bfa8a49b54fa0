"""2020 paper, section 3.4.1: the top-down procedure. At each fork of the core ontology the modules vote."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Flags, Floats, Ints, take
from kindof.decide.graft import Graft


@dataclass(frozen=True)
class Descent:
    """A row per term and a column per step. Concepts are numbered as in `Graft`."""

    path: Ints
    picks: dict[str, Ints]
    """The option that each module voted for."""

    def end(self, usable: Flags) -> Ints:
        """The lowest `usable` concept on each path."""
        return np.where(take(usable, self.path.ravel()).reshape(self.path.shape), self.path, -1).max(axis=1)

    def support(self, rows: Ints, chains: Ints) -> dict[str, Flags]:
        """Which modules voted for each chain, at the last fork where it and its row's path both choose."""
        path = self.path[rows]
        going = (chains[:, :-1] == path[:, :-1]) & (chains[:, 1:] >= 0) & (path[:, 1:] >= 0)
        step = np.logical_and.accumulate(going, axis=1).sum(axis=1)
        option = chains[np.arange(len(rows)), step]
        return {name: (picks[rows, step] == option) & (option >= 0) for name, picks in self.picks.items()}


def top_down(
    graft: Graft, scores: Mapping[str, Floats], own: Ints, ruled: Ints, options: Flags, agreement: int
) -> Descent:
    """Go down while one of the `options` leads with `agreement` votes, but never into a term's `own` concept.

    `scores` has each module's liking for each concept. `ruled` is the concept that morfrules names.
    """
    path = np.full((len(own), graft.paths.shape[1]), -1)
    picks = {name: path.copy() for name in scores}
    rows, at = np.arange(len(own) if options.any() else 0), np.zeros(len(own), int)
    for step in range(path.shape[1]):
        if not len(rows):
            break
        offered = (graft.parents == at[rows, None]) & options
        tally = np.zeros(offered.shape, int)
        for name, score in scores.items():
            picks[name][rows, step] = pick = _leader(score[rows] * offered)
            tally[np.arange(len(rows)), pick] += pick >= 0
        winner = _leader(tally)
        # A rule accepts every hyponym of its concept (section 3.3.5), so below it sides with the others.
        sides = (ruled[rows] >= 0) & graft.within[at[rows], ruled[rows]]
        if sides.any():
            picks["morfrules"][rows[sides], step] = winner[sides]
        goes = (winner >= 0) & (tally.max(axis=1) + sides >= agreement) & (winner != own[rows])
        rows = rows[goes]
        path[rows, step] = at[rows] = winner[goes]
    return Descent(path, picks)


def _leader(scores: Floats | Ints) -> Ints:
    """The column of each row's highest score; -1 if that is zero or shared."""
    highest = scores.max(axis=1)
    alone = (scores == highest[:, None]).sum(axis=1) == 1
    return np.where(alone & (highest > 0), scores.argmax(axis=1), -1)
