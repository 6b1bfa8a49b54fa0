"""From the judge's likelihood ratios to probabilities, for a list of links whose make-up is unknown."""

from typing import NamedTuple

import numpy as np

from kindof.arrays import Flags, Floats
from kindof.decide.network import probability

_UNREAD = np.array([3.0, 4.0, 2.0])
"""Before it is read, a list counts as this many links of each kind in `Mixture`."""
_LEAST = np.array([0.03, 0.1, 0.0])
_PLAIN, _PLAIN_SHARE = 2.0, 0.55
"""A link is plain from about this log ratio up, as this share of a wordnet's are."""
_ROUNDS = 200


class Mixture(NamedTuple):
    """The shares of a list's links that are wrong, right as a wordnet's are, and plainly right.

    A wordnet is full of rare senses, so little evidence says little against one of its links. Where all
    other links are plain, it says more.
    """

    wrong: float
    right: float
    plain: float
    shift: float = 0.0
    """What a reviewer's decisions add to the log odds."""

    def log_odds(self, ratios: Floats) -> Floats:
        return ratios + np.log((self.right + self.plain * _plainness(ratios)) / self.wrong) + self.shift


def estimate_mixture(ratios: Floats) -> Mixture:
    """By expectation-maximisation, as Saerens, Latinne and Decaestecker (2002) do for two kinds."""
    odds = np.exp(np.clip(ratios, -30, 30), dtype=np.float64)
    likelihoods = np.column_stack((np.ones(len(odds)), odds, odds * _plainness(ratios)))
    shares = _UNREAD / _UNREAD.sum()
    for _ in range(_ROUNDS):
        counts = shares * (likelihoods / (likelihoods @ shares)[:, None]).sum(axis=0) + _UNREAD
        shares = np.maximum(counts / counts.sum(), _LEAST)
    return Mixture(*shares.round(3).tolist())


def corrected(mixture: Mixture, ratios: Floats, right: Flags) -> Mixture:
    """With the shift that best fits a reviewer's decisions under a normal prior, by Newton's method."""
    log_odds, shift = mixture.log_odds(ratios), 0.0
    for _ in range(_ROUNDS):
        expected = probability(log_odds + shift)
        step = ((right - expected).sum() - shift) / ((expected * (1 - expected)).sum() + 1)
        shift += float(np.clip(step, -0.5, 0.5))
    return mixture._replace(shift=round(shift, 2))


def _plainness(ratios: Floats) -> Floats:
    return probability(2 * (ratios - _PLAIN)) / _PLAIN_SHARE
