"""A starter pack on disk: evidence tables with no text behind them, and a taxonomy, recoded to compress well.

Terms are renumbered, the most cited first and otherwise in alphabetical order. Numbers are stored a byte
plane at a time, row lengths stand for bounds, counts are rounded on a log scale, and vectors coarsely.
"""

import lzma
from pathlib import Path

import numpy as np

from kindof.arrays import Ints, offsets, ranges
from kindof.corpus.vocabulary import Vocabulary
from kindof.errors import KindofError
from kindof.evidence.tables import Tables
from kindof.files import replacing
from kindof.store import Arrays, Store, nested, under
from kindof.taxonomy.graph import Link, Node, Taxonomy, Text

PACK = Store("starter pack", 1)

_COLUMNS = {
    "hits": ("other", "relation", "count"),
    "context": ("other", "count"),
    "senses": ("order", "marginal", "lead"),
    "phrases": ("other", "role"),
}
_STEPS = {"topic": 17, "slot": 22}
"""About the spread of one component, which costs a little over two bits."""
_PER_DOUBLING = 3


def write_pack(path: Path, tables: Tables, taxonomy: Taxonomy) -> None:
    """The taxonomy must be a tree, as `build` makes it."""
    arrays, keys = tables.arrays, tables.terms.keys()
    cited = np.bincount(
        np.concatenate([arrays[f"{t}.other"] for t in _COLUMNS if "other" in _COLUMNS[t]]),
        minlength=len(keys),
    )
    order = np.lexsort((np.argsort(np.argsort(np.array(keys))), -np.frexp(cited)[1]))
    moved = _renumbered(arrays, order)
    packed = {"terms": _lines([keys[number] for number in order]), "counts": _logarithms(moved["counts"].T)}
    for table, columns in _COLUMNS.items():
        packed[f"{table}.lengths"] = np.diff(moved[f"{table}.bounds"]).astype(np.uint8)
        for column in columns:
            recode = {"other": _planes, "count": _logarithms}.get(column, np.asarray)
            packed[f"{table}.{column}"] = recode(moved[f"{table}.{column}"])
    rows = moved["vectors.row"]
    packed["vectors.has"] = rows >= 0
    for name, step in _STEPS.items():
        packed[f"vectors.{name}"] = _nibbles(
            np.rint(arrays[f"vectors.{name}"][rows[rows >= 0]] / step).clip(-7, 7)
        )
    with replacing(path) as draft:
        PACK.write(draft, {**packed, **nested("taxonomy", _taxonomy_arrays(taxonomy))})
        filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0, "lc": 2}]
        draft.write_bytes(lzma.compress(draft.read_bytes(), filters=filters))


def read_pack(path: Path) -> Arrays:
    """The arrays of the tables under `tables`, and those of the taxonomy under `taxonomy`."""
    try:
        packed = PACK.parse(memoryview(lzma.decompress(path.read_bytes())), path).arrays
    except lzma.LZMAError as error:
        raise KindofError.at(path, None, "this starter pack is damaged; install kindof again") from error
    terms, numbers = Vocabulary.of_lines(packed["terms"].tobytes())
    arrays = {
        "counts": _powers(packed["counts"]).T,
        "vectors.row": np.where(packed["vectors.has"], np.cumsum(packed["vectors.has"]) - 1, -1).astype(
            np.int32
        ),
    }
    for table, columns in _COLUMNS.items():
        arrays[f"{table}.bounds"] = offsets(packed[f"{table}.lengths"])
        for column in columns:
            recode = {"other": _from_planes, "count": _powers}.get(column, np.asarray)
            arrays[f"{table}.{column}"] = recode(packed[f"{table}.{column}"])
    arrays = _renumbered(arrays, np.argsort(numbers))
    for name in _STEPS:
        arrays[f"vectors.{name}"] = _from_nibbles(packed[f"vectors.{name}"])
    for table in "hits", "senses":
        arrays[f"{table}.location"] = np.zeros(arrays[f"{table}.bounds"][-1], np.int64)
    return {
        **nested("tables", {**arrays, **nested("terms", terms.arrays())}),
        **nested("taxonomy", under("taxonomy", packed)),
    }


