"""Edits to a WN-LMF file. A new concept is a synset, and a sense in the entry for its word."""

from collections import defaultdict

from kindof.taxonomy.edits import Create
from kindof.taxonomy.formats._semantic.changes import Changes
from kindof.taxonomy.formats._semantic.ids import Ids, commonest, words
from kindof.taxonomy.formats._semantic.lmf_spans import ENTRIES, SYNSETS, Wordnet
from kindof.taxonomy.formats._semantic.splice import Patch
from kindof.taxonomy.formats._semantic.xml import STEP, Element, comment, leaf, nested


def relation(kind: str, target: str) -> str:
    return leaf("SynsetRelation", {"relType": kind, "target": target})


def entry_id(ids: Ids, lexicon: str, lemma: str) -> str:
    return ids.claim(f"{lexicon}-{'_'.join(words(lemma))}-n")


def sense_id(ids: Ids, lexicon: str, lemma: str) -> str:
    return ids.claim(f"{lexicon}-{'_'.join(words(lemma))}-n-sense")


def entry_lines(id: str, lemma: str, senses: list[str], step: str = STEP) -> list[str]:
    lines = [leaf("Lemma", {"writtenForm": lemma, "partOfSpeech": "n"}), *senses]
    return nested("LexicalEntry", {"id": id}, lines, step)


def patched(wordnet: Wordnet, changes: Changes) -> tuple[bytes, dict[str, str]]:
    tree, editor, neighbours = wordnet.tree, _Editor(wordnet, changes), changes.neighbours()
    for element in (element for pair in changes.dropped for element in wordnet.statements[pair]):
        editor.patch.erase(element.start, tree.end_of_remark(element))
    lasting = {id: editor.create(create, neighbours.get(id, "")) for id, create in changes.created.items()}
    for child, parent in changes.links(lasting):
        editor.link(child, parent)
    for id in changes.unlinked():
        if id not in wordnet.synsets:
            editor.declare(id)
    editor.finish()
    return tree.saved(editor.patch), lasting


class _Lexicon:
    """A lexicon's habits, and what is to be added to it."""

    def __init__(self, element: Element, ids: Ids) -> None:
        self.element, self.id = element, element.attributes.get("id", "lexicon")
        self.language = element.attributes.get("language", "").lower().partition("-")[0]
        synsets = [s for s in element.all("Synset") if s.attributes.get("partOfSpeech", "n") == "n"]
        self.mint = ids.minter(
            [synset.attributes["id"] for synset in synsets], self.id, f"{self.id}-00000000-n"
        )
        self.nouns = {
            lemma.attributes.get("writtenForm"): entry
            for entry in element.all("LexicalEntry")
            for lemma in entry.all("Lemma")
            if lemma.attributes.get("partOfSpeech") == "n"
        }
        entries = {entry.attributes.get("id") for entry in self.nouns.values()}
        members = (synset.attributes.get("members", "").split() for synset in synsets)
        self.members = commonest(
            ("" if not m else "entry" if m[0] in entries else "sense" for m in members), ""
        )
        self.senses: dict[str, list[str]] = defaultdict(list)
        self.entry_ids: dict[str, str] = {}
        self.synsets: list[dict[str, str]] = []


