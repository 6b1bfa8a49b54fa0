"""2016 paper, section 3.5: terms that share an ending, or a word such as "syndrome", share a category."""

from kindof import sparse
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.morfeo import endings, similarity
from kindof.voters.weighting import Features, shortlist, spelled


def _phrase_words(terms: Terms) -> sparse.Matrix:
    is_stop = terms.evidence.language.is_stop
    return spelled([[w for w in key.split() if not is_stop(w)] if " " in key else () for key in terms.keys])


WORDS = Features("phrase words", _phrase_words)


def analogies(examples: Examples, terms: Terms, shortest: int, longest: int, u: float) -> sparse.Matrix:
    """The weight in each category of the endings and words that a term shares with its members."""
    by_ending, by_word = (
        similarity(kind, examples, terms, terms.ids, u) for kind in (endings(shortest, longest), WORDS)
    )
    return by_ending + by_word


def vote(ballot: Ballot) -> Signals:
    """Endings reach the learned judge through `morfeo`."""
    return {"words": shortlist(WORDS, ballot.taxonomy, ballot.terms)}
