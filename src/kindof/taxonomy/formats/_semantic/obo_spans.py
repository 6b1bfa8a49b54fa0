"""The tagged lines of an OBO file, where they stand, and the escapes of their values."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kindof.errors import KindofError
from kindof.tables.text import decode
from kindof.taxonomy.formats._semantic.splice import Source

_TAG = re.compile(r"([^\s:!]++)\s*+:\s*+(.*)", re.DOTALL)
_STANZA = re.compile(r"\[([^]]++)]\s*+(?:!.*)?")
_VALUE = re.compile(r"(?:\\.|[^\s\\]++|\s++(?!!|\{[\w:./#-]++\s*+=))*+", re.DOTALL)
_WORD = re.compile(r"(?:\\.|[^\s\\!{]++)*+")
_QUOTED = re.compile(r'"((?:\\.|[^"\\]++)*+)"', re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "W": " "}
_ESCAPES = str.maketrans({mark: "\\" + mark for mark in "\\!{}"} | {"\n": "\\n", "\r": "\\n", "\t": "\\t"})


def escaped(text: str) -> str:
    return text.translate(_ESCAPES)


def _unescaped(match: re.Match[str] | None, group: int = 0) -> str:
    text = match[group] if match else ""
    return re.sub(r"\\(.)", lambda escape: _ESCAPED.get(escape[1], escape[1]), text).strip()


class Line(NamedTuple):
    """A tag and the `rest` of its line. The span takes in the line's ending and any continuation."""

    tag: str
    rest: str
    number: int
    start: int
    end: int

    @property
    def value(self) -> str:
        """Without trailing modifiers and comment."""
        return "" if self.rest.startswith("!") else _unescaped(_VALUE.match(self.rest))

    @property
    def word(self) -> str:
        return _unescaped(_WORD.match(self.rest))

    @property
    def quoted(self) -> str:
        return _unescaped(_QUOTED.match(self.rest), 1) if self.rest.startswith('"') else self.value


class Ontology:
    """All the tagged `lines`, and those of the `terms` by id. Stanzas with one id describe one term."""

    def __init__(self, data: bytes, path: Path) -> None:
        self.source = Source(data, path, decode(data, path).encoding)
        self.lines: list[Line] = []
        self.terms: dict[str, list[Line]] = {}
        stanzas: list[tuple[str, int, list[Line]]] = [("header", 1, [])]
        for text, number, start, end in self._statements():
            if heading := _STANZA.fullmatch(text):
                stanzas.append((heading[1].strip().lower(), number, []))
            elif tagged := _TAG.fullmatch(text):
                self.lines.append(line := Line(tagged[1], tagged[2], number, start, end))
                stanzas[-1][2].append(line)
                if line.tag in ("id", "is_a") and not line.word:
                    raise KindofError.at(path, number, f"'{line.tag}:' is not followed by an id")
            else:
                raise KindofError.at(
                    path, number, "not OBO: expected 'tag: value' or a heading such as [Term]"
                )
        for kind, number, lines in stanzas:
            ids = [line.word for line in lines if line.tag == "id"]
            if len(ids) != 1 if kind == "term" else kind == "header" and ids:
                raise KindofError.at(
                    path, number, "each term needs its own [Term] heading and one 'id:' line"
                )
            if kind == "term":
                self.terms.setdefault(ids[0], []).extend(lines)

    def _statements(self) -> Iterator[tuple[str, int, int, int]]:
        """Lines that are neither blank nor comments, joined where one ends in a backslash."""
        pieces: list[str] = []
        start = end = 0
        for number, raw in enumerate(self.source.text.splitlines(keepends=True), 1):
            end += len(raw)
            line = raw.decode().rstrip("\r\n")
            goes_on = (len(line) - len(line.rstrip("\\"))) % 2 and " !" not in f" {line}"
            if goes_on and end < len(self.source.text):
                pieces.append(line[:-1])
                continue
            text = "".join([*pieces, line]).strip()
            if text and not text.startswith("!"):
                yield text, number - len(pieces), start, end
            pieces, start = [], end
