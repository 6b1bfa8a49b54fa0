"""Choosing cells where counts often tie, so that how a tie falls must not depend on how a row was made."""

import numpy as np

from kindof import sparse
from kindof.arrays import find, offsets, take


def best(scores: sparse.Matrix, count: int) -> sparse.Matrix:
    """The `count` highest cells of each row. Ties go to the lower column. No cell may be negative."""
    scores.sum_duplicates()
    lengths = sparse.row_lengths(scores)
    if lengths.max(initial=0) <= count:
        return scores
    # The bits of a positive float sort as its value does.
    order = (sparse.row_numbers(scores) << 32) - scores.data.astype(np.float32, copy=False).view(np.int32)
    last = np.where(lengths > count, scores.indptr[:-1] + count - 1, -1)
    cut = np.repeat(take(np.sort(order), last, np.iinfo(np.int64).max), lengths)
    kept, tied = order < cut, np.flatnonzero(order == cut)
    room = count - np.diff(offsets(kept)[scores.indptr])
    rows = np.searchsorted(scores.indptr, tied, side="right") - 1
    kept[tied] = np.arange(len(tied)) - np.searchsorted(tied, scores.indptr)[rows] < room[rows]
    return sparse.by_rows(
        np.minimum(lengths, count), scores.indices[kept], scores.data[kept], scores.shape[1]
    )


def replaced(scores: sparse.Matrix, where: sparse.Matrix, values: np.ndarray) -> sparse.Matrix:
    """`scores`, with other values in the cells of `where`."""
    if not where.nnz:
        return scores
    return scores - scores.multiply(sparse.binary(where)) + sparse.with_values(where, values)


def widened(scores: sparse.Matrix, columns: np.ndarray, width: int) -> sparse.Matrix:
    """The inverse of `sparse.compact`."""
    return sparse.by_rows(sparse.row_lengths(scores), columns[scores.indices], scores.data, width)


def narrowed(scores: sparse.Matrix, columns: np.ndarray) -> sparse.Matrix:
    """Only these columns, which ascend."""
    places = find(columns, scores.indices)
    kept = places >= 0
    return sparse.by_rows(
        np.diff(offsets(kept)[scores.indptr]), places[kept], scores.data[kept], len(columns)
    )
