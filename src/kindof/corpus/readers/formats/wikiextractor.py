"""WikiExtractor's default output: plain articles between <doc> lines."""

import html
import re
from collections.abc import Iterator

from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import MAX_LINE, Source
from kindof.corpus.readers.wiki.articles import article
from kindof.corpus.readers.wiki.conventions import load_conventions

_TITLE = re.compile(r' title="(.*)">\s*$')
_LINK = re.compile(r"</?a\b[^<>]*>")  # Left by --links.


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    conventions = load_conventions(options.lang)
    lines: list[str] = []
    title, size = None, 0
    for number, line in enumerate(source.lines(), 1):
        if title is None:
            if opening := line.startswith("<doc ") and _TITLE.search(line[:2000]):
                title, lines, size = html.unescape(opening[1]), [], 0
            elif line.strip():
                raise source.error('expected WikiExtractor\'s <doc ... title="...">', number)
        elif line.strip() == "</doc>":
            yield from article(title, lines, conventions)
            title = None
        elif (size := size + len(line) + 16) > MAX_LINE:
            raise source.error(f"has an article of over {MAX_LINE >> 20} MB", number)
        else:
            lines.append(_LINK.sub("", html.unescape(line)))
    if title is not None:
        raise source.error(f"is truncated: the article '{title}' has no </doc>")
