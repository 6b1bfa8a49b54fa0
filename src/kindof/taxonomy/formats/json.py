"""JSON that holds the whole graph. Other keys, at any level, are the user's and are kept.

{"nodes": [{"id": "1", "labels": [{"text": "brie", "lang": "en"}], "definitions": []}, ...],
 "links": [{"child": "1", "parent": "2", "relation": "is-a"}, ...]}
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kindof.errors import KindofError
from kindof.tables.text import Decoded, decode
from kindof.taxonomy.edits import Add, Create, Drop, Edit
from kindof.taxonomy.formats.numbering import numbers_after
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

VERSION = 1


def read(data: bytes, path: Path) -> Taxonomy:
    root = _load(decode(data, path))
    taxonomy, where = Taxonomy(), ""
    try:
        for number, item in enumerate(root["nodes"], 1):
            where = f"node {number}"
            node = Node(_string(item["id"]), _texts(item, "labels"), _texts(item, "definitions"))
            if taxonomy.nodes.setdefault(node.id, node) is not node:
                raise ValueError(f"an earlier node has the id {node.id!r}")
        for number, item in enumerate(root["links"], 1):
            where = f"link {number}"
            link = Link(*_ends(item), item.get("relation", "is-a"))
            if unknown := [end for end in link[:2] if end not in taxonomy.nodes]:
                raise ValueError(f"no node has the id {unknown[0]!r}")
            if link.relation not in ("is-a", "broader"):
                raise ValueError("the relation must be 'is-a' or 'broader'")
            taxonomy.links.append(link)
    except KeyError as error:
        raise KindofError.at(path, None, f"{where} has no {error}") from error
    except (TypeError, ValueError) as error:
        raise KindofError.at(path, None, f"{where} is malformed: {error}") from error
    return taxonomy


def _load(source: Decoded) -> dict[str, Any]:
    try:
        root = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        problem = f"is not valid JSON: {getattr(error, 'msg', 'too deep, or too long a number')}"
        raise KindofError.at(source.path, getattr(error, "lineno", None), problem) from error
    if not isinstance(root, dict) or not all(isinstance(root.get(key), list) for key in ("nodes", "links")):
        raise KindofError.at(source.path, None, 'a JSON taxonomy is an object with lists "nodes" and "links"')
    if root.get("kindof", VERSION) != VERSION:
        raise KindofError.at(source.path, None, f'only version {VERSION} can be read: see its "kindof" key')
    return root


def _string(value: object) -> str:
    if not isinstance(value, str | int) or not str(value).strip():
        raise TypeError("an id, label or definition must be text")
    return str(value).encode().decode()  # JSON can spell half a surrogate pair, which no file can hold.


def _texts(item: dict[str, Any], key: str) -> tuple[Text, ...]:
    """`"label": "brie"` is short for `"labels": ["brie"]`, and that for `[{"text": "brie"}]`."""
    entries = item.get(key) or item.get(key.removesuffix("s")) or []
    return tuple(
        Text(_string(entry["text"]), str(entry.get("lang") or ""))
        if isinstance(entry, dict)
        else Text(_string(entry))
        for entry in (entries if isinstance(entries, list) else [entries])
    )


def _ends(item: dict[str, Any]) -> tuple[str, str]:
    return _string(item["child"]), _string(item["parent"])


def edit(data: bytes, path: Path, edits: Sequence[Edit]) -> tuple[bytes, dict[str, str]]:
    source = decode(data, path)
    root = _load(source)
    ours = _layout(root) == source.text.replace(source.newline, "\n")
    spelled = {_string(item["id"]): item["id"] for item in root["nodes"]}
    numbers, ids = numbers_after(spelled), {}
    id_type = type(next(iter(spelled.values()), ""))
    for edit in edits:
        if isinstance(edit, Create):
            ids[edit.id] = next(numbers)
            spelled[edit.id] = id_type(ids[edit.id])
            root["nodes"].append(_item(Node(spelled[edit.id], (Text(edit.label, edit.lang),))))
    dropped = {(edit.child, edit.parent) for edit in edits if isinstance(edit, Drop)}
    root["links"] = [item for item in root["links"] if _ends(item) not in dropped]
    root["links"] += [
        {"child": spelled[e.child], "parent": spelled[e.parent]} for e in edits if isinstance(e, Add)
    ]
    if ours:
        text = _layout(root)
    else:
        indent = re.search(r"[\r\n]([ \t]+)", source.text)
        text = (
            json.dumps(root, indent=indent[1] if indent else None, ensure_ascii="\\u" in source.text) + "\n"
        )
    return source.encode(text.replace("\n", source.newline)), ids


def write(taxonomy: Taxonomy, path: Path, lang: str) -> bytes:
    links = [
        {"child": link.child, "parent": link.parent, "relation": link.relation} for link in taxonomy.links
    ]
    return _layout(
        {"kindof": VERSION, "nodes": list(map(_item, taxonomy.nodes.values())), "links": links}
    ).encode()


def _item(node: Node) -> dict[str, Any]:
    texts = {"labels": node.labels, "definitions": node.definitions}
    return {"id": node.id} | {
        key: [text._asdict() if text.lang else text.text for text in found]
        for key, found in texts.items()
        if found
    }


def _layout(root: dict[str, Any]) -> str:
    """A line for each node and link, so that an edit is a short diff."""
    dumps = json.JSONEncoder(ensure_ascii=False).encode

    def member(key: str, value: Any) -> str:
        if isinstance(value, list) and value:
            return f"  {dumps(key)}: [\n" + ",\n".join(f"    {dumps(item)}" for item in value) + "\n  ]"
        return f"  {dumps(key)}: {dumps(value)}"

    return "{\n" + ",\n".join(member(*pair) for pair in root.items()) + "\n}\n"
