"""Seeded samples of the contexts of terms, the same however the corpus is cut into shards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import Ints, find, offsets, owners, ranges, ranks_within, take
from kindof.corpus import kernels
from kindof.corpus.corpus import SENTENCE_BITS, open_shard
from kindof.corpus.shard import Shard
from kindof.corpus.vocabulary import Hashes, hashed

UNKNOWN, OUTSIDE = -1, -2
"""In a window: a word that the caller did not list, and a place beyond the document."""

_TRIES = 10
"""A phrase is looked for at this many occurrences of its rarest word for each context wanted."""


@dataclass(frozen=True)
class Sample:
    """Some occurrences of each term. The arrays that have a row per occurrence stand shard by shard."""

    shards: Sequence[Path]
    sizes: Ints
    """For each term, how many occurrences were drawn."""
    frequency: Ints
    """For each term, how many there are: an estimate for a phrase whose words are all very frequent."""
    shard_bounds: Ints
    starts: NDArray[np.int32]
    lengths: Ints
    rows: Ints
    """Each occurrence's place when they are put term by term."""

    def windows(self, words: Hashes, width: int) -> NDArray[np.int32]:
        """A row per occurrence, term by term: the `width` words on each side, as places in `words`."""
        windows = np.full((len(self.rows), 2 * width), OUTSIDE, np.int32)
        for _, shard, part in self._by_shard():
            numbers, places = np.full(len(shard.words), UNKNOWN, np.int32), find(shard.words.hashes, words)
            numbers[places[places >= 0]] = np.flatnonzero(places >= 0)
            lemmas, tags = shard.arrays["lemmas"], shard.arrays["tags"]
            kernels.copy_windows(
                lemmas, tags, numbers, self.starts[part], self.lengths[part], self.rows[part], windows
            )
        return windows

    def locations(self) -> Ints:
        """The sentence of each occurrence, term by term."""
        locations = np.empty(len(self.rows), np.int64)
        for number, shard, part in self._by_shard():
            locations[self.rows[part]] = (number << SENTENCE_BITS) + shard.sentences_at(self.starts[part])
        return locations

    def _by_shard(self) -> Iterator[tuple[int, Shard, slice]]:
        for number in np.flatnonzero(np.diff(self.shard_bounds)).tolist():
            yield number, open_shard(self.shards[number]), slice(*self.shard_bounds[number : number + 2])


def sample(shards: Sequence[Path], keys: Sequence[str], limit: int, seed: int = 0) -> Sample:
    """Up to `limit` occurrences of each key in running text: evenly spaced from a random start."""
    lengths = np.array([key.count(" ") + 1 for key in keys], np.int64)
    bounds = offsets(lengths)
    words, word_of = np.unique(hashed(" ".join(keys).split(" ") if keys else []), return_inverse=True)
    counts, posted = np.zeros(len(words), np.int64), np.zeros(len(words), np.int64)
    for shard, places in _running_text(shards, words):
        counts += take(shard.arrays["tag_counts"], places).sum(axis=1)
        posted += _posting_range(shard, places)[1]
    # A phrase is found from its rarest word that has postings.
    rarity = np.where(posted > 0, -counts, np.where(counts > 0, -np.inf, 0))[word_of]
    anchors = np.flatnonzero(ranks_within(owners(lengths), rarity) == 0)
    total = posted[word_of[anchors]]
    step = np.maximum(total / (limit * np.where(lengths > 1, _TRIES, 1)), 1.0)
    phase = (hashed(f"{seed} {key}" for key in keys) >> np.uint64(44)) / 2.0**20

    before, starts, terms = np.zeros(len(keys), np.int64), [], []
    for shard, places in _running_text(shards, words, keep_all=True):
        local = places[word_of]
        origin, here = _posting_range(shard, local[anchors])
        first, last = (_samples_before(count, step, phase) for count in (before, before + here))
        found, matches = np.empty((last - first).sum(), np.int32), np.zeros(len(keys), np.int64)
        phrases = local, bounds, anchors - bounds[:-1]
        tokens = shard.arrays["lemmas"], shard.arrays["tags"], shard.arrays["postings"]
        size = kernels.match_phrases(
            *tokens, *phrases, first, last, step, phase, origin - before, found, matches
        )
        starts.append(found[:size])
        terms.append(matches)
        before += here
    return _thinned(shards, starts, terms, lengths, limit, np.where(lengths > 1, step, 0), total)


def _running_text(
    shards: Sequence[Path], words: Hashes, keep_all: bool = False
) -> Iterator[tuple[Shard, Ints]]:
    """Each shard with the places of `words` in it. A dictionary has none of them."""
    for shard in map(open_shard, shards):
        if shard.kind != "entries":
            yield shard, find(shard.words.hashes, words)
        elif keep_all:
            yield shard, np.full(len(words), -1, np.int32)


def _posting_range(shard: Shard, places: Ints) -> tuple[Ints, Ints]:
    bounds = shard.arrays["posting_bounds"]
    starts = take(bounds, places).astype(np.int64)
    return starts, take(bounds[1:], places) - starts


def _samples_before(count: Ints, step: NDArray[np.float64], phase: NDArray[np.float64]) -> Ints:
    """How many samples fall on the first `count` occurrences, under the kernel's own rounding."""
    guess = np.maximum(np.ceil(count / step - phase).astype(np.int64) - 1, 0)
    for _ in range(2):
        guess += (guess + phase) * step < count
    return guess


def _thinned(
    shards: Sequence[Path],
    starts: list[NDArray[np.int32]],
    matches: list[Ints],
    lengths: Ints,
    limit: int,
    phrase_step: NDArray[np.float64],
    total: Ints,
) -> Sample:
    """Keep `limit` evenly spaced matches of each term that has more."""
    found = sum(matches, np.zeros(len(lengths), np.int64))
    sizes = np.minimum(found, limit)
    first_row, seen = offsets(sizes), np.zeros_like(found)
    kept_starts, kept_terms, rows = [np.empty(0, np.int32)], [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for shard_starts, counts in zip(starts, matches, strict=True):
        # Row r of a term is its match number floor(r * found / size).
        first, last = (-(-count * sizes // np.maximum(found, 1)) for count in (seen, seen + counts))
        terms, row = owners(last - first), ranges(first, last - first)
        kept_starts.append(
            shard_starts[(offsets(counts)[:-1] - seen)[terms] + row * found[terms] // sizes[terms]]
        )
        kept_terms.append(terms)
        rows.append(first_row[terms] + row)
        seen += counts
    return Sample(
        shards,
        sizes,
        np.where(phrase_step > 0, np.rint(found * phrase_step).astype(np.int64), total),
        offsets(np.array([len(part) for part in rows[1:]], np.int64)),
        np.concatenate(kept_starts),
        lengths[np.concatenate(kept_terms)],
        np.concatenate(rows),
    )
