"""From decisions to edits of the taxonomy, and a list of them for people to read."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from kindof.decisions.entries import Decision, Decisions, Term, pair_of
from kindof.decisions.journal import read_decisions
from kindof.files import StrPath, refuse_overwrite
from kindof.review.catalogue import Catalogue
from kindof.tables import check_extension, clean, fold, write_table
from kindof.taxonomy.document import read_taxonomy
from kindof.taxonomy.edits import Add, Create, Drop, Edit

Reason = Literal["orphan", "cycle", "missing"]
REASONS = {
    "orphan": "left with no parent",
    "cycle": "would make a cycle",
    "missing": "no longer in the taxonomy",
}
HEADER = ("change", "hyponym", "hypernym", "descendants", "note", "hyponym_id", "hypernym_id")


class Change(Struct, frozen=True):
    """A link removed or added, a term created, or a decision skipped for the given reason."""

    kind: Literal["removed", "added", "created", "skipped"]
    hyponym: Term
    hypernym: Term | None = None
    reason: Reason | None = None
    descendants: int = 0

    def __str__(self) -> str:
        link = " > ".join(term.label for term in (self.hyponym, self.hypernym) if term)
        notes = [f"descendants: {self.descendants:,}"] if self.descendants else []
        notes += [REASONS[self.reason]] if self.reason else []
        return f"{self.kind:8} {link}" + (f"  ({'; '.join(notes)})" if notes else "")

    def row(self) -> tuple[str | int | None, ...]:
        """The cells under `HEADER`."""
        label, node = (self.hypernym.label, self.hypernym.id) if self.hypernym else (None, None)
        note = REASONS[self.reason] if self.reason else None
        return self.kind, self.hyponym.label, label, self.descendants, note, self.hyponym.id, node


class Revision:
    """What the standing decisions do to a taxonomy. What it already reflects is not done twice."""

    def __init__(self, catalogue: Catalogue, decisions: Decisions) -> None:
        self.edits: list[Edit] = []
        self._catalogue, self._rulings = catalogue, decisions.rulings
        self._changes: list[Change] = []
        self._parents: dict[str, list[str]] = {}  # Of the nodes that the edits touch.
        # Removals come first, since turning a link round makes a cycle for as long as the old one stays.
        for decision in decisions.standing.values():
            self._remove(decision)
        for decision in decisions.standing.values():
            if decision.chain and self._rulings[pair_of(decision.hyponym, decision.chain[0])]:
                self._hang(decision)

    def changes(self) -> list[Change]:
        return list(map(self._described, self._changes))

    def skipped(self) -> list[Change]:
        return [change for change in self._changes if change.kind == "skipped"]

    def _described(self, change: Change) -> Change:
        if change.kind == "skipped":
            return change
        node = _node(change.hyponym)
        reason: Reason | None = None if self._parents_of(node) else "orphan"
        return replace(change, reason=reason, descendants=self._catalogue.descendants(change.hyponym.id))

    def _remove(self, decision: Decision) -> None:
        child, parent = decision.pair
        if not decision.hypernym or self._rulings.get(decision.pair, True):
            return
        if decision.pair in self._catalogue.links:
            self._parents[child] = [other for other in self._parents_of(child) if other != parent]
            self.edits.append(Drop(child, parent))
            self._changes.append(Change("removed", self._catalogue.term(child), decision.hypernym))
        elif self._lacks([decision.hyponym, decision.hypernym]):
            self._changes.append(Change("skipped", decision.hyponym, decision.hypernym, "missing"))

    def _hang(self, decision: Decision) -> None:
        path = self._path(decision)
        if self._lacks(path):
            self._changes.append(Change("skipped", path[0], path[1], "missing"))
            return
        terms = self._resolved(path)
        nodes = list(map(_node, terms))
        if self._closes_cycle(nodes):
            self._changes.append(Change("skipped", path[0], path[1], "cycle"))
            return
        for term, node in zip(terms, nodes, strict=True):
            if term.id is None and node not in self._parents:
                self._parents[node] = []
                self.edits.append(Create(node, clean(term.label), decision.lang))
                self._changes.append(Change("created", term))
        for (child, parent), ends in zip(pairwise(nodes), pairwise(terms), strict=True):
            if parent not in self._parents_of(child):
                self._parents[child] = [*self._parents_of(child), parent]
                self.edits.append(Add(child, parent))
                self._changes.append(Change("added", *ends))

    def _path(self, decision: Decision) -> list[Term]:
        """From the hyponym up its chain, as far as the first link that another decision rejects."""
        path = [decision.hyponym, decision.chain[0]]
        for below, above in pairwise(decision.chain):
            if not self._rulings.get(pair_of(below, above), True):
                break
            path.append(above)
        return path

    def _closes_cycle(self, nodes: list[str]) -> bool:
        lower = set()
        for below, above in pairwise(nodes):
            lower.add(below)
            if above not in self._parents_of(below) and lower & self._upwards(above):
                return True
        return False

    def _resolved(self, path: list[Term]) -> list[Term]:
        """The path with ids for the terms that have become nodes since, as by an earlier `apply`."""
        terms, above = list(path), ""
        for index, term in reversed(list(enumerate(terms))):
            if term.id is None:
                namesakes = self._catalogue.named(term.label)
                in_place = [node for node in namesakes if above in (self._parents_of(node) or [""])]
                # Elsewhere on a chain, a namesake under another parent is another sense.
                found = in_place or (namesakes if index == 0 else [])
                terms[index] = self._catalogue.term(found[0]) if found else term
            above = _node(terms[index])
        return terms

    def _upwards(self, start: str) -> set[str]:
        seen, frontier = {start}, {start}
        while frontier := {parent for node in frontier for parent in self._parents_of(node)} - seen:
            seen |= frontier
        return seen

    def _parents_of(self, node: str) -> list[str]:
        return self._parents.get(node, self._catalogue.taxonomy.parents.get(node, []))

    def _lacks(self, terms: Iterable[Term]) -> bool:
        return any(term.id is not None and term.id not in self._catalogue.taxonomy.nodes for term in terms)


def _node(term: Term) -> str:
    """Its id, or a provisional one."""
    # By spelling and not by lemma: `glass` and `glasses`, both accepted, must both arrive.
    return term.id or f"new:{fold(term.label)}"


def obstacles(catalogue: Catalogue, known: Decisions, fresh: Sequence[Decision]) -> dict[Decision, str]:
    """The fresh decisions that could not be applied after the known ones, each with the reason."""
    if not any(decision.chain for decision in fresh):
        return {}
    revision = Revision(catalogue, Decisions((*known.entries, *fresh)))
    skipped = {(change.hyponym, change.hypernym): change.reason for change in revision.skipped()}
    return {
        made: f"{made.hyponym.label!r} under {made.chain[0].label!r}: {REASONS[reason]}"
        for made in fresh
        if made.chain and (reason := skipped.get((made.hyponym, made.chain[0])))
    }


def apply(taxonomy: StrPath, decisions: StrPath, out: StrPath, report: StrPath | None = None) -> list[Change]:
    """Write the taxonomy with just the approved changes to `out`, and the list of them to `report`."""
    refuse_overwrite([out, report], [taxonomy, decisions])
    check_extension(report)
    made = read_decisions(decisions)
    document = read_taxonomy(taxonomy)
    lang = next((decision.lang for decision in reversed(made.standing.values())), "en")
    revision = Revision(Catalogue(document.taxonomy, lang), made)
    document.save(out, revision.edits, lang)
    changes = revision.changes()
    if report:
        write_table(report, HEADER, map(Change.row, changes))
    return changes
