"""One vocabulary for all shards, with its counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import Ints, ranges, take
from kindof.compiling import kernel
from kindof.corpus.kernels import CLOSED, NAME, NOUN, OTHER_CONTENT, OTHER_OPEN, find_ascending
from kindof.corpus.phrases import spelled
from kindof.corpus.shard import Shard
from kindof.corpus.vocabulary import Hashes, Vocabulary
from kindof.evidence.harvest import WORTH, WORTH_KEEPING
from kindof.evidence.tables import Count
from kindof.parallel import Map
from kindof.store import under

Opener = Callable[[], Shard]

MOST_TERMS = 4_000_000
"""Past this many, the bar that a term must reach is raised."""
_SLICE, _MOST_SLICES = 1_000_000, 64
"""Shards' terms are added up a range of fingerprints at a time, about this many in all.

Each slice opens every shard, so their number has a limit.
"""


@dataclass(frozen=True)
class Census:
    terms: Vocabulary
    counts: NDArray[np.uint32]
    prints: Hashes
    numbers: Ints
    """The term that each of `prints` stands for."""

    def numbers_of(self, shard: Shard) -> Ints:
        """For each term of the shard its number here, or -1. So that -1 maps to itself, it comes last too."""
        return np.append(take(self.numbers, _places(self.prints, shard), -1), np.int32(-1))


def take_census(shards: Sequence[Opener], run: Map) -> Census:
    prints = _worth_keeping(shards, run)
    totals = np.zeros((len(prints), Count.CONTENT + 1), np.int64)
    seen, lines, order = np.zeros(len(prints), bool), [], [np.empty(0, np.int32)]
    for shard, kept, places in run(partial(_kept_terms, prints), shards):
        arrays = shard.arrays
        if shard.kind != "entries":
            spans = arrays["terms.start"], arrays["terms.length"]
            uses = arrays["terms.nouns"], arrays["terms.names"]
            _add_counts(kept, places, *spans, *uses, arrays["tag_counts"], totals)
        new = ~seen[places]
        seen[places] = True
        text, line_terms = _spellings(shard, kept[new])
        lines.append(text)
        order.append(places[new][line_terms])
    terms, line_numbers = Vocabulary.of_lines(b"".join(lines))
    numbers = np.empty(len(prints), np.int32)
    numbers[np.concatenate(order)] = line_numbers
    counts = np.zeros((len(terms), len(Count)), np.uint32)
    for column, values in enumerate(totals.T):
        counts[:, column] = saturated(np.bincount(numbers, values, len(terms)))
    return Census(terms, counts, prints, numbers)


def saturated(counts: np.ndarray) -> np.ndarray:
    return np.minimum(counts, np.iinfo(np.uint32).max).astype(np.uint32)


def _places(prints: Hashes, shard: Shard) -> Ints:
    return find_ascending(prints, shard.arrays["terms.prints"] & ~WORTH)


def _kept_terms(prints: Hashes, opener: Opener) -> tuple[Shard, Ints, Ints]:
    """The shard, those of its terms that are among `prints`, and their places there."""
    places = _places(prints, shard := opener())
    kept = np.flatnonzero(places >= 0)
    return shard, kept, places[kept]


def _worth_keeping(shards: Sequence[Opener], run: Map) -> Hashes:
    """In ascending order, the fingerprints of the terms whose worth in all shards reaches the bar."""
    slices = min(1 + sum(len(opener().arrays["terms.prints"]) for opener in shards) // _SLICE, _MOST_SLICES)
    edges = np.array([part * 2**64 // slices for part in range(1, slices)], np.uint64) & ~WORTH

    def added_up(part: int) -> Hashes:
        entries = np.concatenate(
            [_slice(opener().arrays["terms.prints"], edges, part).copy() for opener in shards]
        )
        entries.sort()
        return entries[: _add_worth(entries)]

    kept, bar = np.empty(0, np.uint64), WORTH_KEEPING
    for entries in run(added_up, range(slices)):
        kept = np.append(kept, entries[entries & WORTH >= bar])
        if len(kept) > MOST_TERMS:
            bar = int(np.partition(kept & WORTH, -MOST_TERMS - 1)[-MOST_TERMS - 1]) + 1
            bar = min(bar, int(WORTH))
            kept = kept[kept & WORTH >= bar][:MOST_TERMS]
    return kept & ~WORTH


def _slice(prints: Hashes, edges: Hashes, part: int) -> Hashes:
    start = np.searchsorted(prints, edges[part - 1]) if part else 0
    return prints[start : np.searchsorted(prints, edges[part]) if part < len(edges) else None]


def _spellings(shard: Shard, terms: Ints) -> tuple[bytes, Ints]:
    """A line for each of these terms, and for each line its place in `terms`."""
    starts, lengths = shard.arrays["terms.start"][terms], shard.arrays["terms.length"][terms]
    is_implied = (lengths == 0) & (starts >= len(shard.words))
    words, phrases, implied = map(np.flatnonzero, ((lengths == 0) & ~is_implied, lengths, is_implied))
    runs = np.append(starts[words], shard.arrays["lemmas"][ranges(starts[phrases], lengths[phrases])])
    bounds, lengths = shard.words.bounds, np.append(np.ones(len(words), np.uint8), lengths[phrases])
    text = spelled(shard.words.text, bounds[runs], bounds[runs + 1], lengths)
    more = Vocabulary(**under("implied", shard.arrays)).select(starts[implied] - len(shard.words))
    return text + more.text.tobytes(), np.concatenate((words, phrases, implied))


@kernel
def _add_worth(entries: Hashes) -> int:
    """In place, make one entry of each run that has the same fingerprint. Returns how many are left."""
    size = 0
    for entry in entries:
        if size and entry | WORTH == entries[size - 1] | WORTH:
            entries[size - 1] = min(entries[size - 1] & WORTH, WORTH - (entry & WORTH)) + entry
        else:
            entries[size] = entry
            size += 1
    return size


@kernel
def _add_counts(
    terms: Ints, places: Ints, starts: Ints, lengths: Ints, nouns: Ints, names: Ints, tags: Ints, totals: Ints
) -> None:
    for number in range(len(terms)):
        term, place = terms[number], places[number]
        noun, name, content, frequency = nouns[term], names[term], 0, nouns[term] + names[term]
        if lengths[term] == 0 and starts[term] < len(tags):
            word = starts[term]
            noun, name = tags[word, NOUN], tags[word, NAME]
            content = noun + name + tags[word, OTHER_CONTENT]
            frequency = content + tags[word, OTHER_OPEN] + tags[word, CLOSED]
        totals[place, Count.FREQUENCY.value] += frequency
        totals[place, Count.NOUN.value] += noun
        totals[place, Count.PROPER.value] += name
        totals[place, Count.CONTENT.value] += content
