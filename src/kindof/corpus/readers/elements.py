"""Paragraphs from a stream of HTML or XML elements, with no tree in memory."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from kindof.corpus.readers.pieces import Piece, document
from kindof.corpus.readers.source import Source
from kindof.errors import require

MAX_MARKUP = 256 << 20
MAX_DEPTH = 2000


def lxml(source: Source) -> ModuleType:
    return require("lxml.etree", extra="documents", purpose=f"reading {source.name}")


@dataclass
class Paragraphs:
    """A target for lxml's parsers. Elements go by their names without namespace."""

    blocks: frozenset[str]
    hidden: frozenset[str]
    signs: Mapping[str, str]
    _finished: list[str] = field(default_factory=list)
    _parts: list[str] = field(default_factory=list)
    _visible: list[bool] = field(default_factory=lambda: [True])

    def read(self, source: Source, parser: Any, blocks: Iterable[bytes]) -> Iterator[Piece]:
        size = 0
        for block in blocks:
            if (size := size + len(block)) > MAX_MARKUP:
                raise source.error(f"holds over {MAX_MARKUP >> 20} MB of markup, the limit for one document")
            parser.feed(block)
        parser.close()
        yield document(self._finished)

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._visible) > MAX_DEPTH:
            raise ValueError(f"elements nest over {MAX_DEPTH} deep")
        name = tag.rpartition("}")[2]
        self._visible.append(self._visible[-1] and name not in self.hidden and "hidden" not in attributes)
        self.data(self.signs.get(name, ""))
        if name in self.blocks:
            self.close()

    def end(self, tag: str) -> None:
        self._visible.pop()
        if tag.rpartition("}")[2] in self.blocks:
            self.close()

    def data(self, text: str) -> None:
        if text and self._visible[-1]:
            self._parts.append(text)

    def close(self) -> None:
        if self._parts:
            self._finished.append("".join(self._parts))
            self._parts.clear()
