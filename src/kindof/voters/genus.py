"""The head noun of a definition: brie is "a soft French CHEESE"."""

import numpy as np

from kindof import sparse
from kindof.evidence.findings import Role
from kindof.voters.ballot import Ballot, Signals


def vote(ballot: Ballot) -> Signals:
    senses, phrases = ballot.terms.senses, ballot.terms.phrases
    in_lead = (phrases.role <= Role.ALTERNATIVE) & senses.lead[phrases.sense]
    lead = sparse.matrix(senses.term[phrases.sense[in_lead]], phrases.other[in_lead], 1.0, ballot.terms.shape)
    return {
        "best": ballot.in_role(Role.GENUS),
        "share": ballot.genus,
        "lead": sparse.mapped(lead, np.tanh),
        "finer": ballot.finer,
        "alternative": ballot.in_role(Role.ALTERNATIVE),
        "synonym": ballot.in_role(Role.SYNONYM),
        "empty": ballot.in_role(Role.EMPTY),
        "complement": ballot.in_role(Role.COMPLEMENT),
    }
