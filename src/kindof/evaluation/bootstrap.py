"""Percentile bootstrap intervals, seeded so that a figure is the same on every run."""

from collections.abc import Callable
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kindof.arrays import Floats

RESAMPLES = 1000
_CELLS = 1 << 21
"""Samples are drawn in blocks of about this many weights."""

Statistic = Callable[[Floats, Floats], Floats]
"""From the distinct items in ascending order, a row per column, and a row of weights per sample."""


class Estimate(NamedTuple):
    """A value with its 95% interval. What is undefined, as a share of nothing is, is NaN."""

    value: float
    low: float = nan
    high: float = nan


def estimate(statistic: Statistic, *columns: ArrayLike) -> Estimate:
    """Equal items are resampled together, so yes-or-no outcomes cost the same however many there are."""
    items = np.column_stack(columns).astype(float)
    if not len(items):
        return Estimate(nan)
    kinds, counts = np.unique(items, axis=0, return_counts=True)
    random, block = np.random.default_rng(0), max(_CELLS // len(kinds), 1)
    sizes = (min(block, RESAMPLES - start) for start in range(0, RESAMPLES, block))
    samples = (random.multinomial(len(items), counts / len(items), size).astype(float) for size in sizes)
    with np.errstate(invalid="ignore", divide="ignore"):
        value = float(statistic(kinds.T, counts[None].astype(float))[0])
        values = np.concatenate([statistic(kinds.T, weights) for weights in samples])
    values = values[np.isfinite(values)]
    return Estimate(value, *np.percentile(values, [2.5, 97.5]).tolist()) if len(values) else Estimate(value)


def ratio(part: ArrayLike, whole: ArrayLike) -> Estimate:
    """The sum of `part` over the sum of `whole`; each has an entry per item."""
    return estimate(lambda items, weights: weights @ items[0] / (weights @ items[1]), part, whole)


def mean(values: ArrayLike) -> Estimate:
    return ratio(values, np.ones_like(values))
