"""A sample of the corpora and dictionaries as word numbers, with the counts that the lexicon draws on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xopen import xopen

from kindof.language import TOKEN
from kindof.language.spelling import normalise

CHARACTERS_PER_FILE = 14_000_000
BREAK = "¶"


def read_definitions(paths: Iterable[Path]) -> dict[str, list[str]]:
    definitions = defaultdict(list)
    for path in paths:
        with xopen(path, encoding="utf-8") as file:
            for line in file:
                headword, _, definition = line.partition("\t")
                definitions[headword].append(definition)
    return dict(definitions)


def read_paragraphs(paths: Iterable[Path]) -> Iterator[str]:
    """Lines spread evenly over each file."""
    for path in paths:
        with xopen(path, encoding="utf-8") as file:
            lines = file.readlines()
        yield from lines[:: sum(map(len, lines)) // CHARACTERS_PER_FILE + 1]


class Sample:
    def __init__(self, paragraphs: Iterable[str]) -> None:
        form_ids: dict[str, int] = defaultdict(count().__next__)
        forms = np.fromiter(
            (form_ids[form] for text in paragraphs for form in (BREAK, *TOKEN.findall(text))), np.int32
        )
        self.ids: dict[str, int] = {}
        word_of = np.array(
            [self.ids.setdefault(normalise(form), len(self.ids)) for form in form_ids], np.int32
        )
        stops = np.flatnonzero(np.isin(forms, [form_ids[sign] for sign in ".!?"]))
        forms = np.append(np.insert(forms, stops + 1, 0), 0)
        self.tokens = word_of[forms]
        """Word 0 stands between sentences."""
        capitalised = np.array([form[0].isupper() for form in form_ids])[forms]
        after_word = np.roll(np.array([form[0].isalnum() for form in form_ids])[forms], 1)
        self.is_name = capitalised & after_word
        self.counts = self._count(self.tokens != 0)
        self.as_name = self._count(self.is_name)
        self.in_lower_case = self._count(~capitalised)

    def after(self, before: Iterable[str], following: Iterable[str] | None = None) -> dict[str, int]:
        """How often each word stands, in lower case, after one of `before` and before one of `following`."""
        chosen = np.roll(self._among(before), 1) & ~self.is_name
        return self._count(chosen if following is None else chosen & np.roll(self._among(following), -1))

    def _among(self, words: Iterable[str]) -> NDArray[np.bool_]:
        wanted = np.zeros(len(self.ids), dtype=np.bool_)
        wanted[[self.ids[word] for word in words if word in self.ids]] = True
        return wanted[self.tokens]

    def _count(self, chosen: NDArray[np.bool_]) -> dict[str, int]:
        counts = np.bincount(self.tokens[chosen], minlength=len(self.ids)).tolist()
        return defaultdict(int, {word: n for word, n in zip(self.ids, counts, strict=True) if n})
