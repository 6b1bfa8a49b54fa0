"""Edits and whole taxonomies as triples, for a syntax to put into words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import NamedNode

from kindof.taxonomy.edits import Create, Edit
from kindof.taxonomy.formats._semantic import rdf
from kindof.taxonomy.formats._semantic.changes import Changes, Pair
from kindof.taxonomy.formats._semantic.ids import Ids, commonest
from kindof.taxonomy.formats._semantic.rdf import OWL, SKOS, STEPS, TYPE, Graph, Triple
from kindof.taxonomy.graph import Taxonomy, Text

NAMESPACE = "http://example.org/taxonomy/"
"""For concepts that have no IRI and no neighbour with one."""
PREFIXES = {"rdf": rdf.RDF, "rdfs": rdf.RDFS, "owl": OWL, "skos": SKOS, "iso-thes": rdf.ISO, "": NAMESPACE}

Clauses = dict[str, list[str | Text]]
"""Objects by predicate."""
Statements = dict[str, Clauses]
"""Clauses by subject."""


def grouped(triples: Iterable[Triple]) -> Statements:
    statements: Statements = {}
    for subject, predicate, value in dict.fromkeys(triples):
        statements.setdefault(subject, {}).setdefault(predicate, []).append(value)
    return statements


def annotations(triples: Iterable[Triple], removed: set[Triple]) -> set[str]:
    """The OWL axioms that annotate removed triples. Left in place, they would state those triples again."""
    places = {OWL + "annotatedSource": 0, OWL + "annotatedProperty": 1, OWL + "annotatedTarget": 2}
    parts: dict[str, list[str | Text]] = defaultdict(lambda: ["", "", ""])
    for subject, predicate, value in triples:
        if predicate in places:
            parts[subject][places[predicate]] = value
    return {axiom for axiom, triple in parts.items() if tuple(triple) in removed}


def _stating(pair: Pair, predicates: Iterable[str]) -> list[Triple]:
    child, parent = pair
    return [(child, p, parent) if STEPS[p].upward else (parent, p, child) for p in predicates]


def _hierarchical(predicates: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(predicate for predicate in predicates if STEPS[predicate].relation != "other"))


class Revision:
    """The triples that edits remove from a graph and add to it, in the manner of those that it has."""

    def __init__(self, graph: Graph, edits: Sequence[Edit]) -> None:
        self.graph = graph
        self.changes = changes = Changes.of(edits, graph.taxonomy)
        self.lasting: dict[str, str] = {}
        self.removed = {
            t for pair in changes.dropped for t in _stating(pair, _hierarchical(graph.pairs[pair]))
        }
        self.added: list[Triple] = []
        self._ids = Ids(graph.resources)
        self._habits = {is_class: _Habits(graph, self._ids, is_class) for is_class in (False, True)}
        self._new_habits: dict[str, _Habits] = {}
        self._new_schemes: dict[str, list[str]] = {}
        self._tops = defaultdict(list)
        for scheme in graph.objects[rdf.HAS_TOP]:
            for top in graph.named(scheme, rdf.HAS_TOP):
                self._tops[top].append(scheme)

        neighbours, children = changes.neighbours(), {child for child, _ in changes.added}
        usual = max(self._habits.values(), key=lambda habits: (len(habits.nodes), bool(habits.home)))
        for id, create in changes.created.items():
            model = neighbours.get(id) or next(iter(usual.nodes), "")
            self._create(create, model, self._habits_of(model) if model else usual, top=id not in children)
        for pair in changes.links(self.lasting):
            self._link(*pair)
        for id in changes.unlinked():
            if id not in graph.declared:
                self.added.append((id, TYPE, rdf.CLASS if id in graph.classes else rdf.CONCEPT))

    def _habits_of(self, id: str) -> "_Habits":
        return self._new_habits.get(id) or self._habits[id in self.graph.classes]

    def _schemes(self, id: str) -> list[str]:
        stated = self.graph.named(id, rdf.IN_SCHEME, rdf.TOP_OF) + self._tops.get(id, [])
        return self._new_schemes.get(id) or list(dict.fromkeys(stated))

    def _create(self, create: Create, model: str, habits: "_Habits", top: bool) -> None:
        """`model` is the node to take after. A file with no concept yet has none."""
        id = self.lasting[create.id] = habits.mint(create.label)
        self._new_habits[id] = habits
        self._new_schemes[id] = self._schemes(model) if model else self.graph.instances(rdf.SCHEME)[:1]
        self.added += [(id, TYPE, kind) for kind in habits.types]
        label = Text(create.label, create.lang if habits.tagged else "")
        for predicate in habits.labelling:
            if predicate == rdf.XL_LABEL:
                holder = self._ids.claim(f"{id}_label")
                self.added += [(id, predicate, holder), (holder, TYPE, rdf.XL + "Label")]
                self.added.append((holder, rdf.XL_FORM, label))
            else:
                self.added.append((id, predicate, label))
        for scheme in self._new_schemes[id]:
            membership = [(id, rdf.IN_SCHEME, scheme)]
            membership += [(id, rdf.TOP_OF, scheme), (scheme, rdf.HAS_TOP, id)] if top else []
            self.added += [triple for triple in membership if not model or self.graph.objects[triple[1]]]

    def _link(self, child: str, parent: str) -> None:
        predicates = list(self._habits_of(parent).linking)
        if rdf.BROADER in predicates and parent in self.graph.objects[rdf.NARROWER]:
            predicates.append(rdf.NARROWER)
        if stated := self.graph.pairs.get((child, parent)):  # Said to be a part or an instance, so far.
            predicates = [rdf.SUBCLASS if rdf.SUBCLASS in predicates else rdf.GENERIC]
            predicates = [predicate for predicate in predicates if predicate not in stated]
        self.added += _stating((child, parent), predicates)

        above = self._schemes(parent)
        for scheme in self.graph.named(child, rdf.TOP_OF) + self._tops.get(child, []):
            if scheme in above or not above:
                self.removed |= {(child, rdf.TOP_OF, scheme), (scheme, rdf.HAS_TOP, child)}
                if self.graph.objects[rdf.IN_SCHEME] and scheme not in self.graph.named(child, rdf.IN_SCHEME):
                    self.added.append((child, rdf.IN_SCHEME, scheme))


class _Habits:
    """How a file usually writes its classes, or its concepts."""

    def __init__(self, graph: Graph, ids: Ids, is_class: bool) -> None:
        self.nodes = nodes = [id for id in graph.taxonomy.nodes if (id in graph.classes) == is_class]
        kind, label, link = (
            (rdf.CLASS, rdf.LABEL, rdf.SUBCLASS) if is_class else (rdf.CONCEPT, rdf.PREF_LABEL, rdf.BROADER)
        )
        links = (link[:2] for link in graph.taxonomy.links if (link.parent in graph.classes) == is_class)
        types = (tuple(graph.named(id, TYPE)) for id in nodes if id in graph.declared)
        labelling = (tuple(p for p in rdf.PREFERRED if id in graph.objects[p]) for id in nodes)
        self.home = next(iter(graph.instances(OWL + "Ontology" if is_class else rdf.SCHEME)), "")
        first = f"{self.home.rstrip('#/').partition('#')[0]}#term" if self.home else NAMESPACE + "term"
        self.types = commonest(filter(None, types), (kind,))
        self.labelling = commonest(filter(None, labelling), (label,))
        self.linking = commonest((_hierarchical(graph.pairs[pair]) for pair in links), (link,))
        self.tagged = commonest(
            (bool(text.lang) for id in nodes for text in graph.texts(id, *rdf.PREFERRED)), True
        )
        self.mint = ids.minter(nodes, self.home.removesuffix(".owl"), first)


def exported(taxonomy: Taxonomy, path: Path) -> Statements:
    """A taxonomy as OWL classes if the file's name says so, and otherwise as a SKOS scheme."""
    ids = Ids(filter(_is_iri, taxonomy.nodes))
    whole = ids.claim(NAMESPACE.rstrip("/"))
    iris = {id: id if _is_iri(id) else ids.claim(NAMESPACE + quote(id, safe=":")) for id in taxonomy.nodes}
    return grouped((_ontology if ".owl" in map(str.lower, path.suffixes) else _scheme)(taxonomy, iris, whole))


