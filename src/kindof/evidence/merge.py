"""Add up what the shards hold: one vocabulary, with its counts, pattern hits and senses."""

from collections.abc import Sequence

import numpy as np

from kindof.arrays import Ints, offsets, places_in_runs, ranges, run_starts
from kindof.corpus.corpus import SENTENCE_BITS
from kindof.corpus.shard import Shard
from kindof.corpus.sorting import stable_order
from kindof.evidence.census import Opener, saturated, take_census
from kindof.evidence.findings import Relation, Role
from kindof.evidence.tables import NOUN_WORD, Count, table
from kindof.parallel import Map, together
from kindof.store import Arrays, nested

_PENDING_HITS = 4_000_000
"""Repeated hits are added up whenever this many have come, and half as many as there were already."""
_RELATION_BITS = max(Relation).bit_length()


def merge(shards: Sequence[Opener], run: Map = map) -> dict[str, np.ndarray]:
    census = take_census(shards, run)
    size = len(census.terms)

    def renumbered(number: int) -> tuple[Shard, Arrays, Arrays]:
        shard, origin = shards[number](), np.int64(number << SENTENCE_BITS)
        numbers = census.numbers_of(shard)
        return (
            shard,
            _shard_hits(shard.arrays, numbers, origin, size),
            _shard_senses(shard.arrays, numbers, origin),
        )

    hits: list[Arrays] = []
    senses: list[Arrays] = []
    sources: dict[str, int] = {}
    for shard, shard_hits, shard_senses in run(renumbered, range(len(shards))):
        hits.append(shard_hits)
        senses.append({**shard_senses, "source": _sources(shard, sources)})
        if sum(len(part["cell"]) for part in hits[1:]) > max(_PENDING_HITS, len(hits[0]["cell"]) // 2):
            hits.append(_added_up(_joined(hits)))
    hit_table, sense_tables = together(
        run, lambda: _hits(_added_up(_joined(hits)), size), lambda: _senses(_joined(senses), size)
    )
    arrays = {**hit_table, **sense_tables}

    other, role = arrays["phrases.other"], arrays["phrases.role"]
    under_it = arrays["hits.other"][arrays["hits.relation"] <= Relation.LOOSE]
    uses = {Count.IN_DEFINITIONS: other[role >= NOUN_WORD], Count.AS_GENUS: other[role == Role.GENUS]}
    for column, numbers in {**uses, Count.AS_HYPERNYM: under_it}.items():
        census.counts[:, column] = np.bincount(numbers, minlength=size)
    return {**arrays, "counts": census.counts, **nested("terms", census.terms.arrays())}


def _joined(parts: list[Arrays]) -> Arrays:
    """Empties `parts`, to free their memory."""
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    parts.clear()
    return joined


def _shard_hits(arrays: Arrays, numbers: Ints, origin: np.int64, size: int) -> Arrays:
    """A cell is the bits of the term, the other term and the relation. A mutual relation gives two."""
    left, right, relation = (
        numbers[arrays["hits.left"]],
        numbers[arrays["hits.right"]],
        arrays["hits.relation"],
    )
    valid = (left >= 0) & (right >= 0) & (left != right)
    mutual = valid & ((relation == Relation.SYNONYM) | (relation == Relation.SIBLING))
    rows = np.append(np.flatnonzero(valid), np.flatnonzero(mutual))
    term, other = np.append(left[valid], right[mutual]), np.append(right[valid], left[mutual])
    cell = (term.astype(np.int64) << size.bit_length() | other) << _RELATION_BITS | relation[rows]
    return {
        "cell": cell,
        "count": np.ones(len(rows), np.uint32),
        "location": origin + arrays["hits.sentence"][rows],
    }


def _added_up(hits: Arrays) -> Arrays:
    order = stable_order(hits["cell"].view(np.uint64))
    starts = np.flatnonzero(run_starts(hits["cell"][order]))
    return {
        "cell": hits["cell"][order[starts]],
        "count": saturated(np.add.reduceat(hits["count"][order], starts, dtype=np.int64)),
        "location": np.minimum.reduceat(hits["location"][order], starts),
    }


def _hits(hits: Arrays, size: int) -> Arrays:
    pair, term_bits = hits["cell"] >> _RELATION_BITS, size.bit_length()
    return table(
        "hits",
        pair >> term_bits,
        size,
        other=(pair & (1 << term_bits) - 1).astype(np.int32),
        relation=hits["cell"].astype(np.uint8) % (1 << _RELATION_BITS),
        count=hits["count"],
        location=hits["location"],
    )


def _sources(shard: Shard, sources: dict[str, int]) -> Ints:
    """For each sense the number of its dictionary, or -1 in running text."""
    sentence = shard.arrays["senses.sentence"]
    if shard.kind != "entries":
        return np.full(len(sentence), -1, np.int32)
    numbers = np.array([sources.setdefault(name, len(sources)) for name in shard.sources], np.int32)
    return numbers[np.searchsorted(shard.arrays["chunk_sentences"], sentence, side="right") - 1]


def _shard_senses(arrays: Arrays, numbers: Ints, origin: np.int64) -> Arrays:
    """The phrases stand sense by sense, and `length` says how many each has."""
    sentence = arrays["senses.sentence"]
    other = numbers[arrays["phrases.other"]]
    kept = np.flatnonzero(other >= 0)
    kept = kept[np.argsort(arrays["phrases.sense"][kept], kind="stable")]
    return {
        "term": numbers[arrays["senses.term"]],
        "marginal": arrays["senses.marginal"],
        "location": origin + sentence,
        "length": np.bincount(arrays["phrases.sense"][kept], minlength=len(sentence)),
        "other": other[kept],
        "role": arrays["phrases.role"][kept],
    }


def _senses(found: Arrays, size: int) -> Arrays:
    """A term's senses stand dictionary by dictionary, then those from running text."""
    term, source, lengths = found["term"], found["source"], found["length"]
    known, sources = np.flatnonzero(term >= 0), int(source.max(initial=0)) + 2
    group = term[known].astype(np.uint64) * sources + (source[known] % sources).astype(np.uint64)
    ranked = stable_order(group)
    order = known[ranked]
    phrases = ranges(offsets(lengths)[order], lengths[order])
    return {
        **table(
            "senses",
            term[order],
            size,
            order=np.minimum(places_in_runs(group[ranked]), 255).astype(np.uint8),
            marginal=found["marginal"][order],
            lead=source[order] < 0,
            location=found["location"][order],
        ),
        "phrases.bounds": offsets(lengths[order]),
        "phrases.other": found["other"][phrases],
        "phrases.role": found["role"][phrases],
    }
