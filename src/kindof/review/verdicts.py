"""The verdicts of `prune`, reached a few nodes at a time so that a reviewer need not wait for them all."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from threading import Lock
from typing import TYPE_CHECKING

from kindof.decide.results import Judgement
from kindof.taxonomy.graph import Link
from kindof.taxonomy.walk import cycles

if TYPE_CHECKING:
    from kindof.workbench import Workbench

BATCH = 1000


class Verdicts:
    """Links are judged by child, and those of a cycle together, since the weakest of them is never kept."""

    def __init__(self, workbench: "Workbench", strict: bool) -> None:
        self._workbench, self._strict = workbench, strict
        self._leader = {node: group[0] for group in cycles(workbench.taxonomy) for node in group}
        self._links: dict[str, list[Link]] = defaultdict(list)
        for link in workbench.taxonomy.links:
            self._links[self._leader.get(link.child, link.child)].append(link)
        self._judged: dict[str, list[Judgement]] = {}
        self._wanted: deque[str] = deque()
        self._turn = Lock()

    @property
    def progress(self) -> float:
        return len(self._judged) / len(self._links) if self._links else 1.0

    def of(self, node: str) -> list[Judgement]:
        """One for each parent of the node."""
        leader = self._leader.get(node, node)
        judged = self._judge([leader]) if leader in self._links else []
        return [found for found in judged if found.child == node]

    def batches(self) -> Iterator[list[Judgement]]:
        leaders = list(self._links)
        return (self._judge(leaders[start : start + BATCH]) for start in range(0, len(leaders), BATCH))

    def _judge(self, leaders: list[str]) -> list[Judgement]:
        """A call of the judge costs much the same for one link as for twenty, so it serves all who wait."""
        if missing := [leader for leader in leaders if leader not in self._judged]:
            self._wanted.extend(missing)
            with self._turn:
                if any(leader not in self._judged for leader in missing):
                    self._keep(self._workbench.judge(self._due(missing), strict=self._strict))
        return [found for leader in leaders for found in self._judged[leader]]

    def _due(self, missing: list[str]) -> list[Link]:
        """The unjudged links of these leaders, and of all that other threads are waiting for."""
        waiting = [self._wanted.popleft() for _ in range(len(self._wanted))]
        leaders = [leader for leader in dict.fromkeys(missing + waiting) if leader not in self._judged]
        return [link for leader in leaders for link in self._links[leader]]

    def _keep(self, judgements: Iterable[Judgement]) -> None:
        fresh = defaultdict(list)
        for found in {(found.child, found.parent): found for found in judgements}.values():
            fresh[self._leader.get(found.child, found.child)].append(found)
        self._judged.update(fresh)
