"""The default method: every voter's signals, weighed by a fitted and calibrated judge."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Floats, Ints, places_in_runs
from kindof.decide.calibration import correction, prior_log_odds
from kindof.decide.features import CANDIDATES, Poll
from kindof.decide.method import Request, Scored
from kindof.decide.network import Question, probability, shipped_network
from kindof.decide.preference import preference
from kindof.decide.second_opinion import advised, seconded
from kindof.decide.senses import further_senses
from kindof.decide.setting import Setting
from kindof.decide.short_lists import link_ratios
from kindof.evidence.findings import Relation
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.parallel import Result, each
from kindof.voters.ballot import Pairs
from kindof.voters.examples import batches

VOTERS = (
    *("genus", "cognates", "paths", "neighbours", "spelling", "company"),
    *("asymmetric", "paradigmatic", "embed", "morfeo", "morfrules", "head", "palex"),  # 2020 paper
    *("definitions", "similarity", "cograph", "analogy"),  # 2016 paper
)
_PRIOR_SAMPLE = 1500
_BATCH = 3700
_REPAIRS = 6
"""Candidates for a better parent."""
_WORTH_TELLING = 0.12


@dataclass(frozen=True)
class Parameters:
    keep: float = 0.5
    """A link is kept from this probability up, and dropped below the next."""
    drop: float = 0.25
    support: float = 2.0
    """A kept link's own evidence is at least this many times likelier for a right link than a wrong one."""
    high: float = 0.69
    """A placement has high certainty if its hypernym is this likely to be right and near."""
    sense: float = 0.25
    """A further sense needs a hypernym this likely, as a share of the likeliest."""
    guess: float = 0.35
    """A term with no evidence of its own stays unplaced below this."""


