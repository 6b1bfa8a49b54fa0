"""MediaWiki's XML dumps: the last revision of each article."""

from collections.abc import Iterator
from dataclasses import replace
from xml.parsers import expat

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.wiki.articles import article
from kindof.corpus.readers.wiki.conventions import load_conventions
from kindof.corpus.readers.wiki.markup import paragraphs

MAX_REVISION = 16 << 20  # Wikipedia allows 2 MB.
_MAX_TITLE = 255
_FILES_AND_CATEGORIES = ("6", "14")


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    conventions = load_conventions(options.lang)
    dump = _Dump(source)
    for page in dump.pages():
        if not dump.namespaces <= conventions.namespaces:
            conventions = replace(conventions, namespaces=conventions.namespaces | dump.namespaces)
        title, text = page.get("title", "")[:_MAX_TITLE], page.get("text", "")
        is_redirect = "redirect" in page or text[:9].upper() == "#REDIRECT"
        if page.get("ns", "0") == "0" and page.get("model", "wikitext") == "wikitext" and not is_redirect:
            yield from article(title, paragraphs(title, text, conventions), conventions)


class _Dump:
    """Streams pages, each as the text of its elements by name."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.namespaces: set[str] = set()
        self._finished: list[dict[str, str]] = []
        self._page: dict[str, str] = {}
        self._text: list[str] = []
        self._attributes: dict[str, str] = {}
        self._depth = self._since_revision = 0

    def pages(self) -> Iterator[dict[str, str]]:
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text.append
        try:
            for block in self.source.blocks():
                self._since_revision += len(block)
                if self._since_revision > MAX_REVISION:
                    raise self.source.error(
                        f"has a page of over {MAX_REVISION >> 20} MB", parser.CurrentLineNumber
                    )
                parser.Parse(block)
                yield from self._finished
                self._finished.clear()
            parser.Parse(b"", True)
            yield from self._finished
        except expat.ExpatError as error:
            message = f"is truncated or not well-formed XML ({expat.ErrorString(error.code)})"
            raise self.source.error(message, error.lineno) from error

    def _refuse_doctype(self, *declaration: object) -> None:
        """Entities can only be declared in one, and no dump has one."""
        raise self.source.error("has a DOCTYPE, which a MediaWiki dump never has")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > 20 or (self._depth == 1 and name != "mediawiki"):
            raise self.source.error("is not a MediaWiki dump")
        self._attributes = attributes
        self._text.clear()

    def _end(self, name: str) -> None:
        self._depth -= 1
        if name in ("title", "ns", "redirect", "model", "text") and self._depth <= 3:
            self._page[name] = "".join(self._text)
        elif name == "namespace" and self._attributes.get("key") in _FILES_AND_CATEGORIES:
            self.namespaces.add("".join(self._text).lower())
        elif name == "revision":
            self._since_revision = 0
        elif name == "page":
            self._finished.append(self._page)
            self._page = {}