class _Editor:
    def __init__(self, wordnet: Wordnet, changes: Changes) -> None:
        self.wordnet, self.tree, self.patch = wordnet, wordnet.tree, Patch(wordnet.tree.source)
        mentioned = (
            e.attributes.get(name, "")
            for e in self.tree.root.descendants()
            for name in ("id", "target", "synset")
        )
        self.ids = Ids(mentioned)
        self.lexicons = {element: _Lexicon(element, self.ids) for element in wordnet.lexicons}
        self.names = {
            id: [label.text for label in node.labels] for id, node in changes.taxonomy.nodes.items()
        }
        self.relations: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self.writable = set(wordnet.synsets)
        stated = [element for elements in wordnet.statements.values() for element in elements]
        self.kinds = {element.attributes["relType"] for element in stated} or {"hypernym", "hyponym"}
        self.remarks = commonest((self.tree.end_of_remark(e) > self.tree.end(e) for e in stated[:100]), False)

    def _lexicon(self, synset: str) -> _Lexicon:
        return self.lexicons[self.wordnet.lexicon_of.get(synset, self.wordnet.lexicons[0])]

    def create(self, create: Create, neighbour: str) -> str:
        """The synset joins its neighbour's lexicon, unless only another is in the language of its word."""
        near, lemma = self._lexicon(neighbour), create.label
        lexicon = next(
            (each for each in [near, *self.lexicons.values()] if each.language == create.lang), near
        )
        id, sense = lexicon.mint(lemma), sense_id(self.ids, lexicon.id, lemma)
        if lemma not in lexicon.entry_ids:
            entry = lexicon.nouns.get(lemma)
            known = entry.attributes.get("id") if entry else None
            lexicon.entry_ids[lemma] = known or entry_id(self.ids, lexicon.id, lemma)
        lexicon.senses[lemma].append(leaf("Sense", {"id": sense, "synset": id}))
        attributes = {"id": id, "ili": "", "partOfSpeech": "n"}
        if lexicon.members:
            attributes["members"] = sense if lexicon.members == "sense" else lexicon.entry_ids[lemma]
        lexicon.synsets.append(attributes | self._filing(neighbour))
        self.writable.add(id)
        self.names[id] = [lemma]
        return id

    def _filing(self, synset: str) -> dict[str, str]:
        """The attributes that put a synset in a lexicographer's file."""
        model, dc = self.wordnet.synsets.get(synset), self.tree.prefixes.get(self.tree.root, {}).get("dc", "")
        names = {"lexfile": "lexfile", f"{dc}subject": "dc:subject"}
        return (
            {names[name]: value for name, value in model.attributes.items() if name in names} if model else {}
        )

    def declare(self, id: str) -> None:
        """Give an element to a synset that the file has only referred to."""
        self._lexicon(id).synsets.append({"id": id, "ili": "", "partOfSpeech": "n"})
        self.writable.add(id)

    def link(self, child: str, parent: str) -> None:
        """State the link in the directions that the file uses, or failing that from the end that it holds."""
        if self.writable.isdisjoint((child, parent)):
            self.declare(child)
        ways = [
            way
            for way in ((child, "hypernym", parent), (parent, "hyponym", child))
            if way[0] in self.writable
        ]
        for source, kind, target in [way for way in ways if way[1] in self.kinds] or ways:
            name = ", ".join(self.names[target]) if self.remarks else ""
            self.relations[source].append((kind, relation(kind, target) + (name and f" {comment(name)}")))

    def finish(self) -> None:
        """Put everything where the DTD wants it."""
        tree, patch = self.tree, self.patch
        for id in self.relations.keys() & self.wordnet.synsets.keys():
            synset, places = self.wordnet.synsets[id], defaultdict(list)
            before = synset.all("Definition", "ILIDefinition", "SynsetRelation")
            last = {element.attributes.get("relType"): element for element in before}
            for kind, line in self.relations[id]:
                places[(last[kind],) if kind in last else tuple(before[-1:])].append(line)
            for siblings, lines in places.items():
                tree.insert(patch, synset, list(siblings), lines)
        for lexicon in self.lexicons.values():
            entries, synsets = [], []
            for lemma, senses in lexicon.senses.items():
                if entry := lexicon.nouns.get(lemma):
                    tree.insert(patch, entry, entry.all("Lemma", "Form", "Sense"), senses)
                else:
                    entries += entry_lines(lexicon.entry_ids[lemma], lemma, senses, tree.step)
            for attributes in lexicon.synsets:
                synsets += nested(
                    "Synset", attributes, [line for _, line in self.relations[attributes["id"]]], tree.step
                )
            first = ("Extends", "Requires", *ENTRIES)
            for lines, names in ((entries, first), (synsets, (*first, *SYNSETS))):
                if lines:
                    tree.insert(patch, lexicon.element, lexicon.element.all(*names), lines)
