"""What every corpus reader yields."""

from typing import Literal, NamedTuple

Kind = Literal["text", "entries", "tagged"]


class Chunk(NamedTuple):
    """Whole lines of valid UTF-8, each ending in a line feed; about a megabyte at the most.

    text     a paragraph a line; an empty line ends a document
    entries  `headword<TAB>definition`, a sense a line, the usual sense first
    tagged   `form<TAB>lemma<TAB>name of a Tag`, a token a line; an empty line ends a sentence,
             and a second one the document
    """

    kind: Kind
    data: bytes
    source: str
