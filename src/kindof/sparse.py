"""Sparse matrices of scores: a row per term, and a column per word of the vocabulary or per feature."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray
from sparse_dot_topn import sp_matmul_topn

from kindof.arrays import Floats, Ints, offsets, owners, ranges, run_starts, take
from kindof.store import Arrays

Matrix: TypeAlias = sp.csr_matrix

_NARROW = 30
"""With this many columns for each cell in use, work is quicker on just the columns in use."""
_VALUE_BITS = 22


def matrix(rows: Ints, columns: Ints, values: NDArray[Any] | float, shape: tuple[int, int]) -> Matrix:
    """Repeated cells add up. Cells whose row or column is -1 are left out."""
    known = (rows >= 0) & (columns >= 0)
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows))[known]
    return sp.csr_matrix((data, (rows[known], columns[known])), shape)


def highest(rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> Matrix:
    """As `matrix`, but a repeated cell takes its highest value."""
    known = np.flatnonzero(columns >= 0)
    cell = rows[known].astype(np.int64) * shape[1] + columns[known]
    order = np.argsort(cell)
    starts = np.flatnonzero(run_starts(cell[order]))
    best, first = np.maximum.reduceat(values[known[order]], starts), known[order[starts]]
    return by_rows(np.bincount(rows[first], minlength=shape[0]), columns[first], best, shape[1])


def empty(height: int, width: int) -> Matrix:
    return sp.csr_matrix((height, width), dtype=np.float32)


def by_rows(lengths: NDArray[Any], columns: Ints, values: NDArray[Any], width: int) -> Matrix:
    """From cells that already stand row by row."""
    bounds = offsets(lengths).astype(np.int32)
    data = values.astype(np.float32, copy=False)
    return sp.csr_matrix((data, columns.astype(np.int32, copy=False), bounds), (len(lengths), width))


def stacked(parts: Sequence[Matrix]) -> Matrix:
    return sp.vstack(parts, format="csr")


def beside(parts: Sequence[Matrix]) -> Matrix:
    return sp.hstack(parts, format="csr")


def row_lengths(scores: Matrix) -> Ints:
    return np.diff(scores.indptr)


def row_numbers(scores: Matrix) -> Ints:
    """The row of each stored cell."""
    return owners(row_lengths(scores))


def row_sums(scores: Matrix) -> Floats:
    return _by_row(np.add, scores)


def row_maxima(scores: Matrix) -> Floats:
    return _by_row(np.maximum, scores)


def _by_row(combine: np.ufunc, scores: Matrix) -> Floats:
    totals, filled = np.zeros(scores.shape[0], np.float32), row_lengths(scores) > 0
    totals[filled] = combine.reduceat(scores.data[: scores.nnz], scores.indptr[:-1][filled])
    return totals


def column_sums(scores: Matrix) -> Floats:
    return np.bincount(scores.indices, scores.data, scores.shape[1]).astype(np.float32)


def rows_of(scores: Matrix, rows: Ints) -> Matrix:
    """The chosen rows; -1 chooses an empty one."""
    return stored_rows(vars(scores), rows, scores.shape[1])


def with_values(scores: Matrix, values: NDArray[Any]) -> Matrix:
    """The same cells with other values; those that become zero are dropped."""
    changed = sp.csr_matrix(
        (values.astype(np.float32), scores.indices, scores.indptr), scores.shape, copy=True
    )
    changed.eliminate_zeros()
    return changed


def mapped(scores: Matrix, function: Callable[[Floats], NDArray[Any]]) -> Matrix:
    return with_values(scores, function(scores.data))


def binary(scores: Matrix) -> Matrix:
    return mapped(scores, np.sign)


def scale_rows(scores: Matrix, factors: NDArray[Any]) -> Matrix:
    return with_values(scores, scores.data * np.repeat(factors, row_lengths(scores)))


def scale_columns(scores: Matrix, factors: NDArray[Any]) -> Matrix:
    return with_values(scores, scores.data * factors[scores.indices])


def shares(scores: Matrix, doubt: float = 1e-9) -> Matrix:
    """Each row over its sum plus `doubt`, which holds back rows with little in them."""
    return scale_rows(scores, 1 / (row_sums(scores) + doubt))


def unit_rows(scores: Matrix) -> Matrix:
    return scale_rows(scores, 1 / np.sqrt(row_sums(mapped(scores, np.square)) + 1e-9))


def without(scores: Matrix, columns: Ints) -> Matrix:
    """Each row less the cell of its own entry in `columns`."""
    return with_values(scores, scores.data * (scores.indices != np.repeat(columns, row_lengths(scores))))


def maximum(parts: Sequence[Matrix]) -> Matrix:
    return reduce(lambda one, other: one.maximum(other), parts)


def top_product(left: Matrix, right: Matrix, count: int) -> Matrix:
    """The `count` highest cells of each row of a product, which is never held whole."""
    if not left.nnz or not right.nnz:
        return empty(left.shape[0], right.shape[1])
    if _NARROW * right.nnz > right.shape[1]:
        return sp_matmul_topn(left, right, top_n=count, threshold=0.0)
    columns, narrow = compact(right)
    found = sp_matmul_topn(left, narrow, top_n=count, threshold=0.0)
    return by_rows(row_lengths(found), columns[found.indices], found.data, right.shape[1])


def top(scores: Matrix, count: int) -> Matrix:
    """The `count` highest positive cells of each row, to four digits; ties go to the earlier cell."""
    lengths = row_lengths(scores)
    if lengths.max(initial=0) <= count:
        return scores
    # Row, falling value and place in one number: sorting numbers is much quicker than sorting by keys.
    bits = int(lengths.max()).bit_length()
    starts = np.repeat(scores.indptr[:-1], lengths)
    places = np.arange(scores.nnz, dtype=np.int32) - starts
    keys = np.repeat(np.arange(len(lengths)) << _VALUE_BITS, lengths)
    keys += (
        ~np.maximum(scores.data, 0, dtype=np.float32).view(np.int32) >> (31 - _VALUE_BITS)
        & (1 << _VALUE_BITS) - 1
    )
    keys <<= bits
    keys += places
    keys.sort()
    first = np.flatnonzero(places < count)
    kept = starts[first] + (keys[first] & (1 << bits) - 1)
    chosen = by_rows(
        np.minimum(lengths, count), scores.indices[kept], np.maximum(scores.data[kept], 0), scores.shape[1]
    )
    chosen.eliminate_zeros()
    return chosen


def cells(scores: Matrix, rows: Ints, columns: Ints) -> Floats:
    """The value at each (row, column)."""
    if not scores.nnz or not len(rows):
        return np.zeros(len(rows), np.float32)
    scores.sum_duplicates()  # Sorted rows are searched by bisection.
    return np.asarray(scores[rows, columns]).ravel()


def to_arrays(scores: Matrix, dtype: type = np.float32) -> Arrays:
    scores.sum_duplicates()
    return {"indptr": scores.indptr, "indices": scores.indices, "data": scores.data.astype(dtype)}


def from_arrays(arrays: Arrays, width: int) -> Matrix:
    """A copy, since stored arrays are read-only and products may sort their operands."""
    return by_rows(np.diff(arrays["indptr"]), arrays["indices"].copy(), arrays["data"].copy(), width)


def stored_rows(arrays: Arrays, rows: Ints, width: int) -> Matrix:
    """Some rows of what `to_arrays` gave, with no pass over the others. Rows that it lacks are empty."""
    rows = np.where(rows < len(arrays["indptr"]) - 1, rows, -1)
    starts = take(arrays["indptr"], rows)
    lengths = take(arrays["indptr"][1:], rows) - starts
    places = ranges(starts, lengths)
    return by_rows(lengths, arrays["indices"][places], arrays["data"][places], width)


def compact(scores: Matrix) -> tuple[Ints, Matrix]:
    """The columns in use, and the matrix with those alone."""
    used, columns = distinct_ids(scores.indices, scores.shape[1])
    return used, by_rows(row_lengths(scores), columns, scores.data, len(used))


def distinct_ids(ids: Ints, width: int) -> tuple[Ints, Ints]:
    """`np.unique` with its inverse, for numbers below `width`; many are quicker to mark than to sort."""
    if _NARROW * len(ids) < width or width > 1 << 24:
        return np.unique(ids, return_inverse=True)
    marked = np.zeros(width, bool)
    marked[ids] = True
    used, places = np.flatnonzero(marked), np.empty(width, np.int32)
    places[used] = np.arange(len(used), dtype=np.int32)
    return used, places[ids]


def row_dots(one: Matrix, rows: Ints, other: Matrix, other_rows: Ints) -> Floats:
    """For each pair of rows, their dot product."""
    one.sum_duplicates()
    other.sum_duplicates()
    return row_sums(rows_of(one, rows).multiply(rows_of(other, other_rows)))
