"""What a taxonomy or a report claims: which terms are kinds of what."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import NamedTuple

from kindof.evaluation import reports
from kindof.files import StrPath
from kindof.tables import fold
from kindof.taxonomy.document import Document, read_taxonomy
from kindof.taxonomy.graph import Taxonomy
from kindof.taxonomy.walk import descendants

Source = Taxonomy | Document | reports.Placed
"""A path may be that of a taxonomy, a place report, or a prune report, whose dropped links do not count."""


class Claim(NamedTuple):
    hyponym: str
    hypernym: str
    certainty: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return fold(self.hyponym), fold(self.hypernym)


def claims(source: Source, categories: Sequence[str] = (), lang: str | None = None) -> list[Claim]:
    """Each distinct term at any depth under each category; with no categories, the direct links."""
    if isinstance(source, str | PathLike):
        source = _read(source) or source
    if isinstance(source, Document):
        source = source.taxonomy
    if isinstance(source, Taxonomy):
        found = _in_taxonomy(source, categories, lang or source.main_language)
    else:
        found = _in_report(source, categories)
    surest_last = sorted(found, key=lambda claim: claim.certainty == "high")
    distinct = {claim.pair: claim for claim in surest_last}
    return [distinct[pair] for pair in sorted(distinct) if pair[0] != pair[1]]


def _read(path: StrPath) -> Taxonomy | None:
    """None for a place report."""
    columns = reports.report_columns(path)
    if "verdict" in columns:
        kept = (found for found in reports.judgements(path) if found.verdict != "drop")
        return Taxonomy.from_pairs((found.hyponym, found.hypernym) for found in kept)
    return None if "chain" in columns else read_taxonomy(path).taxonomy


def _in_taxonomy(taxonomy: Taxonomy, categories: Sequence[str], lang: str) -> Iterable[Claim]:
    """A category is every node that has it as a label or id, and a member is any label of a node below."""
    nodes, wanted = taxonomy.nodes, {fold(name): name for name in categories}
    if not categories:
        yield from (
            Claim(nodes[link.child].name(lang), nodes[link.parent].name(lang)) for link in taxonomy.links
        )
    for key, node in nodes.items():
        for name in wanted.keys() & map(fold, (key, *node.names(lang))):
            below = descendants(taxonomy, key)
            yield from (Claim(label, wanted[name]) for member in below for label in nodes[member].names(lang))


def _in_report(source: reports.Placed, categories: Sequence[str]) -> Iterable[Claim]:
    wanted = {fold(name): name for name in categories}
    for found in reports.answers(source).values():
        for term, chain, _, certainty in found:
            names = [wanted[key] for key in map(fold, chain) if key in wanted] if categories else chain[:1]
            yield from (Claim(term, name, certainty) for name in names)
