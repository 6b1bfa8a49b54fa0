"""The lemma and the possible tags of a form, seen alone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from pathlib import Path
from typing import cast

import numpy as np
from numpy.typing import NDArray

from kindof.language.datafiles import read_rows
from kindof.language.grammar import Grammar
from kindof.language.readings import parse_readings, tag_of
from kindof.language.spelling import normalise
from kindof.language.tags import CAPITALISED, INFLECTED, Tag

SHORTEST_PLURAL = 4

_ACRONYM = re.compile("([A-Z]{2,4})s?")
_EDIT = re.compile(r"-(\w*)(?:\+(\w+))?")

Entry = tuple[int | None, str, int]
"""The lemma is `form[:stop] + suffix`; the third item is the class."""


@dataclass(frozen=True)
class Analysis:
    """For each form, its lemma, its shape bits, and its class: a place in `Lexicon.classes`."""

    lemmas: list[str]
    shapes: NDArray[np.uint8]
    classes: NDArray[np.int32]


class Lexicon:
    def __init__(self, grammar: Grammar, files: Iterable[Path] = ()) -> None:
        self._grammar = grammar
        self._class_ids: dict[str, int] = {}
        self._entries: dict[str, Entry] = {}
        self._tags: dict[int, list[Tag]] = {}
        self.tags = lru_cache(1 << 16)(self._tags_of)
        """The tags of a normalised form, likeliest first."""
        self._unknown = self._class(grammar.endings.get("*", "NOUN"))
        self._number, self._sign = self._class("NUM"), self._class("PUNCT")
        self._name, self._noun = self._class("PROPN"), self._class("NOUN")
        self._endings = {ending: self._class(readings) for ending, readings in grammar.endings.items()}
        self._ending_sizes = _sizes_by_last_letter(grammar.endings)
        self._plural_sizes = _sizes_by_last_letter(grammar.singulars)
        for path in files:
            read_rows(path, ("forms", "lemma", "tags"), self._add)
        for word, readings in grammar.words.items():
            self._entries[word] = (0, word.rstrip("'") or word, self._class(readings))
        self.classes = list(self._class_ids)
        """Each distinct string of readings."""
        for word in grammar.invariable:
            self._entries[word] = (None, "", self.look_up(word)[1])
        for form, lemma in grammar.lemmas.items():
            self._entries[form] = (0, lemma, self.look_up(form)[1])

    def __contains__(self, word: str) -> bool:
        return word in self._entries

    def analyse(self, forms: Sequence[str]) -> Analysis:
        found = list(chain.from_iterable(map(self.analyse_form, forms)))  # No pair is kept for the collector.
        codes = np.array(found[1::2], dtype=np.int32)
        return Analysis(cast(list[str], found[::2]), (codes & 3).astype(np.uint8), codes >> 2)

    def analyse_form(self, form: str) -> tuple[str, int]:
        """The lemma, and the class shifted over the two shape bits."""
        word = form.lower() if form.isascii() else normalise(form) or form
        lemma, class_id = self.look_up(word)
        shape = 0
        if word != form and form[0].isupper():
            shape = CAPITALISED
            if word[-1] == "s" and word not in self._grammar.words and (acronym := _ACRONYM.fullmatch(form)):
                lemma, class_id = acronym[1].lower(), self._name  # AIDS is no plural of aid, but CDs is of CD
        if lemma != word and word[-1] != "'":
            shape |= INFLECTED
        return lemma, class_id << 2 | shape

    def look_up(self, word: str) -> tuple[str, int]:
        """The lemma and class of a normalised form."""
        entry = self._entries.get(word)
        if entry:
            return word[: entry[0]] + entry[1], entry[2]
        return self._guess(word) if word.isalpha() else self._look_up_mixed(word)

    def states(self, word: str) -> list[str]:
        """The readings of a normalised form, likeliest first."""
        costs = parse_readings(self.classes[self.look_up(word)[1]])
        return sorted(costs, key=costs.__getitem__)

    def _tags_of(self, word: str) -> list[Tag]:
        class_id = self.look_up(word)[1]
        if class_id not in self._tags:
            self._tags[class_id] = list(map(tag_of, self.states(word)))
        return self._tags[class_id]

    def singulars(self, word: str) -> list[str]:
        """What the rule for the word's longest plural ending makes of it."""
        for size in self._plural_sizes.get(word[-1], ()):
            if size < len(word) and (endings := self._grammar.singulars.get(word[-size:])):
                return [word[:-size] + ending for ending in endings]
        return []

    def _guess(self, word: str) -> tuple[str, int]:
        lemma = word
        if (
            word[-1] in self._plural_sizes
            and len(word) >= SHORTEST_PLURAL
            and (singulars := self.singulars(word))
        ):
            lemma = next(filter(self._is_lemma, singulars), singulars[0])
        for size in self._ending_sizes.get(word[-1], ()):
            if size < len(word) - 1 and word[-size:] in self._endings:
                return lemma, self._endings[word[-size:]]
        return lemma, self._unknown

    def _is_lemma(self, word: str) -> bool:
        return self._entries.get(word, ())[:2] == (None, "")

    def _look_up_mixed(self, word: str) -> tuple[str, int]:
        """Signs, numbers, elisions and compounds."""
        if not word[:1].isalnum():
            return word, self._sign
        if word[-1] == "'":
            return self.look_up(word.rstrip("'"))
        if word[0].isdigit() and not word[-3:].isalpha():
            return word, self._number
        first, *middle = word.split("-")
        if not middle or not middle[-1]:
            return self._guess(word)
        last = middle.pop()
        last_lemma, last_class = self._look_up_part(last)
        if not self._grammar.head_first:
            if middle and middle[0] in self._grammar.words:  # mothers-in-law
                first = self._look_up_part(first)[0]
            return "-".join([first, *middle, last_lemma]), last_class
        if last in self._grammar.words:  # dit-il, celui-ci
            return word, self.look_up(first)[1]
        if not middle:
            return f"{self._look_up_part(first)[0]}-{last_lemma}", self._guess(word)[1]
        return "-".join([self._look_up_part(first)[0], *middle, last]), self._noun

    def _look_up_part(self, part: str) -> tuple[str, int]:
        """Inside a compound only plurals change: hand-made is no form of hand-make."""
        if part in self._grammar.words or not part.isalpha():
            return part, self._unknown
        lemma, class_id = self.look_up(part)
        return (part if lemma != part and self.tags(part)[0] == Tag.VERB else lemma), class_id

    def _class(self, readings: str) -> int:
        parse_readings(readings)
        return self._class_ids.setdefault(readings, len(self._class_ids))

    def _add(self, forms: str, lemma: str, readings: str) -> None:
        """A row's lemma is a word, an edit such as `-ies+y`, or empty when each form is its own lemma."""
        lemma = normalise(lemma)
        if edit := _EDIT.fullmatch(lemma or "-"):
            entry: Entry = (-len(edit[1]) or None, edit[2] or "", self._class(readings))
        else:
            entry = (0, lemma, self._class(readings))
        self._entries.update(zip(normalise(forms).split(), repeat(entry)))


def _sizes_by_last_letter(endings: Iterable[str]) -> dict[str, list[int]]:
    """The lengths of ending that are worth trying, longest first."""
    sizes: dict[str, set[int]] = {}
    for ending in filter(None, endings):
        sizes.setdefault(ending[-1], set()).add(len(ending))
    return {letter: sorted(found, reverse=True) for letter, found in sizes.items()}
