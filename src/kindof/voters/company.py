"""What the other terms of a list are. A list of drugs says that its unknown words are drugs too.

The 2020 paper leaves this as future work (section 3.4).
"""

import numpy as np

from kindof import sparse
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.spelling import by_letters

_THEMES = 12


def vote(ballot: Ballot) -> Signals:
    count = len(ballot.terms)
    stated = sparse.top(ballot.stated, 5) if ballot.together else sparse.empty(*ballot.terms.shape)
    general = ballot.general.examples
    seen, expected = sparse.column_sums(stated), general.sizes * (count / max(len(general), 1))
    surplus = seen - 3 * expected - 1
    themes = np.flatnonzero(surplus > 0)
    themes = themes[np.argsort(-surplus[themes], kind="stable")[:_THEMES]]
    rows, ids = np.repeat(np.arange(count), len(themes)), np.tile(themes, count)
    others = np.maximum(surplus[ids] + 1 - sparse.cells(stated, rows, ids) - 0.5, 0)
    theme = sparse.matrix(rows, ids, np.minimum(others / (count + 3), 1), ballot.terms.shape)
    list_itself = Examples(Terms(ballot.evidence, np.arange(count), ballot.terms.keys), stated, "")
    return {
        "theme": theme,
        "theme's parents": ballot.step_up(theme, 8),
        "theme's hypernyms": ballot.general.step("stated", theme, 8),
        "ending": by_letters(ballot.terms, np.arange(count), list_itself, backwards=True),
    }
