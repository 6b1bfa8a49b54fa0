"""2016 paper, section 3.2: the most frequent noun in all the definitions of a term."""

from kindof import sparse
from kindof.evidence.tables import NOUN_WORD
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Signals


def noun_counts(terms: Terms) -> sparse.Matrix:
    """How often each noun occurs in each term's definitions, the term itself excepted."""
    senses, phrases = terms.senses, terms.phrases
    nouns = phrases.role == NOUN_WORD
    counts = sparse.matrix(senses.term[phrases.sense[nouns]], phrases.other[nouns], 1.0, terms.shape)
    return sparse.without(counts, terms.ids)


def vote(ballot: Ballot) -> Signals:
    senses, (sense, word, place) = ballot.terms.senses, ballot.defining_words
    return {
        "share": sparse.shares(noun_counts(ballot.terms), doubt=1),
        "early": sparse.highest(
            senses.term[sense], word, senses.weight[sense] / (1 + 0.5 * place), ballot.terms.shape
        ),
        "telling": ballot.gloss,
    }
