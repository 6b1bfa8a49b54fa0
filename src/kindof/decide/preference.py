"""Which of several true hypernyms answers best: the judge knows what is right, not what is useful."""

import numpy as np

from kindof import sparse
from kindof.arrays import Floats, ranks_within
from kindof.decide.network import Question
from kindof.evidence.pool import Evidence
from kindof.voters.ballot import Pairs
from kindof.voters.morfrules import concept_labels

_SPECIFIC, _STATED = 0.15, 0.3
"""Beside being right at all: how much it counts to be the direct parent, and to be stated outright."""
_ON_TOPIC = 3
"""How much it counts to be what the rest of the list is about."""
_VAGUE = 0.8
"""What the root of the core ontology loses for saying nothing."""
_GUESS, _SAFE = 0.75, 0.8
"""An unstated hypernym less likely than the first gives way to one as likely as the second."""


def breadths(evidence: Evidence) -> Floats:
    """For each id, the square root of the share of the core ontology that lies under it."""
    core = evidence.language.core
    below = dict.fromkeys((concept.id for concept in core), 0)
    for concept in reversed(core[1:]):
        below[concept.parent or ""] += below[concept.id] + 1
    places, ids = concept_labels(evidence)
    breadth = np.zeros(evidence.size, np.float32)
    breadth[ids] = np.sqrt(np.array(list(below.values()))[places] / max(len(core), 1))
    return breadth


def preference(likely: Floats, pairs: Pairs, breadth: Floats) -> Floats:
    """`likely` has a row per pair and a column per `Question`; `breadth` is each hypernym's."""
    ballot, right = pairs.ballot, likely[:, Question.ANCESTOR]
    stated = pairs.forward(ballot.named)
    worth = (right + 1.5 * likely[:, Question.USUAL]) * (1 + _STATED * stated)
    worth *= np.exp(_ON_TOPIC * pairs.centrality)
    # Only what is said of the term itself earns it a specific answer.
    earned = _SPECIFIC * (0.25 + sparse.row_maxima(ballot.stated))[pairs.rows]
    worth *= likely[:, Question.PARENT] ** earned * (1 - _VAGUE * breadth * (1 - stated / 2))
    has_safe = np.bincount(pairs.rows[(right >= _SAFE) & (breadth < 0.2)], minlength=len(ballot.terms)) > 0
    worth[(stated == 0) & (right < _GUESS) & has_safe[pairs.rows]] /= 2
    return _shortened(worth, pairs)


def _shortened(worth: Floats, pairs: Pairs) -> Floats:
    """An oak is a tree, so "oak tree" says no more than "oak", which goes before it."""
    first = np.flatnonzero(ranks_within(pairs.rows, worth) == 0)
    phrases = pairs.hypernyms.select(pairs.which[first])
    modifiers = sparse.scale_rows(
        sparse.binary(phrases.words - sparse.binary(phrases.heads)), sparse.row_lengths(phrases.words) == 2
    )
    phrase, word = sparse.row_numbers(modifiers), modifiers.indices
    is_kind = (
        sparse.row_dots(pairs.ballot.general.stated(word), np.arange(len(word)), phrases.heads, phrase) > 0.4
    )
    best = first[phrase[is_kind]]
    raised = sparse.matrix(pairs.rows[best], word[is_kind], worth[best] * 1.01, pairs.ballot.terms.shape)
    return np.maximum(worth, pairs.forward(raised))
