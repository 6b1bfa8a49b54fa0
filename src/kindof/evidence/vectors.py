"""Word vectors from counts: positive pointwise mutual information, reduced by a randomised SVD."""

import numpy as np
from numpy.typing import NDArray

from kindof import sparse
from kindof.arrays import Floats, unit

_BASIS_ROWS = 30_000
"""The axes are fitted on this many of the best-attested terms, so the cost is linear in the others."""
_SMOOTHING = 0.75
_ROUNDS = 2
_BATCH = 100_000


def embed(counts: sparse.Matrix, size: int) -> NDArray[np.int8]:
    """A vector of `size` numbers for each row, of one length unless the row is empty."""
    weights = sparse.unit_rows(_ppmi(counts))
    attested = np.sort(np.argsort(-sparse.row_sums(counts), kind="stable")[:_BASIS_ROWS])
    axes = _axes(weights[attested], size + 1)[:, 1:]  # The first axis holds only what all words share.
    batches = [
        quantised(weights[start : start + _BATCH] @ axes) for start in range(0, counts.shape[0], _BATCH)
    ]
    return np.concatenate(batches) if batches else np.empty((0, size), np.int8)


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(np.clip(unit(vectors) * 200, -127, 127)).astype(np.int8)


def _ppmi(counts: sparse.Matrix) -> sparse.Matrix:
    """Weighted by the log of the count, since one chance meeting has the highest PMI of all."""
    columns = sparse.column_sums(counts) ** _SMOOTHING
    expected = np.repeat(sparse.row_sums(counts), sparse.row_lengths(counts)) * columns[counts.indices]
    information = np.log(counts.data * columns.sum() / expected)
    return sparse.with_values(counts, np.maximum(information, 0) * np.sqrt(np.log1p(counts.data)))


def _axes(rows: sparse.Matrix, size: int) -> Floats:
    """The top right singular vectors, scaled so that projecting gives U times the square root of S."""
    sketch = np.random.default_rng(0).standard_normal((rows.shape[0], size + 15), np.float32)
    for _ in range(_ROUNDS):
        sketch = _orthonormal(rows @ (rows.T @ sketch))[0]
    axes, values = _orthonormal(rows.T @ sketch)
    return np.ascontiguousarray((axes / np.sqrt(values))[:, :size])


def _orthonormal(tall: Floats) -> tuple[Floats, Floats]:
    """Left singular vectors and singular values. Directions that the data does not span are zero."""
    wide = tall.astype(np.float64)
    squares, rotation = np.linalg.eigh(wide.T @ wide)
    squares, rotation = squares[::-1], rotation[:, ::-1]
    values = np.sqrt(np.where(squares > 1e-10 * squares[0] + 1e-20, squares, np.inf))
    return tall @ (rotation / values).astype(np.float32), values.astype(np.float32)
