"""The head of a term (2020 paper, section 3.3.6), and every phrase on the way to it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kindof.language.grammar import Grammar
from kindof.language.lexicon import Lexicon
from kindof.language.tags import Tag

_DESIGNATOR = re.compile(
    r"\w|[ivx]{1,4}|\w{0,3}\d\w{0,3}|[.,;:)'\"]"
)  # hepatitis b, factor viii, vitamin b12
_BEFORE_NOUN = "ADJ.before"


def heads(key: str, grammar: Grammar, lexicon: Lexicon) -> list[str]:
    words = key.split()
    if len(words) > 1 and words[0] in grammar.articles:
        words = words[1:]
    if not words or (len(words) > 2 and _is_coordination(words, grammar, lexicon)):
        return []
    shorter = _head_first(words, lexicon) if grammar.head_first else _head_last(words, grammar, lexicon)
    found = [" ".join(phrase) for phrase in (words, *shorter)]
    if "-" in found[-1]:
        found += _compound_head(found[-1], grammar, lexicon)
    return [phrase for phrase in dict.fromkeys(found) if phrase != key and _can_be_noun(phrase, lexicon)]


def _is_coordination(words: list[str], grammar: Grammar, lexicon: Lexicon) -> bool:
    """Fruits and vegetables are no kind of vegetable."""
    tags = [lexicon.tags(word)[0] for word in words]
    if Tag.ADP in tags[1:]:
        tags = tags[: tags.index(Tag.ADP, 1)]
    if grammar.head_first:
        return any(pair == (Tag.CCONJ, Tag.NOUN) for pair in pairwise(tags[1:]))
    return len(tags) > 2 and tags[-2] == Tag.CCONJ and not _DESIGNATOR.fullmatch(words[len(tags) - 1])


def _can_be_noun(phrase: str, lexicon: Lexicon) -> bool:
    return " " in phrase or min(lexicon.tags(phrase)) <= Tag.VERB


def _head_first(words: list[str], lexicon: Lexicon) -> Iterator[list[str]]:
    """Drop the last word, never stopping on a function word. A leading adjective is no head: petit pois."""
    first = 0
    while first + 1 < len(words) and _precedes(words[first], words[first + 1], lexicon):
        first += 1
    for end in range(len(words) - 1, first, -1):
        if end - 1 == first or lexicon.tags(words[end - 1])[0] <= Tag.VERB:
            yield words[:end]
    yield words[first : first + 1]


def _precedes(word: str, following: str, lexicon: Lexicon) -> bool:
    modifies = _BEFORE_NOUN in lexicon.states(word)[:2] or lexicon.tags(word)[0] == Tag.NUM
    return modifies and Tag.NOUN in lexicon.tags(following)[:2] and lexicon.tags(following)[0] <= Tag.VERB


def _head_last(words: list[str], grammar: Grammar, lexicon: Lexicon) -> Iterator[list[str]]:
    """Drop what follows the head, then one modifier after another, and both sides of an `and` at once."""
    tags = [lexicon.tags(word)[0] for word in words]
    words = words[: _complement(words, tags, lexicon)]
    yield words
    while len(words) > 1 and _DESIGNATOR.fullmatch(words[-1]):
        words = words[: -2 if len(words) > 2 and words[-2] in grammar.designators else -1]
        yield words
    tags = tags[: len(words)]
    for start in range(1, len(words)):
        is_whole = not _DESIGNATOR.fullmatch(words[start]) and Tag.CCONJ not in tags[start - 1 :]
        if start == len(words) - 1 or (tags[start] <= Tag.VERB and is_whole):
            yield words[start:]


def _complement(words: list[str], tags: list[Tag], lexicon: Lexicon) -> int:
    """Where the words that follow the head begin: of lung, caused by fungi, or the blue of cheese, blue."""
    for at in range(1, len(words) - 1):
        inverted = words[at] in ",(:;" and Tag.CCONJ not in tags[at:] and not words[at - 1].isdigit()
        if inverted or (tags[at] in (Tag.ADP, Tag.SCONJ, Tag.PRON) and len(words[at]) > 1):
            is_clause = at > 1 and tags[at - 1] == Tag.PARTICIPLE and not inverted
            return at - 1 if is_clause and Tag.NOUN not in lexicon.tags(words[at - 1]) else at
    return len(words)


def _compound_head(phrase: str, grammar: Grammar, lexicon: Lexicon) -> list[str]:
    """The head of sea-lion, mother-in-law or chou-fleur. Porte-avions and forget-me-not have none."""
    parts = phrase.split("-")
    if " " in phrase or not all(parts):
        return []
    tags = [lexicon.tags(part) for part in parts]
    if not grammar.head_first:
        at = 0 if len(parts) > 2 and tags[1][0] == Tag.ADP else -1
    elif Tag.VERB in tags[0] or tags[0][0] > Tag.VERB:
        return []
    else:
        at = -1 if _precedes(parts[0], parts[1], lexicon) or parts[0] not in lexicon else 0
    return [parts[at]] if Tag.NOUN in tags[at][:2] and tags[at][0] <= Tag.VERB and len(parts[at]) > 2 else []
