"""What the JSON API is asked, with the limits on it, and the answers that are its own."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kindof.decisions.entries import Action, Decision
from kindof.review.changes import Change
from kindof.review.questions import Kind, Question, Sentence
from kindof.web.browse import LIMITS

Text = Annotated[str, Meta(max_length=1000, pattern=r"\S")]
Offset = Annotated[int, Meta(ge=0)]
Limit = Annotated[int, Meta(ge=1, le=1000)]
Terms = Annotated[list[Text], Meta(max_length=10_000)]


class _Asked(Struct, forbid_unknown_fields=True):
    pass


class Search(_Asked):
    q: Annotated[str, Meta(max_length=1000)]
    limit: Limit = LIMITS["hits"]


class ById(_Asked):
    id: str


class ByText(_Asked):
    term: Text


class Below(_Asked):
    id: str | None = None
    offset: Offset = 0


class Window(_Asked):
    offset: Offset = 0
    limit: Limit = 200


class Filter(Window):
    kind: Kind | Literal["all"] = "all"
    state: Literal["open", "deferred"] = "open"
    branch: str | None = None


class TermList(_Asked):
    terms: Terms


class Place(TermList):
    top: Annotated[int, Meta(ge=1, le=50)] | None = None


class Claim(_Asked):
    hyponym: Text
    hypernym: Text


class Prune(_Asked):
    links: Annotated[list[Claim], Meta(max_length=1000)]


class Answer(_Asked):
    """`question` is as the API gave it. A move goes to the id `parent`, or else to the suggestion."""

    question: Question
    action: Action
    parent: str | None = None
    comment: Annotated[str, Meta(max_length=10_000)] = ""


class Usage(Struct):
    """Each of the `arrows` leads from a noun to one that it predicts, starting with the term's own."""

    quotes: tuple[Sentence, ...]
    arrows: list[tuple[str, str]]


class Queue(Struct):
    """While `working`, more questions may come. `progress` is the share of the links checked so far."""

    questions: list[Question]
    total: int
    decided: int
    working: bool
    progress: float
    failure: str | None


class Outcome(Struct):
    changes: list[Change]
    total_changes: int
    decisions: list[Decision]
    total_decisions: int