def _renumbered(arrays: Arrays, order: Ints) -> dict[str, np.ndarray]:
    """The same tables with term `order[n]` as term n."""
    numbers = np.argsort(order).astype(np.int32)
    moved, places = {name: arrays[name][order] for name in ("counts", "vectors.row")}, order
    for table, columns in _COLUMNS.items():
        rows = (
            places if table == "phrases" else order
        )  # Phrases have a row per sense, which comes just before.
        bounds = arrays[f"{table}.bounds"]
        places = ranges(bounds[rows], np.diff(bounds)[rows])
        moved[f"{table}.bounds"] = offsets(np.diff(bounds)[rows])
        for column in columns:
            values = arrays[f"{table}.{column}"][places]
            moved[f"{table}.{column}"] = numbers[values] if column == "other" else values
    return moved


def _lines(texts: list[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{text}\n" for text in texts).encode(), np.uint8)


def _planes(numbers: Ints) -> np.ndarray:
    """The low bytes, then the two higher bytes of each number side by side."""
    return np.concatenate((numbers.astype(np.uint8), (numbers >> 8).astype(">u2").view(np.uint8)))


def _from_planes(planes: np.ndarray) -> Ints:
    low, high = np.split(planes, [len(planes) // 3])
    return high.copy().view(">u2").astype(np.int32) << 8 | low


def _logarithms(counts: np.ndarray) -> np.ndarray:
    return np.rint(np.log2(counts + 1.0) * _PER_DOUBLING).astype(np.uint8)


def _powers(logarithms: np.ndarray) -> np.ndarray:
    return np.rint(2 ** (logarithms / _PER_DOUBLING) - 1).astype(np.uint32)


def _nibbles(levels: np.ndarray) -> np.ndarray:
    values = (levels + 8).astype(np.uint8).T
    return values[0::2] << 4 | values[1::2]


def _from_nibbles(pairs: np.ndarray) -> np.ndarray:
    return np.stack((pairs.T >> 4, pairs.T & 15), axis=2).reshape(pairs.shape[1], -1).astype(np.int8) - 8


def _taxonomy_arrays(taxonomy: Taxonomy) -> Arrays:
    """A node is a line: its id, then its labels if they are not just the id's word."""
    nodes = sorted(
        taxonomy.nodes.values(),
        key=lambda node: (-len(taxonomy.children.get(node.id, ())).bit_length(), node.id),
    )
    numbers = {node.id: number for number, node in enumerate(nodes)}
    parents = [numbers[taxonomy.parents.get(node.id, [node.id])[0]] for node in nodes]
    labels = ([text for text, _ in node.labels] for node in nodes)
    lines = [
        "\t".join([n.id, *names * (names != [n.id.partition("#")[0]])])
        for n, names in zip(nodes, labels, strict=True)
    ]
    return {"nodes": _lines(lines), "parents": _planes(np.array(parents, int))}


def taxonomy_from(arrays: Arrays, lang: str) -> Taxonomy:
    """The senses of a word stand in their order, the usual one first."""
    lines = [line.split("\t") for line in arrays["nodes"].tobytes().decode().splitlines()]
    ids = [line[0] for line in lines]
    nodes = {
        id: Node(
            id,
            tuple([Text(label, lang) for label in labels]) if labels else (Text(id.partition("#")[0], lang),),
        )
        for id, *labels in sorted(lines)
    }
    parents = _from_planes(arrays["parents"]).tolist()
    return Taxonomy(
        nodes, [Link(id, ids[parent]) for id, parent in zip(ids, parents, strict=True) if ids[parent] != id]
    )
