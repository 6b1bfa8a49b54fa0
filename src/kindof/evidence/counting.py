"""Count what stands in the context windows of a block of terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import uint32, uint64
from numpy.typing import NDArray

from kindof import sparse
from kindof.arrays import Ints, offsets
from kindof.compiling import kernel
from kindof.corpus.kernels import Int32s, Int64s
from kindof.evidence.windows import SCRATCH, WINDOW, Columns

CONTEXTS = 500
"""The most contexts that are counted for one term."""
BUCKETS = 1 << 16
"""Slots are hashed into this many columns."""
_NEAR, _SLOTS = 180, 110
"""How many of a term's commonest neighbours and slots are kept."""
_GRAMS = 5


@dataclass(frozen=True)
class Block:
    """Each row holds its highest counts first."""

    near: sparse.Matrix
    """In how many contexts of each term each content word stands."""
    slots: sparse.Matrix
    """How often each term fills each slot: "a * of", "player of *" (2016 paper, section 6)."""


def count_block(files: Sequence[Path], content: int, job: tuple[int, Ints]) -> Block:
    """The job is a first row, and how many windows the files hold for each row from there.

    The first `content` columns are content words.
    """
    first, sizes = job
    bounds = offsets(sizes)
    windows, cursors = np.empty((bounds[-1], 2 * WINDOW), np.uint16), bounds[:-1].copy()
    for path in files:
        arrays = SCRATCH.read(path, verify=False).arrays
        limits = arrays["bounds"][first : first + len(bounds)]
        _gather(arrays["windows"], limits, cursors, windows)
    slots = np.empty((len(windows), _GRAMS), np.uint16)
    _fill_slots(windows, slots)
    return Block(commonest(windows, bounds, content, _NEAR), commonest(slots, bounds, BUCKETS, _SLOTS))


def commonest(contexts: Columns, bounds: Ints, width: int, most: int) -> sparse.Matrix:
    """For each term, the `most` items below `width` found in most of its contexts; the earlier wins a tie.

    Of over CONTEXTS contexts, that many are counted, evenly spaced.
    """
    room = int(np.minimum(np.diff(bounds) * contexts.shape[1], most).sum()) + 1
    columns, counts = np.empty(room, np.int32), np.empty(room, np.float32)
    lengths = np.empty(len(bounds) - 1, np.int64)
    work = (
        np.zeros(BUCKETS, np.uint32),
        np.empty(CONTEXTS * contexts.shape[1] + 1, np.uint32),
        np.zeros(CONTEXTS + 1, np.int32),
    )
    size = _count(contexts, bounds, width, most, *work, columns, counts, lengths)
    return sparse.by_rows(lengths, columns[:size], counts[:size], width)


@kernel
def _gather(stored: Columns, limits: Int32s, cursors: Int64s, windows: Columns) -> None:
    """Add one file's windows to each row's."""
    for row in range(len(cursors)):
        for source in range(limits[row], limits[row + 1]):
            target = uint64(cursors[row])
            for word in range(2 * WINDOW):
                windows[target, word] = stored[uint32(source), word]
            cursors[row] += 1


@kernel
def _fill_slots(windows: Columns, slots: Columns) -> None:
    """The five n-grams of two or three words that hold the term."""
    for row in range(len(windows)):
        far_left, left = np.int64(windows[row, WINDOW - 2]), np.int64(windows[row, WINDOW - 1])
        right, far_right = np.int64(windows[row, WINDOW]), np.int64(windows[row, WINDOW + 1])
        grams = (left, right, far_left << 20 ^ left, left << 20 ^ right, right << 20 ^ far_right)
        for place in range(_GRAMS):
            slots[row, place] = ((grams[place] * 8 + place) * 0x1E3779B97F4A7C15 >> 40) & (BUCKETS - 1)


@kernel
def _count(
    contexts: Columns,
    bounds: Int64s,
    width: int,
    most: int,
    tally: NDArray[np.uint32],
    items: NDArray[np.uint32],
    histogram: Int32s,
    columns: Int32s,
    counts: NDArray[np.float32],
    lengths: Int64s,
) -> int:
    """A tally holds the last context that had the item, over 16 bits of count.

    Items are first listed, then tallied, in loops with no branch that depends on the text.
    """
    size = 0
    for term in range(len(lengths)):
        total = bounds[term + 1] - bounds[term]
        taken, listed, distinct = min(total, CONTEXTS), uint64(0), uint64(0)
        for number in range(taken):
            row = uint64(bounds[term] + (number if total == taken else number * total // taken))
            for place in range(contexts.shape[1]):
                items[listed] = number + 1 << 16 | contexts[row, place]
                listed += uint64(contexts[row, place] < width)
        for place in range(np.int64(listed)):
            item, stamp = items[place] & 0xFFFF, items[place] & 0xFFFF0000
            old = tally[uint32(item)]
            tally[uint32(item)] = stamp + (old & 0xFFFF) + (old < stamp)
            items[distinct] = item
            distinct += uint64(old == 0)
        for place in range(np.int64(distinct)):
            items[place] |= tally[items[place]] << 16
            tally[items[place] & 0xFFFF] = 0
            histogram[items[place] >> 16] += 1
        start = 0
        for count in range(taken, 0, -1):
            start, histogram[count] = start + histogram[count], start
        for place in range(np.int64(distinct)):
            column, count = items[place] & 0xFFFF, items[place] >> 16
            cell = uint64(size + min(histogram[uint32(count)], most))
            columns[cell], counts[cell] = column, count
            histogram[uint32(count)] += 1
        for count in range(taken + 1):
            histogram[count] = 0
        lengths[term] = min(start, most)
        size += lengths[term]
    return size
