"""Hypernyms one or two steps further away: those of a term's hypernyms, synonyms and siblings."""

from kindof import sparse
from kindof.evidence.findings import Relation
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals


def vote(ballot: Ballot) -> Signals:
    general, stated, synonyms = ballot.general, ballot.stated, ballot.synonyms
    siblings = sparse.top(sparse.shares(ballot.terms.hits(Relation.SIBLING), doubt=2), 10)
    words = sparse.top(ballot.gloss, 6)
    members = sparse.shares(sparse.top(ballot.taxonomy.members_of(ballot.terms.ids), 30), doubt=1)
    second, above = ballot.step_up(stated, 12), general.step("stated", stated, 12)
    third = ballot.step_up(second, 10)
    return {
        "second": second,
        "third": third,
        "stated second": above,
        "hypernyms' synonyms": general.step("synonyms", stated, 10),
        "synonyms' parents": ballot.step_up(synonyms, 10),
        "synonyms' hypernyms": general.step("stated", synonyms, 10),
        "siblings' parents": ballot.step_up(siblings, 10),
        "siblings' hypernyms": general.step("stated", siblings, 10),
        "words' hypernyms": general.step("stated", words, 10),
        "members' hypernyms": sparse.without(general.step("stated", members, 10), ballot.terms.ids),
    }


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Signs that a link runs backwards, or joins two siblings."""
    ids, general = pairs.hypernyms.ids, ballot.general
    stated, parents = general.stated(ids), sparse.top(ballot.taxonomy.parents_of(ids), 10)
    return {
        "reversed": pairs.backward(stated),
        "reversed link": pairs.backward(parents),
        "same hypernyms": pairs.shared(ballot.stated, stated),
        "same parents": pairs.shared(ballot.stated, sparse.shares(parents)),
    }
