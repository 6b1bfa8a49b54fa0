"""Hypernyms two or three steps away: those of a term's hypernyms, synonyms and siblings."""

from kindof import sparse
from kindof.evidence.findings import Relation, Role
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals


def vote(ballot: Ballot) -> Signals:
    general, stated, synonyms = ballot.general, ballot.stated, ballot.synonyms
    siblings = sparse.top(sparse.shares(ballot.terms.hits(Relation.SIBLING), doubt=2), 15)
    words = sparse.top(ballot.gloss, 10)
    second, above = ballot.step_up(stated), general.step("stated", stated)
    third = ballot.step_up(second)
    return {
        "second": second,
        "third": third,
        "fourth": ballot.step_up(third, 10),
        "stated second": above,
        "stated third": general.step("stated", sparse.top(above, 8)),
        "mixed third": ballot.step_up(sparse.top(above, 8), 10),
        "hypernyms' synonyms": general.step("synonyms", stated, 10),
        "synonyms' parents": ballot.step_up(synonyms, 10),
        "synonyms' hypernyms": general.step("stated", synonyms, 10),
        "siblings' parents": ballot.step_up(siblings, 10),
        "siblings' hypernyms": general.step("stated", siblings, 10),
        "words' parents": ballot.step_up(words, 10),
        "words' hypernyms": general.step("stated", words, 10),
        "complements' parents": ballot.step_up(ballot.in_role(Role.COMPLEMENT), 6),
    }


def measure(ballot: Ballot, pairs: Pairs) -> Measures:
    """Signs that a link runs backwards, or joins two siblings."""
    ids, general = pairs.hypernyms.ids, ballot.general
    stated, parents = general.stated(ids), sparse.top(ballot.taxonomy.parents_of(ids), 10)
    synonyms = general.synonyms(ids)
    return {
        "reversed": pairs.backward(stated),
        "reversed second": pairs.backward(general.step("stated", sparse.top(stated, 5), 10)),
        "reversed link": pairs.backward(parents),
        "reversed synonym": pairs.backward(synonyms),
        "same hypernyms": pairs.shared(ballot.stated, stated),
        "same parents": pairs.shared(ballot.stated, sparse.shares(parents)),
        "synonym is hypernym": pairs.shared(ballot.stated, synonyms),
        "defined alike": pairs.shared(sparse.top(ballot.gloss, 12), stated + synonyms),
    }
