"""SKOS concepts and named OWL classes, read from triples in whatever syntax."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from pyoxigraph import RdfFormat, parse

from kindof.taxonomy.formats._semantic.ids import local_name
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
ISO = "http://purl.org/iso25964/skos-thes#"
_GETTY = "http://vocab.getty.edu/ontology#"
_GND = "https://d-nb.info/standards/elementset/gnd#"
_XKOS = "http://rdf-vocabulary.ddialliance.org/xkos#"
_OBO = "http://www.geneontology.org/formats/oboInOwl#"

TYPE, CONCEPT, CLASS, SUBCLASS = RDF + "type", SKOS + "Concept", OWL + "Class", RDFS + "subClassOf"
SCHEME = SKOS + "ConceptScheme"
BROADER, NARROWER, GENERIC = SKOS + "broader", SKOS + "narrower", ISO + "broaderGeneric"
IN_SCHEME, TOP_OF, HAS_TOP = SKOS + "inScheme", SKOS + "topConceptOf", SKOS + "hasTopConcept"
PREF_LABEL, XL_LABEL, XL_FORM, LABEL = (
    SKOS + "prefLabel",
    XL + "prefLabel",
    XL + "literalForm",
    RDFS + "label",
)


class Step(NamedTuple):
    """What a hierarchical predicate says, and whether its subject is the child."""

    relation: str
    upward: bool


def _steps(relation: str, *pairs: tuple[str, str, str]) -> dict[str, Step]:
    return {
        namespace + name: Step(relation, name == up)
        for namespace, up, down in pairs
        for name in (up, down)
        if name
    }


STEPS = (
    _steps("broader", (SKOS, "broader", "narrower"))
    | _steps(
        "is-a",
        (RDFS, "subClassOf", ""),
        (_XKOS, "specializes", "generalizes"),
        (_GND, "broaderTermGeneric", "narrowerTermGeneric"),
        *((namespace, "broaderGeneric", "narrowerGeneric") for namespace in (ISO, _GETTY)),
    )
    | _steps(
        "other",
        (_XKOS, "isPartOf", "hasPart"),
        *(
            (namespace, f"broader{term}{kind}", f"narrower{term}{kind}")
            for namespace, term in ((ISO, ""), (_GETTY, ""), (_GND, "Term"))
            for kind in ("Partitive", "Instantial")
        ),
    )
)
PREFERRED = (PREF_LABEL, XL_LABEL, LABEL)
_ALTERNATIVE = (
    *(namespace + name for name in ("altLabel", "hiddenLabel") for namespace in (SKOS, XL)),
    *(f"{_OBO}has{scope}Synonym" for scope in ("Exact", "Related", "Narrow", "Broad")),
)
_DEFINITIONS = (SKOS + "definition", "http://purl.obolibrary.org/obo/IAO_0000115", _OBO + "hasDefinition")
_NOTES = (SKOS + "scopeNote", RDFS + "comment")
_VOCABULARIES = (RDF, RDFS, OWL, SKOS, XL, ISO)
_CODE = re.compile(r"\d{3}|^\D{0,2}\d+$")  # PATO_0000001 and Q5 are no one's words for anything.
_IRI_ESCAPES = str.maketrans({">": r"\u003E", "\\": r"\u005C"})

NO_BASE = "relative:/"
"""The base of a file that states none. It is taken off again, so ids never depend on a file's path."""

Triple = tuple[str, str, str | Text]
"""Resources are IRIs, or begin with `_:`; literals are `Text`."""


@lru_cache(maxsize=2**16)
def resolve(reference: str, base: str) -> str:
    """Made absolute by the parser that reads Turtle, since urljoin drops the `#` of a namespace."""
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", reference):
        return reference
    statement = f"BASE <{base.translate(_IRI_ESCAPES)}> <{reference.translate(_IRI_ESCAPES)}> a 0 ."
    [quad] = parse(statement, RdfFormat.TURTLE, lenient=True)
    return str(quad.subject)[1:-1]


