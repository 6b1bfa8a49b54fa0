"""One-call forms of what a `Workbench` does. `options` are its keyword arguments."""

from collections.abc import Iterable
from typing import Unpack

from kindof.decide.reports import Building, Placing, Pruning
from kindof.decide.results import Judgement
from kindof.progress import Progress, silent
from kindof.workbench import Options, TaxonomyLike, Workbench


def prune(taxonomy: TaxonomyLike, *, strict: bool = False, **options: Unpack[Options]) -> Pruning:
    """Judge every link of a taxonomy: keep, drop or unsure."""
    return Workbench(taxonomy, **options).prune(strict=strict)


def place(
    terms: str | Iterable[str],
    taxonomy: TaxonomyLike | None = None,
    *,
    top: int | None = None,
    candidates: Iterable[str] | None = None,
    ancestors: bool = False,
    **options: Unpack[Options],
) -> Placing:
    """Give each term its chains of hypernyms, one per sense."""
    return Workbench(taxonomy, **options).place(terms, top, candidates, ancestors)


def explain(
    hyponym: str, hypernym: str, taxonomy: TaxonomyLike | None = None, **options: Unpack[Options]
) -> Judgement:
    """Judge one pair, with each voter's say and the sentences behind it."""
    return Workbench(taxonomy, **options).explain(hyponym, hypernym)


def build(
    terms: Iterable[str] | None = None,
    root: str | None = None,
    *,
    limit: int | None = None,
    progress: Progress = silent,
    **options: Unpack[Options],
) -> Building:
    """Induce a taxonomy of the index's nouns, or arrange just these terms under a root."""
    return Workbench(**options).build(terms, root, limit=limit, progress=progress)
