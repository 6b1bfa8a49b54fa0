"""A list of edits, sorted by kind and checked against the taxonomy that it is meant for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kindof.taxonomy.edits import Add, Create, Drop, Edit, net_edits
from kindof.taxonomy.graph import Taxonomy

Pair = tuple[str, str]


@dataclass(frozen=True)
class Changes:
    """Only what makes a difference: `dropped` links are in the file and `added` ones are not."""

    taxonomy: Taxonomy
    created: dict[str, Create]
    dropped: set[Pair]
    added: list[Pair]

    @classmethod
    def of(cls, edits: Sequence[Edit], taxonomy: Taxonomy) -> "Changes":
        edits = net_edits(taxonomy, edits)
        return cls(
            taxonomy,
            {edit.id: edit for edit in edits if isinstance(edit, Create)},
            {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)},
            [(edit.child, edit.parent) for edit in edits if isinstance(edit, Add)],
        )

    def links(self, lasting: dict[str, str]) -> list[Pair]:
        """The added links, between lasting ids."""
        return [(lasting.get(child, child), lasting.get(parent, parent)) for child, parent in self.added]

    def neighbours(self) -> dict[str, str]:
        """For each new concept that is linked to the file's, the nearest of those: the one to take after."""
        around = defaultdict(list)
        for child, parent in self.added:
            around[parent].append(child)
            around[child].append(parent)
        nearest = {id: id for id in around if id not in self.created}
        queue = list(nearest)
        for id in queue:
            for other in around[id]:
                if other not in nearest:
                    nearest[other] = nearest[id]
                    queue.append(other)
        return {id: nearest[id] for id in self.created if id in nearest}

    def unlinked(self) -> list[str]:
        """Nodes that lose their last link. A file that never declared them would lose them with it."""
        kept = [pair for link in self.taxonomy.links if (pair := link[:2]) not in self.dropped]
        linked = {id for pair in kept + self.added for id in pair}
        return sorted({id for pair in self.dropped for id in pair} - linked)
