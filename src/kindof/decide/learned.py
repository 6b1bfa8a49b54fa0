"""The default method: every voter's signals, weighed by a fitted and calibrated judge."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kindof.arrays import Flags, Floats, Ints, places_in_runs
from kindof.decide.calibration import correction, prior_log_odds
from kindof.decide.features import CANDIDATES, Poll
from kindof.decide.method import Request, Scored
from kindof.decide.network import Question, probability, shipped_network
from kindof.decide.second_opinion import advised, seconded
from kindof.decide.senses import distinct
from kindof.decide.setting import Setting
from kindof.evidence.findings import Relation
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.voters.ballot import Pairs
from kindof.voters.examples import batches

VOTERS = (
    *("genus", "cognates", "paths", "neighbours", "spelling", "company"),
    *("asymmetric", "paradigmatic", "embed", "morfeo", "morfrules", "head", "palex"),  # 2020 paper
    *("definitions", "similarity", "cograph", "analogy"),  # 2016 paper
)
_PRIOR_SAMPLE = 1500
_SENSE_CANDIDATES = 12
_WORTH_TELLING = 0.12


@dataclass(frozen=True)
class Parameters:
    keep: float = 0.55
    """A link is kept from this probability up, and dropped below the next."""
    drop: float = 0.3
    high: float = 0.65
    """A placement has high certainty from this probability up."""
    sense: float = 0.3
    """A further sense needs a hypernym this likely to be near."""
    guess: float = 0.08
    """A term with no evidence of its own stays unplaced below this."""


def preference(answers: Floats, ancestors: bool) -> Floats:
    """What ranks candidates: being right, and unless any ancestor will do, being close in the usual sense."""
    likely = probability(answers)
    if ancestors:
        return likely[:, Question.ANCESTOR]
    weights = {Question.PARENT: 1.0, Question.NEAR: 0.3, Question.USUAL: 0.4}
    return sum((weight * likely[:, question] for question, weight in weights.items()), np.float32(0))


class Learned:
    def __init__(self, setting: Setting, parameters: Parameters, without: frozenset[str]) -> None:
        self.setting, self.parameters, self.network = setting, parameters, shipped_network()
        self.voters = tuple(name for name in VOTERS if name not in without)
        if encoder := setting.evidence.encoder:
            self.network, self.voters = advised(self.network, encoder.digest), (*self.voters, "encoder")

    def weigh(self, terms: Terms, rows: Ints, ids: Ints) -> Scored:
        parts = []
        for start, poll, pairs in self._polls(terms, rows, ids):
            stated = pairs.own > 0
            prior = np.where(stated, self._prior, 0) if stated.any() else 0
            score = _rounded(probability(self.answers(poll, pairs)[:, Question.LINK] + prior))
            wrong = (score < self.parameters.drop) & _informed(pairs.ballot.terms)[pairs.rows] & _known(pairs)
            kept = score >= self.parameters.keep
            parts.append(
                Scored(pairs.rows + start, pairs.ids, score, kept, kept | wrong, self._votes(poll, pairs))
            )
        return Scored.joined(parts)

    def propose(self, terms: Terms, request: Request) -> Scored:
        return Scored.joined([self._propose(terms, rows, request) for rows in batches(len(terms), 2048)])

    def _propose(self, terms: Terms, rows: Ints, request: Request) -> Scored:
        poll = self.poll(terms.select(rows), request.together)
        pairs = poll.candidates(request.allowed, max(CANDIDATES, request.count))
        pairs = seconded(poll, pairs, request.allowed)
        answers = self.answers(poll, pairs)
        order = np.lexsort((-_rounded(preference(answers, request.ancestors)), pairs.rows))
        likely, rank = _rounded(probability(answers[order])), places_in_runs(pairs.rows[order])
        score = likely[:, Question.ANCESTOR]
        accepted = (rank == 0) & (
            (score >= self.parameters.guess) | _informed(poll.ballot.terms)[pairs.rows[order]]
        )
        if request.senses:
            strong = (rank == 0) | (
                (likely[:, Question.NEAR] >= self.parameters.sense) & (rank < _SENSE_CANDIDATES)
            )
            accepted[strong] |= distinct(poll.ballot, pairs.rows[order[strong]], pairs.ids[order[strong]]) & (
                rank[strong] > 0
            )
        wanted = accepted | (rank < request.count) | (score >= _WORTH_TELLING)
        chosen = Pairs(poll.ballot, pairs.rows[order[wanted]], pairs.ids[order[wanted]])
        high = score[wanted] >= self.parameters.high
        return Scored(
            rows[chosen.rows], chosen.ids, score[wanted], accepted[wanted], high, self._votes(poll, chosen)
        )

    def _polls(self, terms: Terms, rows: Ints, ids: Ints) -> Iterator[tuple[int, Poll, Pairs]]:
        for part in batches(len(terms)):
            start = int(part[0]) if len(part) else 0
            poll = self.poll(terms.select(part))
            inside = slice(*np.searchsorted(rows, [start, start + len(part)]))
            yield start, poll, Pairs(poll.ballot, rows[inside] - start, ids[inside])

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
        ratios = [
            self.answers(poll, pairs)[:, Question.LINK] for _, poll, pairs in self._polls(terms, rows, ids)
        ]
        best = np.full(len(links), np.nan, np.float32)
        np.fmax.at(best, link, np.concatenate(ratios))
        return best

    @cached_property
    def _prior(self) -> float:
        """How sound the taxonomy is as a whole, from a sample of its links and from the reviewer's decisions."""
        pairs = sorted({link[:2] for link in self.setting.taxonomy.links if link.child != link.parent})

        def estimate() -> dict[str, np.ndarray]:
            ratios = self._ratios(pairs[:: -(-len(pairs) // _PRIOR_SAMPLE) or 1])
            return {"log odds": np.array([prior_log_odds(ratios[~np.isnan(ratios)])])}

        prior = float(
            self.setting.examples.learned(f"prior {self.voters} {self.network.digest}", estimate)["log odds"][
                0
            ]
        )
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
    return (used | _informed(pairs.hypernyms))[pairs.which]
