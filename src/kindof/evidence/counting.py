"""Count what stands in the context windows of a block of terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import njit
from numpy.typing import NDArray

from kindof import sparse
from kindof.arrays import Flags, Ints
from kindof.corpus.concordance import sample
from kindof.corpus.vocabulary import Hashes

CONTEXTS, WINDOW = 5000, 10
"""The 2020 paper's sample of a term's contexts, and its words on each side (section 3.2)."""
BUCKETS = 1 << 16
"""Slots are hashed into this many columns."""
_KEPT = 250


@dataclass(frozen=True)
class Block:
    near: sparse.Matrix
    """In how many contexts of each term each content word stands."""
    slots: sparse.Matrix
    """How often each term fills each slot: "a * of", "player of *" (2016 paper, section 6)."""
    contexts: Ints
    frequency: Ints


def count_block(shards: Sequence[Path], keys: Sequence[str], words: Hashes, content: Flags) -> Block:
    """`words` are those worth counting, and `content` says which of them are content words."""
    drawn = sample(shards, keys, CONTEXTS)
    windows = drawn.windows(words, WINDOW)
    slots = np.empty((len(windows), 5), np.int32)
    _fill_slots(windows, slots)
    near = _counted(windows, drawn.sizes, content)
    return Block(near, _counted(slots, drawn.sizes, np.ones(BUCKETS, bool)), drawn.sizes, drawn.frequency)


def _counted(windows: NDArray[np.int32], sizes: Ints, wanted: Flags) -> sparse.Matrix:
    columns, counts = np.empty(windows.size + 1, np.int32), np.empty(windows.size + 1, np.int32)
    lengths = np.zeros(len(sizes), np.int64)
    size = _count(windows, sizes, wanted, np.zeros((len(wanted), 2), np.int32), columns, counts, lengths)
    return sparse.by_rows(lengths, columns[:size].copy(), counts[:size], len(wanted))


@njit(cache=True, nogil=True)
def _fill_slots(windows: NDArray[np.int32], slots: NDArray[np.int32]) -> None:
    """The five n-grams of two or three words that hold the term."""
    for row in range(len(windows)):
        far_left, left = np.int64(windows[row, WINDOW - 2]), np.int64(windows[row, WINDOW - 1])
        right, far_right = np.int64(windows[row, WINDOW]), np.int64(windows[row, WINDOW + 1])
        grams = (left, right, far_left << 20 ^ left, left << 20 ^ right, right << 20 ^ far_right)
        for place in range(5):
            slots[row, place] = ((grams[place] * 8 + place) * 0x1E3779B97F4A7C15 >> 40) & (BUCKETS - 1)


@njit(cache=True, nogil=True)
def _count(
    windows: NDArray[np.int32],
    sizes: Ints,
    wanted: Flags,
    tally: NDArray[np.int32],
    columns: NDArray[np.int32],
    counts: NDArray[np.int32],
    lengths: Ints,
) -> int:
    """For each term, the `_KEPT` items found in most of its rows. A row counts an item once."""
    histogram = np.zeros(CONTEXTS + 1, np.int32)
    row = size = 0
    for term in range(len(sizes)):
        end = size
        for _ in range(sizes[term]):
            row += 1
            for item in windows[row - 1]:
                if item >= 0 and wanted[item] and tally[item, 1] != row:
                    columns[end] = item
                    end += tally[item, 0] == 0
                    tally[item, 0] += 1
                    tally[item, 1] = row
        for place in range(size, end):
            histogram[tally[columns[place], 0]] += 1
        least, room = sizes[term], _KEPT
        while least > 0 and histogram[least] < room:
            room -= histogram[least]
            least -= 1
        start = size
        for place in range(start, end):
            item = columns[place]
            count = tally[item, 0]
            histogram[count] = tally[item, 0] = 0
            if count > least or (count == least and room > 0):
                room -= count == least
                columns[size], counts[size] = item, count
                size += 1
        lengths[term] = size - start
    return size
