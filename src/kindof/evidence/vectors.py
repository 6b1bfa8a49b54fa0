"""Word vectors from counts: positive pointwise mutual information, reduced by a randomised SVD."""

from collections.abc import Sequence

import numpy as np
from numba import uint32
from numpy.typing import NDArray

from kindof import sparse
from kindof.arrays import Floats, offsets, unit
from kindof.compiling import kernel
from kindof.corpus.kernels import Int32s

_BASIS_ROWS = 20_000
"""The axes are fitted on this many of the best-attested terms, so the cost is linear in the others."""
_SMOOTHING = 0.75
_ROUNDS = 1
_SPARE_AXES = 31


def embed(blocks: Sequence[sparse.Matrix], size: int) -> NDArray[np.int8]:
    """A vector of `size` numbers for each row of counts, of one length unless the row is empty.

    The blocks stand one under the other, and are overwritten.
    """
    totals = [sparse.row_sums(block) for block in blocks]
    columns = sum(block.T @ np.ones(block.shape[0], np.float32) for block in blocks) ** _SMOOTHING
    shares = columns / max(columns.sum(), 1)
    for block, total in zip(blocks, totals, strict=True):
        _weigh(block, total, shares)
    basis = np.zeros(sum(map(len, totals)), bool)
    basis[np.argsort(-np.concatenate(totals), kind="stable")[:_BASIS_ROWS]] = True
    chosen = np.split(basis, offsets(np.array(list(map(len, totals))))[1:-1])
    rows = sparse.stacked([block[part] for block, part in zip(blocks, chosen, strict=True)])
    axes = np.ascontiguousarray(_axes(rows, size + 1)[:, 1:])  # The first holds only what all words share.
    return np.concatenate([quantised(_product(block, axes)) for block in blocks])


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(np.clip(unit(vectors) * 200, -127, 127)).astype(np.int8)


def _weigh(counts: sparse.Matrix, totals: Floats, shares: Floats) -> None:
    """Unit rows of PPMI times a root of the log count, since one chance meeting has the highest PMI of all."""
    lengths, values = sparse.row_lengths(counts), counts.data
    information = np.log(values / (np.repeat(totals, lengths) * shares.take(counts.indices)))
    np.multiply(np.maximum(information, 0), np.sqrt(np.log(values + 1)), out=values)
    squares = sparse.by_rows(lengths, counts.indices, np.square(values), counts.shape[1])
    values /= np.repeat(np.sqrt(sparse.row_sums(squares) + 1e-9), lengths)
    counts.eliminate_zeros()


def _axes(rows: sparse.Matrix, size: int) -> Floats:
    """The top right singular vectors, scaled so that projecting gives U times the square root of S."""
    sketch = np.random.default_rng(0).standard_normal((rows.shape[0], size + _SPARE_AXES), np.float32)
    columns = rows.T.tocsr()
    for _ in range(_ROUNDS):
        sketch = _product(rows, _product(columns, sketch))
        sketch = sketch @ _whitening(sketch)[0]
    spanned = _product(columns, sketch)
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


def _product(left: sparse.Matrix, right: Floats) -> Floats:
    """SciPy's own is not compiled for this processor's widest instructions."""
    product = np.zeros((left.shape[0], right.shape[1]), np.float32)
    _multiply(left.indptr, left.indices, left.data, right, product)
    return product


@kernel
def _multiply(bounds: Int32s, columns: Int32s, values: Floats, right: Floats, product: Floats) -> None:
    """Four cells at a time, so that a row of the product is read and written less often."""
    for row in range(len(product)):
        cell, end = np.int64(bounds[row]), bounds[row + 1]
        while cell + 4 <= end:
            a, b, c, d = columns[cell], columns[cell + 1], columns[cell + 2], columns[cell + 3]
            p, q, r, s = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            for axis in range(right.shape[1]):
                product[row, axis] += (
                    p * right[uint32(a), axis]
                    + q * right[uint32(b), axis]
                    + r * right[uint32(c), axis]
                    + s * right[uint32(d), axis]
                )
            cell += 4
        for rest in range(cell, end):
            a, p = columns[rest], values[rest]
            for axis in range(right.shape[1]):
                product[row, axis] += p * right[uint32(a), axis]
