"""Users' terms: tidying a label, and other ways to write a key."""

import re
import unicodedata
from collections.abc import Iterator

from kindof.language.grammar import Grammar
from kindof.language.lexicon import Lexicon
from kindof.language.spelling import fold
from kindof.language.tags import Tag

LONGEST_KEY = 300
"""A key with more characters has no variants and no heads."""
SHORTEST_RESPELT = 5

_QUALIFIER = re.compile(r"(?<=\S) (?:\([^()]*\)|\[[^\[\]]*\])$")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{3})[.;,:]$")
_FULL_WIDTH = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
_LETTERS = re.compile(r"[^\W\d_]{5,}")
_HUMP = re.compile(r"(?<=[a-zß-ÿ]{2})(?=[A-ZÀ-Þ][a-zß-ÿ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})")
_SURNAME = re.compile(r"Mac[A-Z][a-z]+")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
_LOOSE_SPACE = re.compile(r" (?=[,.;:)/])|(?<=[(/]) |(?<=\d [,.]) (?=\d)")


def tidy(label: str) -> str:
    """Undo what ontologies and thesauri do to a term: Meat_Topping, MeatTopping, topping (food)."""
    text = " ".join(
        _INVISIBLE.sub("", unicodedata.normalize("NFC", label.translate(_FULL_WIDTH)))
        .replace("_", " ")
        .split()
    )
    return _LETTERS.sub(_split_humps, _QUALIFIER.sub("", _FULL_STOP.sub("", text)))


def _split_humps(match: re.Match[str]) -> str:
    word = match[0]
    return word if word[1:].islower() or _SURNAME.fullmatch(word) else _HUMP.sub(" ", word)


def close_up(key: str) -> str:
    """Remove the spaces that tokens put around punctuation."""
    return _LOOSE_SPACE.sub("", key)


def rearranged(key: str, grammar: Grammar, lexicon: Lexicon) -> Iterator[str]:
    """The same words without articles, in their natural order, or joined in another way."""
    words = key.split()
    kept = [
        word
        for at, word in enumerate(words[:-1])
        if word not in grammar.articles or (at > 0 and lexicon.tags(words[at - 1])[0] != Tag.ADP)
    ]
    yield " ".join([*kept, words[-1]])
    if key.count(" , ") == 1 and not words[0].isdigit():
        noun, modifier = key.split(" , ")
        yield f"{noun} {modifier}" if grammar.head_first else f"{modifier} {noun}"
    if "-" in key:
        yield key.replace("-", " ")
        yield key.replace("-", "")
    if 1 < len(words) <= 3 and all(word[0].isalnum() for word in words):
        yield "-".join(words)
        if len(words) == 3:
            yield f"{words[0]}-{words[1]} {words[2]}"
        elif len(words[1]) > 1:
            yield "".join(words)
    if key.isalpha():
        for cut in range(len(key) - 3, 2, -1):
            if all(part in lexicon and lexicon.tags(part)[0] <= Tag.VERB for part in (key[:cut], key[cut:])):
                yield f"{key[:cut]}-{key[cut:]}"
                yield f"{key[:cut]} {key[cut:]}"


def respelt(key: str, grammar: Grammar, lexicon: Lexicon) -> Iterator[str]:
    """The key with one word in another known spelling. A known word gains no accent: sabana is no sábana."""
    words = key.split()
    for at, word in enumerate(words):
        for old, replacements in grammar.spellings.items() if len(word) >= SHORTEST_RESPELT else ():
            for found in re.finditer(re.escape(old), word):
                for other in (word[: found.start()] + new + word[found.end() :] for new in replacements):
                    if other in lexicon and not (word in lexicon and fold(other) == fold(word)):
                        yield " ".join([*words[:at], other, *words[at + 1 :]])


def other_numbers(key: str, grammar: Grammar, lexicon: Lexicon) -> Iterator[str]:
    """The key with its head in the plural and, if its singular was a guess, as the other guesses.

    A known noun never becomes another one: cours is no cour, nor axis an axe.
    """
    words = key.split()
    at = 0 if grammar.head_first else len(words) - 1
    word = words[at]
    if not word.isalpha() or (len(words) > 1 and word in lexicon):
        return
    inflected = {
        word.removesuffix(singular) + plural: None
        for plural, singulars in grammar.singulars.items()
        for singular in singulars
        if word.endswith(singular)
    }
    plurals = [plural for plural in inflected if lexicon.look_up(plural)[0] == word]
    if word in lexicon:
        others = [lexicon.look_up(word)[0], *(plural for plural in plurals if plural in lexicon)]
    else:
        others = [*(other for form in (word, *plurals) for other in lexicon.singulars(form)), *plurals]
    for other in others:
        yield " ".join([*words[:at], other, *words[at + 1 :]])
