"""The core ontology (2020 paper, section 3.1.2) and the suffix rules that point into it (section 3.3.5)."""

import re
from dataclasses import dataclass
from pathlib import Path

from kindof.language.datafiles import PACKS, read_rows


@dataclass(frozen=True)
class Concept:
    id: str
    parent: str | None
    labels: tuple[str, ...]
    """The preferred label, then synonyms."""


@dataclass(frozen=True)
class SuffixRule:
    pattern: re.Pattern[str]
    """Use `search` on a key: it matches at the end, after a stem of at least two letters."""
    concept: str
    example: str


def read_core(path: Path | None) -> tuple[Concept, ...]:
    """The concepts that a pack labels, parents first, each under its nearest labelled ancestor."""
    tree = dict(read_rows(PACKS / "tree.tsv", ("concept", "parent"), lambda *link: link))

    def parse(concept: str, labels: str) -> tuple[str, tuple[str, ...]]:
        if concept not in tree:
            raise ValueError(f"{concept!r} is not a concept of the core ontology")
        return concept, tuple(label.strip() for label in labels.split(",") if label.strip())

    labelled = {
        concept: labels for concept, labels in read_rows(path, ("concept", "labels"), parse) if labels
    }
    if labelled:
        labelled.setdefault("entity", ("entity",))

    def ancestor(concept: str) -> str | None:
        parent = tree[concept]
        while parent in tree and parent not in labelled:
            parent = tree[parent]
        return parent if parent in tree else None

    return tuple(Concept(name, ancestor(name), labelled[name]) for name in tree if name in labelled)


def read_suffix_rules(path: Path | None, core: tuple[Concept, ...]) -> tuple[SuffixRule, ...]:
    known = {concept.id for concept in core}

    def parse(concept: str, endings: str, example: str) -> SuffixRule:
        pattern = re.compile(rf"(?<=\w\w)(?:{endings})$")
        if concept not in known:
            raise ValueError(f"{concept!r} has no label in core.tsv")
        if not pattern.search(example.lower()):
            raise ValueError(f"the rule does not match its example, {example!r}")
        return SuffixRule(pattern, concept, example)

    return tuple(read_rows(path, ("concept", "endings", "example"), parse))
