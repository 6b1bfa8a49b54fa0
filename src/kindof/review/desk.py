"""A review in progress: the engine's questions on one side, the decisions file on the other."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.review.catalogue import Catalogue
from kindof.review.changes import obstacles
from kindof.review.decisions import Decision, Pair, Undo
from kindof.review.journal import Journal, default_path
from kindof.review.questions import Kind, Question, from_judgement, from_placement
from kindof.taxonomy import walk
from kindof.taxonomy.document import read_taxonomy

if TYPE_CHECKING:
    from kindof.workbench import Workbench

MOST_PARENTS = 20


class Desk:
    """`source` is the taxonomy's file, or None for a starter taxonomy. Every method is thread-safe."""

    def __init__(self, workbench: "Workbench", journal: Journal, source: StrPath | None = None) -> None:
        self.workbench, self.journal, self.source = workbench, journal, source
        self.catalogue = Catalogue(workbench.taxonomy, workbench.lang)
        self._at_start = journal.read()
        self._questions: dict[Pair, Question] = {}

    def ask(self, terms: Sequence[str] = ()) -> None:
        """Queue the doubtful links, and the proposals for `terms` and for any deferred earlier."""
        put_off = (made for made in self.journal.read().standing.values() if made.action == "defer")
        pending = [made.hyponym.label for made in put_off if made.pair not in self.catalogue.links]
        self.ask_about_terms([*terms, *pending])
        # A link with a decision may have a forced verdict. It is queued, unseen, in case that is undone.
        self._enqueue(
            from_judgement(judgement)
            for judgement in self.workbench.prune()
            if judgement.verdict != "keep" or self._at_start.on((judgement.child, judgement.parent))
        )

    def ask_about_terms(self, terms: Sequence[str]) -> None:
        self._enqueue(question for question in self.place(terms) if question.kind == "placement")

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
            if not (made and made.action == "defer" if deferred else made is None):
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
        question = replace(question, others=tuple(map(catalogue.term, others[:MOST_PARENTS])))
        if question.new_sense:
            return question
        return replace(
            question,
            chain=catalogue.chain(parent) if question.kind == "link" else question.chain,
            definition=next(iter(taxonomy.nodes[node].glosses(catalogue.lang)), ""),
            descendants=catalogue.descendants(node),
        )

    def record(self, decision: Decision) -> None:
        for term in (decision.hyponym, decision.hypernym):
            if term and term.id is not None:
                self.catalogue.term(term.id)
        for problem in obstacles(self.catalogue, self.journal.read(), [decision]).values():
            raise KindofError(problem)
        self.journal.append([decision])

    def undo(self, decision_id: str) -> Decision:
        for made in self.journal.read().standing.values():
            if made.id == decision_id:
                self.journal.append([Undo(decision_id)])
                return made
        raise KindofError("that decision has already been undone or replaced")


def open_desk(
    taxonomy: StrPath | None = None,
    *,
    index: StrPath | None = None,
    lang: str | None = None,
    starter: bool = True,
    decisions: StrPath | None = None,
) -> Desk:
    """The decisions file is created if it is missing, by default beside the taxonomy."""
    from kindof.workbench import Workbench

    document = read_taxonomy(taxonomy) if taxonomy else None
    if not (taxonomy or decisions):  # The starter's file is named for its language, which an index may set.
        lang = Workbench(index=index, lang=lang, starter=starter).lang
    journal = Journal(decisions or default_path(taxonomy, lang))
    workbench = Workbench(document, index=index, lang=lang, starter=starter, decisions=journal.read().rulings)
    return Desk(workbench, journal, taxonomy)
