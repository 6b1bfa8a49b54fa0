"""2020 paper, section 3.3.3: a term's nearest neighbours among word vectors, as features for equation 10."""

import numpy as np

from kindof import sparse
from kindof.arrays import find, unit
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters import cooccurrence
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.nearest import arrange, nearest
from kindof.voters.ranking import widened
from kindof.voters.weighting import Features, shortlist


def nearest_nouns(neighbours: int, vocabulary: int) -> Features:
    """The `neighbours` nearest of the `vocabulary` commonest nouns."""

    def of(terms: Terms) -> sparse.Matrix:
        evidence = terms.evidence
        space = evidence.learned(f"nouns {vocabulary}", lambda: _space(evidence, vocabulary))
        ids = space["ids"]
        if not len(space["rows"]):
            return sparse.empty(*terms.shape)
        vectors = evidence.embeddings.vectors(terms.keys) if evidence.embeddings else unit(terms.vectors)
        cosines = nearest(space, vectors, find(ids, terms.ids), neighbours, len(ids))
        return widened(sparse.binary(cosines), ids, evidence.size)

    return Features(f"nearest {neighbours} {vocabulary}", of)


def vote(ballot: Ballot) -> Signals:
    return {"paradigm": shortlist(nearest_nouns(3, 256), ballot.taxonomy, ballot.terms)}


def _space(evidence: Evidence, vocabulary: int) -> Arrays:
    nouns = np.flatnonzero(cooccurrence.nouns(evidence))
    ids = np.sort(nouns[np.argsort(-cooccurrence.frequency(evidence, nouns), kind="stable")[:vocabulary]])
    given = evidence.embeddings
    return {
        "ids": ids,
        **arrange(given.vectors(evidence.keys(ids)) if given else unit(evidence.vectors(ids))),
    }
