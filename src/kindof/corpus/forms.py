"""What is known of each word form. The analysis is Python and slow, so a process remembers its results."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from kindof.arrays import take
from kindof.corpus.kernels import find_ascending
from kindof.corpus.phrases import spelled
from kindof.corpus.sorting import distinct, stable_order
from kindof.corpus.tokeniser import Tokens
from kindof.corpus.vocabulary import Vocabulary, hashed
from kindof.language import Analysis, Language
from kindof.language.tags import CAPITALISED, INFLECTED, Tag

STOP, CLOSES, OPENS, ABBREVIATION = 1, 2, 4, 8
"""The bits of a form's role at the end or start of a sentence."""
_SIGNS = dict.fromkeys(".!?…", STOP) | dict.fromkeys("”»", CLOSES) | dict.fromkeys("¿¡«“", OPENS)
_SIGNS['"'] = CLOSES | OPENS
# An initial, or a short word with no vowel: J., Mr., Dr., St., pp., cf.
_ABBREVIATION = re.compile(r"[^\W\d]|[A-Za-z][b-df-hj-np-tv-xz]{1,2}")

_FACTS = np.dtype(
    [("hash", "u8"), ("start", "i4"), ("end", "i4"), ("class", "i4"), ("shape", "u1"), ("role", "u1")],
    align=True,
)
"""Of a form. The first three are its lemma's hash, and where the lemma's line stands in a text."""
_REMEMBERED, _LETTERS = 2_000_000, 64 << 20
"""Past this many forms, or bytes of them, the memory starts afresh."""


@dataclass(frozen=True)
class Forms:
    words: Vocabulary
    """The lemmas. The arrays have an item per form."""
    lemmas: NDArray[np.int32]
    classes: NDArray[np.int32]
    shapes: NDArray[np.uint8]
    roles: NDArray[np.uint8]


class FormMemory:
    def __init__(self, analyse: Callable[[list[str]], Analysis]) -> None:
        self._analyse, self._lock = analyse, Lock()
        self._forget(0)

    def recall(self, tokens: Tokens) -> Forms:
        with self._lock:
            if len(self._digests) + len(tokens.digests) > len(self._facts) or len(self._text) > _LETTERS:
                self._forget(max(len(tokens.digests), _REMEMBERED))
            places = self._places_of(tokens)
            facts, text = self._facts.take(places), self._text
        firsts, lemmas = distinct(facts["hash"].copy())
        chosen = facts.take(firsts)
        lines = spelled(text, chosen["start"], chosen["end"], np.ones(len(chosen), np.int32))
        columns = (facts[name].copy() for name in ("class", "shape", "role"))
        return Forms(Vocabulary.ordered(chosen["hash"].copy(), lines), lemmas, *columns)

    def _forget(self, room: int) -> None:
        self._digests, self._places = np.empty(0, np.uint64), np.empty(0, np.int32)
        self._facts, self._text = np.empty(room, _FACTS), np.frombuffer(b"", np.uint8)

    def _places_of(self, tokens: Tokens) -> NDArray[np.int32]:
        order, places = stable_order(tokens.digests), np.empty(len(tokens.digests), np.int32)
        places[order] = take(self._places, find_ascending(self._digests, tokens.digests[order]), -1)
        new, in_order = np.flatnonzero(places < 0), order[places[order] < 0]
        size = len(self._digests)
        places[new] = np.arange(size, size + len(new))
        self._learn(tokens.forms(new), self._facts[size : size + len(new)])
        gaps = np.searchsorted(self._digests, tokens.digests[in_order])
        self._digests = np.insert(self._digests, gaps, tokens.digests[in_order])
        self._places = np.insert(self._places, gaps, places[in_order])
        return places

    def _learn(self, forms: list[str], facts: NDArray[np.void]) -> None:
        analysis = self._analyse(forms)
        lemmas = Vocabulary.ordered(hashed(analysis.lemmas), "\n".join([*analysis.lemmas, ""]).encode())
        bounds = len(self._text) + lemmas.bounds
        self._text = np.frombuffer(b"".join((self._text.data, lemmas.text.data)), np.uint8)
        facts["hash"], facts["start"], facts["end"] = lemmas.hashes, bounds[:-1], bounds[1:]
        facts["class"], facts["shape"] = analysis.classes, analysis.shapes
        facts["role"] = [_role(form) if len(form) <= 3 else 0 for form in forms]
        facts["role"][analysis.shapes & CAPITALISED > 0] |= OPENS


@cache
def form_memory(language: Language, tagged: bool) -> FormMemory:
    """In tagged text a form is a whole line, and its class is its tag."""
    return FormMemory(partial(_annotations, language) if tagged else language.analyse)


def _role(form: str) -> int:
    return _SIGNS.get(form) or (ABBREVIATION if _ABBREVIATION.fullmatch(form) else 0)


def _annotations(language: Language, lines: list[str]) -> Analysis:
    """The corpus's own lemmas and tags. Its lemmas are spelled as ours are, so that users' terms match."""
    rows = [line.split("\t") for line in lines]
    # Our keys keep an adjective's gender, which annotators' lemmas drop.
    words = [form if tag in (Tag.ADJ.name, Tag.PARTICIPLE.name) else lemma for form, lemma, tag in rows]
    shapes = [
        CAPITALISED * form[:1].isupper() + INFLECTED * (form.lower() != lemma.lower())
        for form, lemma, _ in rows
    ]
    tags = np.array([Tag[tag] for _, _, tag in rows], np.int32)
    return Analysis(language.analyse(words).lemmas, np.array(shapes, np.uint8), tags)
