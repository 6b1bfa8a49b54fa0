"""Add up what the shards hold: one vocabulary, with its counts, pattern hits and senses."""

from collections.abc import Callable, Sequence

import numpy as np

from kindof.arrays import Ints, find, offsets, places_in_runs, run_starts, take
from kindof.corpus.corpus import SENTENCE_BITS
from kindof.corpus.shard import Shard
from kindof.corpus.vocabulary import Vocabulary
from kindof.evidence.findings import Relation, Role
from kindof.evidence.tables import NOUN_WORD, Count, table
from kindof.store import Arrays, nested, under

Opener = Callable[[], Shard]

_SLICE = 3_000_000
"""Shards' vocabularies are merged a range of hashes at a time, about this many entries in all."""
_WORD, _PHRASE, _CITED = 2, 5, 2
"""A term is kept if it is defined, is put under something by a pattern, or occurs this often."""


def merge(shards: Sequence[Opener]) -> dict[str, np.ndarray]:
    terms, counts = _vocabulary(shards)
    found: dict[str, list[np.ndarray]] = {}
    sources: dict[str, int] = {}
    senses = 0
    for number, opener in enumerate(shards):
        shard = opener()
        for name, values in _renumbered(shard, number, terms, senses, sources).items():
            found.setdefault(name, []).append(values)
        senses += len(shard.arrays["senses.term"])
    whole = {name: np.concatenate(parts) for name, parts in found.items()}
    arrays = {**_hits(under("hits", whole), len(terms)), **_senses(whole, len(terms))}

    other, role = arrays["phrases.other"], arrays["phrases.role"]
    under_it = arrays["hits.other"][arrays["hits.relation"] <= Relation.LOOSE]
    uses = {Count.IN_DEFINITIONS: other[role >= NOUN_WORD], Count.AS_GENUS: other[role == Role.GENUS]}
    for column, numbers in {**uses, Count.AS_HYPERNYM: under_it}.items():
        counts[:, column] = np.bincount(numbers, minlength=len(terms))
    return {**arrays, "counts": counts, **nested("terms", terms.arrays())}


def _vocabulary(shards: Sequence[Opener]) -> tuple[Vocabulary, np.ndarray]:
    slices = 1 + sum(len(opener().arrays["counts"]) for opener in shards) // _SLICE
    edges = np.array([part * 2**64 // slices for part in range(slices)], np.uint64)
    kept, kept_counts = [], []
    for part in range(slices):
        pieces, figures = [], []
        for arrays in (opener().arrays for opener in shards):
            terms = Vocabulary(**under("terms", arrays))
            chosen = np.arange(*np.append(np.searchsorted(terms.hashes, edges), len(terms))[part : part + 2])
            pieces.append(terms.select(chosen))
            figures.append(np.column_stack((arrays["counts"][chosen], _citations(arrays)[chosen])))
        terms, numbers = Vocabulary.union(pieces)
        totals = np.zeros((len(terms), len(Count) + 1), np.int64)
        for places, values in zip(numbers, figures, strict=True):
            totals[places] += values
        often = totals[:, Count.FREQUENCY] >= np.where(terms.word_counts() > 1, _PHRASE, _WORD)
        keep = np.flatnonzero(often | (totals[:, -1] >= _CITED))
        kept.append(terms.select(keep))
        kept_counts.append(totals[keep, :-1].astype(np.uint32))
    return Vocabulary.union(kept)[0], np.concatenate(kept_counts)


def _citations(arrays: Arrays) -> Ints:
    """How often findings name each term. Being their subject counts in full."""
    is_a, strict = arrays["hits.relation"] <= Relation.LOOSE, arrays["hits.relation"] < Relation.LOOSE
    subjects = np.concatenate((arrays["hits.left"][strict], arrays["senses.term"]))
    cited = np.concatenate((arrays["hits.right"][is_a], arrays["phrases.other"], *[subjects] * _CITED))
    return np.bincount(cited[cited >= 0], minlength=len(arrays["counts"]))


def _renumbered(shard: Shard, number: int, terms: Vocabulary, senses: int, sources: dict[str, int]) -> Arrays:
    arrays = shard.arrays
    numbers = find(terms.hashes, arrays["terms.hashes"])
    names = np.array([sources.setdefault(source, len(sources)) for source in shard.sources])
    chunks = np.searchsorted(arrays["chunk_sentences"], arrays["senses.sentence"], side="right") - 1
    return {
        **{
            name: take(numbers, arrays[name], -1)
            for name in ("hits.left", "hits.right", "senses.term", "phrases.other")
        },
        **{name: arrays[name] for name in ("hits.relation", "senses.marginal", "phrases.role")},
        **{
            f"{name}.location": arrays[f"{name}.sentence"].astype(np.int64) + (number << SENTENCE_BITS)
            for name in ("hits", "senses")
        },
        "senses.source": names[chunks] if shard.kind == "entries" else np.full(len(chunks), -1),
        "phrases.sense": arrays["phrases.sense"] + senses,
    }


def _hits(hits: Arrays, size: int) -> Arrays:
    valid = np.flatnonzero((hits["left"] >= 0) & (hits["right"] >= 0) & (hits["left"] != hits["right"]))
    mutual = valid[np.isin(hits["relation"][valid], (Relation.SYNONYM, Relation.SIBLING))]
    both = np.concatenate((valid, mutual))
    left = np.concatenate((hits["left"][valid], hits["right"][mutual])).astype(np.int64)
    right = np.concatenate((hits["right"][valid], hits["left"][mutual]))
    cell = (left * size + right) * len(Relation) + hits["relation"][both]
    order = np.argsort(cell)
    starts = np.flatnonzero(run_starts(cell[order]))
    first = order[starts]
    return table(
        "hits",
        left[first],
        size,
        other=right[first],
        relation=hits["relation"][both[first]],
        count=np.diff(np.append(starts, len(cell))).astype(np.uint32),
        location=np.minimum.reduceat(hits["location"][both[order]], starts) if len(cell) else cell,
    )


def _senses(found: Arrays, size: int) -> Arrays:
    term, source, location = found["senses.term"], found["senses.source"], found["senses.location"]
    order = np.lexsort((location, source, source < 0, term))
    order = order[term[order] >= 0]
    renumber = np.full(len(term), -1)
    renumber[order] = np.arange(len(order))
    sense, other = renumber[found["phrases.sense"]], found["phrases.other"]
    phrases = np.flatnonzero((sense >= 0) & (other >= 0))
    phrases = phrases[np.argsort(sense[phrases], kind="stable")]
    place = places_in_runs(offsets(run_starts(term[order]) | run_starts(source[order]))[1:])
    return {
        **table(
            "senses",
            term[order],
            size,
            order=np.minimum(place, 255).astype(np.uint8),
            marginal=found["senses.marginal"][order],
            lead=source[order] < 0,
            location=location[order],
        ),
        **table(
            "phrases", sense[phrases], len(order), other=other[phrases], role=found["phrases.role"][phrases]
        ),
    }
