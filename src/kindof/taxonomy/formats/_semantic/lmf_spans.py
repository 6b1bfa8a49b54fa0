"""The noun synsets of a WN-LMF file, and the elements that state what is known of them."""

from collections import defaultdict
from functools import cached_property

from kindof.taxonomy.formats._semantic.changes import Pair
from kindof.taxonomy.formats._semantic.xml import Element, Tree
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

ENTRIES = ("LexicalEntry", "ExternalLexicalEntry")
SYNSETS = ("Synset", "ExternalSynset")


class Wordnet:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.lexicons = tree.root.all("Lexicon", "LexiconExtension")
        if tree.root.name != "LexicalResource" or not self.lexicons:
            raise tree.error(tree.root, "is not WN-LMF: it needs a LexicalResource with a Lexicon in it")
        self.synsets: dict[str, Element] = {}
        self.lexicon_of: dict[str, Element] = {}
        self.statements: dict[Pair, list[Element]] = defaultdict(list)
        """The `hypernym` and `hyponym` elements of each link."""
        self._labels: dict[str, list[tuple[Text, str, str]]] = defaultdict(list)
        self._definitions: dict[str, list[Text]] = defaultdict(list)
        self._other_words: set[str] = set()
        for lexicon in self.lexicons:
            for entry in lexicon.all("LexicalEntry"):
                self._read_entry(entry, lexicon.attributes.get("language", ""))
            for synset in lexicon.all(*SYNSETS):
                self._read_synset(synset, lexicon)

    def _required(self, element: Element, attribute: str) -> str:
        if not element.attributes.get(attribute):
            raise self.tree.error(element, f"<{element.name}> needs the attribute '{attribute}'")
        return element.attributes[attribute]

    def _read_entry(self, entry: Element, lang: str) -> None:
        for lemma in entry.all("Lemma"):
            label = Text(lemma.attributes.get("writtenForm", "").strip(), lang)
            for sense in entry.all("Sense"):
                synset = self._required(sense, "synset")
                self._labels[synset].append(
                    (label, sense.attributes.get("id", ""), entry.attributes.get("id", ""))
                )

    def _read_synset(self, synset: Element, lexicon: Element) -> None:
        id, lang = self._required(synset, "id"), lexicon.attributes.get("language", "")
        self.synsets.setdefault(id, synset)
        self.lexicon_of.setdefault(id, lexicon)
        if synset.attributes.get("partOfSpeech", "n") not in ("n", "u"):
            self._other_words.add(id)
        for child in synset.children:
            kind = child.attributes.get("relType")
            if child.name in ("Definition", "ILIDefinition"):
                self._definitions[id].append(Text(child.text.strip(), child.attributes.get("language", lang)))
            elif child.name == "SynsetRelation" and kind in ("hypernym", "hyponym"):
                target = self._required(child, "target")
                self.statements[(id, target) if kind == "hypernym" else (target, id)].append(child)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        """A synset that is linked here and described in another file is a node without labels."""
        links = [
            Link(*pair, "is-a", min(elements, key=lambda e: e.attributes["relType"] != "hypernym").line)
            for pair, elements in self.statements.items()
            if self._other_words.isdisjoint(pair)
        ]
        ids = dict.fromkeys([*self.synsets, *(id for link in links for id in link[:2])])
        return Taxonomy({id: self._node(id) for id in ids if id not in self._other_words}, links)

    def _node(self, id: str) -> Node:
        """`members` gives the order of a synset's words, by the ids of their senses or of their entries."""
        members = self.synsets[id].attributes.get("members", "").split() if id in self.synsets else []
        rank = {member: place for place, member in enumerate(members)}
        senses = sorted(
            self._labels[id], key=lambda sense: rank.get(sense[1], rank.get(sense[2], len(members)))
        )
        labels = dict.fromkeys(label for label, _, _ in senses if label.text)
        return Node(
            id, tuple(labels), tuple(dict.fromkeys(text for text in self._definitions[id] if text.text))
        )
