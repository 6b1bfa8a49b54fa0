"""What the spelling of the terms shows: shared heads, modifiers, stems and letters."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from kindof import sparse
from kindof.arrays import owners, places_in_runs
from kindof.corpus.vocabulary import hashed
from kindof.decide.arrange.roster import Roster, square
from kindof.language.spelling import fold

_STEM, _GRAM, _PIECES = 5, 4, range(3, 20)
"""Words that begin with the same five letters count as one family: pollute, pollutant, pollution."""
_WIDTH = 1 << 17


class Wording:
    def __init__(self, roster: Roster) -> None:
        self.roster, self.language = roster, roster.setting.language
        keys = roster.terms.keys
        self.heads = [self.language.heads(key) for key in keys]
        self.words = [self._words(key) for key in keys]
        side = slice(1) if self.language.head_first else slice(-1, None)
        self.head_words = [
            self._words((heads or [key])[-1])[side] for key, heads in zip(keys, self.heads, strict=True)
        ]
        self.modifiers = [
            [word for word in words if word not in head]
            for words, head in zip(self.words, self.head_words, strict=True)
        ]

    @cached_property
    def stems(self) -> sparse.Matrix:
        return self.weighted(_stems(self.words))

    @cached_property
    def head(self) -> sparse.Matrix:
        return _traits(self.head_words)

    @cached_property
    def head_stem(self) -> sparse.Matrix:
        return _stems(self.head_words)

    @cached_property
    def modifier_stems(self) -> sparse.Matrix:
        return self.weighted(_stems(self.modifiers))

    @cached_property
    def letters(self) -> sparse.Matrix:
        texts = (f" {fold(' '.join(words))} " for words in self.words)
        grams = _traits([[text[at : at + _GRAM] for at in range(len(text) - _GRAM + 1)] for text in texts])
        return self.weighted(grams)

    @cached_property
    def listed_heads(self) -> sparse.Matrix:
        """The listed phrases that keep each term's head: 1 for the longest, 1/2 for the next, and so on."""
        rows = owners(np.array([len(heads) for heads in self.heads]))
        ids = self.roster.setting.evidence.ids([head for heads in self.heads for head in heads])
        numbers = np.where(ids >= 0, self.roster.numbers[ids], -1)
        rows, numbers = rows[numbers >= 0], numbers[numbers >= 0]
        return square(rows, numbers, 1 / (1 + places_in_runs(rows)), self.roster.size)

    def inner(self, *, at_end: bool) -> sparse.Matrix:
        """Listed terms with which a word ends (biochemistry) or begins, by the share that they cover."""
        numbers = {fold(key): number for number, key in reversed(list(enumerate(self.roster.terms.keys)))}
        found = [
            (row, numbers[piece], size / len(word))
            for row, words in enumerate(self.head_words if at_end else self.words)
            for word in map(fold, words)
            for size in _PIECES
            if size < len(word) and (piece := word[-size:] if at_end else word[:size]) in numbers
        ]
        rows, columns, shares = np.array(found).reshape(-1, 3).T
        return square(rows.astype(int), columns.astype(int), shares, self.roster.size)

    def stems_of(self, scores: sparse.Matrix) -> sparse.Matrix:
        """From a column per id to a column per stem."""
        ids, compact = sparse.compact(scores)
        return self.weighted(compact @ _stems(map(self._words, self.roster.setting.evidence.keys(ids))))

    def weighted(self, traits: sparse.Matrix) -> sparse.Matrix:
        """Unit rows in which a trait counts the more, the fewer terms have it."""
        holders = np.bincount(traits.indices, minlength=_WIDTH)[traits.indices]
        return sparse.unit_rows(
            sparse.with_values(traits, traits.data * np.log1p(self.roster.size / holders))
        )

    def _words(self, key: str) -> list[str]:
        words = key.replace("-", " ").split()
        return [word for word in words if word[0].isalnum() and word not in self.language.grammar.words]


def _stems(groups: Iterable[Sequence[str]]) -> sparse.Matrix:
    return _traits([[fold(word)[:_STEM] for word in words] for words in groups])


def _traits(groups: Sequence[Sequence[str]]) -> sparse.Matrix:
    """A row per group, with a 1 in the column to which each of its strings hashes."""
    columns = (hashed(trait for group in groups for trait in group) % _WIDTH).astype(np.int64)
    rows = owners(np.fromiter(map(len, groups), int, len(groups)))
    return sparse.binary(sparse.matrix(rows, columns, 1.0, (len(groups), _WIDTH)))
