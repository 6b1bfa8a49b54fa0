"""Wordnets in WN-LMF, versions 1.0 to 1.4: noun synsets and their hypernyms."""

from collections.abc import Sequence
from pathlib import Path

from kindof.taxonomy.edits import Edit
from kindof.taxonomy.formats._semantic.changes import Changes
from kindof.taxonomy.formats._semantic.ids import Ids, local_name, words
from kindof.taxonomy.formats._semantic.lmf_patch import entry_id, entry_lines, patched, relation, sense_id
from kindof.taxonomy.formats._semantic.lmf_spans import Wordnet
from kindof.taxonomy.formats._semantic.xml import DECLARATION, Tree, leaf, nested
from kindof.taxonomy.graph import Taxonomy

_DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">'
_LEXICON = "taxonomy"


def read(data: bytes, path: Path) -> Taxonomy:
    return Wordnet(Tree(data, path)).taxonomy


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    wordnet = Wordnet(Tree(data, path))
    return patched(wordnet, Changes.of(edits, wordnet.taxonomy))


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    """One lexicon, in `lang`. Ids are respelled as XML names that begin with the lexicon's."""
    ids = Ids()
    short = {id: local_name(id) if "://" in id else id for id in taxonomy.nodes}
    synset_ids = {id: ids.claim(f"{_LEXICON}-{'_'.join(words(short[id]))}-n-synset") for id in short}
    relations: dict[str, list[str]] = {id: [] for id in taxonomy.nodes}
    for child, parent in dict.fromkeys(link[:2] for link in taxonomy.links):
        relations[child].append(relation("hypernym", synset_ids[parent]))
        relations[parent].append(relation("hyponym", synset_ids[child]))

    senses: dict[str, list[str]] = {}
    synsets = []
    for id, node in taxonomy.nodes.items():
        members = []
        for name in dict.fromkeys(node.names(lang) or [label.text for label in node.labels[:1]]):
            members.append(sense_id(ids, _LEXICON, name))
            senses.setdefault(name, []).append(leaf("Sense", {"id": members[-1], "synset": synset_ids[id]}))
        attributes = {"id": synset_ids[id], "ili": "", "partOfSpeech": "n"}
        attributes |= {"members": " ".join(members)} if members else {}
        definitions = [leaf("Definition", {}, gloss) for gloss in node.glosses(lang)]
        synsets += nested("Synset", attributes, definitions + relations[id])

    entries = [
        line for name in senses for line in entry_lines(entry_id(ids, _LEXICON, name), name, senses[name])
    ]
    about = {
        "id": _LEXICON,
        "label": "Taxonomy",
        "language": lang,
        "email": "",
        "license": "",
        "version": "1",
    }
    namespace = {"xmlns:dc": "https://globalwordnet.github.io/schemas/dc/"}
    lines = nested("LexicalResource", namespace, nested("Lexicon", about, entries + synsets))
    return "".join(f"{line}\n" for line in [DECLARATION, _DOCTYPE, *lines]).encode()
