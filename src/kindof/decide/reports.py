"""The answers of a whole job: a sequence, a table, and a change to the user's file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from itertools import islice, takewhile
from typing import Any, ClassVar, Generic, TypeVar, overload

from kindof.decide.changes import placement_edits, pruning_edits
from kindof.decide.results import Judgement, Placement
from kindof.errors import require
from kindof.files import StrPath, refuse_overwrite
from kindof.tables import write_table
from kindof.taxonomy.document import Document, write_taxonomy
from kindof.taxonomy.edits import Edit, apply_edits
from kindof.taxonomy.graph import Taxonomy

Answer = TypeVar("Answer", Judgement, Placement)
_SHOWN = 50


@dataclass(frozen=True, repr=False)
class Report(Sequence[Answer], Generic[Answer]):
    answers: Sequence[Answer]
    source: Taxonomy
    """The taxonomy as it was given."""
    lang: str
    document: Document | None = None
    header: ClassVar[tuple[str, ...]]

    @overload
    def __getitem__(self, place: int) -> Answer: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Answer]: ...
    def __getitem__(self, place: int | slice) -> Answer | Sequence[Answer]:
        return self.answers[place]

    def __len__(self) -> int:
        return len(self.answers)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self)} answers>"

    def rows(self) -> Iterator[tuple[object, ...]]:
        raise NotImplementedError

    @property
    def edits(self) -> list[Edit]:
        raise NotImplementedError

    @property
    def taxonomy(self) -> Taxonomy:
        """The taxonomy after the change."""
        return apply_edits(self.source, self.edits)

    def write_report(self, path: StrPath) -> None:
        """A row per answer, as .tsv, .csv, .xlsx, .json or .jsonl."""
        refuse_overwrite([path], [self.document.path if self.document else None])
        write_table(path, self.header, self.rows())

    def save(self, path: StrPath) -> None:
        """The taxonomy after the change: the user's own text with only the edited lines different."""
        if self.document:
            self.document.save(path, self.edits, self.lang)
        else:
            write_taxonomy(self.taxonomy, path, self.lang)

    def to_frame(self) -> Any:
        """The report as a pandas data frame."""
        return require("pandas", extra="frames", purpose="A data frame").DataFrame(
            self.rows(), columns=self.header
        )

    def _repr_html_(self) -> str:
        def line(cells: Sequence[object], tag: str) -> str:
            shown = ("" if cell is None else escape(str(cell)) for cell in cells)
            return (
                "<tr>"
                + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in shown)
                + "</tr>"
            )

        body = "".join(line(row, "td") for row in islice(self.rows(), _SHOWN))
        rest = f"<p>and {len(self) - _SHOWN:,} more</p>" * (len(self) > _SHOWN)
        return f'<table class="tex2jax_ignore mathjax_ignore">{line(self.header, "th")}{body}</table>{rest}'


class Pruning(Report[Judgement]):
    header = (
        "hyponym",
        "hypernym",
        "verdict",
        "score",
        "better",
        "better_certainty",
        "votes",
        "evidence",
        "note",
    )

    def rows(self) -> Iterator[tuple[object, ...]]:
        orphans = set(self.orphans)
        for found in self:
            better = (found.better.hypernym, found.better.certainty) if found.better else ("", "")
            note = "; ".join(filter(None, [found.note, "left with no parent" * (found.child in orphans)]))
            yield found.hyponym, found.hypernym, found.verdict, found.score, *better, *_support(found), note

    @cached_property
    def _change(self) -> tuple[list[Edit], list[str]]:
        return pruning_edits(self.answers, self.source, self.lang)

    @property
    def edits(self) -> list[Edit]:
        return self._change[0]

    @property
    def orphans(self) -> list[str]:
        """The nodes that lose their last parent, with no sure one to take its place."""
        return self._change[1]


@dataclass(frozen=True, repr=False)
class Placing(Report[Placement]):
    senses: bool = True
    """Whether a term's answers are distinct senses, and not just its best few hypernyms."""
    header = ("term", "rank", "hypernym", "score", "certainty", "chain", "votes", "evidence", "new", "note")

    def rows(self) -> Iterator[tuple[object, ...]]:
        for found in self:
            chain = " > ".join(step.label for step in found.chain)
            new = " | ".join(step.label for step in takewhile(lambda step: step.new, found.chain))
            note = "new sense" if found.new_sense else found.note
            yield (
                found.term,
                found.rank,
                found.hypernym,
                found.score,
                found.certainty,
                chain,
                *_support(found),
                new,
                note,
            )

    @cached_property
    def edits(self) -> list[Edit]:
        """Each term goes under its first answer, and under any other that has high certainty."""
        chosen = (found for found in self if found.rank == 1 or (found.certainty == "high" and self.senses))
        return placement_edits(chosen, self.source, self.lang)


@dataclass(frozen=True)
class Building:
    """A taxonomy that kindof made."""

    taxonomy: Taxonomy = field(repr=False)
    lang: str
    scores: Mapping[str, tuple[float, bool]] = field(repr=False)
    """For each node that was placed: the score of its link, and whether its certainty is high."""
    unplaced: Sequence[str] = field(repr=False)
    header: ClassVar[tuple[str, ...]] = (
        "hyponym",
        "hypernym",
        "score",
        "certainty",
        "hyponym_id",
        "hypernym_id",
    )

    def rows(self) -> Iterator[tuple[object, ...]]:
        """A row per link, then one with no hypernym per unplaced term."""
        nodes = self.taxonomy.nodes
        for child, parent, _, _, spelling in self.taxonomy.links:
            score, high = self.scores.get(child, (1.0, True))
            names = spelling or (nodes[child].name(self.lang), nodes[parent].name(self.lang))
            yield *names, score, "high" if high else "low", child, parent
        yield from ((term, "", 0.0, "low", "", "") for term in self.unplaced)

    def write_report(self, path: StrPath) -> None:
        write_table(path, self.header, self.rows())

    def save(self, path: StrPath) -> None:
        write_taxonomy(self.taxonomy, path, self.lang)


def _support(found: Judgement | Placement) -> tuple[str, str]:
    votes = " ".join(f"{voter}={score:g}" for voter, score in found.votes)
    return votes, " | ".join(f"{quote.text} [{quote.source}]" for quote in found.quotes)
