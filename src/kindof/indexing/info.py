"""What an index or a starter pack holds, and what it knows of a user's terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kindof.errors import KindofError
from kindof.evidence.findings import Relation
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count, Tables
from kindof.evidence.terms import Terms
from kindof.files import StrPath
from kindof.indexing.manifest import open_index
from kindof.language import load_language
from kindof.language.cognates import MARK


@dataclass(frozen=True)
class Info:
    lang: str
    sources: list[str]
    holdings: dict[str, int]
    coverage: dict[str, int]
    """For each kind of evidence, how many of the given terms have it."""
    unknown: list[str]
    """The given terms that have none."""


def info(index: StrPath | None = None, *, lang: str | None = None, terms: Sequence[str] = ()) -> Info:
    """Describe an index or, with none, the starter pack of `lang`."""
    if index is None:
        from kindof.starter import starter_tables

        language = load_language(lang or "en")
        tables, sources, text = starter_tables(language.code), [], {}
    else:
        manifest, tables = open_index(index)
        language, sources = load_language(manifest.lang), manifest.sources
        if lang and load_language(lang).code != language.code:
            raise KindofError.at(index, None, f"an index of {language.code}, not of {lang}")
        text = {"files": len(sources), "tokens": manifest.tokens, "sentences": manifest.sentences}
    kinds = _evidence(Terms.of(Evidence(language).pooled_with(tables), terms))
    covered = np.any(list(kinds.values()), axis=0)
    coverage = {name: int(flags.sum()) for name, flags in {**kinds, "with any of these": covered}.items()}
    unknown = [terms[row] for row in np.flatnonzero(~covered).tolist()]
    return Info(language.code, sources, text | _holdings(tables), coverage, unknown)


def _holdings(tables: Tables) -> dict[str, int]:
    """A starter pack stores each cognate as a phrase with one definition, which is counted apart here."""
    arrays = tables.arrays
    cognates = tables.terms.text.tobytes().count(MARK.encode()) if tables.borrows else 0
    return {
        "terms": len(tables.terms) - cognates,
        "multiword terms": int((tables.terms.word_counts() > 1).sum()) - cognates,
        "definitions": len(arrays["senses.order"]) - cognates,
        **({"cognates": cognates} if cognates else {}),
        "is-a pairs in patterns": int((arrays["hits.relation"] <= Relation.LOOSE).sum()),
        "vectors": len(arrays["vectors.topic"]),
    }


def _evidence(terms: Terms) -> dict[str, np.ndarray]:
    rows, hits = np.arange(len(terms)), terms.all_hits
    return {
        "in running text": terms.counts[:, Count.FREQUENCY] > 0,
        "defined": np.isin(rows, terms.senses.term),
        "in an is-a pattern": np.isin(rows, hits.term[hits.relation <= Relation.LOOSE]),
        "with a vector": terms.own_vectors.any(axis=1),
        "with a known head": np.diff(terms.heads.indptr) > 0,
    }
