"""A shard: some megabytes of text with its tokens and postings, built alone and then only read.

Positions count from the start of the shard, so 32 bits hold them whatever the size of the corpus.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof.arrays import Ints
from kindof.corpus.chunk import Kind
from kindof.corpus.vocabulary import Vocabulary
from kindof.store import Arrays, Store, under

SHARD = Store("shard", 1)


@dataclass(frozen=True)
class Shard:
    arrays: Arrays
    kind: Kind
    sources: list[str]
    """The file that each chunk came from."""

    @cached_property
    def words(self) -> Vocabulary:
        return Vocabulary(**under("words", self.arrays))

    def sentences_at(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.arrays["sentences"], tokens.astype(np.int32), side="right") - 1

    def sentence(self, number: int) -> tuple[str, str]:
        """The text and its source. A dictionary's sentence is its whole entry."""
        bounds, text = self.arrays["sentence_bytes"], self.arrays["text"]
        last = number + 1
        if self.kind == "entries":
            while not self._opens(number):
                number -= 1
            while last < len(bounds) - 1 and not self._opens(last):
                last += 1
        lines = text[bounds[number] : bounds[last]].tobytes().decode().strip().split("\n")
        shown = " ".join(line.partition("\t")[0] if self.kind == "tagged" else line for line in lines)
        chunk = np.searchsorted(self.arrays["chunk_sentences"], number, side="right") - 1
        return " ".join(shown.replace("\t", ": " if self.kind == "entries" else " ").split()), self.sources[
            chunk
        ]

    def _opens(self, sentence: int) -> bool:
        return bool(self.arrays["opens"][sentence])
