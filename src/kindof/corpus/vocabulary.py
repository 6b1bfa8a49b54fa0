"""A set of terms, numbered in the order of their 64-bit hashes, so that sets merge as sorted arrays do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from kindof.arrays import Ints, find, offsets, ranges
from kindof.store import Arrays

Hashes = NDArray[np.uint64]
LINE_FEED = 10


def hashed(keys: Iterable[str]) -> Hashes:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, keys)), np.uint64)


@dataclass(frozen=True)
class Vocabulary:
    hashes: Hashes
    text: NDArray[np.uint8]
    """The terms in UTF-8, a line each."""
    bounds: Ints

    @classmethod
    def of(cls, keys: Sequence[str]) -> tuple["Vocabulary", Ints]:
        """The distinct keys, and the number that each of `keys` has among them."""
        return cls.of_lines(np.frombuffer("\n".join([*keys, ""]).encode(), np.uint8))

    @classmethod
    def of_lines(cls, text: NDArray[np.uint8]) -> tuple["Vocabulary", Ints]:
        hashes = np.fromiter(map(xxh3_64_intdigest, text.tobytes().split(b"\n")[:-1]), np.uint64)
        bounds = np.concatenate(([0], np.flatnonzero(text == LINE_FEED) + 1))
        return cls(hashes, text, bounds)._distinct()

    @classmethod
    def union(cls, parts: Sequence["Vocabulary"]) -> tuple["Vocabulary", list[Ints]]:
        """All their terms, and for each part the new numbers of its own."""
        hashes = np.concatenate([part.hashes for part in parts])
        bounds = offsets(np.concatenate([np.diff(part.bounds) for part in parts]))
        whole, numbers = cls(hashes, np.concatenate([part.text for part in parts]), bounds)._distinct()
        return whole, np.split(numbers, np.cumsum(list(map(len, parts)))[:-1])

    def _distinct(self) -> tuple["Vocabulary", Ints]:
        distinct, numbers = np.unique(self.hashes, return_inverse=True)
        examples = np.empty(len(distinct), np.int64)
        examples[numbers] = np.arange(len(numbers))
        return self.select(examples), numbers

    def __len__(self) -> int:
        return len(self.hashes)

    def arrays(self) -> Arrays:
        return vars(self)

    def find(self, keys: Iterable[str]) -> NDArray[np.int32]:
        return find(self.hashes, hashed(keys))

    def select(self, numbers: Ints) -> "Vocabulary":
        starts = self.bounds[numbers]
        lengths = self.bounds[numbers + 1] - starts
        return Vocabulary(self.hashes[numbers], self.text[ranges(starts, lengths)], offsets(lengths))

    def keys(self, numbers: Ints | None = None) -> list[str]:
        chosen = self if numbers is None else self.select(numbers)
        return chosen.text.tobytes().decode().split("\n")[:-1]

    def word_counts(self) -> Ints:
        spaces = np.searchsorted(np.flatnonzero(self.text == ord(" ")), self.bounds)
        return np.diff(spaces) + 1

    def phrases(self, words: Ints, lengths: Ints) -> tuple["Vocabulary", Ints]:
        """As `of`, for phrases given as runs of this vocabulary's numbers."""
        joined = self.select(words)
        joined.text[joined.bounds[1:] - 1] = ord(" ")
        joined.text[joined.bounds[offsets(lengths)[1:]] - 1] = LINE_FEED
        return Vocabulary.of_lines(joined.text)
