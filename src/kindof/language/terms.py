"""Users' terms: tidying a label, other spellings of a key, and a phrase's heads."""

import re
import unicodedata
from collections.abc import Iterator

from kindof.language.grammar import Grammar
from kindof.language.lexicon import Lexicon
from kindof.language.tags import Tag

LONGEST_PHRASE = 24
"""Words past this many are not searched for heads."""

_QUALIFIER = re.compile(r"(?<=\S) (?:\([^()]*\)|\[[^\[\]]*\])$")
_LETTERS = re.compile(r"[^\W\d_]{5,}")
_HUMP = re.compile(r"(?<=[a-zß-ÿ]{2})(?=[A-ZÀ-Þ][a-zß-ÿ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})")
_SURNAME = re.compile(r"(?:Mac|De|Di|Du|La|Le|Van)[A-Z][a-z]+")
_LOOSE_SPACE = re.compile(r" (?=[,.;:)/])|(?<=[(/]) |(?<=\d [,.]) (?=\d)")
_DESIGNATOR = re.compile(r"\w|[ivx]{1,4}|\w{0,3}\d[\w-]*")  # hepatitis b, factor viii, vitamin b12


def tidy(label: str) -> str:
    """Undo what ontologies and thesauri do to a term: Meat_Topping, MeatTopping, topping (food)."""
    text = " ".join(unicodedata.normalize("NFC", label).replace("_", " ").replace("\u200b", "").split())
    return _LETTERS.sub(_split_humps, _QUALIFIER.sub("", text))


def _split_humps(match: re.Match[str]) -> str:
    word = match[0]
    return word if word[1:].islower() or _SURNAME.fullmatch(word) else _HUMP.sub(" ", word)


def respellings(key: str, grammar: Grammar, lexicon: Lexicon) -> Iterator[str]:
    """Other ways to write a key, closest first; they are still to be lemmatised."""
    words = key.split()
    if len(words) > 1 and words[0] in grammar.articles:
        yield " ".join(words[1:])
    if key.count(" , ") == 1:
        noun, modifier = key.split(" , ")
        yield f"{noun} {modifier}" if grammar.head_first else f"{modifier} {noun}"
    if "-" in key:
        yield key.replace("-", " ")
        yield key.replace("-", "")
    if 1 < len(words) <= 3 and all(word[0].isalnum() for word in words):
        yield "-".join(words)
        if len(words) == 2:
            yield "".join(words)
    if len(words) > 2 and words[0] not in grammar.articles:
        yield " ".join(word for word in words if word not in grammar.articles)
    if key.isalpha() and len(key) < 40:
        for cut in range(len(key) - 3, 2, -1):
            if all(part in lexicon and lexicon.tags(part)[0] <= Tag.ADJ for part in (key[:cut], key[cut:])):
                yield f"{key[:cut]} {key[cut:]}"
                yield f"{key[:cut]}-{key[cut:]}"


def other_numbers(key: str, grammar: Grammar, lexicon: Lexicon) -> Iterator[str]:
    """The key with its head as another singular of the same plural (axe, axis), or as that plural."""
    words = key.split()
    at = 0 if grammar.head_first else len(words) - 1
    word = words[at]
    plurals = [
        word.removesuffix(singular) + plural
        for plural, singulars in grammar.singulars.items()
        for singular in singulars
        if word.endswith(singular)
    ]
    own = [plural for plural in plurals if lexicon.look_up(plural)[0] == word and plural in lexicon]
    others = [
        singular for form in (word, *own) for singular in lexicon.singulars(form) if singular in lexicon
    ]
    for other in (lexicon.look_up(word)[0], *(s for s in others if lexicon.tags(s)[0] == Tag.NOUN), *own):
        yield " ".join([*words[:at], other, *words[at + 1 :]])


def heads(key: str, grammar: Grammar, lexicon: Lexicon) -> list[str]:
    """2020 paper, section 3.3.6, with every phrase between the term and its head noun."""
    words = key.split()[:LONGEST_PHRASE]
    if len(words) > 1 and words[0] in grammar.articles:
        words = words[1:]
    tags = [lexicon.tags(word)[0] for word in words]
    if not words:
        return []
    if grammar.head_first:
        phrases = _from_the_right(words, tags, grammar)
    else:
        phrases = _from_the_left(words, tags, grammar)
    found = [" ".join(phrase) for phrase in (words, *phrases)]
    found += _compound_head(found[-1], grammar, lexicon)
    return [phrase for phrase in dict.fromkeys(found) if phrase != key]


def _is_content(word: str, tag: Tag, grammar: Grammar) -> bool:
    return tag <= Tag.VERB or (
        tag == Tag.AUX and word in grammar.words and word not in grammar.lemmas.values()
    )


def _from_the_right(words: list[str], tags: list[Tag], grammar: Grammar) -> Iterator[list[str]]:
    """Drop the last word, never stopping on a function word. A leading adjective is no head: petit pois."""
    first = 0
    while first + 1 < len(words) and tags[first] in (Tag.ADJ, Tag.NUM) and tags[first + 1] == Tag.NOUN:
        first += 1
    for end in range(len(words) - 1, first, -1):
        if _is_content(words[end - 1], tags[end - 1], grammar):
            yield words[:end]
    if first:
        yield words[first : first + 1]


def _from_the_left(words: list[str], tags: list[Tag], grammar: Grammar) -> Iterator[list[str]]:
    """Drop what follows the head, then one modifier after another."""
    stops = (Tag.ADP, Tag.SCONJ, Tag.PRON)
    for at in range(1, len(words)):
        follows = at + 1 < len(words) and (tags[at] in stops or words[at] in ",(:;")
        if follows and not (words[at] == "," and Tag.CCONJ in tags[at:]) and len(words[at - 1]) > 1:
            words = words[:at]
            if at > 1 and tags[at - 1] == Tag.PARTICIPLE and tags[at - 2] == Tag.NOUN:
                words = words[:-1]  # disease caused by
            break
    yield words
    while len(words) > 1 and (_DESIGNATOR.fullmatch(words[-1]) or tags[len(words) - 1] == Tag.PUNCT):
        words = words[:-1]
        if len(words) > 1 and words[-1] in grammar.designators:
            words = words[:-1]
        yield words
    for start in range(1, len(words)):
        if _is_content(words[start], tags[start], grammar) and Tag.CCONJ not in tags[start : len(words)]:
            yield words[start:]


def _compound_head(phrase: str, grammar: Grammar, lexicon: Lexicon) -> list[str]:
    """The head of sea-lion, mother-in-law or chou-fleur. Porte-avions and forget-me-not have none."""
    parts = phrase.split("-")
    if " " in phrase or len(parts) < 2 or not all(parts):
        return []
    tags = [lexicon.tags(part) for part in parts]
    if grammar.head_first:
        if Tag.VERB in tags[0]:
            return []
        at = 0 if tags[0][0] == Tag.NOUN and parts[0] in lexicon else -1
    else:
        at = 0 if len(parts) > 2 and tags[1][0] == Tag.ADP else -1
    return [parts[at]] if tags[at][0] == Tag.NOUN and len(parts[at]) > 2 else []


def close_up(key: str) -> str:
    """Remove the spaces that tokens put around punctuation."""
    return _LOOSE_SPACE.sub("", key)
