"""The pass over one shard that samples every term's contexts, and leaves them in a scratch file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numba import uint32, uint64
from numpy.typing import NDArray

from kindof.arrays import Ints, offsets
from kindof.compiling import inlined, kernel
from kindof.corpus.corpus import read_shard
from kindof.corpus.kernels import OPENS, PUNCT, STARTS, VERB, Bytes, Int32s, find_ascending
from kindof.corpus.phrases import Gazetteer
from kindof.corpus.vocabulary import Hashes
from kindof.store import Arrays, Store, nested, under

SCRATCH = Store("scratch file", 1, durable=False)
WINDOW = 10
"""The 2020 paper's words on each side of a term (section 3.2)."""
UNLISTED, OUTSIDE = 0xFFFE, 0xFFFF
"""In a window: a word that has no column, and a place beyond the document."""
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)

Columns = NDArray[np.uint16]


@dataclass(frozen=True)
class Plan:
    """What to look for. A row is a term whose contexts are wanted, a column a word that counts in them."""

    words: Hashes
    """In ascending order, all that have a row or a column."""
    word_rows: Int32s
    word_columns: Columns
    phrases: Gazetteer
    chances: NDArray[np.uint32]
    """For each row, how many in 2**31 of its occurrences are sampled."""

    def write(self, path: Path) -> None:
        arrays = {name: value for name, value in vars(self).items() if name != "phrases"}
        SCRATCH.write(path, {**nested("plan", arrays), **nested("phrases", vars(self.phrases))})

    @classmethod
    def read(cls, path: Path) -> "Plan":
        arrays = SCRATCH.read(path).arrays
        return cls(phrases=Gazetteer(**under("phrases", arrays)), **under("plan", arrays))


@dataclass(frozen=True)
class Job:
    plan: Path
    shard: Path
    position: int
    """How many tokens come before the shard. It alone decides the sample, however the text is cut."""
    out: Path


def write_windows(job: Job) -> tuple[Ints, Ints]:
    """For each row, how many contexts were written, and how often it occurs if it is a phrase."""
    plan, shard = Plan.read(job.plan), read_shard(job.shard)
    arrays, phrases = sample_windows(plan, shard.words.hashes, shard.arrays, job.position)
    SCRATCH.write(job.out, arrays)
    return np.diff(arrays["bounds"]), phrases


def sample_windows(plan: Plan, words: Hashes, shard: Arrays, position: int) -> tuple[Arrays, Ints]:
    lemmas, tags, height = shard["lemmas"], shard["tags"], len(plan.chances)
    places = find_ascending(plan.words, words)
    rows, columns = (
        np.append(plan.word_rows, np.int32(-1))[places],
        np.append(plan.word_columns, UNLISTED)[places],
    )
    chances = np.append(plan.chances, np.uint32(0))
    matches = plan.phrases.find(words, lemmas, tags)

    stream = np.empty(len(lemmas) + WINDOW * (int(shard["opens"].sum()) + 1), np.uint16)
    drawn = np.empty((len(lemmas) + len(matches) + 1, 3), np.int32)
    lookup = (rows, chances[rows], columns.astype(np.uint16))
    drawn = drawn[: _draw(lemmas, tags, *lookup, matches, chances, np.uint64(position), stream, drawn)]
    bounds = offsets(np.bincount(drawn[:, 0], minlength=height)).astype(np.int32)
    windows = np.empty((len(drawn), 2 * WINDOW), np.uint16)
    _sort_by_row(drawn, stream, bounds.copy(), windows)
    return {"bounds": bounds, "windows": windows}, np.bincount(matches[:, 0], minlength=height)


@inlined
def _lot(position: np.uint64, token: int) -> np.uint64:
    """A number below 2**31. Those of any evenly spaced tokens are evenly spread."""
    return (position + uint64(token)) * _GOLDEN >> uint64(33)


@kernel
def _draw(
    lemmas: Int32s,
    tags: Bytes,
    rows: Int32s,
    word_chances: NDArray[np.uint32],
    columns: Columns,
    matches: Int32s,
    chances: NDArray[np.uint32],
    position: np.uint64,
    stream: Columns,
    drawn: Int32s,
) -> int:
    """Fill `stream` with the text's columns, without punctuation and with a gap around each document.

    Fill `drawn` with the row, start and end there of each sampled occurrence, and return their number.
    Each token is written and then kept or not, which is quicker than branching.
    """
    size = count = match = 0
    for token in range(len(lemmas) + 1):
        if token == len(lemmas) or tags[token] >= OPENS:
            for _ in range(WINDOW):
                stream[size] = OUTSIDE
                size += 1
            if token == len(lemmas):
                break
        while match < len(matches) and matches[match, 1] == token:
            end = size
            for inner in range(token, matches[match, 2]):
                end += tags[inner] % STARTS != PUNCT
            drawn[count, 0], drawn[count, 1], drawn[count, 2] = matches[match, 0], size, end
            count += _lot(position, token) < chances[matches[match, 0]]
            match += 1
        lemma, tag, here = uint32(lemmas[token]), tags[token] % STARTS, uint32(count)
        drawn[here, 0], drawn[here, 1], drawn[here, 2] = rows[lemma], size, size + 1
        count += (tag <= VERB) & (_lot(position, token) < word_chances[lemma])
        stream[uint32(size)] = columns[lemma]
        size += tag != PUNCT
    return count


@kernel
def _sort_by_row(drawn: Int32s, stream: Columns, cursors: Int32s, windows: Columns) -> None:
    """A counting sort that copies out each window."""
    for item in range(len(drawn)):
        row = uint32(drawn[item, 0])
        place, before, after = uint32(cursors[row]), drawn[item, 1] - WINDOW, drawn[item, 2]
        for word in range(WINDOW):
            windows[place, word] = stream[uint32(before + word)]
            windows[place, WINDOW + word] = stream[uint32(after + word)]
        cursors[row] += 1
