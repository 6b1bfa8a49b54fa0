"""The tables that need a pass over the text once the vocabulary is known: contexts and vectors."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from kindof import sparse
from kindof.arrays import Ints, owners
from kindof.corpus.vocabulary import Vocabulary
from kindof.evidence.counting import CONTEXTS, count_block
from kindof.evidence.findings import Relation
from kindof.evidence.tables import NOUN_WORD, SLOT, TOPIC, Count, Tables, table
from kindof.evidence.vectors import embed
from kindof.progress import Progress
from kindof.store import Arrays

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Runs a function over items, here or on other machines, and yields the results in order."""

CONTEXT_WORDS = 100
"""The length of a co-occurrence vector (2020 paper, section 3.3.1)."""
_COLUMNS = 40_000
_ATTESTED = 3
_BLOCK = 750_000
"""Contexts held at a time by one worker."""


def distribution(arrays: Arrays, shards: Sequence[Path], run: Map, progress: Progress) -> Arrays:
    tables, counts = Tables(arrays), arrays["counts"].copy()
    terms, frequency = tables.terms, counts[:, Count.FREQUENCY].astype(np.int64)
    uses = frequency + counts[:, Count.IN_DEFINITIONS]
    phrase = terms.word_counts() > 1
    columns = np.sort(np.argsort(-np.where(phrase, 0, uses), kind="stable")[:_COLUMNS])
    content = (2 * counts[columns, Count.CONTENT].astype(np.int64) >= frequency[columns]) & ~phrase[columns]
    defined = np.diff(arrays["senses.bounds"]) > 0
    rows = np.flatnonzero((uses >= _ATTESTED) | (defined & (phrase | (frequency > 0))))

    load = np.cumsum(np.minimum(frequency[rows], CONTEXTS) + 20 * phrase[rows] + 1) // _BLOCK
    parts = np.split(rows, np.flatnonzero(np.diff(load)) + 1)
    blocks = []
    count = partial(_count_terms, shards, terms.hashes[columns], content)
    for block in run(count, map(terms.select, parts)):
        blocks.append(block)
        progress("Counting contexts", len(blocks), len(parts))
    near, slots = (sparse.stacked([getattr(block, name) for block in blocks]) for name in ("near", "slots"))
    counts[rows, Count.CONTEXTS] = np.concatenate([block.contexts for block in blocks])
    found = np.concatenate([block.frequency for block in blocks])
    counts[rows, Count.FREQUENCY] = np.maximum(frequency[rows], found)
    del blocks

    progress("Making vectors", 0, None)
    embedded = np.flatnonzero(uses[rows] + found >= 2 * _ATTESTED)
    chosen = rows[embedded]
    topics = near[embedded] + _defined_with(tables, chosen, columns)
    kinds = sparse.beside([slots[embedded], _related(tables, chosen, columns)])
    topic, slot = run(_embed, [(topics, TOPIC), (kinds, SLOT)])
    row = np.full(len(terms), -1, np.int32)
    row[chosen] = np.arange(len(chosen))

    context = sparse.top(near, CONTEXT_WORDS)
    other, seen = columns[context.indices].astype(np.int32), context.data.astype(np.uint16)
    return {
        **table("context", rows[sparse.row_numbers(context)], len(terms), other=other, count=seen),
        "counts": counts,
        "vectors.row": row,
        "vectors.topic": topic,
        "vectors.slot": slot,
    }


def _count_terms(shards: Sequence[Path], words: np.ndarray, content: np.ndarray, terms: Vocabulary) -> Any:
    return count_block(shards, terms.keys(), words, content)


def _embed(job: tuple[sparse.Matrix, int]) -> np.ndarray:
    return embed(*job)


def _places(chosen: Ints, size: int) -> Ints:
    places = np.full(size, -1)
    places[chosen] = np.arange(len(chosen))
    return places


def _defined_with(tables: Tables, rows: Ints, columns: Ints) -> sparse.Matrix:
    """Definitions as contexts: a headword stands near its defining words, and they near it."""
    arrays, size = tables.arrays, len(tables.terms)
    words = arrays["phrases.role"] >= NOUN_WORD
    headword = owners(np.diff(arrays["senses.bounds"]))[owners(np.diff(arrays["phrases.bounds"]))][words]
    word = arrays["phrases.other"][words]
    row, column = _places(rows, size), _places(columns, size)
    pairs = np.concatenate((row[headword], row[word])), np.concatenate((column[word], column[headword]))
    return sparse.top(sparse.matrix(*pairs, 2.0, (len(rows), len(columns))), 150)


def _related(tables: Tables, rows: Ints, columns: Ints) -> sparse.Matrix:
    """Patterns are slots too: "* and pears", "fruits such as *"."""
    row, places = tables.rows("hits", rows)
    column = _places(columns, len(tables.terms))[tables.arrays["hits.other"][places]]
    column = np.where(tables.arrays["hits.relation"][places] == Relation.PART, -1, column)
    return sparse.top(
        sparse.matrix(row, column, 2.0 * tables.arrays["hits.count"][places], (len(rows), len(columns))), 100
    )
