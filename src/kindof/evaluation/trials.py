"""Figures that pruning, placing and edges share, once each gold item has become a trial."""

from collections.abc import Iterable, Sequence
from math import isnan

import numpy as np

from kindof.arrays import Flags, Floats
from kindof.evaluation.measures import precision_recall
from kindof.evaluation.results import Scores, Table, Trial, grouped, with_average


def outcomes(trials: Iterable[Trial]) -> tuple[Flags, Flags, Flags]:
    """Which trials are right, given and wanted."""
    right, given, wanted = np.array([(t.right, t.given, t.wanted) for t in trials], bool).reshape(-1, 3).T
    return right, given, wanted


def scored(trials: Iterable[Trial]) -> Scores:
    return precision_recall(*outcomes(trials))


def by_category(trials: Iterable[Trial]) -> Table:
    groups = grouped(trials, lambda trial: trial.category)
    return with_average({name: scored(group) for name, group in groups.items()})


def asserting(trial: Trial, given: bool) -> Trial:
    """The trial of a true or false link, had the system asserted it or not."""
    return trial._replace(given=given, right=given and trial.wanted)


def ranking(trials: Sequence[Trial]) -> tuple[Floats, Flags]:
    """The scores, and for each whether what it backs is true."""
    ranked = [trial for trial in trials if not isnan(trial.score)]
    true = [trial.right if trial.given else trial.wanted for trial in ranked]
    return np.array([trial.score for trial in ranked], float), np.array(true, bool)
