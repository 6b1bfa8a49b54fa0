"""The tagger's inner loop. It stands alone so that Numba is imported only when text is tagged."""

import numpy as np
from numpy.typing import NDArray

from kindof.compiling import kernel
from kindof.language.tagger import MOST_READINGS
from kindof.language.tags import CAPITALISED, Tag

_WINDOW = 256  # A longer run of ambiguous tokens is settled as it stands.


@kernel
def best_tags(
    forms: NDArray[np.int32],
    sentences: NDArray[np.int32],
    classes: NDArray[np.int32],
    shapes: NDArray[np.uint8],
    counts: NDArray[np.uint8],
    states: NDArray[np.int32],
    costs: NDArray[np.float32],
    transitions: NDArray[np.float32],
    tags: NDArray[np.uint8],
) -> NDArray[np.uint8]:
    """Viterbi's algorithm. A token with one reading settles the run of ambiguous tokens before it."""
    out = np.empty(len(forms), np.uint8)
    rows = np.empty(_WINDOW, np.int32)
    back = np.empty((_WINDOW, MOST_READINGS), np.uint8)
    totals = np.empty((_WINDOW, MOST_READINGS), np.float32)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        settled, run = 0, 0
        for at in range(start, end + 1):
            row, count, state = 0, 1, 0
            if at < end:
                row = 3 * classes[forms[at]]
                if shapes[forms[at]] & CAPITALISED:
                    row += 1 if at == start or out[at - 1] == Tag.PUNCT.value else 2
                count, state = counts[row], states[row, 0]
                out[at] = tags[state]
            if run == _WINDOW - 1:
                count = 1
            if run == 0:
                if count == 1:
                    settled = state
                    continue
                for k in range(count):
                    totals[0, k] = transitions[settled, states[row, k]] + costs[row, k]
            else:
                before = rows[run - 1]
                for k in range(count):
                    here = states[row, k] if k else state
                    best, choice = np.float32(np.inf), 0
                    for j in range(counts[before]):
                        total = totals[run - 1, j] + transitions[states[before, j], here]
                        if total < best:
                            best, choice = total, j
                    totals[run, k], back[run, k] = best + costs[row, k], choice
            if count > 1:
                rows[run] = row
                run += 1
                continue
            choice = back[run, 0]
            for step in range(run - 1, -1, -1):
                out[at - run + step] = tags[states[rows[step], choice]]
                choice = back[step, choice]
            settled, run = state, 0
        if end - start == 1 and out[start] <= Tag.ADV.value:  # a headword or a heading
            out[start] = Tag.NOUN.value
    return out
