"""The answers of prune, place and explain, with the evidence behind them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kindof.evidence.quote import Quote

Verdict = Literal["keep", "drop", "unsure"]
Certainty = Literal["high", "low"]
ACCEPTED, REJECTED = "accepted in review", "rejected in review"


class Vote(NamedTuple):
    """One voter's support for a link, from 0 to 1."""

    voter: str
    score: float


class Step(NamedTuple):
    """A node on a chain. One that is `new` is not in the taxonomy, and its id is provisional."""

    id: str
    label: str
    new: bool = False


@dataclass(frozen=True, slots=True)
class Placement:
    """One answer for a term. An unplaced term has an empty chain, and the reason in `note`."""

    term: str
    rank: int
    chain: tuple[Step, ...]
    """From the hypernym to the root."""
    score: float
    certainty: Certainty
    node: str | None = None
    """The id of the node that already has this term as a label, if there is one."""
    new_sense: bool = False
    votes: tuple[Vote, ...] = ()
    quotes: tuple[Quote, ...] = ()
    note: str = ""
    key: str = ""
    """The term as the evidence knows it: all its spellings share this."""

    @property
    def hypernym(self) -> str:
        return self.chain[0].label if self.chain else ""


@dataclass(frozen=True, slots=True)
class Judgement:
    """The verdict on one link. `score` is the probability that the link is right."""

    hyponym: str
    hypernym: str
    verdict: Verdict
    score: float
    child: str = ""
    """The node ids of the two ends; empty for a pair that comes from no taxonomy."""
    parent: str = ""
    better: Placement | None = None
    votes: tuple[Vote, ...] = ()
    quotes: tuple[Quote, ...] = ()
    note: str = ""
