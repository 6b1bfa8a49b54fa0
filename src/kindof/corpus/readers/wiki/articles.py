"""An article's prose, and the definition in its first sentence."""

import re
from collections.abc import Iterable, Iterator

from kindof.corpus.readers.pieces import Piece, document, entry
from kindof.corpus.readers.wiki.conventions import Conventions
from kindof.tables import clean

_MAX_LEAD = 2000
_MAX_SUBJECT = 300
_QUALIFIER = re.compile(r" (\([^()]*\))$")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_FULL_STOP = re.compile(r"\b(\w*)[\"”»)]?[.!?][\"”»]? (?=[^a-zà-ÿ])")
_NOT_WORD = re.compile(r"[\W_]+")


def article(title: str, paragraphs: Iterable[str], conventions: Conventions) -> Iterator[Piece]:
    lines = [line for paragraph in paragraphs if (line := paragraph.strip())]
    if lines[:1] == [title]:
        del lines[0]
    if not lines or conventions.disambiguation_text.search(clean(f"{title} {lines[0][:_MAX_SUBJECT]}")):
        return
    yield document(lines)
    headword, *qualifier = _QUALIFIER.split(title)
    for line in lines[:2]:  # A stray caption or note may come first.
        if definition := define(headword, line, conventions):
            yield entry(headword, " ".join([*qualifier, definition]))
            return


def define(headword: str, paragraph: str, conventions: Conventions) -> str | None:
    """What follows the copula, if the first sentence's subject is the headword and a noun phrase follows."""
    text = clean(paragraph[:_MAX_LEAD])
    for _ in range(3):  # Brackets within brackets.
        text = _ASIDE.sub("", text)
    sentence = _first_sentence(text, conventions)
    copula = conventions.copula.search(sentence, 0, _MAX_SUBJECT)
    if not copula or not _names(sentence[: copula.start()], headword, conventions):
        return None
    definition = sentence[copula.end() :]
    opening = re.match(r"(?:one of|\S+) ", definition + " ")
    is_noun_phrase = opening and " " in definition and conventions.predicate.match(copula[0] + opening[0])
    return definition if is_noun_phrase else None


def _first_sentence(text: str, conventions: Conventions) -> str:
    for stop in _FULL_STOP.finditer(text):
        is_initial = len(stop[1]) == 1 and stop[1].isalpha()
        if not is_initial and not conventions.abbreviation.fullmatch(stop[1]):
            return text[: stop.end() - 1]
    return text


def _names(subject: str, headword: str, conventions: Conventions) -> bool:
    """Whether the subject is the headword, or has it as one of several names."""
    parts = subject.split(",")
    aliases = [name for part in parts for name in conventions.alias.sub(",", part).split(",")]
    wanted = _key(headword, conventions)
    return bool(wanted) and any(_key(name, conventions) == wanted for name in [subject, *parts, *aliases])


def _key(name: str, conventions: Conventions) -> str:
    name = name.strip().lower()
    if found := conventions.article.match(name + " "):
        name = name[found.end() :] or name
    return _NOT_WORD.sub("", conventions.plural.sub("", name))