def _is_iri(id: str) -> bool:
    try:
        return bool(re.match(r"[a-z]+://|urn:", NamedNode(id).value))
    except ValueError:
        return False


def _described(taxonomy: Taxonomy, iris: dict[str, str], kind: str, preferred: str) -> Iterator[Triple]:
    for node in taxonomy.nodes.values():
        iri, languages = iris[node.id], set()
        yield iri, TYPE, kind
        for label in node.labels:
            yield iri, SKOS + "altLabel" if label.lang in languages else preferred, label
            languages.add(label.lang)
        yield from ((iri, SKOS + "definition", definition) for definition in node.definitions)


def _ontology(taxonomy: Taxonomy, iris: dict[str, str], ontology: str) -> Iterator[Triple]:
    yield ontology, TYPE, OWL + "Ontology"
    yield from _described(taxonomy, iris, rdf.CLASS, rdf.LABEL)
    yield from ((iris[link.child], rdf.SUBCLASS, iris[link.parent]) for link in taxonomy.links)


def _scheme(taxonomy: Taxonomy, iris: dict[str, str], scheme: str) -> Iterator[Triple]:
    yield scheme, TYPE, rdf.SCHEME
    yield from _described(taxonomy, iris, rdf.CONCEPT, rdf.PREF_LABEL)
    for id, iri in iris.items():
        yield iri, rdf.IN_SCHEME, scheme
        if id not in taxonomy.parents:
            yield from [(iri, rdf.TOP_OF, scheme), (scheme, rdf.HAS_TOP, iri)]
    for link in taxonomy.links:
        generic = [rdf.GENERIC] if link.relation == "is-a" else []
        yield from _stating((iris[link.child], iris[link.parent]), [rdf.BROADER, rdf.NARROWER, *generic])
