"""A set of terms, numbered in the order of their 64-bit hashes, so that sets merge as sorted arrays do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from kindof.arrays import Ints, find, offsets, ranges
from kindof.corpus.sorting import distinct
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
    def of(cls, keys: Sequence[str]) -> tuple["Vocabulary", NDArray[np.int32]]:
        """The distinct keys, and the number that each of `keys` has among them."""
        hashes = hashed(keys)
        firsts, numbers = distinct(hashes)
        chosen = np.fromiter(keys, object, len(keys))[firsts].tolist()
        return cls.ordered(hashes[firsts], "\n".join([*chosen, ""]).encode()), numbers

    @classmethod
    def of_lines(cls, data: bytes) -> tuple["Vocabulary", NDArray[np.int32]]:
        hashes = np.fromiter(map(xxh3_64_intdigest, data.split(b"\n")[:-1]), np.uint64)
        firsts, numbers = distinct(hashes)
        return cls.ordered(hashes, data).select(firsts), numbers

    @classmethod
    def ordered(cls, hashes: Hashes, lines: bytes) -> "Vocabulary":
        """Takes the terms as they stand. Only if their hashes ascend can they be found."""
        text = np.frombuffer(lines, np.uint8)
        return cls(hashes, text, np.append(0, np.flatnonzero(text == LINE_FEED) + 1))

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
