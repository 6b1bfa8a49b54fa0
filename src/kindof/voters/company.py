"""What the other terms of a list are. A list of drugs says that its unknown words are drugs too.

The 2020 paper leaves this as future work (section 3.4).
"""

import numpy as np

from kindof import sparse
from kindof.evidence.findings import Role
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.spelling import by_letters

_SIGNALS = ("theme", "theme's parents", "theme's hypernyms", "ending")
_THEMES = 12
_SUPPORT = 0.08


def vote(ballot: Ballot) -> Signals:
    if not ballot.together:
        return dict.fromkeys(_SIGNALS, sparse.empty(*ballot.terms.shape))
    stated, count = sparse.top(ballot.stated, 5), len(ballot.terms)
    general, general_step = ballot.general.examples, ballot.general.step
    seen, expected = sparse.column_sums(stated), general.sizes * (count / max(len(general), 1))
    surplus = seen - 3 * expected - 1
    themes = np.flatnonzero(surplus > 0)
    themes = themes[np.argsort(-surplus[themes], kind="stable")[:_THEMES]]
    rows, ids = np.repeat(np.arange(count), len(themes)), np.tile(themes, count)
    others = np.maximum(surplus[ids] + 1 - sparse.cells(stated, rows, ids) - 0.5, 0)
    theme = sparse.matrix(
        rows, ids, np.minimum(others / ((sparse.row_lengths(stated) > 0).sum() + 3), 1), ballot.terms.shape
    )
    list_itself = Examples(Terms(ballot.evidence, np.arange(count), ballot.terms.keys), stated, "")
    ending = by_letters(ballot.terms, np.arange(count), list_itself, backwards=True)
    signals = theme, ballot.step_up(theme, 8), general_step("stated", theme, 8), ending
    # A list of birds also holds beak and nest. So for a defined term the list only chooses among its senses.
    senses = ballot.terms.senses
    undefined = np.bincount(senses.term[~senses.borrowed], minlength=count) == 0
    own = ballot.stated + ballot.synonyms + ballot.in_role(Role.GENUS) + ballot.in_role(Role.SYNONYM)
    own = sparse.mapped(
        own + general_step("stated", own) + ballot.step_up(own), lambda score: score > _SUPPORT
    )
    return {
        name: sparse.scale_rows(scores, undefined).maximum(scores.multiply(own)).tocsr()
        for name, scores in zip(_SIGNALS, signals, strict=True)
    }
