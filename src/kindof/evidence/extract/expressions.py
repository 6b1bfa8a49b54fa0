"""Regular expressions over tokens, as trees.

A set of tokens is an integer with 64 bits to a symbol, one for each tag and shape. The symbols are the edge
of the text, any word that the grammar does not name, and then each word that it does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

EDGE, UNNAMED, FIRST_NAMED = range(3)
SHAPES = 4
WHOLE_SYMBOL = 2**64 - 1
RIGHTWARDS, LEFTWARDS = 1, -1


@dataclass(frozen=True, eq=False)
class Token:
    members: int


@dataclass(frozen=True, eq=False)
class Series:
    items: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Choice:
    """The first of the items that lets the rest match."""

    items: tuple["Expression", ...]


@dataclass(frozen=True, eq=False)
class Repeat:
    item: "Expression"
    greedy: bool


@dataclass(frozen=True, eq=False)
class Atomic:
    """The first match of the item, and no other even if the rest then fails."""

    item: "Expression"


@dataclass(frozen=True, eq=False)
class Look:
    item: "Expression"
    direction: int
    wanted: bool


@dataclass(frozen=True, eq=False)
class Capture:
    item: "Expression"
    label: str


Expression = Token | Series | Choice | Repeat | Atomic | Look | Capture
NOTHING = Series(())


def series(items: Sequence[Expression]) -> Expression:
    return items[0] if len(items) == 1 else Series(tuple(items))


def choice(items: Iterable[Expression]) -> Expression:
    """Neighbouring single tokens merge, so a list of words is one test."""
    merged: list[Expression] = []
    for item in items:
        if merged and isinstance(item, Token) and isinstance(merged[-1], Token):
            merged[-1] = Token(merged[-1].members | item.members)
        else:
            merged.append(item)
    return merged[0] if len(merged) == 1 else Choice(tuple(merged))


def by_symbol(members: int, symbols: int) -> NDArray[np.uint64]:
    """A set of tokens as an array. A complement is a negative integer, which is cut to length."""
    return np.frombuffer((members & (1 << 64 * symbols) - 1).to_bytes(8 * symbols, "little"), "<u8")
