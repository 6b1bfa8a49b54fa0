"""Which terms get contexts and vectors (the rows), and which words count in them (the columns)."""

from dataclasses import dataclass

import numpy as np

from kindof.arrays import Flags, Floats, Ints, offsets
from kindof.corpus.phrases import Gazetteer
from kindof.evidence.counting import CONTEXTS
from kindof.evidence.tables import Count, Tables
from kindof.evidence.windows import UNLISTED, Plan

MOST_VECTORS = 400_000
_ATTESTED = 12
"""Uses, in text and definitions, that earn a term a vector. In a small corpus fewer will do."""
_FEWEST_USES, _ENOUGH_VECTORS = 3, 100_000
_HEADWORD = 3
"""A use of a dictionary's headword counts this many times, since its definitions add to its vector."""
_COLUMNS = 40_000


@dataclass(frozen=True)
class Selection:
    tables: Tables
    rows: Ints
    columns: Ints
    """The commonest words, with the `content` content words first."""
    content: int
    phrase: Flags
    """From here on, an item per row."""
    weight: Ints
    least: Floats
    """The uses that a vector needs."""

    def places(self, terms: Ints) -> Ints:
        """For every term its place among these, or -1."""
        places = np.full(len(self.tables.terms), -1, np.int32)
        places[terms] = np.arange(len(terms))
        return places

    def plan(self) -> Plan:
        terms, counts = self.tables.terms, self.tables.arrays["counts"]
        row, column = self.places(self.rows), self.places(self.columns)
        words, phrases = np.flatnonzero((row >= 0) | (column >= 0)), self.rows[self.phrase]
        frequency = counts[self.rows, np.where(self.phrase, Count.FREQUENCY, Count.CONTENT)]
        return Plan(
            terms.hashes[words],
            row[words],
            np.where(column[words] >= 0, column[words], UNLISTED).astype(np.uint16),
            Gazetteer.of(terms.keys(phrases), row[phrases]),
            (2**31 * CONTEXTS / np.maximum(frequency, CONTEXTS)).astype(np.uint32),
        )

    def embedded(self, counts: np.ndarray) -> Flags:
        """The rows that earn a vector, once the phrases' counts are exact."""
        uses = _uses(counts[self.rows])
        return _highest(uses * self.weight, MOST_VECTORS) & (uses >= self.least)


def select(tables: Tables) -> Selection:
    arrays, phrase = tables.arrays, tables.terms.word_counts() > 1
    counts, senses, uses = arrays["counts"], arrays["senses.bounds"], _uses(arrays["counts"])
    weight = np.where(np.diff(offsets(~arrays["senses.lead"])[senses]) > 0, _HEADWORD, 1)
    least = np.maximum(_bar(uses * weight) / weight, _FEWEST_USES)
    # A defined phrase that the templates miss may yet prove frequent.
    rows = np.flatnonzero((uses >= least) | (phrase & (np.diff(senses) > 0)))
    columns = np.flatnonzero(_highest(np.where(phrase, -1, uses), _COLUMNS) & ~phrase)
    content = 2 * counts[columns, Count.CONTENT].astype(np.int64) >= counts[columns, Count.FREQUENCY]
    columns = columns[np.lexsort((-uses[columns], ~content))].astype(np.int32)
    return Selection(tables, rows, columns, int(content.sum()), phrase[rows], weight[rows], least[rows])


def _uses(counts: np.ndarray) -> Ints:
    return counts[:, Count.FREQUENCY].astype(np.int64) + counts[:, Count.IN_DEFINITIONS]


def _bar(uses: Ints) -> int:
    ranked = np.sort(uses)[::-1]
    enough, most = (int(ranked[n]) + 1 if n < len(ranked) else 0 for n in (_ENOUGH_VECTORS, MOST_VECTORS))
    return max(min(enough, _ATTESTED), most)


def _highest(values: Ints, count: int) -> Flags:
    """Ties go to the earlier."""
    if len(values) <= count:
        return np.ones(len(values), bool)
    bar = np.partition(values, -count)[-count]
    chosen = values > bar
    chosen[np.flatnonzero(values == bar)[: count - chosen.sum()]] = True
    return chosen
