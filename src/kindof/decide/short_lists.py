"""A correction to the judge for small taxonomies, fitted by tools/fit_short_lists.py.

The judge learns links mostly from wordnets, where a right link often rests on a rare sense and so has little
evidence. A list of a few hundred links is usually of plain terms in their usual senses.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kindof.arrays import Floats
from kindof.decide.network import Network, Question, read_network

SHIPPED = Path(__file__).with_name("short_lists.bin")
_SIZES = (400, 2000)
"""The correction counts in full up to the first number of terms, and not at all from the second."""


@cache
def _network() -> Network:
    return read_network(SHIPPED)


def link_ratios(judge: Network, table: Floats, size: int) -> Floats:
    """The log likelihood ratio of each link in a taxonomy of `size` terms."""
    answers, weight = judge.answers(table), float(np.interp(size, _SIZES, (1, 0)))
    if not weight:
        return answers[:, Question.LINK]
    heard = np.vstack((table[list(map(judge.features.index, _network().features))], answers.T))
    return answers[:, Question.LINK] + weight * _network().answers(heard)[:, 0]
