"""The taxonomy as a graph: nodes with ids and labels, and links between ids."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from kindof.tables.text import clean, fold


class Text(NamedTuple):
    """A label or a definition. `lang` is empty where the file gives none."""

    text: str
    lang: str = ""


class Node(NamedTuple):
    """A concept. Two nodes may share a label. Preferred labels come before the others."""

    id: str
    labels: tuple[Text, ...]
    definitions: tuple[Text, ...] = ()

    def names(self, lang: str) -> list[str]:
        """The labels in `lang`, or else the untagged ones."""
        return _in_language(self.labels, lang)

    def glosses(self, lang: str) -> list[str]:
        return _in_language(self.definitions, lang)

    def name(self, lang: str) -> str:
        """What to call the node, even where it has no label in `lang`."""
        return next(iter(self.names(lang)), self.labels[0].text if self.labels else self.id)


def _language(tag: str) -> str:
    return tag.lower().partition("-")[0]


def _in_language(texts: tuple[Text, ...], lang: str) -> list[str]:
    tagged = [text for text, tag in texts if tag and _language(tag) == lang]
    return tagged or [text for text, tag in texts if not tag]


class Link(NamedTuple):
    """One statement of a file. A `broader` link claims less than is-a: it may be topical."""

    child: str
    parent: str
    relation: Literal["is-a", "broader"] = "is-a"
    line: int = 0
    spelling: tuple[str, str] | None = None
    """The two terms exactly as this row of a table spells them."""


@dataclass(frozen=True)
class Taxonomy:
    """Links stand in file order, repeats, self-links and cycles included."""

    nodes: dict[str, Node] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[str, str]]) -> "Taxonomy":
        """From (hyponym, hypernym) terms, as in a table: an empty hypernym only declares the hyponym."""
        taxonomy = cls()
        for line, (hyponym, hypernym) in enumerate(pairs, 1):
            child, parent = fold(hyponym), fold(hypernym)
            for key, term in (child, hyponym), (parent, hypernym):
                if key and key not in taxonomy.nodes:
                    taxonomy.nodes[key] = Node(key, (Text(clean(term)),))
            if child and parent:
                taxonomy.links.append(Link(child, parent, "is-a", line, (hyponym, hypernym)))
        return taxonomy

    @cached_property
    def languages(self) -> list[str]:
        """The languages that labels are tagged with, commonest first: `en-GB` counts as `en`."""
        tags = Counter(_language(tag) for node in self.nodes.values() for _, tag in node.labels if tag)
        return [tag for tag, _ in tags.most_common()]

    @property
    def main_language(self) -> str:
        """English, unless labels are tagged and none is English: then the commonest language."""
        return self.languages[0] if self.languages and "en" not in self.languages else "en"

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """The distinct parents of each node that has any, itself excepted."""
        return _grouped((link.child, link.parent) for link in self.links)

    @cached_property
    def children(self) -> dict[str, list[str]]:
        return _grouped((link.parent, link.child) for link in self.links)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, value in dict.fromkeys(pairs):
        if key != value:
            groups[key].append(value)
    return dict(groups)
