"""What a reviewer is asked, made from the engine's answers, and the decision that an answer amounts to."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kindof.decide.results import Certainty, Judgement, Placement, Step, Verdict, Vote
from kindof.decisions.entries import Action, Decision, Pair, Term, pair_of
from kindof.errors import KindofError
from kindof.evidence.quote import Quote
from kindof.review.catalogue import Catalogue

Kind = Literal["link", "placement"]


class Sentence(Struct, frozen=True):
    """A quotation. `marks` are the ranges of the terms in `text`, in code points."""

    text: str
    source: str
    marks: tuple[tuple[int, int], ...]


class Question(Struct, frozen=True):
    """Is `hyponym` a kind of `hypernym`? A link is in the taxonomy already, and a placement is not."""

    kind: Kind
    hyponym: Term
    hypernym: Term | None
    chain: tuple[Term, ...] = ()
    """From the hypernym to the root."""
    suggestion: tuple[Term, ...] = ()
    """The chain of a better parent."""
    new_sense: bool = False
    """Whether the hyponym is a node already, and this place is far from those that it has."""
    verdict: Verdict | Certainty | Literal["unplaced"] = "unsure"
    score: float = 0.0
    votes: dict[str, float] = {}
    quotes: tuple[Sentence, ...] = ()
    suggestion_quotes: tuple[Sentence, ...] = ()
    note: str = ""
    definition: str = ""
    others: tuple[Term, ...] = ()
    """The hyponym's other parents."""
    descendants: int = 0
    decision: Decision | None = None

    @property
    def pair(self) -> Pair:
        return pair_of(self.hyponym, self.hypernym)


def from_judgement(judgement: Judgement) -> Question:
    return Question(
        "link" if judgement.child else "placement",
        Term(judgement.hyponym or judgement.child, judgement.child or None),
        Term(judgement.hypernym or judgement.parent, judgement.parent or None),
        suggestion=_terms(judgement.better.chain) if judgement.better else (),
        verdict=judgement.verdict,
        score=float(judgement.score),
        votes=_votes(judgement.votes),
        quotes=sentences(judgement.quotes),
        suggestion_quotes=sentences(judgement.better.quotes[:1] if judgement.better else ()),
        note=judgement.note,
    )


def from_placement(placement: Placement, catalogue: Catalogue) -> Question:
    hyponym, chain = Term(placement.term, placement.node), _terms(placement.chain)
    hypernym = chain[0] if chain else None
    return Question(
        "link" if hypernym and (hyponym.id, hypernym.id) in catalogue.links else "placement",
        hyponym,
        hypernym,
        chain,
        new_sense=placement.new_sense,
        verdict=placement.certainty if chain else "unplaced",
        score=float(placement.score),
        votes=_votes(placement.votes),
        quotes=sentences(placement.quotes),
        note=placement.note,
    )


def sentences(quotes: Iterable[Quote]) -> tuple[Sentence, ...]:
    return tuple(Sentence(*quote) for quote in quotes)


def answer(
    question: Question, action: Action, catalogue: Catalogue, parent: str | None, comment: str
) -> Decision:
    """A move goes to the node `parent`, or else to the question's suggestion."""
    # The question has been to a browser or a spreadsheet, perhaps for another version of the taxonomy.
    for term in (question.hyponym, question.hypernym):
        if term and term.id is not None:
            catalogue.term(term.id)
    if question.kind == "link" and question.pair not in catalogue.links:
        question = replace(question, kind="placement")
    chain: tuple[Term, ...] = ()
    if action == "move":
        chain = to_first_node(question.suggestion) if parent is None else (catalogue.term(parent),)
        if not chain:
            raise KindofError(f"name the new parent of {question.hyponym.label!r}")
        if pair_of(question.hyponym, chain[0]) == question.pair:
            action = "accept"
    if action == "accept":
        if not question.hypernym:
            raise KindofError(f"no place was proposed for {question.hyponym.label!r}; name a parent")
        proposed = question.chain or (question.hypernym,)
        chain = to_first_node(proposed) if question.kind == "placement" else ()
    return Decision(action, question.hyponym, question.hypernym, catalogue.lang, chain, comment)


def to_first_node(chain: tuple[Term, ...]) -> tuple[Term, ...]:
    end = next((count for count, term in enumerate(chain, 1) if term.id is not None), len(chain))
    return chain[:end]


def _terms(steps: Iterable[Step]) -> tuple[Term, ...]:
    return tuple(Term(step.label or step.id, None if step.new else step.id) for step in steps)


def _votes(votes: Iterable[Vote]) -> dict[str, float]:
    return {voter: float(score) for voter, score in votes}
