"""The tables that need a pass over the text once the vocabulary is known: contexts and vectors."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, offsets, ranges
from kindof.corpus.corpus import read_shard
from kindof.evidence.census import saturated
from kindof.evidence.counting import CONTEXTS, count_block
from kindof.evidence.mentions import defined_with, related
from kindof.evidence.selection import select
from kindof.evidence.tables import SLOT, TOPIC, Count, Tables
from kindof.evidence.vectors import embed
from kindof.evidence.windows import Job, Plan, write_windows
from kindof.parallel import Map, Workers, together
from kindof.progress import Progress
from kindof.store import Arrays

CONTEXT_WORDS = 100
"""The length of a co-occurrence vector (2020 paper, section 3.3.1)."""
_MANY_CONTEXTS = 16
"""From this many on, a word seen in just one of them is noise."""
_BLOCK = 400_000
"""Contexts held at a time by one worker."""


def distribution(
    arrays: Arrays, shards: Sequence[Path], scratch: Path, workers: Workers, progress: Progress
) -> Arrays:
    """`shards` are those of running text."""
    chosen, counts = select(Tables(arrays)), arrays["counts"].copy()
    mentions = together(workers.here, partial(defined_with, chosen), partial(related, chosen))
    files, drawn, found = _sample(chosen.plan(), shards, scratch, workers.anywhere, progress)
    counts[chosen.rows, Count.FREQUENCY] = saturated(np.maximum(found, counts[chosen.rows, Count.FREQUENCY]))
    counts[chosen.rows, Count.CONTEXTS] = np.minimum(drawn, CONTEXTS)
    embedded, parts = chosen.embedded(counts), _blocks(drawn)

    jobs = ((part.start, drawn[part]) for part in parts)
    blocks = workers.anywhere(partial(count_block, files, chosen.content), jobs)
    definitions, patterns = mentions
    contexts, topics, kinds = [], [], []
    for part, block in zip(parts, blocks, strict=True):
        contexts.append(_context(block.near, drawn[part], chosen.columns))
        topics.append((block.near + definitions[part])[embedded[part]])
        kinds.append(sparse.beside([block.slots, patterns[part]])[embedded[part]])
        progress("Counting contexts", len(topics), len(parts))
    del definitions, patterns

    progress("Making vectors", 0, None)
    # Each has steps that only one worker can take, so they run side by side.
    with ThreadPoolExecutor(2) as drivers:
        topic, slot = drivers.map(partial(embed, run=workers.here), (topics, kinds), (TOPIC, SLOT))
    lengths = np.zeros(len(counts), np.int64)
    lengths[chosen.rows], other, seen = map(np.concatenate, zip(*contexts, strict=True))
    return {
        "context.bounds": offsets(lengths),
        "context.other": other,
        "context.count": seen,
        "counts": counts,
        "vectors.row": chosen.places(chosen.rows[embedded]),
        "vectors.topic": topic,
        "vectors.slot": slot,
    }


def _sample(
    plan: Plan, shards: Sequence[Path], scratch: Path, run: Map, progress: Progress
) -> tuple[list[Path], Ints, Ints]:
    """The files of windows, and the sums of what `write_windows` returns."""
    plan.write(scratch / "plan")
    positions = offsets(np.array([len(read_shard(path).arrays["lemmas"]) for path in shards], np.int64))
    jobs = [Job(scratch / "plan", path, int(positions[n]), scratch / str(n)) for n, path in enumerate(shards)]
    totals = np.zeros((2, len(plan.chances)), np.int64)
    for done, counts in enumerate(run(write_windows, jobs), start=1):
        totals += counts
        progress("Sampling contexts", done, len(jobs))
    return [job.out for job in jobs], totals[0], totals[1]


def _blocks(contexts: Ints) -> list[slice]:
    """Runs of rows that take about the same work. A row costs as much as ten contexts."""
    edges = np.flatnonzero(np.diff(np.cumsum(contexts + 10) // _BLOCK)) + 1
    return [slice(*pair) for pair in pairwise([0, *edges.tolist(), len(contexts)])]


def _context(near: sparse.Matrix, contexts: Ints, columns: Ints) -> tuple[Ints, Ints, np.ndarray]:
    """Part of the context table: the length of each row, the words and their counts."""
    lengths = sparse.row_lengths(near)
    once = np.diff(np.searchsorted(np.flatnonzero(near.data == 1), near.indptr))
    lengths = np.minimum(lengths - once * (contexts >= _MANY_CONTEXTS), CONTEXT_WORDS)
    cells = ranges(near.indptr[:-1], lengths)
    return lengths, columns.take(near.indices[cells]), near.data[cells].astype(np.uint16)
