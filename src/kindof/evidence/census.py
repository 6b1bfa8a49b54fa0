"""One vocabulary for all shards, with its counts, in memory that does not grow with their number."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from kindof.arrays import Ints, find, ranges, run_starts, take
from kindof.corpus import kernels
from kindof.corpus.phrases import spelled
from kindof.corpus.shard import Shard
from kindof.corpus.vocabulary import Hashes, Vocabulary
from kindof.evidence.harvest import WORTH_BITS, WORTH_KEEPING
from kindof.evidence.tables import Count
from kindof.store import under

Opener = Callable[[], Shard]

MOST_TERMS = 4_000_000
"""Past this many, the bar that a term must reach is raised."""
_SLICE = 2_000_000
"""Shards' terms are added up a range of fingerprints at a time, about this many in all."""
_MOST_WORTH = (1 << WORTH_BITS) - 1


@dataclass(frozen=True)
class Census:
    terms: Vocabulary
    counts: Ints
    prints: Hashes
    numbers: Ints
    """The term that each of `prints` stands for."""

    def numbers_of(self, shard: Shard) -> Ints:
        """For each term of the shard its number here, or -1. So that -1 maps to itself, it comes last too."""
        return np.append(take(self.numbers, _places(self.prints, shard), -1), np.int32(-1))


def take_census(shards: Sequence[Opener]) -> Census:
    prints = _worth_keeping(shards)
    totals = np.zeros((Count.CONTENT + 1, len(prints)), np.int64)
    seen, lines, order = np.zeros(len(prints), bool), [], [np.empty(0, np.int32)]
    for shard in (opener() for opener in shards):
        places = _places(prints, shard)
        kept = np.flatnonzero(places >= 0)
        is_word = shard.arrays["terms.length"][kept] == 0
        words, phrases = kept[is_word], kept[~is_word]
        if shard.kind != "entries":
            _add_counts(totals, shard, words, phrases, places)
        words, phrases = words[~seen[places[words]]], phrases[~seen[places[phrases]]]
        seen[places[kept]] = True
        text, spelled_terms = _spellings(shard, words, phrases)
        lines.append(text)
        order.append(places[spelled_terms])
    terms, line_numbers = Vocabulary.of_lines(b"".join(lines))
    numbers = np.empty(len(prints), np.int32)
    numbers[np.concatenate(order)] = line_numbers
    counts = np.zeros((len(terms), len(Count)), np.uint32)
    for column, values in enumerate(totals):
        counts[:, column] = saturated(np.bincount(numbers, values, len(terms)))
    return Census(terms, counts, prints, numbers)


def saturated(counts: np.ndarray) -> np.ndarray:
    return np.minimum(counts, np.iinfo(np.uint32).max).astype(np.uint32)


def _places(prints: Hashes, shard: Shard) -> Ints:
    return find(prints, shard.arrays["terms.prints"] >> WORTH_BITS)


def _worth_keeping(shards: Sequence[Opener]) -> Hashes:
    """In ascending order, the fingerprints of the terms whose worth in all shards reaches the bar."""
    slices = 1 + sum(len(opener().arrays["terms.prints"]) for opener in shards) // _SLICE
    edges = np.array([part * 2**64 // slices & ~_MOST_WORTH for part in range(1, slices)], np.uint64)
    kept, bar = np.empty(0, np.uint64), WORTH_KEEPING
    for part in range(slices):
        stored = (opener().arrays["terms.prints"] for opener in shards)
        entries = np.concatenate([_slice(prints, edges, part).copy() for prints in stored])
        entries.sort()
        starts = np.flatnonzero(run_starts(entries >> WORTH_BITS))
        worth = np.minimum(np.add.reduceat(entries & _MOST_WORTH, starts), _MOST_WORTH)
        kept = np.append(
            kept, entries[starts[worth >= bar]] >> WORTH_BITS << WORTH_BITS | worth[worth >= bar]
        )
        if len(kept) > MOST_TERMS:
            bar = int(np.partition(kept & _MOST_WORTH, -MOST_TERMS - 1)[-MOST_TERMS - 1]) + 1
            bar = min(bar, _MOST_WORTH)
            kept = kept[kept & _MOST_WORTH >= bar][:MOST_TERMS]
    return kept >> WORTH_BITS


def _slice(prints: Hashes, edges: Hashes, part: int) -> Hashes:
    start = np.searchsorted(prints, edges[part - 1]) if part else 0
    return prints[start : np.searchsorted(prints, edges[part]) if part < len(edges) else None]


def _add_counts(totals: Ints, shard: Shard, words: Ints, phrases: Ints, places: Ints) -> None:
    arrays = shard.arrays
    words = words[arrays["terms.start"][words] < len(shard.words)]
    tags = arrays["tag_counts"][arrays["terms.start"][words]].T
    nouns, names = arrays["terms.nouns"][phrases], arrays["terms.names"][phrases]
    for terms, column, counts in (
        (words, Count.FREQUENCY, tags.sum(axis=0)),
        (words, Count.NOUN, tags[kernels.NOUN]),
        (words, Count.PROPER, tags[kernels.NAME]),
        (words, Count.CONTENT, tags[: kernels.OTHER_OPEN].sum(axis=0)),
        (phrases, Count.FREQUENCY, nouns + names),
        (phrases, Count.NOUN, nouns),
        (phrases, Count.PROPER, names),
    ):
        totals[column][places[terms]] += counts


def _spellings(shard: Shard, words: Ints, phrases: Ints) -> tuple[bytes, Ints]:
    """A line for each of these terms, and the term of each line."""
    starts, lengths = shard.arrays["terms.start"], shard.arrays["terms.length"][phrases]
    implied = starts[words] >= len(shard.words)
    words, others = words[~implied], words[implied]
    runs = np.concatenate((starts[words], shard.arrays["lemmas"][ranges(starts[phrases], lengths)]))
    text = spelled(shard.words, runs, np.append(np.ones(len(words), np.uint8), lengths))
    more = Vocabulary(**under("implied", shard.arrays)).select(starts[others] - len(shard.words))
    return text + more.text.tobytes(), np.concatenate((words, phrases, others))
