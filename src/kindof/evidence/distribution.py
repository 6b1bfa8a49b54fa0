"""The tables that need a pass over the text once the vocabulary is known: contexts and vectors."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from kindof import sparse
from kindof.arrays import Flags, Ints, offsets, ranges
from kindof.corpus.corpus import read_shard
from kindof.corpus.phrases import Gazetteer
from kindof.evidence.census import saturated
from kindof.evidence.counting import CONTEXTS, commonest, count_block
from kindof.evidence.findings import Relation
from kindof.evidence.tables import NOUN_WORD, SLOT, TOPIC, Count, Tables
from kindof.evidence.vectors import embed
from kindof.evidence.windows import UNLISTED, Job, Plan, write_windows
from kindof.parallel import Map, Workers, together
from kindof.progress import Progress
from kindof.store import Arrays

CONTEXT_WORDS = 100
"""The length of a co-occurrence vector (2020 paper, section 3.3.1)."""
MOST_VECTORS = 400_000
_ATTESTED = 12
"""Uses, in text and definitions, that earn a term a vector. In a small corpus fewer will do."""
_FEWEST_USES, _ENOUGH_VECTORS = 3, 100_000
_HEADWORD = 3
"""A use of a dictionary's headword counts this many times, since its definitions add to its vector."""
_MANY_CONTEXTS = 16
"""From this many on, a word seen in just one of them is noise."""
_COLUMNS = 40_000
_BLOCK = 400_000
"""Contexts held at a time by one worker."""


