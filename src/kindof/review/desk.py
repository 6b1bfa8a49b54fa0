"""A review in progress: the engine's questions on one side, the decisions file on the other."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from kindof.decisions.entries import Action, Decision, Pair, Undo
from kindof.decisions.journal import Journal, default_path
from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.review.catalogue import Catalogue
from kindof.review.changes import obstacles
from kindof.review.questions import Kind, Question, answer, from_judgement, from_placement
from kindof.review.verdicts import Verdicts
from kindof.taxonomy import walk

if TYPE_CHECKING:
    from kindof.workbench import Options, Workbench

_MOST_PARENTS = 20
_RECALLED = 10
"""How far down a term's proposals to look for one that was deferred."""


class Desk:
    """`source` is the taxonomy's file, or None for a starter taxonomy. Every method is thread-safe."""

    def __init__(
        self, workbench: "Workbench", journal: Journal, source: StrPath | None = None, *, strict: bool = False
    ) -> None:
        self.workbench, self.journal, self.source = workbench, journal, source
        self.catalogue = Catalogue(workbench.taxonomy, workbench.lang)
        self.verdicts = Verdicts(workbench, strict)
        self._at_start = journal.read()
        self._questions: dict[Pair, Question] = {}

    def ask(self, terms: Sequence[str] = ()) -> None:
        """Queue the doubtful links, the proposals for `terms`, and any that were deferred earlier."""
        self.ask_about_terms(terms)
        put_off = {pair: made for pair, made in self._at_start.standing.items() if made.action == "defer"}
        pending = [made.hyponym.label for pair, made in put_off.items() if pair not in self.catalogue.links]
        self._enqueue(asked for asked in self.place(pending, top=_RECALLED) if asked.pair in put_off)
        for batch in self.verdicts.batches():
            # A link with a decision may have a forced verdict. It is queued, unseen, in case that is undone.
            self._enqueue(
                from_judgement(found)
                for found in batch
                if found.verdict != "keep" or self._at_start.on((found.child, found.parent))
            )

    def ask_about_terms(self, terms: Sequence[str]) -> None:
        """As in `place --out`, a term that has a parent already is asked about only in a new sense."""
        placed = self.catalogue.taxonomy.parents
        self._enqueue(
            asked for asked in self.place(terms) if asked.new_sense or asked.hyponym.id not in placed
        )

    def links(self, node: str) -> list[Question]:
        return [from_judgement(found) for found in self.verdicts.of(node)[:_MOST_PARENTS]]

    def place(self, terms: Sequence[str], top: int | None = None) -> list[Question]:
        placements = self.workbench.place(list(dict.fromkeys(terms)), top=top) if terms else []
        return [from_placement(placement, self.catalogue) for placement in placements]

    def _enqueue(self, questions: Iterable[Question]) -> None:
        self._questions.update({question.pair: question for question in questions})

    def queue(
        self, *, kind: Kind | None = None, deferred: bool = False, branch: str | None = None
    ) -> list[Question]:
        """The open questions, or the deferred ones, worst first."""
        decisions = self.journal.read()
        within = None if branch is None else {branch, *walk.descendants(self.catalogue.taxonomy, branch)}

        def wanted(pair: Pair, question: Question) -> bool:
            made = decisions.on(pair)
            if (made and made.action) != ("defer" if deferred else None):
                return False
            if kind not in (None, question.kind):
                return False
            return within is None or not within.isdisjoint([*pair, *(term.id for term in question.chain)])

        found = [question for pair, question in self._questions.copy().items() if wanted(pair, question)]
        return sorted(found, key=lambda question: question.score)

    def presented(self, questions: Iterable[Question]) -> list[Question]:
        """With what a reviewer needs beside the evidence: the setting, and any decision so far."""
        decisions = self.journal.read()
        return [replace(self._in_setting(asked), decision=decisions.on(asked.pair)) for asked in questions]

    def _in_setting(self, question: Question) -> Question:
        catalogue, (node, parent) = self.catalogue, question.pair
        if question.hyponym.id is None:
            return question
        taxonomy = catalogue.taxonomy
        others = [other for other in taxonomy.parents.get(node, ()) if other != parent]
        return replace(
            question,
            chain=catalogue.chain(parent) if question.kind == "link" else question.chain,
            definition=next(iter(taxonomy.nodes[node].glosses(catalogue.lang)), ""),
            others=tuple(map(catalogue.term, others[:_MOST_PARENTS])),
            descendants=catalogue.descendants(node),
        )

    def decide(
        self, question: Question, action: Action, parent: str | None = None, comment: str = ""
    ) -> Decision:
        """Record an answer. A move goes to the node `parent`, or else to the question's suggestion."""
        decision = answer(question, action, self.catalogue, parent, comment)
        for problem in obstacles(self.catalogue, self.journal.read(), [decision]).values():
            raise KindofError(problem)
        self.journal.append([decision])
        if action == "defer":
            self._questions.setdefault(question.pair, question)
        return decision

    def undo(self, decision_id: str) -> Decision:
        for made in self.journal.read().standing.values():
            if made.id == decision_id:
                self.journal.append([Undo(decision_id)])
                return made
        raise KindofError("that decision has already been undone or replaced")


def open_desk(
    taxonomy: StrPath | None = None,
    journal: StrPath | None = None,
    *,
    strict: bool = False,
    **options: "Unpack[Options]",
) -> Desk:
    """`journal` is the decisions file, which is created if missing, by default beside the taxonomy.

    `strict` is as for `Workbench.prune`.
    """
    from kindof.workbench import Workbench

    workbench = Workbench(taxonomy, **options)
    opened = Journal(journal or default_path(taxonomy, workbench.lang))
    workbench.rulings = opened.read().rulings  # In time, since a workbench learns on its first question.
    return Desk(workbench, opened, taxonomy, strict=strict)
