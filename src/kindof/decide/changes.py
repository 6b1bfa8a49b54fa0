"""From answers to the edits that they call for."""

from collections.abc import Iterable, Sequence

from kindof.decide.chains import NEW
from kindof.decide.results import Judgement, Placement
from kindof.language import load_language
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.graph import Taxonomy


class _Growth:
    """Edits that add links, none of which closes a cycle."""

    def __init__(self, taxonomy: Taxonomy, lang: str) -> None:
        self.taxonomy, self.lang = taxonomy, lang
        self.parents = {node: list(parents) for node, parents in taxonomy.parents.items()}
        self.edits: dict[Edit, None] = {}
        self.created: set[str] = set()

    def create(self, id: str, label: str) -> None:
        if id not in self.created:
            self.created.add(id)
            self.edits[Create(id, label, self.lang)] = None

    def attach(self, node: str, placement: Placement) -> bool:
        """Link a node up its chain as far as the first concept that is already there."""
        for depth, step in enumerate(placement.chain):
            known = not step.new or step.id in self.created and step.id in self.parents
            if self._reaches(step.id, node):
                return depth > 0
            if step.new:
                self.create(step.id, step.label)
            if step.id not in self.parents.setdefault(node, []):
                self.parents[node].append(step.id)
                self.edits[Add(node, step.id)] = None
            if known:
                break
            node = step.id
        return True

    def _reaches(self, start: str, goal: str) -> bool:
        pending, seen = [start], {start}
        while pending and goal not in seen:
            fresh = [parent for parent in self.parents.get(pending.pop(), ()) if parent not in seen]
            seen.update(fresh)
            pending += fresh
        return goal in seen


def placement_edits(placements: Iterable[Placement], taxonomy: Taxonomy, lang: str) -> list[Edit]:
    """A term that is a node already gains a parent only if it has none, or in a new sense."""
    growth, language = _Growth(taxonomy, lang), load_language(lang)
    wanted = [
        (placement.node or NEW + language.key(placement.term), placement)
        for placement in placements
        if placement.chain
        and (placement.node not in taxonomy.parents or placement.new_sense or placement.score == 1)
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
    growth = _Growth(taxonomy, lang)
    dropped = {(found.child, found.parent): found for found in judgements if found.verdict == "drop"}
    for child, parent in dropped:
        if child != parent:
            growth.parents[child].remove(parent)
    orphans = {}
    for (child, parent), found in dropped.items():
        if child != parent and not growth.parents[child]:
            better = found.better
            if not (better and better.certainty == "high" and growth.attach(child, better)):
                orphans[child] = None
    return [*(Drop(*pair) for pair in dropped), *growth.edits], list(orphans)
