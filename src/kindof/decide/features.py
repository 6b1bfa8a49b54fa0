"""The voters' signals as a table of numbers that hold no word: all that the judge sees."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, take
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.parallel import lazy
from kindof.voters import load_voter
from kindof.voters.ballot import Ballot, Measures, Pairs, Signals

CANDIDATES = 40
COUNTS = ("frequency", "in_definitions", "as_genus", "as_hypernym")
_LIKELY = 12


class Poll:
    """All votes on one ballot. A feature is named `voter: signal`."""

    def __init__(self, ballot: Ballot, voters: Sequence[str], weights: Mapping[str, float]) -> None:
        """`weights` give each signal's part in a first, linear guess."""
        self.ballot, self.weights = ballot, weights
        self.any_ancestor = False
        """Whether the question is for all of a term's hypernyms, loose ones too, and not for its parent."""
        self.voters = {name: load_voter(name) for name in voters}

    @lazy
    def signals(self) -> Signals:
        return {
            f"{name}: {signal}": scores
            for name, voter in self.voters.items()
            if hasattr(voter, "vote")
            for signal, scores in voter.vote(self.ballot).items()
        }

    @property
    def says(self) -> Signals:
        """Each voter's first signal."""
        return {name.partition(": ")[0]: scores for name, scores in reversed(self.signals.items())}

    @lazy
    def _best(self) -> Measures:
        return {name: sparse.row_maxima(scores) for name, scores in self.signals.items()}

    @lazy
    def _guess(self) -> sparse.Matrix:
        """A weighted sum of the signals, cheap enough to take over every hypernym that has a vote."""
        terms, weights = self.ballot.terms, self.weights
        signals = {name: scores for name, scores in self.signals.items() if name in weights}
        rows = np.concatenate([np.empty(0, int), *map(sparse.row_numbers, signals.values())])
        ids = np.concatenate([np.empty(0, int), *(scores.indices for scores in signals.values())])
        votes = np.concatenate(
            [[], *(weights[name] * np.sqrt(scores.data) for name, scores in signals.items())]
        )
        return sparse.without(sparse.matrix(rows, ids, votes, terms.shape), terms.ids)

    def candidates(self, allowed: Flags | None, count: int = CANDIDATES) -> Pairs:
        chosen = sparse.top(
            self._guess if allowed is None else sparse.scale_columns(self._guess, allowed), count
        )
        chosen.sort_indices()
        return Pairs(self.ballot, sparse.row_numbers(chosen), chosen.indices)

    @lazy
    def _likely(self) -> tuple[sparse.Matrix, Signals, Floats]:
        """The likeliest hypernyms by the guess, what lies above them, and their mean vector."""
        ballot, guess = self.ballot, sparse.top(self._guess, _LIKELY)
        likely = sparse.mapped(guess, np.square)
        above = {"above": ballot.step_up(likely), "stated above": ballot.general.step("stated", likely)}
        return guess, above, ballot.evidence.blend(likely)

    def _consensus(self, pairs: Pairs) -> Iterator[tuple[str, Floats]]:
        """How a hypernym stands to the other likely ones: above them, below them, or apart."""
        ballot, ids, (guess, above, vectors) = self.ballot, pairs.hypernyms.ids, self._likely
        yield "guess", pairs.forward(self._guess)
        yield "best", sparse.row_maxima(guess)[pairs.rows]
        yield from ((name, np.sqrt(pairs.forward(scores))) for name, scores in above.items())
        yield "below", pairs.shared(guess, sparse.shares(sparse.top(ballot.taxonomy.parents_of(ids), 10)))
        yield "stated below", pairs.shared(guess, sparse.top(ballot.general.stated(ids), 5))
        yield from zip(("topic", "slot"), pairs.cosines(vectors, pairs.hypernyms.vectors), strict=True)

    def features(self, pairs: Pairs) -> Iterator[tuple[str, Floats]]:
        for name, scores in self.signals.items():
            yield name, np.sqrt(pairs.forward(scores))
            yield f"{name}, best", np.sqrt(self._best[name])[pairs.rows]
        for name, voter in self.voters.items():
            if hasattr(voter, "measure"):
                for measure, values in voter.measure(self.ballot, pairs).items():
                    yield f"{name}: {measure}", values
        yield from ((f"consensus: {name}", values) for name, values in self._consensus(pairs))
        yield from _background(pairs)
        yield "any ancestor", np.full(len(pairs.ids), self.any_ancestor)


def _background(pairs: Pairs) -> Iterator[tuple[str, np.ndarray]]:
    """How common and how general the two terms are, which says how much the votes are worth."""
    ballot, taxonomy = pairs.ballot, pairs.ballot.taxonomy
    for side, terms, places in ("term", ballot.terms, pairs.rows), ("hypernym", pairs.hypernyms, pairs.which):
        for name, values in _profile(terms).items():
            yield f"{side}: {name}", values[places]
        yield f"{side}: in core", take(sparse.row_lengths(ballot.general.core), terms.ids)[places]
    yield "hypernym: of names", ballot.general.naming(pairs.ids)
    yield "term: senses", _scaled(ballot.sense_totals * 10)[pairs.rows]
    yield "term: capitalised", ballot.terms.capitalised[pairs.rows]
    yield "term: members", _scaled(take(taxonomy.sizes, ballot.terms.ids))[pairs.rows]
    members = taxonomy.sizes[pairs.ids] - pairs.own
    yield "hypernym: members", _scaled(members)
    yield "hypernym: has members", members > 0
    yield "hypernym: share of members", np.sqrt(members / (len(taxonomy) + 10))
    yield "hypernym: has a parent", taxonomy.rows(pairs.ids) >= 0
    yield "taxonomy: size", np.full(len(pairs.ids), _scaled(min(len(taxonomy), 20_000)))
    yield (
        "taxonomy: parents",
        np.full(len(pairs.ids), np.log((taxonomy.parents.nnz + 5) / (len(taxonomy) + 5)) / 2),
    )


def _profile(terms: Terms) -> Measures:
    counts = terms.counts
    uses = counts[:, Count.FREQUENCY] + 1
    words = np.array([key.count(" ") for key in terms.keys])
    return {
        **{name: _scaled(counts[:, Count[name.upper()]]) for name in COUNTS},
        "noun": counts[:, Count.NOUN] / uses,
        "proper": counts[:, Count.PROPER] / uses,
        "phrase": words > 0,
        "words": np.minimum(words, 4) / 4,
    }


def _scaled(counts: Floats | int) -> Floats:
    """Counts past those of the corpora that the judge was fitted on look like the largest of them."""
    return np.log1p(np.clip(counts, 0, 100_000)) / 8