def distribution(
    arrays: Arrays, shards: Sequence[Path], scratch: Path, workers: Workers, progress: Progress
) -> Arrays:
    """`shards` are those of running text."""
    tables, counts = Tables(arrays), arrays["counts"].copy()
    size, phrase = len(counts), tables.terms.word_counts() > 1
    uses = counts[:, Count.FREQUENCY].astype(np.int64) + counts[:, Count.IN_DEFINITIONS]
    columns, content = _columns(counts, uses, phrase)
    senses = arrays["senses.bounds"]
    headword = np.diff(offsets(~arrays["senses.lead"])[senses]) > 0
    weight = np.where(headword, _HEADWORD, 1)
    least = np.maximum(_least_uses(uses * weight) / weight, _FEWEST_USES)
    # A defined phrase that the templates miss may yet prove frequent.
    rows = np.flatnonzero((uses >= least) | (phrase & (np.diff(senses) > 0)))
    extras = together(
        workers.here,
        partial(_defined_with, tables, rows, columns[:content]),
        partial(_related, tables, rows, columns),
    )
    _plan(tables, rows, columns, phrase).write(scratch / "plan")
    files, drawn, found = _sample(shards, len(rows), scratch, workers.anywhere, progress)
    uses[rows] += np.maximum(found - counts[rows, Count.FREQUENCY], 0)
    counts[rows, Count.FREQUENCY] = saturated(np.maximum(found, counts[rows, Count.FREQUENCY]))
    counts[rows, Count.CONTEXTS] = np.minimum(drawn, CONTEXTS)
    embedded = _highest((uses * weight)[rows], MOST_VECTORS) & (uses >= least)[rows]

    edges = np.flatnonzero(np.diff(np.cumsum(drawn + 10) // _BLOCK)) + 1
    parts = [slice(*pair) for pair in pairwise([0, *edges.tolist(), len(rows)])]
    blocks = workers.anywhere(partial(count_block, files, content), ((p.start, drawn[p]) for p in parts))
    definitions, patterns = extras
    contexts, topics, kinds = [], [], []
    for part, block in zip(parts, blocks, strict=True):
        chosen = np.flatnonzero(embedded[part])
        contexts.append(_context(block.near, drawn[part], columns))
        topics.append((block.near + definitions[part])[chosen])
        kinds.append(sparse.beside([block.slots, patterns[part]])[chosen])
        progress("Counting contexts", len(topics), len(parts))
    del definitions, patterns

    progress("Making vectors", 0, None)
    topic, slot = embed(topics, TOPIC, workers.here), embed(kinds, SLOT, workers.here)
    lengths = np.zeros(size, np.int64)
    lengths[rows], other, seen = map(np.concatenate, zip(*contexts, strict=True))
    return {
        "context.bounds": offsets(lengths),
        "context.other": other,
        "context.count": seen,
        "counts": counts,
        "vectors.row": _places(rows[embedded], size),
        "vectors.topic": topic,
        "vectors.slot": slot,
    }


def _highest(values: Ints, count: int) -> Flags:
    """Ties go to the earlier."""
    if len(values) <= count:
        return np.ones(len(values), bool)
    bar = np.partition(values, -count)[-count]
    chosen = values > bar
    chosen[np.flatnonzero(values == bar)[: count - chosen.sum()]] = True
    return chosen


def _least_uses(uses: Ints) -> int:
    ranked = np.sort(uses)[::-1]
    enough, most = (int(ranked[n]) + 1 if n < len(ranked) else 0 for n in (_ENOUGH_VECTORS, MOST_VECTORS))
    return max(min(enough, _ATTESTED), most)


def _columns(counts: Ints, uses: Ints, phrase: Flags) -> tuple[Ints, int]:
    """The commonest words, content words first; and how many of those there are."""
    columns = np.flatnonzero(_highest(np.where(phrase, -1, uses), _COLUMNS) & ~phrase)
    content = 2 * counts[columns, Count.CONTENT].astype(np.int64) >= counts[columns, Count.FREQUENCY]
    return columns[np.lexsort((-uses[columns], ~content))].astype(np.int32), int(content.sum())


def _places(chosen: Ints, size: int) -> Ints:
    places = np.full(size, -1, np.int32)
    places[chosen] = np.arange(len(chosen))
    return places


def _plan(tables: Tables, rows: Ints, columns: Ints, phrase: Flags) -> Plan:
    terms, counts = tables.terms, tables.arrays["counts"]
    row, column = _places(rows, len(terms)), _places(columns, len(terms))
    words, phrases = np.flatnonzero((row >= 0) | (column >= 0)), rows[phrase[rows]]
    frequency = np.maximum(counts[rows, np.where(phrase[rows], Count.FREQUENCY, Count.CONTENT)], CONTEXTS)
    return Plan(
        terms.hashes[words],
        row[words],
        np.where(column[words] >= 0, column[words], UNLISTED).astype(np.uint16),
        Gazetteer.of(terms.keys(phrases), row[phrases]),
        (2**31 * CONTEXTS / frequency).astype(np.uint32),
    )


def _sample(
    shards: Sequence[Path], height: int, scratch: Path, run: Map, progress: Progress
) -> tuple[list[Path], Ints, Ints]:
    """The files of windows, and the sums of what `write_windows` returns."""
    positions = offsets(np.array([len(read_shard(path).arrays["lemmas"]) for path in shards], np.int64))
    jobs = [Job(scratch / "plan", path, int(positions[n]), scratch / str(n)) for n, path in enumerate(shards)]
    totals = np.zeros((2, height), np.int64)
    for done, counts in enumerate(run(write_windows, jobs), start=1):
        totals += counts
        progress("Sampling contexts", done, len(jobs))
    return [job.out for job in jobs], totals[0], totals[1]


def _context(near: sparse.Matrix, contexts: Ints, columns: Ints) -> tuple[Ints, Ints, np.ndarray]:
    """Part of the context table: the length of each row, the words and their counts."""
    lengths = sparse.row_lengths(near)
    once = np.diff(np.searchsorted(np.flatnonzero(near.data == 1), near.indptr))
    lengths = np.minimum(lengths - once * (contexts >= _MANY_CONTEXTS), CONTEXT_WORDS)
    cells = ranges(near.indptr[:-1], lengths)
    return lengths, columns.take(near.indices[cells]), near.data[cells].astype(np.uint16)


def _defined_with(tables: Tables, rows: Ints, columns: Ints) -> sparse.Matrix:
    """Definitions as contexts: a headword stands near its defining words, and they near it."""
    arrays, size = tables.arrays, len(tables.terms)
    lengths = np.diff(arrays["phrases.bounds"][arrays["senses.bounds"]])
    words = arrays["phrases.role"] >= NOUN_WORD
    headword, word = (
        np.repeat(np.arange(size, dtype=np.int32), lengths)[words],
        arrays["phrases.other"][words],
    )
    row, column = _places(rows, size), _places(columns, size)
    shape = len(rows), len(columns)
    return _tallied(
        np.append(row[headword], row[word]), np.append(column[word], column[headword]), shape, 150
    )


def _related(tables: Tables, rows: Ints, columns: Ints) -> sparse.Matrix:
    """Patterns are slots too: "* and pears", "fruits such as *"."""
    arrays, size = tables.arrays, len(tables.terms)
    row = np.repeat(_places(rows, size), np.diff(arrays["hits.bounds"]))
    column = _places(columns, size)[arrays["hits.other"]]
    times = np.minimum(arrays["hits.count"], 20) * (arrays["hits.relation"] != Relation.PART) * (row >= 0)
    return _tallied(np.repeat(row, times), np.repeat(column, times), (len(rows), len(columns)), 100)


def _tallied(rows: Ints, columns: Ints, shape: tuple[int, int], most: int) -> sparse.Matrix:
    """Each row's commonest columns. A mention weighs as much as two contexts."""
    cells = (rows.astype(np.int64) << 16 | columns)[(rows >= 0) & (columns >= 0)]
    cells.sort()
    bounds = np.searchsorted(cells, np.arange(shape[0] + 1) << 16)
    return 2 * commonest(cells.astype(np.uint16).reshape(-1, 1), bounds, shape[1], most)
