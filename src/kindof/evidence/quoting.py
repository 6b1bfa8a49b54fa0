"""Fetch the sentences behind a link or a term, from the sources that keep their text."""

from collections.abc import Sequence

import numpy as np

from kindof.arrays import Ints, find, places_in_runs
from kindof.corpus.corpus import sentence_at
from kindof.evidence.findings import Relation, Role
from kindof.evidence.pool import SOURCE_BITS, Evidence
from kindof.evidence.quote import Quote
from kindof.evidence.terms import Terms

_LONGEST = 400


def link_quotes(terms: Terms, rows: Ints, ids: Ints, limit: int = 2) -> list[tuple[Quote, ...]]:
    """For each link, the definitions and then the pattern hits that state it."""
    evidence = terms.evidence
    has_text = np.array([bool(s.tables.shards or s.tables.held) for s in evidence.informative], bool)
    if not has_text.any():
        return [()] * len(rows)
    senses, phrases, hits = terms.senses, terms.phrases, terms.all_hits
    sense, is_a = phrases.sense[phrases.role <= Role.EMPTY], hits.relation <= Relation.LOOSE
    cell = np.concatenate((senses.term[sense], hits.term[is_a])) * evidence.size
    cell += np.concatenate((phrases.other[phrases.role <= Role.EMPTY], hits.other[is_a]))
    location = np.concatenate((senses.location[sense], hits.location[is_a]))
    # One definition and one pattern say more than two of either.
    kind = np.concatenate((np.zeros(len(sense), int), 1 + hits.relation[is_a]))
    asked, which = np.unique(rows.astype(np.int64) * evidence.size + ids, return_inverse=True)
    link = find(asked, cell)
    order = np.flatnonzero((link >= 0) & has_text[location >> SOURCE_BITS])
    order = order[np.lexsort((kind[order], link[order]))]
    turn = places_in_runs(link[order] * 2 + (kind[order] > 0))
    found: list[dict[int, None]] = [{} for _ in asked]
    for entry in order[np.argsort(turn, kind="stable")][np.sort(turn) < limit].tolist():
        found[link[entry]][int(location[entry])] = None
    hypernyms = evidence.keys(ids)
    return [
        tuple(_quote(evidence, place, (terms.keys[row], hypernym)) for place in list(found[number])[:limit])
        for row, hypernym, number in zip(rows.tolist(), hypernyms, which.tolist(), strict=True)
    ]


def term_quotes(evidence: Evidence, key: str, limit: int) -> list[Quote]:
    """A sample of the sentences in which a term occurs."""
    quotes = []
    for number, source in enumerate(evidence.informative):
        if source.tables.shards and key:
            from kindof.corpus.concordance import sample  # Numba loads only if there is text to search.

            for location in dict.fromkeys(sample(source.tables.shards, [key], limit).locations().tolist()):
                quotes.append(_quote(evidence, location + (number << SOURCE_BITS), [key]))
    return quotes[:limit]


def _quote(evidence: Evidence, location: int, keys: Sequence[str]) -> Quote:
    number, location = divmod(location, 1 << SOURCE_BITS)
    tables = evidence.informative[number].tables
    text, source = tables.held.sentence(location) if tables.held else sentence_at(tables.shards, location)
    marks = _marks(text, keys)
    if len(text) > _LONGEST:
        start = max(marks[0][0] - _LONGEST // 4, 0) if marks else 0
        text = "…" * (start > 0) + text[start : start + _LONGEST] + "…" * (start + _LONGEST < len(text))
        marks = _marks(text, keys)
    return Quote(text, source, marks)


def _marks(text: str, keys: Sequence[str]) -> tuple[tuple[int, int], ...]:
    """Each key's first occurrence, to the end of its word. An inflected form is found by its stem."""
    lowered = text.lower()
    marks: list[tuple[int, int]] = []
    if len(lowered) != len(text):
        return ()
    for key in keys:
        for stem in key, key[:-1], key[:-2], key.partition(" ")[0]:
            start = lowered.find(stem) if len(stem) >= min(len(key), 3) else -1
            while start > 0 and lowered[start - 1].isalnum():
                start = lowered.find(stem, start + 1)
            if start >= 0:
                end = start + len(stem)
                while end < len(text) and text[end].isalnum():
                    end += 1
                if all(end <= first or last <= start for first, last in marks):
                    marks.append((start, end))
                break
    return tuple(sorted(marks))
