"""What definitions and patterns add to the counts behind a term's vectors."""

import numpy as np

from kindof import sparse
from kindof.arrays import Ints
from kindof.evidence.counting import commonest
from kindof.evidence.findings import Relation
from kindof.evidence.selection import Selection
from kindof.evidence.tables import NOUN_WORD

_WEIGHT = 2
"""A mention counts as this many contexts."""
_MOST_REPEATS = 20


def defined_with(chosen: Selection) -> sparse.Matrix:
    """Definitions as contexts: a headword stands near its defining words, and they near it."""
    arrays = chosen.tables.arrays
    row, column = chosen.places(chosen.rows), chosen.places(chosen.columns[: chosen.content])
    lengths = np.diff(arrays["phrases.bounds"][arrays["senses.bounds"]])
    defining = arrays["phrases.role"] >= NOUN_WORD
    headword = np.repeat(np.arange(len(row), dtype=np.int32), lengths)[defining]
    word = arrays["phrases.other"][defining]
    cells = np.append(row[headword], row[word]), np.append(column[word], column[headword])
    return _tallied(*cells, (len(chosen.rows), chosen.content), 110)


def related(chosen: Selection) -> sparse.Matrix:
    """Patterns are slots too: "* and pears", "fruits such as *"."""
    arrays = chosen.tables.arrays
    row = np.repeat(chosen.places(chosen.rows), np.diff(arrays["hits.bounds"]))
    column = chosen.places(chosen.columns)[arrays["hits.other"]]
    wanted = (arrays["hits.relation"] != Relation.PART) & (row >= 0) & (column >= 0)
    times = np.minimum(arrays["hits.count"], _MOST_REPEATS) * wanted
    cells = np.repeat(row, times), np.repeat(column, times)
    return _tallied(*cells, (len(chosen.rows), len(chosen.columns)), 75)


def _tallied(rows: Ints, columns: Ints, shape: tuple[int, int], most: int) -> sparse.Matrix:
    """Each row's commonest columns. Cells whose row or column is -1 are left out."""
    cells = (rows.astype(np.int64) << 16 | columns)[(rows >= 0) & (columns >= 0)]
    cells.sort()
    bounds = np.searchsorted(cells, np.arange(shape[0] + 1) << 16)
    return _WEIGHT * commonest(cells.astype(np.uint16).reshape(-1, 1), bounds, shape[1], most)
