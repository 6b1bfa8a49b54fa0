"""2020 paper, section 3.3.4: a term ends as the members of its category do."""

from functools import lru_cache

from kindof import sparse
from kindof.arrays import Ints
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.weighting import Features, matches, shortlist, spelled


@lru_cache(1)
def head_words(terms: Terms) -> list[str]:
    """The word whose ending counts: a phrase's head, or else the term itself."""
    heads = terms.evidence.language.heads
    return [(heads(key) or [key])[-1] if " " in key else key for key in terms.keys]


def endings(shortest: int, longest: int) -> Features:
    def of(terms: Terms) -> sparse.Matrix:
        sizes = range(shortest, longest + 1)
        return spelled([[word[-size:] for size in sizes if size <= len(word)] for word in head_words(terms)])

    return Features(f"endings {shortest} {longest}", of)


def similarity(kind: Features, examples: Examples, terms: Terms, hidden: Ints, u: float) -> sparse.Matrix:
    """Equation 11 is true in the filled cells. Their values, the weights of the features, rank them."""
    return matches(kind, examples, kind.of(terms), hidden, u)


def vote(ballot: Ballot) -> Signals:
    return {"ending": shortlist(endings(4, 5), ballot.taxonomy, ballot.terms)}
