"""Graphviz's DOT, for drawing: arrows rise from hyponym to hypernym, dashed for `broader` links."""

from pathlib import Path

from kindof.tables.text import NOT_XML, clean
from kindof.taxonomy.graph import Taxonomy


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    numbers = {key: number for number, key in enumerate(taxonomy.nodes)}
    lines = ["digraph taxonomy {", "  rankdir=BT;", "  node [shape=box];"]
    lines += [
        f"  n{numbers[key]} [label={_quoted(node.name(lang))}];" for key, node in taxonomy.nodes.items()
    ]
    for child, parent, relation in dict.fromkeys(link[:3] for link in taxonomy.links):
        style = " [style=dashed]" if relation == "broader" else ""
        lines.append(f"  n{numbers[child]} -> n{numbers[parent]}{style};")
    return "\n".join([*lines, "}\n"]).encode()


def _quoted(text: str) -> str:
    text = clean(NOT_XML.sub(" ", text))  # Graphviz would pass control characters on to its SVG.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
