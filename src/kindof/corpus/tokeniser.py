"""Bytes to numbered word forms in one pass: `language.tokens.TOKEN`, compiled."""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import uint32, uint64
from numpy.typing import NDArray

from kindof.arrays import Ints, ranges
from kindof.compiling import inlined, kernel

Bytes = NDArray[np.uint8]

SPACE, SIGN, WORD, HYPHEN, APOSTROPHE, WIDE = range(6)
_ODD, _ONE = np.uint64(0x9E3779B97F4A7C15), np.uint64(1)
_BATCH = 4096
"""Tokens are numbered in a loop of their own, so that the processor can wait for many slots at once."""


@dataclass(frozen=True)
class Tokens:
    numbers: NDArray[np.int32]
    """For each token, the number of its form. Forms are numbered in order of first appearance."""
    offsets: NDArray[np.int32]
    """For each token, its first byte."""
    digests: NDArray[np.uint64]
    """For each form, a hash of it."""
    spans: NDArray[np.int32]
    """For each form, the first byte and the end of its first token."""
    text: bytes

    def forms(self, numbers: Ints) -> list[str]:
        starts, ends = self.spans[numbers].T
        lines = np.frombuffer(self.text, np.uint8)[ranges(starts, ends + 1 - starts)]
        lines[np.cumsum(ends + 1 - starts) - 1] = ord("\n")
        return str(lines.data, "utf-8").split("\n")[:-1]


def tokenise(data: bytes, *, by_line: bool = False) -> Tokens:
    """`data` is valid UTF-8 that ends in a line feed. With `by_line`, each line is one token."""
    text, classes = np.frombuffer(data, np.uint8), _classes(by_line)
    by_byte = np.append(classes[:0x80], np.full(0x80, WIDE, np.uint8))
    # Room for the worst case costs nothing: pages that are never written are never allocated.
    numbers, offsets = np.empty(len(text), np.int32), np.empty(len(text) + 1, np.int32)
    batch, room = np.empty((_BATCH + 1, 2), np.uint64), 1 << min(len(text).bit_length() + 1, 19)
    while True:
        slots, digests, spans = np.zeros(room, np.int32), np.empty(room, np.uint64), np.empty((room, 2), "i4")
        count, forms = _scan(text, by_byte, classes, batch, slots, digests, spans, numbers, offsets)
        if count >= 0:
            return Tokens(numbers[:count], offsets[:count], digests[1:forms], spans[1:forms], data)
        room *= 4


@cache
def _classes(by_line: bool) -> Bytes:
    """The class of every code point."""
    classes = np.full(sys.maxunicode + 1, WORD, np.uint8)
    if not by_line:
        characters = np.arange(len(classes), dtype=np.uint32).view("U1")
        classes[~np.strings.isalnum(characters)] = SIGN
        classes[np.strings.isspace(characters)] = SPACE
        classes[[*range(0x300, 0x370), 0xAD]] = WORD
        classes[list(map(ord, "-\u2010\u2011"))] = HYPHEN
        classes[list(map(ord, "'’"))] = APOSTROPHE
    classes[ord("\n")] = SPACE
    return classes


@inlined
def _character(text: Bytes, at: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The code point at a byte, and where the next starts. Unsigned indices spare a test for sign."""
    code = uint64(text[at])
    at += _ONE
    if code >= 0x80:
        following = 1 if code < 0xE0 else 2 if code < 0xF0 else 3
        code &= uint64(0x3F >> following)
        for _ in range(following):
            code = code << uint64(6) | uint64(text[at] & 0x3F)
            at += _ONE
    return code, at


@kernel
def _scan(
    text: Bytes,
    by_byte: Bytes,
    classes: Bytes,
    batch: NDArray[np.uint64],
    slots: NDArray[np.int32],
    digests: NDArray[np.uint64],
    spans: NDArray[np.int32],
    numbers: NDArray[np.int32],
    offsets: NDArray[np.int32],
) -> tuple[int, int]:
    """Returns the number of tokens and one more than that of forms, or -1 once `slots` is half full.

    Nobody can foretell where a word ends, so that takes no branch: the token so far is written at each
    character, and the place to write at moves on when it is complete.
    """
    mask = uint64(len(slots) - 1)
    count = at = start = digest = in_word = in_token = uint64(0)
    forms = 1
    while at < uint64(len(text)):
        held = uint64(0)
        while held < uint64(_BATCH) and at < uint64(len(text)):
            code, after = uint64(text[at]), at + _ONE
            kind = by_byte[code]
            joins = in_word & uint64(kind == WORD)
            if kind >= HYPHEN:
                code, after = _character(text, at)
                kind = classes[code]
                inner = kind >= HYPHEN and classes[_character(text, after)[0]] == WORD
                joins = in_word & uint64(inner or kind == WORD)
                kind = np.uint8(WORD) if joins and kind == HYPHEN else kind
            batch[held, 0], batch[held, 1], offsets[count + held] = digest, at, start
            held += in_token ^ joins
            keep = uint64(0) - joins
            digest, start = (digest & keep ^ code) * _ODD, start & keep | at & ~keep
            in_word, in_token, at = uint64(kind == WORD), uint64(kind != SPACE), after

        for token in range(np.int64(held)):
            wanted = batch[token, 0]
            slot = wanted >> uint64(36) & mask
            while slots[slot] and digests[uint32(slots[slot])] != wanted:
                slot = (slot + _ONE) & mask
            if not slots[slot]:
                if 2 * forms > len(slots):
                    return -1, 0
                slots[slot], digests[forms] = forms, wanted
                spans[forms, 0], spans[forms, 1] = offsets[count], batch[token, 1]
                forms += 1
            numbers[count] = slots[slot] - 1
            count += _ONE
    return int(np.int64(count)), forms
