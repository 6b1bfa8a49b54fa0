"""From scored links between numbered terms to a tree."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from kindof.decide.arrange.roster import ROOT


class Arc(NamedTuple):
    child: int
    parent: int
    score: float


class Forest:
    """Links that close no cycle, give the root no parent and are not `barred`."""

    def __init__(self, size: int, barred: Callable[[Arc], bool]) -> None:
        self._barred = barred
        self._above: dict[int, list[Arc]] = {}
        self._connected = DisjointSet(range(size))

    @property
    def arcs(self) -> list[Arc]:
        return [arc for arcs in self._above.values() for arc in arcs]

    def add(self, arc: Arc) -> bool:
        child, parent, _ = arc
        if child == ROOT or self._barred(arc):
            return False
        if not self._connected.merge(child, parent) and self._reaches(parent, child):
            return False
        self._above.setdefault(child, []).append(arc)
        return True

    def grow(self, arcs: Iterable[Arc]) -> None:
        """Give each term that has no parent the first of its links that fits."""
        for arc in arcs:
            if arc.child not in self._above:
                self.add(arc)

    def hang(self, spare: Iterable[Arc]) -> set[int]:
        """The top of each subtree takes a spare link, or else the root. Returns those that get neither."""
        options = defaultdict(list)
        for arc in spare:
            options[arc.child].append(arc)
        tops = [arc.parent for arc in self.arcs]
        for top in tops:
            if top not in self._above and any(map(self.add, (*options.pop(top, ()), Arc(top, ROOT, 0.0)))):
                tops.append(self._above[top][0].parent)
        return set(tops) - {ROOT, *self._above}

    def _reaches(self, start: int, goal: int) -> bool:
        level, seen = {start}, {start}
        while level and goal not in level:
            level = {arc.parent for node in level for arc in self._above.get(node, ())} - seen
            seen |= level
        return bool(level)


def best_tree(
    size: int,
    firm: Sequence[Arc],
    spare: Sequence[Arc],
    ruled: Mapping[tuple[int, int], bool],
    *,
    rooted: bool,
) -> list[Arc]:
    """Accepted links, then `firm` ones in their order. A `spare` one serves only to hold up a subtree.

    A term that the rulings cut off from the root cannot be a parent, so the tree is drawn again without it.
    """
    accepted = [Arc(*pair, 1.0) for pair, right in ruled.items() if right]
    cut_off: set[int] = set()

    def barred(arc: Arc) -> bool:
        return arc.parent in cut_off or not ruled.get(arc[:2], True)

    while True:
        forest = Forest(size, barred)
        for arc in accepted:
            forest.add(arc)
        forest.grow(firm)
        if not rooted or not (stranded := forest.hang(spare)):
            return forest.arcs
        cut_off |= stranded
