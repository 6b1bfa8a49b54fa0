"""The loops over tokens: making postings, matching phrases, and copying out context windows."""

import numpy as np
from numba import uint32
from numpy.typing import NDArray

from kindof.arrays import Ints
from kindof.compiling import kernel
from kindof.language.tags import Tag

Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
Bytes = NDArray[np.uint8]

STARTS, OPENS = 0x40, 0x80
"""Added to the stored tag of the first token of a sentence, and of a document."""
PUNCT, VERB, ADV, X = int(Tag.PUNCT), int(Tag.VERB), int(Tag.ADV), int(Tag.X)
NOUN, NAME, OTHER_CONTENT, OTHER_OPEN, CLOSED = range(5)
"""The columns of a shard's `tag_counts`."""
COLUMN_OF_TAG = np.array([NOUN, NAME, *[OTHER_CONTENT] * 3, OTHER_OPEN, *[CLOSED] * 9, OTHER_OPEN], np.uint8)


def find_ascending(values: NDArray[np.uint64], wanted: NDArray[np.uint64]) -> Int32s:
    """As `arrays.find`, several times faster for having both sides in ascending order."""
    places, sides = np.empty(len(wanted), np.int32), (values.view(), wanted.view())
    for side in sides:
        side.flags.writeable = False  # One signature, so one compilation.
    _walk_together(*sides, places)
    return places


@kernel
def _walk_together(values: NDArray[np.uint64], wanted: NDArray[np.uint64], places: Int32s) -> None:
    place = 0
    for item in range(len(wanted)):
        while place + 8 < len(values) and values[place + 8] < wanted[item]:
            place += 8
        behind = 0
        for ahead in range(place, min(place + 8, len(values))):
            behind += values[uint32(ahead)] < wanted[item]
        found = place + behind
        places[item] = found if found < len(values) and values[found] == wanted[item] else -1


@kernel
def lemmatise(tokens: Int32s, lemmas: Int32s, shapes: Bytes, token_shapes: Bytes) -> None:
    """Turn numbers of forms into numbers of lemmas, in place."""
    for token in range(len(tokens)):
        form = uint32(tokens[token])
        tokens[token], token_shapes[token] = lemmas[form], shapes[form]


@kernel
def count_tags(lemmas: Int32s, tags: Bytes, counts: Int32s) -> None:
    for token in range(len(lemmas)):
        counts[uint32(lemmas[token]), COLUMN_OF_TAG[tags[token]]] += 1


@kernel
def fill_postings(lemmas: Int32s, tags: Bytes, cursors: Int32s, postings: Int32s) -> None:
    """A counting sort of the tokens of open word classes by lemma.

    The others go to a spare last place, which is quicker than a branch that no processor can foretell.
    """
    for token in range(len(lemmas)):
        is_open, lemma = COLUMN_OF_TAG[tags[token]] != CLOSED, uint32(lemmas[token])
        postings[uint32(cursors[lemma] * is_open + (len(postings) - 1) * (1 - is_open))] = token
        cursors[lemma] += is_open


@kernel
def match_phrases(
    lemmas: Int32s,
    tags: Bytes,
    postings: Int32s,
    words: Ints,
    bounds: Ints,
    anchors: Ints,
    first: Ints,
    last: Ints,
    step: NDArray[np.float64],
    phase: NDArray[np.float64],
    origin: Ints,
    found: Int32s,
    counts: Int64s,
) -> int:
    """Try samples `first` to `last` of each phrase's anchor word, and note where the whole phrase starts.

    Sample j is occurrence floor((j + phase) * step) in the corpus, which `origin` turns into a posting here.
    """
    size = 0
    for phrase in range(len(anchors)):
        length = bounds[phrase + 1] - bounds[phrase]
        for sample in range(first[phrase], last[phrase]):
            start = postings[origin[phrase] + int((sample + phase[phrase]) * step[phrase])] - anchors[phrase]
            whole = start >= 0 and start + length <= len(lemmas)
            if whole and length > 1:
                for place in range(length):
                    broken = place > 0 and tags[start + place] >= STARTS
                    if broken or lemmas[start + place] != words[bounds[phrase] + place]:
                        whole = False
                        break
            if whole:
                found[size] = start
                size += 1
                counts[phrase] += 1
    return size


@kernel
def copy_windows(
    lemmas: Int32s, tags: Bytes, numbers: Int32s, starts: Int32s, lengths: Int64s, rows: Int64s, out: Int32s
) -> None:
    """The words on each side of a match, inside its document, with punctuation skipped."""
    width = out.shape[1] // 2
    for match in range(len(starts)):
        row, token, place = rows[match], starts[match], width - 1
        while place >= 0 and tags[token] < OPENS:
            token -= 1
            if tags[token] % STARTS != PUNCT:
                out[row, place] = numbers[lemmas[token]]
                place -= 1
        token, place = starts[match] + lengths[match], width
        while place < 2 * width and token < len(tags) and tags[token] < OPENS:
            if tags[token] % STARTS != PUNCT:
                out[row, place] = numbers[lemmas[token]]
                place += 1
            token += 1
