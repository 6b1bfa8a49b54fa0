"""The sum in equation 3 of the 2020 paper: how many sampled contexts of one term hold another."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import Ints, find, offsets
from kindof.compiling import kernel
from kindof.corpus.concordance import sample
from kindof.corpus.vocabulary import Hashes, hashed
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms

_BLOCK = 20_000_000
"""Words of context held at a time."""


def count_together(
    shards: Sequence[Path],
    terms: Terms,
    rows: Ints,
    others: Terms,
    other_rows: Ints,
    contexts: int,
    window: int,
    seed: int,
) -> tuple[Ints, Ints]:
    """For each pair, the contexts of its term that hold the other; and for each term, all its contexts."""
    together, sizes = np.zeros(len(rows), np.int64), np.zeros(len(terms), np.int64)
    wanted, wanted_bounds = _words(others.keys)
    words, order = np.unique(wanted), np.argsort(rows, kind="stable")
    sought, first_pair = find(words, wanted), offsets(np.bincount(rows, minlength=len(terms)))
    expected = np.minimum(terms.counts[:, Count.FREQUENCY].astype(np.int64), contexts) + 10
    load = np.cumsum(2 * window * expected) // _BLOCK
    for part in np.split(np.arange(len(terms)), np.flatnonzero(np.diff(load)) + 1) if len(rows) else ():
        keys, pairs = terms.select(part).keys, order[first_pair[part[0]] : first_pair[part[-1] + 1]]
        drawn, (own, own_bounds) = sample(shards, keys, contexts, seed), _words(keys)
        sizes[part] = drawn.sizes
        lines = drawn.windows(words, window), offsets(drawn.sizes), find(words, own), own_bounds
        together[pairs] = _count(*lines, rows[pairs] - part[0], sought, wanted_bounds, other_rows[pairs])
    return together, sizes


def _words(keys: Sequence[str]) -> tuple[Hashes, Ints]:
    """The words of each key, end to end, and where each key starts. Contexts hold no punctuation."""
    split = [[key] if key.isalpha() else [w for w in key.split() if any(map(str.isalnum, w))] for key in keys]
    return hashed(word for words in split for word in words), offsets(np.fromiter(map(len, split), int))


@kernel
def _count(
    windows: NDArray[np.int32],
    window_bounds: Ints,
    own: NDArray[np.int32],
    own_bounds: Ints,
    terms: Ints,
    sought: NDArray[np.int32],
    sought_bounds: Ints,
    others: Ints,
) -> Ints:
    """A context is the left half of a window, the term's own words, then the right half."""
    counts, half = np.zeros(len(terms), np.int64), windows.shape[1] // 2
    for pair in range(len(terms)):
        term, start = terms[pair], sought_bounds[others[pair]]
        length, middle = sought_bounds[others[pair] + 1] - start, own_bounds[term + 1] - own_bounds[term]
        line = np.empty(2 * half + middle, np.int32)
        for place in range(middle):
            line[half + place] = own[own_bounds[term] + place]
        for context in range(window_bounds[term], window_bounds[term + 1] if length else 0):
            for place in range(half):
                line[place] = windows[context, place]
                line[half + middle + place] = windows[context, half + place]
            for place in range(len(line) - length + 1):
                matched = 0
                while matched < length and line[place + matched] == sought[start + matched]:
                    matched += 1
                if matched == length:
                    counts[pair] += 1
                    break
    return counts
