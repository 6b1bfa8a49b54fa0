"""What the other terms of a list are. A list of drugs says that its unknown words are drugs too.

The 2020 paper leaves this as future work (section 3.4).
"""

import numpy as np

from kindof import sparse
from kindof.evidence.findings import Role
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals
from kindof.voters.examples import Examples
from kindof.voters.nearest import arrange, nearest
from kindof.voters.neighbours import polled
from kindof.voters.spelling import by_letters

_SIGNALS = (
    "theme",
    "theme's parents",
    "theme's hypernyms",
    "ending",
    "ending in the theme",
    "meaning",
    "modifier's hypernyms",
    "modifier",
)
_THEMES = 12
_SUPPORT = 0.08
_NEIGHBOURS = 8


def vote(ballot: Ballot) -> Signals:
    if not ballot.together:
        return dict.fromkeys(_SIGNALS, sparse.empty(*ballot.terms.shape))
    terms, general, rows = ballot.terms, ballot.general, np.arange(len(ballot.terms))
    stated = sparse.top(ballot.named, 5)
    theme, others = _theme(ballot, stated), Examples(Terms(ballot.evidence, rows, terms.keys), stated, "")
    known = _members_of(theme, general.examples)
    alike = nearest(arrange(ballot.meaning_vectors), ballot.meaning_vectors, rows, _NEIGHBOURS, len(rows))
    guesses = (
        theme,
        ballot.step_up(theme, 8),
        general.step("stated", theme, 8),
        by_letters(terms, rows, others, backwards=True),
        by_letters(terms, known.rows(terms.ids), known, backwards=True),
        polled(alike, others),
    )
    signals = *_supported(ballot, guesses), *_by_modifier(ballot, theme)
    return dict(zip(_SIGNALS, signals, strict=True))


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """How near the hypernym lies to the list as a whole, and how close-knit the list is."""
    return {
        "centre": pairs.centrality,
        "term's centre": (ballot.meaning_vectors @ ballot.centre)[pairs.rows],
        "unity": np.full(len(pairs.ids), np.linalg.norm(ballot.centre)),
    }


def _theme(ballot: Ballot, stated: sparse.Matrix) -> sparse.Matrix:
    """The hypernyms that far more of the list have than chance would give, by their share of the others."""
    general, count = ballot.general.examples, len(ballot.terms)
    surplus = sparse.column_sums(stated) - 3 * general.sizes * (count / max(len(general), 1)) - 1
    themes = np.flatnonzero(surplus > 0)
    themes = themes[np.argsort(-surplus[themes], kind="stable")[:_THEMES]]
    rows, ids = np.repeat(np.arange(count), len(themes)), np.tile(themes, count)
    others = np.maximum(surplus[ids] + 0.5 - sparse.cells(stated, rows, ids), 0)
    shares = np.minimum(others / ((sparse.row_lengths(stated) > 0).sum() + 3), 1)
    return sparse.matrix(rows, ids, shares, ballot.terms.shape)


def _members_of(theme: sparse.Matrix, examples: Examples) -> Examples:
    rows = np.flatnonzero(examples.parents @ (sparse.column_sums(theme) > 0) > 0.3)
    return Examples(examples.members.select(rows), examples.parents[rows], "")


def _supported(ballot: Ballot, guesses: tuple[sparse.Matrix, ...]) -> list[sparse.Matrix]:
    """A list of birds also holds beak and nest. So it only chooses among the senses of a defined term."""
    senses = ballot.terms.senses
    undefined = np.bincount(senses.term[~senses.borrowed], minlength=len(ballot.terms)) == 0
    own = ballot.stated + ballot.synonyms + ballot.in_role(Role.GENUS) + ballot.in_role(Role.SYNONYM)
    own += ballot.finer + ballot.general.step("stated", own) + ballot.step_up(own)
    own = sparse.mapped(own, lambda score: score > _SUPPORT)
    return [sparse.scale_rows(scores, undefined).maximum(scores.multiply(own)).tocsr() for scores in guesses]


def _by_modifier(ballot: Ballot, theme: sparse.Matrix) -> tuple[sparse.Matrix, sparse.Matrix]:
    """Among trees, "oak sapling" is there for its oak: the modifier's hypernyms in the theme, and itself."""
    (rows, words), shape = ballot.terms.modifiers, ballot.terms.shape
    kinds = Ballot(words, ballot.taxonomy, ballot.general).named
    themed = kinds.multiply(sparse.mapped(sparse.rows_of(theme, rows), np.sqrt)).tocsr()
    return (
        sparse.highest(rows[sparse.row_numbers(themed)], themed.indices, themed.data, shape),
        sparse.highest(rows, words.ids, sparse.row_maxima(themed), shape),
    )
