"""Array idioms that stand in for loops over rows of uneven length."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def offsets(lengths: NDArray[Any]) -> Ints:
    """Where each row starts, then the total."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def owners(lengths: NDArray[Any]) -> Ints:
    """For each item, the number of its row."""
    return np.repeat(np.arange(len(lengths)), lengths)


def ranges(starts: NDArray[Any], lengths: NDArray[Any]) -> Ints:
    """`arange(start, start + length)` for each row, end to end."""
    bounds = offsets(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def run_starts(values: NDArray[Any]) -> Flags:
    """Which items differ from the one before."""
    return np.concatenate((np.ones(min(len(values), 1), bool), values[1:] != values[:-1]))


def places_in_runs(values: NDArray[Any]) -> Ints:
    """For each item, how many equal items stand directly before it."""
    places = np.arange(len(values))
    return places - np.maximum.accumulate(np.where(run_starts(values), places, 0))


def ranks_within(groups: Ints, scores: NDArray[Any]) -> Ints:
    """Each item's rank in its group, 0 for the highest score; ties go to the earlier item."""
    order = np.lexsort((-scores, groups))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = places_in_runs(groups[order])
    return ranks


def find(sorted_values: NDArray[Any], wanted: NDArray[Any]) -> NDArray[np.int32]:
    """The place of each wanted value, or -1."""
    if not len(sorted_values):
        return np.full(len(wanted), -1, np.int32)
    places = np.minimum(np.searchsorted(sorted_values, wanted), len(sorted_values) - 1)
    return np.where(sorted_values[places] == wanted, places, -1).astype(np.int32)


def take(values: NDArray[Any], places: Ints, missing: float = 0) -> NDArray[Any]:
    """The rows of `values` at `places`, and `missing` where a place is -1."""
    if not len(values):
        return np.full((len(places), *values.shape[1:]), missing, values.dtype)
    taken = values.take(places, axis=0)
    taken[places < 0] = missing
    return taken


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1; rows of zeros stay."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-9)[:, None]
