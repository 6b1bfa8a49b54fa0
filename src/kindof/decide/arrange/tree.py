"""From scored links between numbered terms to a tree."""

from collections.abc import Iterable
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet


class Arc(NamedTuple):
    child: int
    parent: int
    score: float


class Forest:
    """Links that close no cycle."""

    def __init__(self, size: int) -> None:
        self.arcs: list[Arc] = []
        self.parents: dict[int, list[int]] = {}
        self._connected = DisjointSet(range(size))

    def add(self, arc: Arc) -> None:
        if self._connected.merge(arc.child, arc.parent) or not self._reaches(arc.parent, arc.child):
            self.arcs.append(arc)
            self.parents.setdefault(arc.child, []).append(arc.parent)

    def grow(self, arcs: Iterable[Arc]) -> None:
        """Give each term that has no parent the first that fits."""
        for arc in arcs:
            if arc.child not in self.parents:
                self.add(arc)

    def _reaches(self, start: int, goal: int) -> bool:
        level, seen = {start}, {start}
        while level and goal not in level:
            level = {parent for node in level for parent in self.parents.get(node, ())} - seen
            seen |= level
        return bool(level)
