"""From answers to the edits that they call for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kindof.decide.chains import NEW
from kindof.decide.results import ACCEPTED, Judgement, Placement
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.graph import Taxonomy
from kindof.taxonomy.walk import reached


class _Growth:
    """Edits that add links, none of which closes a cycle."""

    def __init__(self, taxonomy: Taxonomy, lang: str) -> None:
        self.lang = lang
        self.parents, self.children = (
            defaultdict(list, {node: list(others) for node, others in side.items()})
            for side in (taxonomy.parents, taxonomy.children)
        )
        self.edits: dict[Edit, None] = {}
        self.created: set[str] = set()

    def create(self, id: str, label: str) -> None:
        if id not in self.created:
            self.created.add(id)
            self.edits[Create(id, label, self.lang)] = None

    def attach(self, node: str, placement: Placement) -> None:
        """Link a node up its chain as far as the first concept that is already there."""
        for step in placement.chain:
            known = not step.new or step.id in self.parents
            if self._reaches(step.id, node):
                break
            if step.new:
                self.create(step.id, step.label)
            if step.id not in self.parents[node]:
                self.parents[node].append(step.id)
                self.children[step.id].append(node)
                self.edits[Add(node, step.id)] = None
            if known:
                break
            node = step.id

    def _reaches(self, start: str, goal: str) -> bool:
        """From both ends in step, so that the cost is that of the smaller side."""
        steps = zip(reached(self.parents, start), reached(self.children, goal), strict=False)
        return any(above == goal or below == start for above, below in steps)


def placement_edits(placements: Iterable[Placement], taxonomy: Taxonomy, lang: str) -> list[Edit]:
    """A term that is a node already gains a parent only if it has none, or in a new sense."""
    growth = _Growth(taxonomy, lang)
    wanted = [
        (placement.node or NEW + placement.key, placement)
        for placement in placements
        if placement.chain
        and (placement.node not in taxonomy.parents or placement.new_sense or placement.note == ACCEPTED)
    ]
    for node, placement in wanted:  # First, so that a term which is also a parent keeps the user's spelling.
        if placement.node is None:
            growth.create(node, " ".join(placement.term.split()))
    for node, placement in wanted:
        growth.attach(node, placement)
    return list(growth.edits)


def pruning_edits(
    judgements: Sequence[Judgement], taxonomy: Taxonomy, lang: str
) -> tuple[list[Edit], list[str]]:
    """The edits, and the nodes that they leave with no parent."""
    dropped = {(found.child, found.parent): found for found in judgements if found.verdict == "drop"}
    growth = _Growth(Taxonomy(links=[link for link in taxonomy.links if link[:2] not in dropped]), lang)
    cut = {child: found.better for (child, parent), found in dropped.items() if child != parent}
    for child, better in cut.items():
        if better and better.certainty == "high" and (not growth.parents[child] or better.note == ACCEPTED):
            growth.attach(child, better)
    orphans = [child for child in cut if not growth.parents[child]]
    return [*(Drop(*pair) for pair in dropped), *growth.edits], orphans
