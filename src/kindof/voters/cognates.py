"""The hypernyms that the other languages' starter packs give to a word of the same root, translated."""

import numpy as np

from kindof import sparse
from kindof.evidence.findings import Role
from kindof.voters.ballot import Ballot, Signals


def vote(ballot: Ballot) -> Signals:
    senses, phrases = ballot.terms.senses, ballot.terms.phrases
    chosen = senses.borrowed[phrases.sense] & (phrases.role <= Role.ALTERNATIVE)
    sense = phrases.sense[chosen]
    weights = senses.weight[sense] * np.where(phrases.role[chosen] == Role.GENUS, 1, 0.5)
    return {"borrowed": sparse.matrix(senses.term[sense], phrases.other[chosen], weights, ballot.terms.shape)}
