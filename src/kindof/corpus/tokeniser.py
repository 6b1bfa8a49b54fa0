"""Bytes to numbered word forms in one pass: `language.tokens.TOKEN`, compiled."""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]

SPACE, SIGN, WORD, HYPHEN, APOSTROPHE = range(5)
_FNV_OFFSET, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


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
    forms, hashes = np.empty(2 * len(text), np.uint8), np.empty(len(text), np.uint64)
    classes, slots = _classes(by_line), np.full(1 << 19, -1, np.int32)
    while True:
        count, size = _scan(text, classes, slots, hashes, forms, numbers, offsets)
        if count >= 0:
            return Tokens(forms[:size].tobytes().decode().split("\n")[:-1], numbers[:count], offsets[:count])
        slots = np.full(4 * len(slots), -1, np.int32)


@cache
def _classes(by_line: bool) -> Bytes:
    """The class of every code point."""
    if by_line:
        return np.where(np.arange(sys.maxunicode + 1) == ord("\n"), SPACE, WORD).astype(np.uint8)
    characters = np.arange(sys.maxunicode + 1, dtype=np.uint32).view("U1")
    classes = np.select([np.strings.isalnum(characters), np.strings.isspace(characters)], [WORD, SPACE], SIGN)
    classes[[*range(0x300, 0x370), 0xAD]] = WORD
    classes[list(map(ord, "-\u2010\u2011"))] = HYPHEN
    classes[list(map(ord, "'’"))] = APOSTROPHE
    return classes.astype(np.uint8)


@njit(cache=True, nogil=True, inline="always")
def _character(text: Bytes, at: int, classes: Bytes) -> tuple[int, int]:
    """The class of the character at a byte, and where the next one starts."""
    code = int(text[at])
    if code < 0x80:
        return classes[code], at + 1
    size = 2 if code < 0xE0 else 3 if code < 0xF0 else 4
    code &= 0xFF >> (size + 1)
    for following in range(at + 1, at + size):
        code = code << 6 | text[following] & 0x3F
    return classes[code], at + size


@njit(cache=True, nogil=True)
def _scan(
    text: Bytes,
    classes: Bytes,
    slots: NDArray[np.int32],
    hashes: NDArray[np.uint64],
    forms: Bytes,
    numbers: NDArray[np.int32],
    offsets: NDArray[np.int32],
) -> tuple[int, int]:
    """Returns the number of tokens and the bytes of `forms` used, or -1 once `slots` is half full."""
    mask = len(slots) - 1
    count = distinct = size = end = 0
    while end < len(text):
        start = end
        kind, end = _character(text, start, classes)
        if kind == SPACE:
            continue
        while kind == WORD:
            kind, after = _character(text, end, classes)
            if kind == WORD or (kind >= HYPHEN and _character(text, after, classes)[0] == WORD):
                end = after
                kind = SIGN if kind == APOSTROPHE else WORD

        code = _FNV_OFFSET
        for at in range(start, end):
            code = (code ^ text[np.uint64(at)]) * _FNV_PRIME
        slot = np.int64(code ^ code >> np.uint64(32)) & mask
        while slots[slot] >= 0 and hashes[slots[slot]] != code:
            slot = (slot + 1) & mask
        if slots[slot] < 0:
            if 2 * distinct > mask:
                return -1, 0
            slots[slot], hashes[distinct] = distinct, code
            distinct += 1
            for at in range(start, end):
                forms[size + at - start] = text[at]
            size += end - start + 1
            forms[size - 1] = 10
        numbers[count], offsets[count] = slots[slot], start
        count += 1
    return count, size