class Graph:
    """Triples by predicate and subject, each with the line on which it first stands."""

    def __init__(self, triples: Iterable[tuple[str, str, str | Text, int]]) -> None:
        self.objects: dict[str, dict[str, list[str | Text]]] = defaultdict(lambda: defaultdict(list))
        self.pairs: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        self.resources: dict[str, None] = {}
        for subject, predicate, value, line in triples:
            self.objects[predicate][subject].append(value)
            self.resources[subject] = None
            if isinstance(value, str):
                self.resources[value] = None
                if step := STEPS.get(predicate):
                    self.pairs[(subject, value) if step.upward else (value, subject)].setdefault(
                        predicate, line
                    )

    def values(self, subject: str, *predicates: str) -> list[str | Text]:
        return [value for predicate in predicates for value in self.objects[predicate].get(subject, ())]

    def named(self, subject: str, *predicates: str) -> list[str]:
        return [value for value in self.values(subject, *predicates) if isinstance(value, str)]

    def texts(self, subject: str, *predicates: str) -> list[Text]:
        """Literals, also where a resource stands for one, as in SKOS-XL."""
        found: list[str | Text] = []
        for value in self.values(subject, *predicates):
            found += (
                self.values(value, XL_FORM, RDF + "value", LABEL)[:1] if isinstance(value, str) else [value]
            )
        return [Text(v.text.strip(), v.lang) for v in found if isinstance(v, Text) and v.text.strip()]

    def instances(self, *classes: str) -> list[str]:
        wanted = set(classes)
        return [subject for subject, types in self.objects[TYPE].items() if not wanted.isdisjoint(types)]

    @cached_property
    def _excluded(self) -> set[str]:
        """Blank nodes, obsolete terms, and the classes of the vocabulary in which the file is written."""
        flags = self.objects[OWL + "deprecated"]
        return {
            *(id for id in self.resources if id.startswith(("_:", *_VOCABULARIES))),
            *(
                id
                for id in flags
                if any(flag.text.lower() in ("true", "1") for flag in self.texts(id, OWL + "deprecated"))
            ),
            *self.instances(OWL + "DeprecatedClass"),
            *(child for child, parent in self.pairs if parent.startswith((SKOS, XL, ISO, _OBO))),
        }

    @cached_property
    def declared(self) -> set[str]:
        """What is a node even without links."""
        special = [child for child, parent in self.pairs if parent == CONCEPT]
        labelled = {*self.objects[PREF_LABEL], *self.objects[XL_LABEL]} - self.objects[TYPE].keys()
        return {*self.instances(CONCEPT, CLASS, RDFS + "Class", *special), *labelled} - self._excluded

    @cached_property
    def classes(self) -> set[str]:
        linked = (id for pair, stated in self.pairs.items() if SUBCLASS in stated for id in pair)
        return {*self.instances(CLASS, RDFS + "Class"), *linked}

    @cached_property
    def taxonomy(self) -> Taxonomy:
        links = []
        for pair, stated in self.pairs.items():
            relations = {STEPS[predicate].relation for predicate in stated}
            if self._excluded.isdisjoint(pair) and ("is-a" in relations or "other" not in relations):
                links.append(Link(*pair, "is-a" if "is-a" in relations else "broader", min(stated.values())))
        ids = self.declared.union(*(link[:2] for link in links))
        order = dict.fromkeys([*self.objects[TYPE], *self.resources])
        return Taxonomy({id: self._node(id) for id in order if id in ids}, links)

    def _node(self, id: str) -> Node:
        labels = self.texts(id, *PREFERRED)
        if (
            id in self.classes
            and CONCEPT not in self.values(id, TYPE)
            and all(label.lang for label in labels)
        ):
            name = unquote(local_name(id))
            if name and not (labels and _CODE.search(name)):
                labels.append(Text(name))
        definitions = self.texts(id, *_DEFINITIONS)
        defined = {definition.lang for definition in definitions}
        definitions += [note for note in self.texts(id, *_NOTES) if note.lang not in defined]
        labels += self.texts(id, *_ALTERNATIVE)
        return Node(id, tuple(dict.fromkeys(labels)), tuple(dict.fromkeys(definitions)))
