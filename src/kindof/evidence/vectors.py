"""Word vectors from counts: positive pointwise mutual information, reduced by a randomised SVD."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numba import uint32
from numpy.typing import NDArray

from kindof import sparse
from kindof.arrays import Floats, unit
from kindof.compiling import kernel
from kindof.corpus.kernels import Int32s
from kindof.parallel import Map

_BASIS_ROWS = 20_000
"""The axes are fitted on this many of the best-attested terms, so the cost is linear in the others."""
_SMOOTHING = 0.75
_ROUNDS = 1
_SPARE_AXES = 31
_PIECE = 4096


def embed(blocks: list[sparse.Matrix], size: int, run: Map = map) -> NDArray[np.int8]:
    """A vector of `size` numbers for each row of counts, of one length unless the row is empty.

    The blocks stand one under the other. They are used up, to free their memory.
    """
    totals = list(run(sparse.row_sums, blocks))
    columns = sum(run(lambda block: block.T @ np.ones(block.shape[0], np.float32), blocks)) ** _SMOOTHING
    shares = columns / max(columns.sum(), 1)
    basis = np.zeros(sum(map(len, totals)), bool)
    basis[np.argsort(-np.concatenate(totals), kind="stable")[:_BASIS_ROWS]] = True
    chosen = np.split(basis, np.cumsum(list(map(len, totals)))[:-1])
    rows = list(run(lambda n: _weighed(blocks[n], totals[n], shares)[chosen[n]], range(len(blocks))))
    axes = _axes(sparse.stacked(rows), size + 1, run)[:, 1:]  # The first holds only what all words share.
    used_up = (blocks.pop(0) for _ in range(len(blocks)))
    return np.concatenate(list(_products(used_up, axes, run, quantised)))


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(np.clip(unit(vectors) * 200, -127, 127)).astype(np.int8)


def _weighed(counts: sparse.Matrix, totals: Floats, shares: Floats) -> sparse.Matrix:
    """In place: unit rows of PPMI, weighted by the count since one chance meeting has the highest PMI."""
    lengths, values = sparse.row_lengths(counts), counts.data
    information = np.log(values / (np.repeat(totals, lengths) * shares.take(counts.indices)))
    np.multiply(np.maximum(information, 0), np.sqrt(np.log(values + 1)), out=values)
    squares = sparse.by_rows(lengths, counts.indices, np.square(values), counts.shape[1])
    values /= np.repeat(np.sqrt(sparse.row_sums(squares) + 1e-9), lengths)
    counts.eliminate_zeros()
    return counts


def _axes(rows: sparse.Matrix, size: int, run: Map) -> Floats:
    """The top right singular vectors, scaled so that projecting gives U times the square root of S."""
    sketch: Floats = np.random.default_rng(0).standard_normal((rows.shape[0], size + _SPARE_AXES), np.float32)
    columns = rows.T.tocsr()
    for _ in range(_ROUNDS):
        sketch = _product(rows, _product(columns, sketch, run), run)
        sketch = sketch @ _whitening(sketch)[0]
    spanned = _product(columns, sketch, run)
    rotation, values = _whitening(spanned)
    return spanned @ (rotation / np.sqrt(values))[:, :size]


def _whitening(tall: Floats) -> tuple[Floats, Floats]:
    """What turns a matrix into its left singular vectors, and its singular values.

    Directions that the data does not span come out as zeros.
    """
    squares, rotation = np.linalg.eigh((tall.T @ tall).astype(np.float64))
    squares, rotation = squares[::-1], rotation[:, ::-1]
    values = np.sqrt(np.where(squares > 1e-7 * squares[0] + 1e-20, squares, np.inf))
    return (rotation / values).astype(np.float32), values.astype(np.float32)


def _product(left: sparse.Matrix, right: Floats, run: Map) -> Floats:
    pieces = (left[start : start + _PIECE] for start in range(0, max(left.shape[0], 1), _PIECE))
    return np.concatenate(list(_products(pieces, right, run, np.asarray)))


def _products(
    lefts: Iterable[sparse.Matrix], right: Floats, run: Map, finish: Callable[[Floats], np.ndarray]
) -> Iterator[np.ndarray]:
    """The time goes to fetching rows of `right` from memory, so they are cut to 16 bits."""
    step = np.float32(max(right.max(initial=0), -right.min(initial=0), 1e-20) / 32767)
    short = np.divide(right, step, out=np.empty(right.shape, np.int16), casting="unsafe")

    def times_right(left: sparse.Matrix) -> np.ndarray:
        product = np.zeros((left.shape[0], right.shape[1]), np.float32)
        _multiply(left.indptr, left.indices, left.data * step, short, product)
        return finish(product)

    return run(times_right, lefts)


@kernel
def _multiply(
    bounds: Int32s, columns: Int32s, values: Floats, right: NDArray[np.int16], product: Floats
) -> None:
    """Four cells at a time, so that a row of the product is read and written less often."""
    for row in range(len(product)):
        cell, end = np.int64(bounds[row]), bounds[row + 1]
        while cell + 4 <= end:
            a, b, c, d = columns[cell], columns[cell + 1], columns[cell + 2], columns[cell + 3]
            p, q, r, s = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            for axis in range(right.shape[1]):
                product[row, axis] += (
                    p * np.float32(right[uint32(a), axis])
                    + q * np.float32(right[uint32(b), axis])
                    + r * np.float32(right[uint32(c), axis])
                    + s * np.float32(right[uint32(d), axis])
                )
            cell += 4
        for rest in range(cell, end):
            a, p = columns[rest], values[rest]
            for axis in range(right.shape[1]):
                product[row, axis] += p * np.float32(right[uint32(a), axis])
