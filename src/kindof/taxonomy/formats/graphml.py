"""GraphML, for Gephi, yEd, Cytoscape and networkx: edges go from hyponym to hypernym."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kindof.tables.text import NOT_XML
from kindof.taxonomy.graph import Taxonomy

_KEYS = {"label": "node", "concept": "node", "definition": "node", "relation": "edge"}


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for key, owner in _KEYS.items():
        SubElement(root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": "string"})
    graph = SubElement(root, "graph", edgedefault="directed")
    ids = {key: f"n{number}" for number, key in enumerate(taxonomy.nodes)}  # The schema allows no spaces.
    for key, node in taxonomy.nodes.items():
        element = SubElement(graph, "node", id=ids[key])
        _describe(element, label=node.name(lang), concept=key, definition="; ".join(node.glosses(lang)))
    for child, parent, relation in dict.fromkeys(link[:3] for link in taxonomy.links):
        _describe(SubElement(graph, "edge", source=ids[child], target=ids[parent]), relation=relation)
    indent(root)
    return tostring(root, "utf-8", xml_declaration=True) + b"\n"


def _describe(element: Element, **texts: str) -> None:
    for key, text in texts.items():
        if text:
            SubElement(element, "data", key=key).text = NOT_XML.sub(" ", text)
