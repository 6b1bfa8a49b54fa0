"""The triples of RDF/XML, each with the element that states it."""

from typing import NamedTuple

from kindof.taxonomy.formats._semantic.rdf import NO_BASE, RDF, TYPE, Triple, resolve
from kindof.taxonomy.formats._semantic.xml import Element, Tree
from kindof.taxonomy.graph import Text

XML = "http://www.w3.org/XML/1998/namespace"
ABOUT, RESOURCE, DESCRIPTION = RDF + "about", RDF + "resource", RDF + "Description"
_SYNTAX = {RDF + name for name in ("about", "ID", "nodeID", "resource", "parseType", "datatype")}
_UNPREFIXED = ("about", "ID", "resource", "parseType", "type")  # Older files may leave these bare.


class Scope(NamedTuple):
    """What an element hands down to those within it."""

    base: str = NO_BASE
    lang: str = ""

    def within(self, element: Element) -> "Scope":
        base, lang = element.attributes.get(XML + "base"), element.attributes.get(XML + "lang")
        if base is None and lang is None:
            return self
        return Scope(
            self.base if base is None else resolve(base, self.base),
            self.lang if lang is None else lang.lower(),
        )


class Spans:
    """Walks a tree by the grammar of RDF/XML, in the order of the text."""

    def __init__(self, tree: Tree) -> None:
        self.stated: list[tuple[Triple, Element]] = []
        self.subjects: dict[Element, str] = {}
        """What each node element describes."""
        self.scopes: dict[Element, Scope] = {}
        """The scope within the root and within each node element."""
        self.references: dict[tuple[str, str], str] = {}
        """How the file refers to an IRI under a base."""
        self._owners: dict[Element, str] = {}

        root = tree.root
        self.scopes[root] = Scope().within(root)
        if root.name == RDF + "RDF":
            self._pending = [(child, self.scopes[root], "") for child in reversed(root.children)]
        elif ABOUT in root.attributes:
            self._pending = [(root, Scope(), "")]
        else:
            raise tree.error(
                root, "is not RDF/XML: it has no rdf:RDF element; save OWL/XML as RDF/XML or Turtle"
            )
        while self._pending:
            element, scope, subject = self._pending.pop()
            for name in _UNPREFIXED:
                if name in element.attributes:
                    element.attributes[RDF + name] = element.attributes.pop(name)
            if subject:
                self._property(element, scope.within(element), subject)
            else:
                self._node(element, scope.within(element))

    def _iri(self, reference: str, scope: Scope) -> str:
        iri = resolve(reference, scope.base).removeprefix(NO_BASE)
        self.references.setdefault((iri, scope.base), reference)
        return iri

    def _resource(self, element: Element, scope: Scope, attribute: str) -> str:
        if attribute in element.attributes:
            return self._iri(element.attributes[attribute], scope)
        if attribute == ABOUT and RDF + "ID" in element.attributes:
            return self._iri("#" + element.attributes[RDF + "ID"], scope)
        return "_:" + element.attributes.get(RDF + "nodeID", f" {element.start}")

    def _describe(self, subject: str, element: Element, scope: Scope) -> None:
        """What an element's attributes and children say of a subject."""
        for name, value in element.attributes.items():
            if name not in _SYNTAX and not name.startswith(XML):
                said = self._iri(value, scope) if name == TYPE else Text(value, scope.lang)
                self.stated.append(((subject, name, said), element))
        self._pending += [(child, scope, subject) for child in reversed(element.children)]

    def _node(self, element: Element, scope: Scope) -> None:
        subject = self.subjects[element] = self._resource(element, scope, ABOUT)
        self.scopes[element] = scope
        if element.parent and element.parent in self._owners:
            self.stated.append(((self._owners[element.parent], element.parent.name, subject), element.parent))
        if element.name != DESCRIPTION:
            self.stated.append(((subject, TYPE, element.name), element))
        self._describe(subject, element, scope)

    def _property(self, element: Element, scope: Scope, subject: str) -> None:
        kind = element.attributes.get(RDF + "parseType")
        if kind == "Collection" or (element.children and not kind):
            if not kind:
                self._owners[element] = subject
            self._pending += [(child, scope, "") for child in reversed(element.children)]
        elif kind == "Resource" or (not kind and _is_reference(element)):
            value = self._resource(element, scope, RESOURCE)
            self.stated.append(((subject, element.name, value), element))
            self._describe(value, element, scope)
        else:
            lang = "" if RDF + "datatype" in element.attributes else scope.lang
            self.stated.append(((subject, element.name, Text(element.text, lang)), element))


def _is_reference(element: Element) -> bool:
    """Whether the attributes of a property element make its object a resource."""
    return any(
        name not in (RDF + "ID", RDF + "datatype") and not name.startswith(XML) for name in element.attributes
    )
