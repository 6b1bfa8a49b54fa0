"""What the annotated formats share: tagsets, and the layout of tagged chunks."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from kindof.corpus.readers.pieces import MAX_FIELD, Piece
from kindof.errors import KindofError
from kindof.language.tags import Tag

SENTENCE_END = b"\n"
DOCUMENT_END = b"\n\n"
TAGSETS = ("penn", "freeling", "treetagger-es", "treetagger-fr", "ud")  # UD last: it has no participles.


@dataclass(frozen=True)
class Tagset:
    patterns: tuple[tuple[Tag, re.Pattern[str]], ...]
    auxiliaries: frozenset[str]

    def tag(self, code: str, lemma: str = "") -> Tag | None:
        tag = next((tag for tag, pattern in self.patterns if pattern.fullmatch(code)), None)
        return Tag.AUX if tag in (Tag.VERB, Tag.PARTICIPLE) and lemma in self.auxiliaries else tag


@cache
def load_tagset(name: str) -> Tagset:
    """One of TAGSETS, or a user's file of the same form."""
    path = Path(__file__).with_name("tagsets") / f"{name}.toml" if name in TAGSETS else Path(name)
    if not path.is_file():
        raise KindofError(f"unknown tagset '{name}'; give a TOML file or one of {', '.join(TAGSETS)}")
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        patterns = tuple((Tag[tag], re.compile(pattern)) for tag, pattern in table["tags"].items())
        return Tagset(patterns, frozenset(table.get("auxiliaries", ())))
    except (OSError, ValueError, KeyError, TypeError, AttributeError, re.error) as error:
        message = f"a tagset maps names like NOUN to regular expressions, under [tags] ({error})"
        raise KindofError.at(path, None, message) from error


def token(form: str, lemma: str, tag: Tag) -> bytes:
    form, lemma = form[:MAX_FIELD].strip(), lemma[:MAX_FIELD].strip()
    return f"{form}\t{lemma or form}\t{tag.name}\n".encode() if form else b""


def tagged(items: Iterable[bytes]) -> Iterator[Piece]:
    """From tokens and ends, which may repeat or be missing at the close. Empty items are passed over."""
    buffer, end = bytearray(), b""
    for item in items:
        if len(item) <= len(DOCUMENT_END):
            if buffer and item > end:
                end = item
            continue
        buffer += end
        end = b""
        if len(buffer) > 1 << 16:
            yield "tagged", bytes(buffer)
            buffer.clear()
        buffer += item
    if buffer:
        yield "tagged", bytes(buffer + DOCUMENT_END)
