"""How often each word takes each of its readings: expectation maximisation with fixed transitions."""

import numba
import numpy as np
from lexicons.sample import Sample
from numpy.typing import NDArray

from kindof.language.tagger import EDGE, Transitions

ROUNDS = 5
PRIOR_WEIGHT = 3.0
"""The prior counts for as much as this many occurrences."""
WIDTH = 7


def estimate(
    priors: list[dict[str, float]], sample: Sample, transitions: Transitions
) -> list[dict[str, float]]:
    """P(state | word) for each word of the sample, given a weight for each state that it may take."""
    rows = [{EDGE: 1.0}, *priors[1:], {"PROPN": 1.0}]
    rows = [{state: row[state] for state in sorted(row, key=row.__getitem__)[-WIDTH:]} for row in rows]
    ids = {state: at for at, state in enumerate(sorted({state for row in rows for state in row}))}
    states, prior = np.zeros((len(rows), WIDTH), np.int32), np.zeros((len(rows), WIDTH))
    for at, row in enumerate(rows):
        states[at, : len(row)], prior[at, : len(row)] = [ids[state] for state in row], list(row.values())
    prior /= prior.sum(axis=1, keepdims=True)
    ratios = 2.0 ** -np.array([[transitions.get(one, {}).get(other, 0.0) for other in ids] for one in ids])
    tokens = np.where(sample.is_name, len(rows) - 1, sample.tokens)
    sizes, shares = np.array([len(row) for row in rows]), prior
    for _ in range(ROUNDS):
        shares = _expected_counts(tokens, sizes, states, shares, ratios) + PRIOR_WEIGHT * prior
        shares /= shares.sum(axis=1, keepdims=True)
    return [
        dict(zip(row, found, strict=False)) for row, found in zip(rows[:-1], shares.tolist(), strict=False)
    ]


@numba.njit(cache=True)
def _expected_counts(
    tokens: NDArray[np.int32],
    sizes: NDArray[np.int64],
    states: NDArray[np.int32],
    shares: NDArray[np.float64],
    ratios: NDArray[np.float64],
) -> NDArray[np.float64]:
    """The forward-backward algorithm."""
    forward = np.zeros((len(tokens), WIDTH), np.float32)
    forward[0, 0] = 1
    for at in range(1, len(tokens)):
        before, word, total = tokens[at - 1], tokens[at], 0.0
        for k in range(sizes[word]):
            for j in range(sizes[before]):
                forward[at, k] += forward[at - 1, j] * ratios[states[before, j], states[word, k]]
            forward[at, k] *= shares[word, k]
            total += forward[at, k]
        for k in range(sizes[word]):
            forward[at, k] /= total
    counts = np.zeros(shares.shape)
    later, backward = np.ones(WIDTH), np.ones(WIDTH)
    for at in range(len(tokens) - 2, 0, -1):
        word, after, total = tokens[at], tokens[at + 1], 0.0
        for k in range(sizes[word]):
            backward[k] = 0
            for j in range(sizes[after]):
                backward[k] += ratios[states[word, k], states[after, j]] * shares[after, j] * later[j]
            total += forward[at, k] * backward[k]
        for k in range(sizes[word]):
            later[k] = backward[k] / total
            counts[word, k] += forward[at, k] * later[k]
    return counts
