"""The JSON API. Each handler's docstring is its summary in /openapi.json."""

from collections.abc import Sequence

from starlette.exceptions import HTTPException

from kindof.decisions.entries import Decision
from kindof.review.changes import Revision
from kindof.review.desk import Desk
from kindof.review.questions import Question, from_judgement, sentences
from kindof.web import messages
from kindof.web.background import Background
from kindof.web.browse import Browser, Entry, Row, Rows
from kindof.web.endpoints import Endpoint


class Api:
    def __init__(self, desk: Desk, terms: Sequence[str]) -> None:
        self._desk, self._browser = desk, Browser(desk.catalogue)
        self.checking = Background(lambda: desk.ask(terms))

    def endpoints(self) -> list[Endpoint]:
        return [
            Endpoint("GET", "/api/search", self.search, quick=True),
            Endpoint("GET", "/api/term", self.term, quick=True),
            Endpoint("GET", "/api/children", self.children, quick=True),
            Endpoint("GET", "/api/links", self.links),
            Endpoint("GET", "/api/usage", self.usage),
            Endpoint("POST", "/api/prune", self.prune),
            Endpoint("POST", "/api/place", self.place),
            Endpoint("GET", "/api/queue", self.queue),
            Endpoint("POST", "/api/queue", self.enqueue),
            Endpoint("POST", "/api/decisions", self.decide),
            Endpoint("POST", "/api/undo", self.undo),
            Endpoint("GET", "/api/changes", self.changes),
        ]

    def search(self, asked: messages.Search) -> list[Row]:
        """Find nodes by any part of a label, whatever its case and accents."""
        return self._browser.search(asked.q, asked.limit)

    def term(self, asked: messages.ById) -> Entry:
        """Look up a node: its labels, senses, ancestors, children and siblings."""
        return self._browser.entry(self._node(asked.id))

    def children(self, asked: messages.Below) -> Rows:
        """List a page of a node's children or, without an id, of the roots."""
        return self._browser.children(None if asked.id is None else self._node(asked.id), asked.offset)

    def links(self, asked: messages.ById) -> list[Question]:
        """Judge the links from a node to its parents."""
        return self._desk.presented(self._desk.links(self._node(asked.id)))

    def usage(self, asked: messages.ByText) -> messages.Usage:
        """Quote a term from the corpus, and give its graph of asymmetric co-occurrence."""
        workbench = self._desk.workbench
        return messages.Usage(sentences(workbench.quotes(asked.term)), workbench.cooccurrence(asked.term))

    def prune(self, asked: messages.Prune) -> list[Question]:
        """Judge pairs of terms, in the taxonomy or not: one verdict for each, in order."""
        judgements = (self._desk.workbench.explain(claim.hyponym, claim.hypernym) for claim in asked.links)
        return self._desk.presented(map(from_judgement, judgements))

    def place(self, asked: messages.Place) -> list[Question]:
        """Propose a chain for each sense of each term, or the `top` best."""
        return self._desk.presented(self._desk.place(asked.terms, asked.top))

    def queue(self, asked: messages.Filter) -> messages.Queue:
        """List the doubtful links and proposed placements that await a decision, worst first."""
        self.checking.start()
        working = self.checking.working
        questions = self._desk.queue(
            kind=None if asked.kind == "all" else asked.kind,
            deferred=asked.state == "deferred",
            branch=None if asked.branch is None else self._node(asked.branch),
        )
        decided = sum(made.action != "defer" for made in self._desk.journal.read().standing.values())
        shown = self._desk.presented(questions[asked.offset : asked.offset + asked.limit])
        progress = self._desk.verdicts.progress
        return messages.Queue(shown, len(questions), decided, working, progress, self.checking.failure)

    def enqueue(self, asked: messages.TermList) -> None:
        """Add the proposals for these terms to the queue."""
        self._desk.ask_about_terms(asked.terms)

    def decide(self, asked: messages.Answer) -> Decision:
        """Record a decision. It is on disk by the time that the answer comes."""
        return self._desk.decide(asked.question, asked.action, asked.parent, asked.comment)

    def undo(self, asked: messages.ById) -> Decision:
        """Withdraw a decision."""
        return self._desk.undo(asked.id)

    def changes(self, asked: messages.Window) -> messages.Outcome:
        """List what `kindof apply` would change, and the standing decisions, newest first."""
        decisions = self._desk.journal.read()
        changes = Revision(self._desk.catalogue, decisions).changes()
        standing = list(reversed(decisions.standing.values()))
        window = slice(asked.offset, asked.offset + asked.limit)
        return messages.Outcome(changes[window], len(changes), standing[window], len(standing))

    def _node(self, node: str) -> str:
        if node not in self._desk.catalogue.taxonomy.nodes:
            raise HTTPException(404, f"the taxonomy has no node with the id {node!r}")
        return node
