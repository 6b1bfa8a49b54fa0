"""The taxonomy as pages show it: hits, lists of children, and a term's entry."""

from functools import lru_cache

from msgspec import Struct

from kindof.language.spelling import fold
from kindof.review.catalogue import Catalogue
from kindof.taxonomy import walk
from kindof.web.search import Finder

LIMITS = {"hits": 10, "page": 120, "ancestors": 60}


class Row(Struct):
    """A node, with the label of its first parent and the number of its children."""

    id: str
    label: str
    parent: str | None
    children: int
    matched: str | None = None


class Rows(Struct):
    rows: list[Row]
    total: int


class Alias(Struct):
    """Another label. `lang` is empty for the language being served."""

    text: str
    lang: str


class Ancestor(Struct):
    id: str
    label: str
    parents: list[str]


class Entry(Struct):
    """`ancestors` begins with the node itself, and `siblings` are all the children of its first parent."""

    id: str
    label: str
    aliases: list[Alias]
    definitions: list[str]
    senses: list[Row]
    ancestors: list[Ancestor]
    descendants: int
    children: Rows
    siblings: Rows


class Browser:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._taxonomy = catalogue, catalogue.taxonomy
        self._finder = Finder(catalogue)
        self._tops = tops(catalogue)
        self._below = lru_cache(maxsize=4096)(self._sorted_children)
        for top in self._tops[:1]:  # Builds the catalogue's indexes now, and not while a reader waits.
            self.entry(top)

    def search(self, text: str, limit: int) -> list[Row]:
        return [self._row(node, name) for node, name in self._finder.find(text, limit).items()]

    def children(self, node: str | None, offset: int = 0) -> Rows:
        nodes = self._tops if node is None else self._below(node)
        return Rows([self._row(child) for child in nodes[offset : offset + LIMITS["page"]]], len(nodes))

    def entry(self, node: str) -> Entry:
        catalogue, parents = self._catalogue, self._taxonomy.parents
        label = catalogue.label(node)
        lineage = [node, *walk.ancestors(self._taxonomy, node)][: LIMITS["ancestors"]]
        return Entry(
            node,
            label,
            aliases(catalogue, node),
            self._taxonomy.nodes[node].glosses(catalogue.lang),
            [self._row(sense) for sense in catalogue.named(label)[: LIMITS["page"]]],
            [Ancestor(above, catalogue.label(above), parents.get(above, [])) for above in lineage],
            catalogue.descendants(node),
            self.children(node),
            self.children(parents[node][0]) if node in parents else Rows([], 0),
        )

    def _sorted_children(self, node: str) -> list[str]:
        return alphabetical(self._catalogue, self._taxonomy.children.get(node, []))

    def _row(self, node: str, matched: str | None = None) -> Row:
        label, parents = self._catalogue.label(node), self._taxonomy.parents.get(node)
        parent = self._catalogue.label(parents[0]) if parents else None
        children = len(self._taxonomy.children.get(node, ()))
        return Row(node, label, parent, children, None if matched == label else matched)


def alphabetical(catalogue: Catalogue, nodes: list[str]) -> list[str]:
    return sorted(nodes, key=lambda node: fold(catalogue.label(node)))


def aliases(catalogue: Catalogue, node: str) -> list[Alias]:
    own, shown = catalogue.names(node), (catalogue.label(node), "")
    others = [label for label in catalogue.taxonomy.nodes[node].labels if label.text not in own]
    return [
        Alias(*label) for label in dict.fromkeys([*((name, "") for name in own), *others]) if label != shown
    ]


def tops(catalogue: Catalogue) -> list[str]:
    """Where the tree starts: each root, and one node of each cycle that no root leads to. Lone nodes last."""
    taxonomy = catalogue.taxonomy
    sealed = [
        group[0]
        for group in walk.cycles(taxonomy)
        if {parent for node in group for parent in taxonomy.parents[node]} <= set(group)
    ]
    ordered = alphabetical(catalogue, walk.roots(taxonomy) + sealed)
    return sorted(ordered, key=lambda node: node not in taxonomy.children)
