"""Finds every occurrence of short, fixed series of tokens in one pass, by the shift-and algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kindof.compiling import kernel
from kindof.corpus.passage import Passage
from kindof.errors import KindofError
from kindof.evidence.extract.expressions import EDGE, SHAPES, Expression, Look, Series, Token, by_symbol
from kindof.evidence.extract.machine import Ints, Symbols
from kindof.evidence.findings import Spans

Bits = NDArray[np.uint64]
_PRIME = 67  # The 64 powers of two all leave different remainders.


@dataclass(frozen=True)
class Templates:
    """Each place of each template is a bit. The first and last places are the tokens around it."""

    places: Bits
    """By symbol, and by tag and shape, the places at which such a token may stand."""
    firsts: np.uint64
    lasts: np.uint64
    lengths: Ints
    """By the bit of its last place, modulo _PRIME, the tokens that a template spans."""


def compile_templates(expressions: Sequence[Expression], symbols: int) -> Templates:
    templates = [_places(expression) for expression in expressions]
    sizes = np.array([len(template) for template in templates], np.uint64)
    if sizes.sum() > 64:
        raise KindofError("the terms have more than 64 places, counting two around each")
    places = np.zeros((symbols, 64), np.uint64)
    for place, members in enumerate(members for template in templates for members in template):
        places |= (by_symbol(members, symbols)[:, None] >> np.arange(64, dtype=np.uint64) & 1) << place
    ends = sizes.cumsum()
    firsts, lasts = 1 << ends - sizes, 1 << ends - 1
    lengths = np.zeros(_PRIME, np.int32)
    lengths[lasts % _PRIME] = sizes - 2
    return Templates(places, firsts.sum(), lasts.sum(), lengths)


def _places(expression: Expression) -> list[int]:
    match expression:
        case Series((Look(Token(before), wanted=False), *items, Look(Token(after), wanted=False))):
            inner = [item.members for item in items if isinstance(item, Token)]
            if len(inner) == len(items):
                return [~before, *inner, ~after]
    raise KindofError("each of the terms must be single tokens between (?<!...) and (?!...)")


def find_templates(templates: Templates, passage: Passage, symbols: Symbols) -> Spans:
    """The spans in order of their ends. None crosses the end of a sentence."""
    tokens = (symbols, passage.lemmas, passage.tags, passage.shapes, passage.sentences)
    ends, states = np.empty(len(passage.lemmas) + 1, np.int32), np.empty(len(passage.lemmas) + 1, np.uint64)
    count = _shift_and(templates.places, templates.firsts, templates.lasts, *tokens, ends, states)
    spans = np.empty((np.bitwise_count(states[:count]).sum(), 2), np.int32)
    _write_spans(ends, states[:count], templates.lengths, spans)
    return spans


@kernel
def _shift_and(
    places: Bits,
    firsts: np.uint64,
    lasts: np.uint64,
    symbols: Symbols,
    lemmas: Ints,
    tags: NDArray[np.uint8],
    shapes: NDArray[np.uint8],
    sentences: Ints,
    ends: Ints,
    states: Bits,
) -> int:
    """Note each position at which templates end, and their last places; return the number of positions."""
    count, edge = 0, places[EDGE, 0]
    for sentence in range(len(sentences) - 1):
        state = firsts & edge
        stop = np.uint64(sentences[sentence + 1])
        for at in range(np.uint64(sentences[sentence]), stop + np.uint64(1)):
            fits = edge
            if at < stop:
                fits = places[np.uint32(symbols[np.uint32(lemmas[at])]), tags[at] * SHAPES + shapes[at]]
            state = (state << np.uint64(1) | firsts) & fits
            ends[count], states[count] = at, state & lasts
            count += state & lasts != 0
    return count


@kernel
def _write_spans(ends: Ints, states: Bits, lengths: Ints, spans: Spans) -> None:
    count = 0
    for row, state in enumerate(states):
        while state:
            lowest = state & -state
            spans[count, 0], spans[count, 1] = ends[row] - lengths[lowest % np.uint64(_PRIME)], ends[row]
            state ^= lowest
            count += 1
