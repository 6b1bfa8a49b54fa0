"""Word documents: body, tables, text boxes and notes. Tracked changes count as accepted."""

import re
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from kindof.corpus.readers.elements import Paragraphs, lxml
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece
from kindof.corpus.readers.source import BLOCK, Source

_PART = re.compile(r"word/(document\d*|footnotes|endnotes)\.xml")
_HIDDEN = frozenset(
    {"del", "moveFrom", "instrText", "Fallback", "positionH", "positionV", "sizeRelH", "sizeRelV"}
)
_SIGNS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}


class _WordParagraphs(Paragraphs):
    def doctype(self, *declaration: object) -> None:
        raise ValueError("it has a DOCTYPE, which Word never writes")


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    etree = lxml(source)
    with (
        source.on_disk(".docx") as path,
        source.blaming("is not a readable DOCX file"),
        ZipFile(path) as archive,
    ):
        names = sorted(filter(_PART.fullmatch, archive.namelist()))
        if not 1 <= len(names) <= 3:
            raise source.error("is a zip archive but no Word document")
        for name in names:
            target = _WordParagraphs(frozenset({"p"}), _HIDDEN, _SIGNS)
            parser = etree.XMLParser(target=target, resolve_entities=False, no_network=True)
            with archive.open(name) as part:
                yield from target.read(source, parser, iter(partial(part.read, BLOCK), b""))
