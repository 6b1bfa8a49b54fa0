"""The formulas. Every argument has an entry per item: a link, a term or an edge."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kindof.arrays import Flags, Floats, run_starts
from kindof.evaluation.bootstrap import Estimate, estimate, mean, ratio
from kindof.evaluation.results import Scores

BINS = 10


def precision_recall(right: Flags, given: Flags, wanted: Flags) -> Scores:
    counts = {"gold": int(wanted.sum()), "given": int(given.sum()), "right": int(right.sum())}
    f1 = ratio(2.0 * right, 1.0 * given + wanted)
    return Scores(counts, {"precision": ratio(right, given), "recall": ratio(right, wanted), "f1": f1})


def f1_change(before: tuple[Flags, Flags], after: tuple[Flags, Flags], wanted: Flags) -> Estimate:
    """Between two (right, given) outcomes on the same items, resampled in pairs."""

    def change(items: Floats, weights: Floats) -> Floats:
        right, given, right_after, given_after, gold = items @ weights.T
        return 2 * right_after / (given_after + gold) - 2 * right / (given + gold)

    return estimate(change, *before, *after, wanted)


def _by_score(items: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The true and the false items at each distinct score, best first."""
    scores, true = items
    starts = np.flatnonzero(run_starts(scores))
    hits, misses = (np.add.reduceat(weights * kind, starts, axis=1)[:, ::-1] for kind in (true, 1 - true))
    return hits, misses


def auc(scores: ArrayLike, true: ArrayLike) -> Estimate:
    """The chance that a true item outscores a false one; a tie counts half."""

    def area(items: Floats, weights: Floats) -> Floats:
        hits, misses = _by_score(items, weights)
        return (misses * (hits.cumsum(1) - hits / 2)).sum(1) / (hits.sum(1) * misses.sum(1))

    return estimate(area, scores, true)


def average_precision(scores: ArrayLike, true: ArrayLike) -> Estimate:
    """The mean, over true items, of the precision down to their score."""

    def area(items: Floats, weights: Floats) -> Floats:
        hits, misses = _by_score(items, weights)
        return (hits * hits.cumsum(1) / np.maximum((hits + misses).cumsum(1), 1)).sum(1) / hits.sum(1)

    return estimate(area, scores, true)


def curve(scores: Floats, true: Flags, wanted: int) -> tuple[Floats, Floats]:
    """Recall and precision down to each distinct score."""
    order = np.argsort(scores)
    (hits,), (misses,) = _by_score(np.stack((scores[order], true[order])), np.ones((1, len(order))))
    return hits.cumsum() / max(wanted, 1), hits.cumsum() / (hits + misses).cumsum()


class Bin(NamedTuple):
    size: int
    score: float
    true: Estimate


def calibration(scores: Floats, true: Flags) -> list[Bin]:
    """The mean score and the share of true items in each tenth of the scale. None but for probabilities."""
    if not ((scores >= 0) & (scores <= 1)).all():
        return []
    tenths = np.minimum((scores * BINS).astype(int), BINS - 1)
    members = (tenths == tenth for tenth in np.unique(tenths))
    return [Bin(int(inside.sum()), float(scores[inside].mean()), mean(true[inside])) for inside in members]


def calibration_error(bins: list[Bin]) -> Estimate:
    """Resampling only ever adds to it, so it has no interval."""
    gaps = [abs(bin.score - bin.true.value) for bin in bins]
    return Estimate(float(np.average(gaps, weights=[bin.size for bin in bins])))


def _agreement(yes: Floats, raters: Floats) -> Floats:
    no = raters - yes
    return (yes * (yes - 1) + no * (no - 1)) / (raters * (raters - 1))


def agreement(yes: Floats, raters: Floats) -> Estimate:
    """The share of an item's pairs of raters who agree, on average."""
    return mean(_agreement(yes, raters))


def fleiss_kappa(yes: Floats, raters: Floats) -> Estimate:
    """Agreement beyond chance. Each item needs two raters or more, though not the same number."""

    def kappa(items: Floats, weights: Floats) -> Floats:
        observed = weights @ _agreement(*items) / weights.sum(1)
        accepted = weights @ (items[0] / items[1]) / weights.sum(1)
        chance = accepted**2 + (1 - accepted) ** 2
        return (observed - chance) / (1 - chance)

    return estimate(kappa, yes, raters)
