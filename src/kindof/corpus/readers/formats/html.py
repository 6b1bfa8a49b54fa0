"""Web pages and other markup, without scripts, styles and navigation."""

from collections.abc import Iterator

from kindof.corpus.readers.elements import Paragraphs, lxml
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import Source

_BLOCKS = """address article blockquote body caption dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6
    header hr item li main ol p para pre section summary table td th title tr ul"""
_HIDDEN = "button footer iframe math nav noscript rt script select style svg teiheader template textarea"


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    target = Paragraphs(frozenset(_BLOCKS.split()), frozenset(_HIDDEN.split()), {"br": " "})
    parser = lxml(source).HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    with source.blaming("is not readable HTML"):
        yield from target.read(source, parser, source.blocks())
