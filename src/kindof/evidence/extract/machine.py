"""A backtracking machine that runs compiled expressions over the tokens of a passage."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindof.compiling import inlined, kernel
from kindof.corpus.passage import Passage
from kindof.evidence.extract.expressions import EDGE, SHAPES
from kindof.evidence.findings import Spans

Ints = NDArray[np.int32]
Symbols = NDArray[np.int16]

TEST = 0  # Go to `then`, a step further, if the token at the offset is in a set; else to `otherwise`.
FORK = 1  # Go to `then`, leaving a way back to `otherwise`.
ENTER = 2  # The same, at the start of a group.
COMMIT = 3  # Forget the ways back into the group. After a look-around, return to where it started.
OPEN = 4  # A capture starts.
CLOSE = 5  # The innermost capture ends.
DONE = 6
FAIL = -1  # An address: take the latest way back.

PATIENCE = 20_000
"""The instructions that one attempt may take, which keeps time linear in the length of any text."""


@dataclass(frozen=True)
class Program:
    code: Ints
    """A row per instruction: operation, argument, then, otherwise, offset, step."""
    tests: NDArray[np.uint64]
    """By symbol and test, a bit for each tag and shape that passes."""
    entries: Ints
    """By symbol, the address at which to start after such a token."""
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Captures:
    """A row per capture, in the order in which they opened."""

    labels: tuple[str, ...]
    region: Ints
    label: Ints
    parent: Ints
    """The row of the capture around this one, or -1."""
    span: Spans

    def named(self, label: str) -> NDArray[np.intp]:
        return np.flatnonzero(self.values({label: 1}, 0)[self.label])

    def values(self, by_label: dict[str, int], default: int = -1) -> NDArray[np.int8]:
        """A table to index with `label`."""
        return np.array([by_label.get(label, default) for label in self.labels], np.int8)


def run(program: Program, passage: Passage, symbols: Symbols, regions: Spans) -> Captures:
    """Try the program after each token of each region, and at its start, which counts as an EDGE token.

    `symbols` gives the symbol of each of the passage's words. No match reaches outside its region.
    """
    tokens = (symbols, passage.lemmas, passage.tags, passage.shapes)
    regions = np.ascontiguousarray(regions, np.int32)
    room = len(passage.lemmas)
    while True:
        rows = np.empty((room + PATIENCE, 5), np.int32)
        stacks = np.empty((PATIENCE, 4), np.int32), np.empty((PATIENCE, 2), np.int32)
        count = _scan(program.code, program.tests, program.entries, *tokens, regions, *stacks, rows)
        if count >= 0:
            region, label, parent = rows[:count, :3].T
            return Captures(program.labels, region, label, parent, rows[:count, 3:])
        room = 2 * len(rows)


@kernel
def _scan(
    code: Ints,
    tests: NDArray[np.uint64],
    entries: Ints,
    symbols: Symbols,
    lemmas: Ints,
    tags: NDArray[np.uint8],
    shapes: NDArray[np.uint8],
    regions: Spans,
    ways_back: Ints,
    marks: Ints,
    rows: Ints,
) -> int:
    """Fill `rows` and return their number, or -1 if they are too few."""
    count = 0
    triggered = False
    for symbol in range(EDGE + 1, len(entries)):
        triggered |= entries[symbol] != FAIL
    for region in range(len(regions)):
        low, high = np.int64(regions[region, 0]), np.int64(regions[region, 1])
        for origin in range(low, (high if triggered else low) + 1):
            address = np.int64(entries[symbols[lemmas[origin - 1]] if origin > low else EDGE])
            if address == FAIL:
                continue
            position, marked, depth, matched = np.int64(origin), np.int64(0), 0, False
            for _ in range(PATIENCE):
                if address == FAIL:
                    if depth == 0:
                        break
                    depth -= 1
                    address, position = np.int64(ways_back[depth, 0]), np.int64(ways_back[depth, 1])
                    marked = np.int64(ways_back[depth, 2])
                    continue
                here = np.uint64(address)  # Unsigned indices spare a check for negative ones.
                operation, argument, address = code[here, 0], code[here, 1], np.int64(code[here, 2])
                if operation == TEST:
                    at = position + code[here, 4]
                    if low <= at < high:
                        token = np.uint64(at)
                        passing = tests[np.uint32(symbols[np.uint32(lemmas[token])]), np.uint32(argument)]
                        passing >>= np.uint64(tags[token] * SHAPES + shapes[token])
                    else:
                        passing = tests[EDGE, argument]
                    if passing & np.uint64(1):
                        position += code[here, 5]
                    else:
                        address = np.int64(code[here, 3])
                elif operation <= ENTER:
                    ways_back[depth, 0], ways_back[depth, 1] = code[here, 3], position
                    ways_back[depth, 2], ways_back[depth, 3] = marked, operation
                    depth += 1
                elif operation == COMMIT:
                    depth -= 1
                    while ways_back[depth, 3] != ENTER:
                        depth -= 1
                    if argument:
                        position = np.int64(ways_back[depth, 1])
                elif operation == DONE:
                    matched = True
                    break
                else:
                    marks[marked, 0], marks[marked, 1] = (argument if operation == OPEN else -1), position
                    marked += 1
            if matched:
                if count + marked > len(rows):
                    return -1
                count = _write_captures(marks, marked, region, rows, count)
    return count


@inlined
def _write_captures(marks: Ints, marked: np.int64, region: int, rows: Ints, count: int) -> int:
    inside = -1
    for mark in range(marked):
        label, position = marks[mark, 0], marks[mark, 1]
        if label >= 0:
            rows[count, 0], rows[count, 1], rows[count, 2], rows[count, 3] = region, label, inside, position
            inside = count
            count += 1
        else:
            opened = rows[inside, 3]  # Matching leftwards, a capture opens at its end.
            rows[inside, 3], rows[inside, 4] = min(opened, position), max(opened, position)
            inside = rows[inside, 2]
    return count
