"""From the judge's likelihood ratios to probabilities, for a list whose share of right links is unknown."""

import numpy as np

from kindof.arrays import Flags, Floats
from kindof.decide.network import probability

_USUAL_SHARE, _USUAL_WEIGHT = 0.65, 20
"""Before it is read, a list counts as this many links of which this share are right."""
_BOUNDS = 0.2, 0.97
_ROUNDS = 100


def prior_log_odds(ratios: Floats) -> float:
    """Expectation-maximisation of the share of right links (Saerens, Latinne and Decaestecker, 2002)."""
    share = _USUAL_SHARE
    for _ in range(_ROUNDS):
        right = probability(ratios + _log_odds(share)).sum(dtype=np.float64)
        share = np.clip((right + _USUAL_SHARE * _USUAL_WEIGHT) / (len(ratios) + _USUAL_WEIGHT), *_BOUNDS)
    return round(_log_odds(share), 2)


def correction(log_odds: Floats, right: Flags) -> float:
    """The shift that best fits a reviewer's decisions, under a standard normal prior, by Newton's method."""
    shift = 0.0
    for _ in range(_ROUNDS):
        expected = probability(log_odds + shift)
        shift += float(
            np.clip(((right - expected).sum() - shift) / ((expected * (1 - expected)).sum() + 1), -0.5, 0.5)
        )
    return round(shift, 2)


def _log_odds(share: float) -> float:
    return float(np.log(share / (1 - share)))
