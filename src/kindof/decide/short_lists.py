"""A correction to the judge for small taxonomies, fitted by tools/fit_short_lists.py.

The judge learns links mostly from wordnets, where a right link often rests on a rare sense and so has little
evidence. A list of a few hundred links is usually of plain terms in their usual senses.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, Ints
from kindof.decide.features import Poll
from kindof.decide.network import Network, Question, probability, read_network
from kindof.voters.ballot import Pairs

SHIPPED = Path(__file__).with_name("short_lists.bin")
_SIZES = (400, 2000)
"""The correction counts in full up to the first number of terms, and not at all from the second."""
_APPROVAL = 0.35


@cache
def _network() -> Network:
    return read_network(SHIPPED)


def link_ratios(judge: Network, poll: Poll, pairs: Pairs) -> Floats:
    """The log likelihood ratio of each link."""
    ballot = poll.ballot
    if not (weight := float(np.interp(len(ballot.taxonomy), _SIZES, (1, 0)))):
        return judge.answers(judge.table(poll.features(pairs), len(pairs.rows)))[:, Question.LINK]
    # All of the terms' links are read, so that a verdict does not depend on which others are asked for.
    count, stated = len(pairs.rows), ballot.own_parents
    both = Pairs(
        ballot, np.append(pairs.rows, sparse.row_numbers(stated)), np.append(pairs.ids, stated.indices)
    )
    table = judge.table(poll.features(both), len(both.rows))
    answers = judge.answers(table)
    rivalry = rivals(pairs.rows, pairs.ids, stated, answers[count:, Question.LINK])
    heard = table[list(map(judge.features.index, _network().features)), :count]
    shift = correction(_network(), np.vstack((heard, answers[:count].T, rivalry)))
    return answers[:count, Question.LINK] + weight * shift


def correction(network: Network, heard: Floats) -> Floats:
    """Its doubts carry over from WordNet to other lists, but its approval lets in related words."""
    shift = network.answers(heard)[:, 0]
    return np.minimum(shift, _APPROVAL * shift)


def rivals(rows: Ints, ids: Ints, stated: sparse.Matrix, ratios: Floats) -> Floats:
    """For each link, how many other parents its term is given, and the best and the mean belief in them.

    `ratios` has an item for each cell of `stated`.
    """
    others = sparse.without(sparse.rows_of(sparse.with_values(stated, 1e-3 + probability(ratios)), rows), ids)
    count = sparse.row_lengths(others)
    return np.array(
        [np.log1p(count), sparse.row_maxima(others), sparse.row_sums(others) / (count + 1e-9)], "f4"
    )
