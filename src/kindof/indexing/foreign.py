"""Refuse a corpus that is plainly in another language. Any doubt lets it through."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from kindof.corpus.chunk import Chunk
from kindof.errors import KindofError
from kindof.language import TOKEN, Language, guess_language, load_language
from kindof.language.spelling import normalise

_CHUNKS_HELD = 16
"""If this many chunks and the openings of the other files are foreign, the rest is not waited for."""
_PIECE, _PIECES = 4000, 8
_FEWEST_WORDS, _FEWEST_FOR_UNKNOWN, _FEWEST_TELLING = 30, 400, 4
_ANNOTATION = re.compile(r"\t.*\n")


def checked(chunks: Iterator[Chunk], openings: Iterable[Chunk], language: Language) -> Iterator[Chunk]:
    """The same chunks, held back for as long as all of them are foreign."""
    held, found = [], None
    for chunk in islice(chunks, _CHUNKS_HELD):
        held.append(chunk)
        if not (found := _foreign(chunk, language)):
            break
    if found and all(_foreign(chunk, language) for chunk in openings):
        raise KindofError(f"{held[0].source}: the text is not in the language '{language.code}'; {found}")
    yield from held
    yield from chunks


def _foreign(chunk: Chunk, language: Language) -> str | None:
    """Advice, if each of some pieces spread over the chunk is foreign."""
    if not language.grammar.words:
        return None
    text = chunk.data.decode()
    if chunk.kind == "tagged":
        text = _ANNOTATION.sub(" ", text)
    size = max(len(text) // _PIECES, _PIECE)
    starts = range(0, max(len(text) - _PIECE, 0) + 1, size)
    pieces = [Counter(TOKEN.findall(normalise(text[start : start + _PIECE]))) for start in starts]
    whole = sum(pieces, Counter())
    words = Counter({form: count for form, count in whole.items() if form[0].isalpha()})
    if words.total() < _FEWEST_WORDS:
        return None
    guess = guess_language(words)
    if guess and guess != language.code:
        # Only the function words that tell the two apart count: de and la are both French and Spanish.
        own, other = language.grammar.words.keys(), load_language(guess).grammar.words.keys()
        ours, theirs = (own - other) & words.keys(), (other - own) & words.keys()
        outnumbered = (3 * sum(piece[w] for w in ours) <= sum(piece[w] for w in theirs) for piece in pieces)
        if len(theirs) >= _FEWEST_TELLING and all(outnumbered):
            return f"it looks like '{guess}', so give --lang {guess}"
    if not guess and _is_strange_prose(words, whole["."], language):
        return "give --lang its code, or the folder of a language pack"
    return None


def _is_strange_prose(words: Counter[str], stops: int, language: Language) -> bool:
    """Sentences, held together by short words that the language lacks, as it does most of the others."""
    total = words.total()
    glue = sum(
        count for word, count in words.most_common(20) if len(word) <= 4 and not language.is_stop(word)
    )
    known = sum(word in language.lexicon for word in words)
    return (
        total >= _FEWEST_FOR_UNKNOWN
        and 6 * stops < total < 60 * stops
        and glue > 0.12 * total
        and known < 0.35 * len(words)
        and language.function_share(words) < 0.12
    )
