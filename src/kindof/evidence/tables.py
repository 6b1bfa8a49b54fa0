"""What one source knows of its terms. An index and a starter pack hold the same tables.

terms     the vocabulary; every other table has a row per term, or refers to terms by their number
counts    a column per `Count`
hits      per term: `other`, `relation`, `count`, and the `location` of the first sentence that says so
senses    per term: `order` in its dictionary, `marginal`, `lead` (from running text), `location`
phrases   per sense: `other` and `role`, in the order of the definition
context   per term: the words seen most often near it (`other`), and in how many contexts (`count`)
vectors   `row` per term (-1 for none) into `topic` and `slot`
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np

from kindof.arrays import Ints, offsets, owners, ranges, take
from kindof.corpus.shard import Shard
from kindof.corpus.vocabulary import Vocabulary
from kindof.store import Arrays, Store, under

TABLES = Store("evidence table", 1)

NOUN_WORD, OTHER_WORD = 14, 15
"""Beside each `Role`: a content word of the definition, whatever its place."""
TOPIC, SLOT = 128, 64
"""Sizes of the vectors of what a term is found near, and of the slots that it fills."""


class Count(IntEnum):
    FREQUENCY = 0  # in running text
    NOUN = 1  # as a common noun
    PROPER = 2
    CONTENT = 3  # as a noun, adjective or verb
    IN_DEFINITIONS = 4  # in any definition
    AS_GENUS = 5  # senses that have it as their genus
    AS_HYPERNYM = 6  # terms that a pattern puts under it
    CONTEXTS = 7  # occurrences sampled


@dataclass(frozen=True)
class Tables:
    arrays: Arrays
    shards: Sequence[Path] = ()
    """The text behind the tables, where it is kept."""
    digest: str = ""
    """Names the content, for caches. Tables that hold only a vocabulary have none."""
    held: Shard | None = None
    """The text, where it is a single shard in memory."""
    borrows: bool = False
    """Whether the terms include the skeletons of other languages' words, with their senses translated."""

    @cached_property
    def terms(self) -> Vocabulary:
        return Vocabulary(**under("terms", self.arrays))

    @cached_property
    def tokens(self) -> int:
        return int(self.arrays["counts"][:, Count.CONTENT].sum(dtype=np.int64))

    def rows(self, table: str, numbers: Ints) -> tuple[Ints, Ints]:
        """The entries of some rows: for each, its row's place in `numbers` and its own place in the table."""
        bounds = self.arrays[f"{table}.bounds"]
        starts = take(bounds, numbers)
        lengths = take(bounds[1:], numbers) - starts
        return owners(lengths), ranges(starts, lengths)

    def columns(self, table: str, places: Ints, names: str) -> list[np.ndarray]:
        return [self.arrays[f"{table}.{name}"][places] for name in names.split()]


def table(name: str, rows: Ints, height: int, **columns: np.ndarray) -> dict[str, np.ndarray]:
    """The arrays of a table whose entries stand in the order of `rows`."""
    bounds = offsets(np.bincount(rows, minlength=height))
    return {f"{name}.bounds": bounds, **{f"{name}.{column}": values for column, values in columns.items()}}
