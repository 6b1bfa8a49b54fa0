"""Changing stretches of a file and nothing else. Positions count bytes of the text in UTF-8."""

import codecs
import re
from pathlib import Path

from kindof.errors import KindofError
from kindof.tables.text import Decoded

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": None,
}
_NEWLINE = re.compile(rb"\r\n?|\n")
_LINE_END = re.compile(rb"[ \t]*(?:\r\n?|\n)")


class Source:
    """A file as UTF-8 text that ends in a newline, and the way back to the form in which it was saved."""

    def __init__(self, data: bytes, path: Path, encoding: str = "utf-8") -> None:
        self.path = path
        self._mark = next(mark for mark in _MARKS if data.startswith(mark))
        self.encoding = _MARKS[self._mark] or encoding
        try:
            text = data[len(self._mark) :].decode(self.encoding).encode()
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise KindofError.at(path, line, f"is not {self.encoding} text; save it as UTF-8") from error
        except LookupError as error:
            raise KindofError.at(path, 1, f"unknown encoding {encoding!r}") from error
        if not text.strip():
            raise KindofError.at(path, None, "is empty")
        first = _NEWLINE.search(text)
        self.newline = first[0] if first else b"\n"
        self._padding = b"" if text.endswith((b"\n", b"\r")) else self.newline
        self.text = text + self._padding

    def saved(self, text: bytes) -> bytes:
        whole = text.removesuffix(self._padding).decode()
        return self._mark + Decoded(self.path, whole, self.encoding).encode(whole)

    def error(self, position: int, message: str) -> KindofError:
        return KindofError.at(self.path, len(_NEWLINE.findall(self.text, 0, position)) + 1, message)

    def indent(self, position: int) -> str | None:
        """The white space before `position`, if its line has nothing else before it."""
        start = position
        while start and self.text[start - 1] in b" \t":
            start -= 1
        return None if start and self.text[start - 1] not in b"\r\n" else self.text[start:position].decode()

    def next_line(self, position: int) -> int | None:
        """Where the next line starts, if this one has nothing more after `position`."""
        rest = _LINE_END.match(self.text, position)
        return rest.end() if rest else None


class Patch:
    """Replacements by position in the original text, made in one pass. Their newlines become the file's."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._changes: list[tuple[int, int, str]] = []

    def replace(self, start: int, end: int, text: str) -> None:
        self._changes.append((start, end, text))

    def insert(self, position: int, text: str) -> None:
        self.replace(position, position, text)

    def erase(self, start: int, end: int) -> None:
        """Remove a stretch, with its lines if it has them to itself."""
        indent, next_line = self.source.indent(start), self.source.next_line(end)
        if indent is not None and next_line:
            start, end = start - len(indent), next_line
        self.replace(start, end, "")

    def insert_lines(self, after: int, lines: list[str], indent: str = "") -> None:
        """Put lines below the one that ends at `after`, or right there if that line goes on."""
        if next_line := self.source.next_line(after):
            self.insert(next_line, "".join(f"{indent}{line}\n" for line in lines))
        else:
            self.insert(after, "".join(f" {line.strip()}" for line in lines))

    def text(self, start: int = 0, end: int | None = None) -> bytes:
        pieces, done = [], start
        for begin, stop, text in sorted(self._changes, key=lambda change: change[:2]):
            pieces += [self.source.text[done:begin], text.encode().replace(b"\n", self.source.newline)]
            done = max(done, stop)
        return b"".join([*pieces, self.source.text[done:end]])
