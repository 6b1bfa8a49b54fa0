"""Bytes to numbered word forms in one pass: `language.tokens.TOKEN`, compiled."""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import uint64
from numpy.typing import NDArray

from kindof.compiling import inlined, kernel

Bytes = NDArray[np.uint8]

SPACE, SIGN, WORD, HYPHEN, APOSTROPHE = range(5)
_FNV_OFFSET, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
_ONE = np.uint64(1)
_BATCH = 4096
"""Tokens are looked up in a loop of their own, so that the processor can wait for many slots at once."""


@dataclass(frozen=True)
class Tokens:
    forms: list[str]
    """The distinct forms, in order of first appearance."""
    numbers: NDArray[np.int32]
    """For each token, its place in `forms`."""
    offsets: NDArray[np.int32]
    """For each token, its first byte."""


def tokenise(data: bytes, *, by_line: bool = False) -> Tokens:
    """`data` is valid UTF-8 that ends in a line feed. With `by_line`, each line is one token."""
    text = np.frombuffer(data, np.uint8)
    # Room for the worst case costs nothing: pages that are never written are never allocated.
    numbers, offsets = np.empty(len(text), np.int32), np.empty(len(text), np.int32)
    forms, batch = np.empty(2 * len(text), np.uint8), np.empty((_BATCH, 2), np.uint64)
    room = 1 << min(len(text).bit_length(), 19)
    while True:
        slots = np.zeros((room, 2), np.uint64)
        count, size = _scan(text, _classes(by_line), slots, batch, forms, numbers, offsets)
        if count >= 0:
            return Tokens(str(forms[:size].data, "utf-8").split("\n")[:-1], numbers[:count], offsets[:count])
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
    """The code point at a byte, and where the next starts. Unsigned indices spare a test for negative ones."""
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
    classes: Bytes,
    slots: NDArray[np.uint64],
    batch: NDArray[np.uint64],
    forms: Bytes,
    numbers: NDArray[np.int32],
    offsets: NDArray[np.int32],
) -> tuple[int, int]:
    """Returns the number of tokens and the bytes of `forms` used, or -1 once `slots` is half full."""
    mask, end = uint64(len(slots) - 1), uint64(0)
    count = distinct = size = 0
    while end < uint64(len(text)):
        held = 0
        while held < _BATCH and end < uint64(len(text)):
            start = end
            code, end = _character(text, start)
            kind = classes[code]
            if kind == SPACE:
                continue
            digest = (_FNV_OFFSET ^ code) * _FNV_PRIME
            while kind == WORD:
                code, after = _character(text, end)
                kind = classes[code]
                if kind != WORD:
                    if kind < HYPHEN or classes[_character(text, after)[0]] != WORD:
                        break
                    kind = SIGN if kind == APOSTROPHE else WORD
                digest, end = (digest ^ code) * _FNV_PRIME, after
            batch[held, 0], batch[held, 1], offsets[count + held] = digest | _ONE << uint64(63), end, start
            held += 1
            end += uint64(classes[text[end]] == SPACE and text[end] < 0x80)

        for token in range(held):
            digest = batch[token, 0]
            slot = (digest ^ digest >> uint64(29)) & mask
            while slots[slot, 0] != digest:
                if slots[slot, 0]:
                    slot = (slot + _ONE) & mask
                    continue
                if 2 * distinct >= len(slots):
                    return -1, 0
                slots[slot, 0], slots[slot, 1] = digest, distinct
                distinct += 1
                for at in range(offsets[count], np.int64(batch[token, 1])):
                    forms[size] = text[at]
                    size += 1
                forms[size] = 10
                size += 1
            numbers[count] = slots[slot, 1]
            count += 1
    return count, size
