"""Decisions and their undoing, and which of them still stand."""

import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Action = Literal["accept", "reject", "move", "defer"]
Pair = tuple[str, str]
"""(hyponym, hypernym): each end is a node id or, for a term that is no node, its text."""


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Term(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A node of the taxonomy or, without an id, a term that it lacks."""

    label: Annotated[str, Meta(min_length=1)]
    id: str | None = None

    @property
    def ref(self) -> str:
        return self.label if self.id is None else self.id


def pair_of(hyponym: Term, hypernym: Term | None) -> Pair:
    return hyponym.ref, hypernym.ref if hypernym else ""


class Decision(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag="decision"):
    """An answer to "is `hyponym` a kind of `hypernym`?". To move is to reject, and accept `chain` instead."""

    action: Action
    hyponym: Term
    hypernym: Term | None
    """None where kindof had no place to propose."""
    lang: str
    chain: tuple[Term, ...] = ()
    """Where the hyponym is to hang: its parent, then that one's, up to the first that is a node."""
    comment: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    time: str = field(default_factory=_now)

    def __post_init__(self) -> None:
        if self.action == "move" and not self.chain:
            raise ValueError("a move needs a chain")
        if self.action == "accept" and not self.hypernym:
            raise ValueError("there is no hypernym to accept")
        if self.action in ("reject", "defer") and self.chain:
            raise ValueError(f"to {self.action} takes no chain")

    @property
    def pair(self) -> Pair:
        return pair_of(self.hyponym, self.hypernym)

    @property
    def rulings(self) -> dict[Pair, bool]:
        asked = {self.pair: self.action == "accept"} if self.hypernym and self.action != "defer" else {}
        return asked | {(self.hyponym.ref, parent.ref): True for parent in self.chain[:1]}


class Undo(Struct, frozen=True, forbid_unknown_fields=True, tag="undo"):
    """Withdraws one decision by id, so that one tab never undoes the work of another."""

    undoes: str
    time: str = field(default_factory=_now)


Entry = Decision | Undo


@dataclass(frozen=True)
class Decisions:
    entries: tuple[Entry, ...] = ()

    @cached_property
    def standing(self) -> dict[Pair, Decision]:
        """The last decision on each question that was not undone, oldest first."""
        undone = {entry.undoes for entry in self.entries if isinstance(entry, Undo)}
        latest: dict[Pair, Decision] = {}
        for entry in self.entries:
            if isinstance(entry, Decision) and entry.id not in undone:
                latest.pop(entry.pair, None)
                latest[entry.pair] = entry
        return latest

    @cached_property
    def rulings(self) -> dict[Pair, bool]:
        """Each link that was accepted (True) or rejected (False), as `Workbench` takes them."""
        return {pair: right for made in self.standing.values() for pair, right in made.rulings.items()}

    def on(self, pair: Pair) -> Decision | None:
        """The decision that stands on a link: its own, or else the move that made it."""
        return self.standing.get(pair) or self._moves.get(pair)

    @cached_property
    def _moves(self) -> dict[Pair, Decision]:
        moves = (made for made in self.standing.values() if made.action == "move")
        return {pair_of(made.hyponym, made.chain[0]): made for made in moves}
