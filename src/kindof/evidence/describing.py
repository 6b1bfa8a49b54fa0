"""Terms as short texts for a sentence encoder: the term alone, and "term: definition"."""

import numpy as np

from kindof.arrays import Ints, ranks_within
from kindof.corpus.corpus import sentence_at
from kindof.evidence.pool import SOURCE_BITS
from kindof.evidence.tables import NOUN_WORD
from kindof.evidence.terms import Terms

_SENSES, _WORDS = 2, 14
"""A term is described by this many words of each of its likeliest senses."""


def names(terms: Terms) -> list[str]:
    return list(map(terms.evidence.language.label, terms.keys))


def descriptions(terms: Terms) -> list[str]:
    """A term that has no definition is described by its name."""
    senses = terms.senses
    ranks = ranks_within(senses.term, senses.weight * ~senses.borrowed)
    chosen = np.flatnonzero((ranks < _SENSES) & ~senses.borrowed)
    chosen = chosen[np.argsort(senses.location[chosen])]  # So that each shard is opened once.
    found: list[list[tuple[int, str]]] = [[] for _ in range(len(terms))]
    for sense, text in zip(chosen.tolist(), _definitions(terms, chosen), strict=True):
        if words := text.split()[:_WORDS]:
            found[senses.term[sense]].append((ranks[sense], " ".join(words).rstrip(".,;:")))
    return [
        f"{name}: {'; '.join(dict.fromkeys(text for _, text in sorted(texts)))}" if texts else name
        for name, texts in zip(names(terms), found, strict=True)
    ]


def _definitions(terms: Terms, chosen: Ints) -> list[str]:
    """As written where the source keeps its text, and otherwise as the defining words that it stores."""
    evidence, senses, phrases = terms.evidence, terms.senses, terms.phrases
    entries = (phrases.role >= NOUN_WORD) & np.isin(phrases.sense, chosen)
    words: dict[int, list[str]] = {}
    for sense, word in zip(
        phrases.sense[entries].tolist(), evidence.keys(phrases.other[entries]), strict=True
    ):
        words.setdefault(sense, []).append(word)

    def definition(sense: int) -> str:
        number, location = divmod(int(senses.location[sense]), 1 << SOURCE_BITS)
        tables = evidence.informative[number].tables
        if not tables.held and not tables.shards:
            return " ".join(words.get(sense, ()))
        text, _ = tables.held.sentence(location) if tables.held else sentence_at(tables.shards, location)
        return text if senses.lead[sense] else text.partition(": ")[2]

    return list(map(definition, chosen.tolist()))
