"""OBO flat files, versions 1.2 and 1.4: `[Term]` stanzas and their `is_a` lines."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from kindof.taxonomy.edits import Edit
from kindof.taxonomy.formats._semantic.changes import Changes
from kindof.taxonomy.formats._semantic.ids import Ids
from kindof.taxonomy.formats._semantic.obo_spans import Line, Ontology, escaped
from kindof.taxonomy.formats._semantic.splice import Patch
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

_SYNONYMS = ("synonym", "exact_synonym", "related_synonym", "narrow_synonym", "broad_synonym")
_AFTER_IS_A = {
    *("intersection_of", "union_of", "equivalent_to", "disjoint_from", "relationship"),
    *("created_by", "creation_date", "is_obsolete", "replaced_by", "consider"),
}
_ID = re.compile(r"[A-Za-z][\w.-]*:[\w./#%:~+-]+", re.ASCII)


def read(data: bytes, path: Path) -> Taxonomy:
    return _taxonomy(Ontology(data, path))


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    ontology = Ontology(data, path)
    terms, patch = ontology.terms, Patch(ontology.source)
    changes = Changes.of(edits, _taxonomy(ontology))
    mentioned = (line.word for line in ontology.lines if line.tag in ("id", "alt_id", "is_a"))
    home = next((f"{line.word}:" for line in ontology.lines if line.tag == "ontology"), "")
    mint = Ids(mentioned).minter(list(terms), home, "TERM:0000000")
    lasting = {id: mint(create.label) for id, create in changes.created.items()}
    names = {id: node.labels[0].text for id, node in changes.taxonomy.nodes.items() if node.labels}
    names |= {lasting[id]: create.label for id, create in changes.created.items()}

    for child in {child for child, _ in changes.dropped}:
        for line in _is_a(terms[child]):
            if (child, line.word) in changes.dropped:
                patch.replace(line.start, line.end, "")

    additions: dict[str, list[str]] = defaultdict(list)
    neighbours = changes.neighbours()
    for id, create in changes.created.items():
        namespaces = [line for line in terms.get(neighbours.get(id, ""), []) if line.tag == "namespace"]
        additions[lasting[id]] = [f"name: {escaped(create.label)}"]
        additions[lasting[id]] += [f"namespace: {escaped(line.value)}" for line in namespaces[:1]]
    for child, parent in changes.links(lasting):
        additions[child].append(_link(parent, names.get(parent, "")))
    additions |= {id: [] for id in changes.unlinked() if id not in terms}

    for id in additions.keys() & terms.keys():
        earlier = [line for line in terms[id] if line.tag == "is_a"]
        earlier = earlier or [line for line in terms[id] if line.tag not in _AFTER_IS_A]
        patch.insert(earlier[-1].end, "".join(f"{line}\n" for line in additions[id]))
    end = max((lines[-1].end for lines in terms.values()), default=len(ontology.source.text))
    patch.insert(end, "".join(_stanza(id, lines) for id, lines in additions.items() if id not in terms))
    return ontology.source.saved(patch.text()), lasting


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    taken = Ids(filter(_ID.fullmatch, taxonomy.nodes))
    ids = {id: id if _ID.fullmatch(id) else taken.claim(f"TERM:{quote(id)}") for id in taxonomy.nodes}
    parents = defaultdict(list)
    for child, parent in dict.fromkeys(link[:2] for link in taxonomy.links):
        parents[child].append(_link(ids[parent], taxonomy.nodes[parent].name(lang)))
    stanzas = []
    for id, node in taxonomy.nodes.items():
        lines = [f"name: {escaped(node.name(lang))}"] if node.labels else []
        if glosses := node.glosses(lang):
            lines.append(f"def: {_quoted('; '.join(glosses))} []")
        lines += [f"synonym: {_quoted(name)} EXACT []" for name in node.names(lang)[1:]]
        stanzas.append(_stanza(ids[id], lines + parents[id]))
    return "".join(["format-version: 1.2\nontology: taxonomy\n", *stanzas]).encode()


def _taxonomy(ontology: Ontology) -> Taxonomy:
    obsolete = {
        id
        for id, lines in ontology.terms.items()
        if any(line.tag == "is_obsolete" and line.word.lower() == "true" for line in lines)
    }
    nodes, links = {}, []
    for id, lines in ontology.terms.items():
        if id not in obsolete:
            synonyms = sorted((line for line in lines if line.tag in _SYNONYMS), key=_is_inexact)
            labels = [line.value for line in lines if line.tag == "name"] + [line.quoted for line in synonyms]
            nodes[id] = Node(id, _texts(labels), _texts([line.quoted for line in lines if line.tag == "def"]))
            links += [
                Link(id, line.word, "is-a", line.number) for line in _is_a(lines) if line.word not in obsolete
            ]
    for link in links:
        nodes.setdefault(link.parent, Node(link.parent, ()))
    return Taxonomy(nodes, links)


def _is_a(lines: list[Line]) -> list[Line]:
    """With a `gci_relation`, the line speaks of only some members of the class."""
    return [line for line in lines if line.tag == "is_a" and "gci_relation" not in line.rest]


def _is_inexact(synonym: Line) -> bool:
    return synonym.tag != "exact_synonym" and not re.search(r'"\s+EXACT\b', synonym.rest)


def _texts(strings: list[str]) -> tuple[Text, ...]:
    return tuple(Text(string) for string in dict.fromkeys(strings) if string)


def _quoted(text: str) -> str:
    return '"' + escaped(text).replace('"', '\\"') + '"'


def _link(parent: str, name: str) -> str:
    remark = " ".join(name.replace("\\", " ").split())
    return f"is_a: {escaped(parent)}" + (remark and f" ! {remark}")


def _stanza(id: str, lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in ["", "[Term]", f"id: {escaped(id)}", *lines])