class Learned:
    def __init__(self, setting: Setting, parameters: Parameters, without: frozenset[str]) -> None:
        self.setting, self.parameters, self.network = setting, parameters, shipped_network()
        self.voters = tuple(name for name in VOTERS if name not in without)
        if encoder := setting.evidence.encoder:
            self.network, self.voters = advised(self.network, encoder.digest), (*self.voters, "encoder")

    def weigh(self, terms: Terms, rows: Ints, ids: Ints) -> Scored:
        prior = self._prior_for(terms, rows, ids)
        return Scored.joined(
            self._by_batch(
                terms, rows, ids, lambda part, poll, pairs: self._weigh(poll, pairs, prior).at(part)
            )
        )

    def propose(self, terms: Terms, request: Request) -> Scored:
        def propose(part: Ints) -> Scored:
            poll = self.poll(terms.select(part), request.together)
            poll.any_ancestor = request.ancestors
            return self._propose(
                poll, poll.candidates(request.allowed, max(CANDIDATES, request.count)), request
            ).at(part)

        return Scored.joined(self._each_batch(propose, terms))

    def review(self, terms: Terms, rows: Ints, ids: Ints, request: Request) -> tuple[Scored, Scored]:
        """One poll serves both halves."""
        prior = self._prior_for(terms, rows, ids)

        def review(part: Ints, poll: Poll, pairs: Pairs) -> tuple[Scored, Scored]:
            weighed, offered = self._weigh(poll, pairs, prior), poll.candidates(request.allowed, _REPAIRS)
            doubted = np.isin(offered.rows, weighed.rows[~weighed.accepted])
            repairs = self._propose(
                poll, Pairs(poll.ballot, offered.rows[doubted], offered.ids[doubted]), request
            )
            return weighed.at(part), repairs.at(part)

        weighed, repairs = zip(*self._by_batch(terms, rows, ids, review), strict=True)
        return Scored.joined(list(weighed)), Scored.joined(list(repairs))

    def _weigh(self, poll: Poll, pairs: Pairs, prior: float) -> Scored:
        """The prior holds for the taxonomy's own links; any other pair starts from even odds."""
        ratio = link_ratios(self.network, poll, pairs)
        score = _rounded(probability(ratio + prior * (pairs.own > 0)))
        informed, votes = _informed(pairs.ballot.terms)[pairs.rows], self._votes(poll, pairs)
        wrong = (score < self.parameters.drop) & informed & _known(pairs)
        # However sound the rest of the taxonomy, only a link's own evidence can keep it.
        kept = (
            (score >= self.parameters.keep)
            & (_rounded(np.exp(ratio.clip(-30, 30))) >= self.parameters.support)
            & (informed | votes.any(axis=1))
        )
        return Scored(pairs.rows, pairs.ids, score, kept, kept | wrong, votes)

    def _propose(self, poll: Poll, pairs: Pairs, request: Request) -> Scored:
        pairs = seconded(poll, pairs, request.allowed)
        likely, breadth = probability(self.answers(poll, pairs)), self.setting.breadths[pairs.ids]
        worth = likely[:, Question.ANCESTOR] if request.ancestors else preference(likely, pairs, breadth)
        order = np.lexsort((-_rounded(worth), pairs.rows))
        rows, ids, likely = pairs.rows[order], pairs.ids[order], _rounded(likely[order])
        rank, score = places_in_runs(rows), likely[:, Question.ANCESTOR]
        accepted = (rank == 0) & ((score >= self.parameters.guess) | _informed(poll.ballot.terms)[rows])
        if request.senses:
            accepted |= further_senses(poll.ballot, rows, ids, likely, breadth[order], self.parameters.sense)
        wanted = accepted | (rank < request.count) | (score >= _WORTH_TELLING)
        votes = self._votes(poll, Pairs(poll.ballot, rows[wanted], ids[wanted]))
        # A guess from spelling or company alone is never certain.
        grounded = _informed(poll.ballot.terms) | (sparse.row_lengths(poll.ballot.stated) > 0)
        high = (likely[:, Question.NEAR] >= self.parameters.high) & grounded[rows]
        return Scored(rows[wanted], ids[wanted], score[wanted], accepted[wanted], high[wanted], votes)

    def _by_batch(
        self, terms: Terms, rows: Ints, ids: Ints, work: Callable[[Ints, Poll, Pairs], Result]
    ) -> list[Result]:
        def run(part: Ints) -> Result:
            start, poll = int(part[0]) if len(part) else 0, self.poll(terms.select(part))
            inside = slice(*np.searchsorted(rows, [start, start + len(part)]))
            return work(part, poll, Pairs(poll.ballot, rows[inside] - start, ids[inside]))

        return self._each_batch(run, terms)

    def _each_batch(self, work: Callable[[Ints], Result], terms: Terms) -> list[Result]:
        """An encoder is too large for each worker to load its own."""
        return each(work, batches(len(terms), _BATCH), fork=not self.setting.evidence.encoder)

    def _prior_for(self, terms: Terms, rows: Ints, ids: Ints) -> float:
        """The prior takes a while to learn, and only the taxonomy's own links need it."""
        return (
            self._prior if sparse.cells(self.setting.examples.parents_of(terms.ids), rows, ids).any() else 0.0
        )

    def poll(self, terms: Terms, together: bool = False) -> Poll:
        return Poll(self.setting.ballot(terms, together), self.voters, self.network.proposing)

    def answers(self, poll: Poll, pairs: Pairs) -> Floats:
        return self.network.answers(self.network.table(poll.features(pairs), len(pairs.rows)))

    def _votes(self, poll: Poll, pairs: Pairs) -> Floats:
        votes = np.zeros((len(pairs.rows), len(self.voters)), np.float32)
        for voter, scores in poll.says.items():
            votes[:, self.voters.index(voter)] = np.minimum(pairs.forward(scores), 1)
        return votes

    def _ratios(self, links: list[tuple[str, str]]) -> Floats:
        """The log likelihood ratio of each link between nodes, under its best pair of labels."""
        link, terms, rows, ids = self.setting.asked(links)
        ratios = self._by_batch(
            terms, rows, ids, lambda _, poll, pairs: link_ratios(self.network, poll, pairs)
        )
        best = np.full(len(links), np.nan, np.float32)
        np.fmax.at(best, link, np.concatenate(ratios))
        return best

    @cached_property
    def _prior(self) -> float:
        """How sound the taxonomy is as a whole, from a sample of its links and a reviewer's decisions."""
        pairs = sorted({link[:2] for link in self.setting.taxonomy.links if link.child != link.parent})

        def estimate() -> dict[str, np.ndarray]:
            ratios = self._ratios(pairs[:: -(-len(pairs) // _PRIOR_SAMPLE) or 1])
            return {"log odds": np.array([prior_log_odds(ratios[~np.isnan(ratios)])])}

        name = f"prior {self.voters} {self.network.digest}"
        prior = float(self.setting.examples.learned(name, estimate)["log odds"][0])
        if rulings := self.setting.rulings:
            ratios, right = self._ratios(list(rulings)), np.array(list(rulings.values()))
            prior += correction(ratios[~np.isnan(ratios)] + prior, right[~np.isnan(ratios)])
        return prior


def _rounded(values: Floats) -> Floats:
    """The last bits of a matrix product depend on how it is cut up, and no result should."""
    return np.round(values.astype(np.float64), 4)


def _informed(terms: Terms) -> Flags:
    """Whether the evidence says enough of each term for silence about a link to count against it."""
    hits = terms.all_hits
    said = np.bincount(hits.term[hits.relation < Relation.LOOSE], minlength=len(terms))
    return (
        (np.bincount(terms.senses.term[~terms.senses.borrowed], minlength=len(terms)) > 0)
        | (said > 1)
        | (terms.counts[:, Count.FREQUENCY] >= 20)
    )


def _known(pairs: Pairs) -> Flags:
    counts = pairs.hypernyms.counts
    used = counts[:, Count.FREQUENCY] + counts[:, Count.IN_DEFINITIONS] >= 5
    return (used | (sparse.row_lengths(pairs.ballot.general.stated(pairs.hypernyms.ids)) > 0))[pairs.which]
