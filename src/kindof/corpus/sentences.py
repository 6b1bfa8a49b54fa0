"""Where sentences and documents start."""

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import Flags, Ints
from kindof.compiling import kernel
from kindof.corpus.chunk import Kind
from kindof.corpus.forms import ABBREVIATION, CLOSES, OPENS, STOP
from kindof.corpus.tokeniser import Bytes, Tokens
from kindof.corpus.vocabulary import LINE_FEED

_SPACE = ord(" ")


def find_sentences(
    tokens: Tokens, roles: Bytes, chunk_bytes: Ints, kind: Kind
) -> tuple[NDArray[np.int32], Flags]:
    """The first token of each sentence, then the total; and which sentences open a document."""
    data = np.frombuffer(tokens.text, np.uint8)
    lines = np.flatnonzero(data == LINE_FEED)
    empty = lines[1:][np.diff(lines) == 1]
    if kind == "tagged":
        breaks, documents = empty, empty[1:][np.diff(empty) == 1]
    elif kind == "entries":
        breaks, documents = np.flatnonzero(data == ord("\t")), lines
    else:
        breaks, documents = lines, empty

    def tokens_at(*positions: Ints) -> Ints:
        return np.searchsorted(tokens.offsets, np.concatenate(positions).astype(np.int32))

    openers = tokens_at(chunk_bytes, documents)
    starts = np.zeros(len(tokens.numbers) + 1, bool)
    starts[openers] = starts[tokens_at(breaks)] = starts[-1] = True
    if kind != "tagged":
        _mark_after_stops(data, tokens.numbers, tokens.offsets, roles, starts)
    sentences = np.flatnonzero(starts).astype(np.int32)
    return sentences, np.isin(sentences[:-1], openers, kind="table")


@kernel
def _mark_after_stops(
    text: Bytes, forms: NDArray[np.int32], offsets: NDArray[np.int32], roles: Bytes, starts: Flags
) -> None:
    """A sentence starts after a stop that follows no abbreviation, perhaps a closing quote, and a space."""
    for stop in range(len(forms)):
        if roles[np.uint32(forms[stop])] & STOP and not starts[stop] and not starts[stop + 1]:
            after = stop + 1
            if roles[forms[after]] & CLOSES and (starts[after + 1] or text[offsets[after + 1] - 1] == _SPACE):
                after += 1
            if not (starts[after] or roles[forms[stop - 1]] & ABBREVIATION):
                starts[after] = roles[forms[after]] & OPENS != 0 and text[offsets[after] - 1] == _SPACE
