"""2016 paper, section 3.4: arrows run from nouns to those they tend to be near, and meet at a hypernym."""

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, find
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.store import Arrays
from kindof.voters import cooccurrence
from kindof.voters.ballot import Ballot, Signals
from kindof.voters.examples import Examples
from kindof.voters.ranking import best, narrowed, widened

ARROWS, SIGNIFICANCE = 5, 5.0


def incoming(terms: Terms, examples: Examples, count: int, significance: float) -> sparse.Matrix:
    """Equation 3 over K, each term's nouns of first and second order."""
    nouns, graph = _graph(terms.evidence, count, significance)
    first = narrowed(_outgoing(terms, count, significance), nouns)
    members = sparse.binary(first + first @ graph)
    size, others = terms.evidence.size, sparse.without(members, find(nouns, terms.ids))
    arrived = widened(others.multiply(others @ graph), nouns, size)
    return arrived + categories_among(widened(others, nouns, size), terms, examples)


def categories_among(candidates: sparse.Matrix, terms: Terms, examples: Examples) -> sparse.Matrix:
    """Equation 4: 1 for each candidate that has a member other than the term."""
    own = sparse.cells(examples.parents_of(terms.ids), sparse.row_numbers(candidates), candidates.indices)
    return sparse.with_values(candidates, examples.sizes[candidates.indices] > own)


def arrows(terms: Terms, row: int) -> list[tuple[int, int]]:
    """Figure 1 for one term: the ids at the two ends of its own arrows, then of its neighbours' arrows."""
    term = terms.select(np.array([row]))
    near = _outgoing(term, ARROWS, SIGNIFICANCE).indices
    onward = _outgoing(Terms(terms.evidence, near), ARROWS, SIGNIFICANCE)
    tails = np.concatenate((term.ids.repeat(len(near)), near[sparse.row_numbers(onward)]))
    return list(zip(tails.tolist(), np.concatenate((near, onward.indices)).tolist(), strict=True))


def vote(ballot: Ballot) -> Signals:
    arrived = best(incoming(ballot.terms, ballot.taxonomy, 3, SIGNIFICANCE), 4)
    return {"incoming": sparse.mapped(arrived, lambda count: count / (count + 3))}


def _outgoing(terms: Terms, count: int, significance: float) -> sparse.Matrix:
    """1 for each of the nouns most often near a term, among those that the term is less often near.

    Two words share the same contexts, so the tendency is the stronger from the rarer to the commoner.
    """
    evidence, near = terms.evidence, cooccurrence.significant(terms, significance)
    nouns, frequency = cooccurrence.nouns(evidence), cooccurrence.frequency(evidence, near.indices)
    own = cooccurrence.frequency(evidence, terms.ids[sparse.row_numbers(near)])
    return sparse.binary(
        best(sparse.with_values(near, near.data * (nouns[near.indices] & (frequency > own))), count)
    )


def _graph(evidence: Evidence, count: int, significance: float) -> tuple[Ints, sparse.Matrix]:
    """The nouns that an arrow can reach, and the arrows among them."""

    def draw() -> Arrays:
        nouns = np.flatnonzero(cooccurrence.nouns(evidence))
        graph = narrowed(_outgoing(Terms(evidence, nouns), count, significance), nouns)
        return {"nouns": nouns, **sparse.to_arrays(graph)}

    learned = evidence.learned(f"arrows {count} {significance}", draw)
    return learned["nouns"], sparse.from_arrays(learned, len(learned["nouns"]))
