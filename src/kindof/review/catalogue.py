"""A taxonomy as a reviewer meets it: by label, in one language."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from kindof.decisions.entries import Pair, Term
from kindof.errors import KindofError
from kindof.tables import fold
from kindof.taxonomy.graph import Taxonomy

LONGEST_CHAIN = 40


class Catalogue:
    def __init__(self, taxonomy: Taxonomy, lang: str) -> None:
        self.taxonomy, self.lang = taxonomy, lang
        self._sizes: dict[str, int] = {}

    @cached_property
    def links(self) -> set[Pair]:
        return {link[:2] for link in self.taxonomy.links}

    def label(self, node: str) -> str:
        return self.taxonomy.nodes[node].name(self.lang) or node

    def names(self, node: str) -> list[str]:
        return self.taxonomy.nodes[node].names(self.lang) or [self.label(node)]

    def term(self, node: str) -> Term:
        if node not in self.taxonomy.nodes:
            raise KindofError(f"the taxonomy has no node with the id {node!r}")
        return Term(self.label(node), node)

    def named(self, label: str) -> list[str]:
        """The nodes that go by this label, one for each sense."""
        return self._by_label.get(fold(label), [])

    def chain(self, node: str) -> tuple[Term, ...]:
        """From the node towards a root by first parents, for display."""
        chain = [node]
        while len(chain) < LONGEST_CHAIN and (parents := self.taxonomy.parents.get(chain[-1])):
            if parents[0] in chain:
                break
            chain.append(parents[0])
        return tuple(map(self.term, chain))

    def descendants(self, node: str | None) -> int:
        if node is None or node not in self.taxonomy.children:
            return 0
        if node not in self._sizes:
            self._sizes[node] = self._count_below(node)
        return self._sizes[node]

    @cached_property
    def _count_below(self) -> Callable[[str], int]:
        """Compiled, since a walk in Python from near the root holds up every other reader's page."""
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import breadth_first_order

        number = {node: index for index, node in enumerate(self.taxonomy.nodes)}
        children, parents = ([number[link[end]] for link in self.links] for end in (0, 1))
        graph = csr_array(([1.0] * len(children), (parents, children)), shape=(len(number),) * 2)
        return lambda node: len(breadth_first_order(graph, number[node], return_predecessors=False)) - 1

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        nodes = defaultdict(list)
        for node in self.taxonomy.nodes:
            for name in set(map(fold, self.names(node))):
                nodes[name].append(node)
        return dict(nodes)
