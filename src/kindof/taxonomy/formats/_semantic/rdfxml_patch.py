"""Taking triples out of RDF/XML and putting others in, laid out as the rest of the file is."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kindof.taxonomy.formats._semantic.rdf import RDF, TYPE, Triple, resolve
from kindof.taxonomy.formats._semantic.rdf_changes import Clauses, Statements, annotations
from kindof.taxonomy.formats._semantic.rdfxml_spans import ABOUT, DESCRIPTION, RESOURCE, XML, Scope, Spans
from kindof.taxonomy.formats._semantic.splice import Patch
from kindof.taxonomy.formats._semantic.xml import Element, Tree, leaf, nested, spelled
from kindof.taxonomy.graph import Text


def patched(tree: Tree, spans: Spans, removed: set[Triple], added: Statements) -> bytes:
    if tree.root in spans.subjects:
        raise tree.error(tree.root, "can be edited only if an rdf:RDF element encloses it")
    editor = _Editor(tree, spans, removed)
    for subject, clauses in added.items():
        editor.add(subject, clauses)
    return editor.finish()


def _lineage(element: Element | None) -> Iterator[Element]:
    while element:
        yield element
        element = element.parent


class _Editor:
    """A node that is described within a removed link moves to the top level."""

    def __init__(self, tree: Tree, spans: Spans, removed: set[Triple]) -> None:
        self.tree, self.spans = tree, spans
        self.uses_fragments = any(reference.startswith("#") for reference in spans.references.values())
        axioms = annotations((triple for triple, _ in spans.stated), removed)
        links = dict.fromkeys(element for triple, element in spans.stated if triple in removed)
        self.gone = [*links, *(element for element, subject in spans.subjects.items() if subject in axioms)]
        inner = {child for link in links for child in link.children}
        kept = {triple for triple, element in spans.stated if element not in links and element not in inner}
        self.last: Statements = {}
        self.patches = {tree.root: Patch(tree.source)}
        """One for the root, and one for each node that moves."""
        for triple, element in spans.stated:
            if triple in removed or triple in kept:
                continue
            if element in inner:
                self.patches[element] = Patch(tree.source)
            else:  # An attribute of the link describes its object.
                self.last.setdefault(triple[0], {}).setdefault(triple[1], []).append(triple[2])
        self.patches |= {node: Patch(tree.source) for node in inner if node.children}
        self.homes: dict[str, Element] = {}
        for element, subject in sorted(spans.subjects.items(), key=lambda item: len(item[0].children)):
            if element.children or element.parent is tree.root:
                self.homes[subject] = element

    def add(self, subject: str, clauses: Clauses) -> None:
        home = self.homes.get(subject)
        if not home:
            for predicate, values in clauses.items():
                self.last.setdefault(subject, {}).setdefault(predicate, []).extend(values)
            return
        places: dict[tuple[Element, ...], list[str]] = defaultdict(list)
        for predicate, values in clauses.items():
            sibling = (home.all(predicate) or home.children)[-1:]
            places[tuple(sibling)] += [self._property(predicate, value, home) for value in values]
        for siblings, lines in places.items():
            self.tree.insert(self._patch(home), home, list(siblings), lines)

    def finish(self) -> bytes:
        tree, root = self.tree, self.tree.root
        for element in self.gone:
            self._patch(element).erase(element.start, tree.end(element))
        for node in sorted(self.patches.keys() - {root}, key=lambda node: node.start):
            top = next(element for element in _lineage(node) if element.parent is root)
            tree.insert_after(self.patches[root], top, [self._moved(node)])
        if lines := [line for subject, clauses in self.last.items() for line in self._node(subject, clauses)]:
            tree.insert(self.patches[root], root, root.children, lines)
        return tree.saved(self.patches[root])

    def _patch(self, element: Element) -> Patch:
        return next(self.patches[owner] for owner in _lineage(element) if owner in self.patches)

    def _moved(self, node: Element) -> str:
        """The node's text, made to declare what it used to inherit."""
        tree, outer, own = self.tree, self.spans.scopes[self.tree.root], self.spans.scopes[node]
        inherited = {
            f"xmlns:{prefix}".rstrip(":"): namespace
            for prefix, namespace in self._prefixes(node).items()
            if tree.prefixes[tree.root].get(prefix) != namespace and prefix not in tree.prefixes.get(node, {})
        }
        for name, before, after in zip(Scope._fields, own, outer, strict=True):
            if before != after and XML + name not in node.attributes:
                inherited[f"xml:{name}"] = before
        patch = self.patches[node]
        patch.insert(tree.start_tag(node).end(1), spelled(inherited))
        return patch.text(node.start, tree.end(node)).replace(tree.source.newline, b"\n").decode()

    def _prefixes(self, element: Element) -> dict[str, str]:
        declared = [self.tree.prefixes.get(owner, {}) for owner in _lineage(element)]
        return {
            prefix: namespace for prefixes in reversed(declared) for prefix, namespace in prefixes.items()
        }

    def _tag(self, iri: str, attributes: dict[str, str], parent: Element) -> tuple[str, dict[str, str]]:
        """The name of an element and its attributes as written, with any namespace that they must declare."""
        known, written = self._prefixes(parent), {}

        def qualified(iri: str, fallback: str, is_attribute: bool) -> str:
            local = re.split("[#/]", iri)[-1]
            for prefix, namespace in known.items():
                if namespace + local == iri and (prefix or not is_attribute):
                    return f"{prefix}:{local}".lstrip(":")
            written[f"xmlns:{fallback}"] = iri.removesuffix(local)
            return f"{fallback}:{local}"

        for name, value in attributes.items():
            written[qualified(name, "rdf", True) if name.startswith(RDF) else name] = value
        return qualified(iri, "ns", False), written

    def _reference(self, iri: str, parent: Element) -> str:
        base = self.spans.scopes[parent].base
        fragment = "#" + iri.partition("#")[2]
        is_local = self.uses_fragments and resolve(fragment, base) == iri
        return self.spans.references.get((iri, base), fragment if is_local else iri)

    def _property(self, predicate: str, value: str | Text, parent: Element) -> str:
        if isinstance(value, str):
            return leaf(*self._tag(predicate, {RESOURCE: self._reference(value, parent)}, parent))
        lang = {} if value.lang == self.spans.scopes[parent].lang else {"xml:lang": value.lang}
        return leaf(*self._tag(predicate, lang, parent), value.text)

    def _node(self, subject: str, clauses: Clauses) -> list[str]:
        root, kinds = self.tree.root, clauses.get(TYPE, [])
        kind = next((k for k in kinds if isinstance(k, str) and re.search(r"#[A-Za-z]+$", k)), DESCRIPTION)
        said = [(p, value) for p, values in clauses.items() for value in values if (p, value) != (TYPE, kind)]
        tag = self._tag(kind, {ABOUT: self._reference(subject, root)}, root)
        return nested(*tag, [self._property(p, value, root) for p, value in said], self.tree.step)
