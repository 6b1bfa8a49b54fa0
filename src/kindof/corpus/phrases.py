"""Phrases as runs of tokens: told apart by a fingerprint of their words, and spelled out only if kept."""

from dataclasses import dataclass

import numpy as np
from numba import uint32, uint64

from kindof.arrays import Ints, offsets, owners
from kindof.compiling import inlined, kernel
from kindof.corpus.kernels import STARTS, Bytes, Int32s
from kindof.corpus.sorting import distinct
from kindof.corpus.vocabulary import LINE_FEED, Hashes, hashed

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SPACE = ord(" ")


def fingerprints(hashes: Hashes, words: Int32s, starts: Ints, lengths: Ints) -> Hashes:
    """Of runs of `words`, which point into `hashes`. A single word's is its hash."""
    prints = np.empty(len(starts), np.uint64)
    _fingerprint(hashes, words, starts.astype(np.int32), lengths.astype(np.int32), prints)
    return prints


def spelled(letters: Bytes, starts: Ints, ends: Ints, lengths: Ints) -> bytes:
    """A line for each run of words. A word is a line of `letters`, and the runs stand end to end."""
    text = np.empty(int((ends - starts).sum()), np.uint8)
    _spell(letters, starts.astype(np.int32), ends.astype(np.int32), lengths.astype(np.int32), text)
    return text.tobytes()


@dataclass(frozen=True)
class Gazetteer:
    """Finds a set of phrases in one pass over a text."""

    prints: Hashes
    """In ascending order, the fingerprints of the phrases and of their beginnings."""
    numbers: Int32s
    """The phrase that each stands for, or -1."""
    buckets: Int32s
    """Where the fingerprints with the same top bits start."""
    bits: Bytes
    """A bit for each value of their low bits: small enough for the processor's cache."""

    @classmethod
    def of(cls, keys: list[str], numbers: Ints) -> "Gazetteer":
        lengths = np.fromiter((key.count(" ") + 1 for key in keys), np.int64, len(keys))
        hashes, bounds = hashed(" ".join(keys).split(" ") if keys else []), offsets(lengths)
        words, phrase = np.arange(len(hashes), dtype=np.int32), owners(lengths)
        sizes = words + 1 - bounds[phrase]
        prints = fingerprints(hashes, words, bounds[phrase], sizes)
        firsts, places = distinct(prints)
        found = np.full(len(firsts), -1, np.int32)
        found[places[bounds[1:] - 1]] = numbers
        longer = sizes[firsts] > 1
        prints, found = prints[firsts][longer], found[longer]
        scale = len(prints).bit_length()
        buckets = offsets(
            np.bincount((prints >> np.uint64(63 - scale)).astype(np.int64), minlength=2 << scale)
        )
        bits = np.zeros(32 << scale, bool)
        bits[prints % np.uint64(len(bits))] = True
        return cls(prints, found, buckets.astype(np.int32), np.packbits(bits, bitorder="little"))

    def find(self, words: Hashes, lemmas: Int32s, tags: Bytes) -> Int32s:
        """A row per match within a sentence, in the order of the text: phrase, first token, end token."""
        shift, room = np.uint64(65 - (len(self.buckets) - 1).bit_length()), len(lemmas)
        while True:
            starts, found = np.empty(4096, np.int32), np.empty((room, 3), np.int32)
            tables = self.prints, self.numbers, self.buckets, self.bits
            count = _find(*tables, shift, words, lemmas, tags, starts, found)
            if count >= 0:
                return found[:count]
            room *= 2


@inlined
def _extended(fingerprint: np.uint64, word: np.uint64) -> np.uint64:
    return (fingerprint ^ fingerprint >> uint64(29)) * _ODD + word


@kernel
def _fingerprint(hashes: Hashes, words: Int32s, starts: Int32s, lengths: Int32s, prints: Hashes) -> None:
    for run in range(len(starts)):
        fingerprint = uint64(0)
        for token in range(starts[run], starts[run] + lengths[run]):
            fingerprint = _extended(fingerprint, hashes[words[token]])
        prints[run] = fingerprint


@kernel
def _spell(letters: Bytes, starts: Int32s, ends: Int32s, lengths: Int32s, text: Bytes) -> None:
    size = first = 0
    for length in lengths:
        for place in range(first, first + length):
            for at in range(starts[place], ends[place]):
                text[size] = letters[at]
                size += 1
            text[size - 1] = _SPACE
        text[size - 1] = LINE_FEED
        first += length


@kernel
def _find(
    prints: Hashes,
    numbers: Int32s,
    buckets: Int32s,
    bits: Bytes,
    shift: np.uint64,
    hashes: Hashes,
    lemmas: Int32s,
    tags: Bytes,
    starts: Int32s,
    found: Int32s,
) -> int:
    """A first loop with no branch picks the few tokens at which a phrase may start."""
    count, mask = 0, uint64(len(bits) - 1)
    for batch in range(0, len(lemmas) - 1, len(starts)):
        held, following = uint64(0), hashes[lemmas[batch]]
        for start in range(batch, min(batch + len(starts), len(lemmas) - 1)):
            word, following = following, hashes[uint32(lemmas[uint32(start + 1)])]
            pair = _extended(word, following)
            starts[held] = start
            held += bits[pair >> uint64(3) & mask] >> (pair & uint64(7)) & uint64(1)
        for candidate in range(np.int64(held)):
            start = starts[candidate]
            fingerprint = hashes[lemmas[start]]
            for last in range(start + 1, len(lemmas)):
                fingerprint = _extended(fingerprint, hashes[lemmas[last]])
                if not bits[fingerprint >> uint64(3) & mask] >> (fingerprint & uint64(7)) & uint64(1):
                    break
                place, end = buckets[fingerprint >> shift], buckets[(fingerprint >> shift) + uint64(1)]
                while place < end and prints[place] != fingerprint:
                    place += 1
                if place == end or tags[last] >= STARTS:
                    break
                if numbers[place] >= 0:
                    if count == len(found):
                        return -1
                    found[count, 0], found[count, 1], found[count, 2] = numbers[place], start, last + 1
                    count += 1
    return count
