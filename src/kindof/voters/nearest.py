"""Nearest neighbours among many vectors. They are grouped into cells, and only the nearest are searched.

Vectors are small whole numbers, so every product is exact and no result depends on the order of a sum.
"""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints, offsets, unit
from kindof.store import Arrays

_SCALE = 127
_CELL, _MOST_CELLS, _PROBES, _ROUNDS = 256, 1024, 4, 2
_ROW_BITS, _COLUMN_BITS = 24, 12
_COLUMN = (1 << _COLUMN_BITS) - 1
_SEARCHED = 1 << _COLUMN_BITS
"""A cell grows past this only if its vectors are nearly all the same, and then any of them will do."""


def arrange(vectors: Floats) -> Arrays:
    """Spherical k-means over unit vectors; rows of zeros are left out."""
    rows = np.flatnonzero(vectors.any(axis=1))
    points = _whole(vectors[rows])
    count = min(-(-len(rows) // _CELL), _MOST_CELLS)
    sample = points[:: max(len(points) // (count * 64 + 1), 1)]
    centres = sample[np.linspace(0, len(sample) - 1, count).astype(int)]
    for _ in range(_ROUNDS if count else 0):
        members = sparse.matrix(_cells(sample, centres), np.arange(len(sample)), 1.0, (count, len(sample)))
        centres = _whole(unit(members @ sample))
    cells = _cells(points, centres)
    order = np.argsort(cells, kind="stable")
    return {
        "points": points[order].astype(np.int8),
        "rows": rows[order],
        "centres": centres,
        "bounds": offsets(np.bincount(cells, minlength=count)),
    }


def nearest(space: Arrays, vectors: Floats, hidden: Ints, count: int, width: int) -> sparse.Matrix:
    """The cosines of each vector's `count` nearest rows, other than its `hidden` one."""
    queries, bounds, centres = _whole(vectors), space["bounds"], space["centres"]
    asked = np.flatnonzero(queries.any(axis=1))
    probes = _highest(queries[asked] @ centres.T, _PROBES) & _COLUMN
    found: Ints = np.zeros((len(queries), _PROBES, count + 1), np.int64)
    order = np.argsort(probes, axis=None, kind="stable")
    edges = offsets(np.bincount(probes.ravel(), minlength=len(centres)))
    for cell in np.flatnonzero(np.diff(edges)).tolist():
        query, probe = np.divmod(order[edges[cell] : edges[cell + 1]], probes.shape[1])
        inside = slice(bounds[cell], min(bounds[cell + 1], bounds[cell] + _SEARCHED))
        products = queries[asked[query]] @ space["points"][inside].T.astype(np.float32)
        best = _highest(products, count + 1)
        packed = (best >> _COLUMN_BITS).astype(np.int64) << _ROW_BITS | space["rows"][inside][best & _COLUMN]
        found[asked[query], probe, : best.shape[1]] = packed
    found = found.reshape(len(queries), _PROBES * (count + 1))
    found[found & (1 << _ROW_BITS) - 1 == hidden[:, None]] = 0
    products, rows = np.divmod(np.sort(found, axis=1)[:, -count:], 1 << _ROW_BITS)
    near = products > 0
    return sparse.by_rows(near.sum(axis=1), rows[near], np.minimum(products[near] / _SCALE**2, 1), width)


def _whole(vectors: Floats) -> Floats:
    return np.rint(vectors * _SCALE).astype(np.float32)


def _cells(points: Floats, centres: Floats) -> Ints:
    parts = [
        np.argmax(points[start : start + 8192] @ centres.T, axis=1) for start in range(0, len(points), 8192)
    ]
    return np.concatenate([np.empty(0, np.int64), *parts])


def _highest(products: Floats, count: int) -> Ints:
    """Each row's highest products, each in one number with its column, which breaks ties."""
    packed = products.astype(np.int32)
    packed <<= _COLUMN_BITS
    packed |= np.arange(products.shape[1], dtype=np.int32)
    if packed.shape[1] > count:
        packed.partition(-count, axis=1)
    return packed[:, -count:]
