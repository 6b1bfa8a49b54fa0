"""The text layer of PDF files, with lines joined into paragraphs."""

import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock

from kindof.corpus.readers.folders import log_skip
from kindof.corpus.readers.options import ReadOptions
from kindof.corpus.readers.pieces import Piece, document
from kindof.corpus.readers.source import Source
from kindof.corpus.readers.wrapping import unwrap, usual_width
from kindof.errors import require

_PDFIUM = Lock()  # It is not thread-safe, even across documents.
_HYPHEN = re.compile("[\x02\ufffe]")  # How PDFium marks one at the end of a line.


def read(source: Source, options: ReadOptions) -> Iterator[Piece]:
    pdfium = require("pypdfium2", extra="documents", purpose=f"reading {source.name}")
    pages = []
    with (
        source.on_disk(".pdf") as path,
        source.blaming("is not a readable PDF file"),
        _PDFIUM,
        closing(pdfium.PdfDocument(path)) as pdf,
    ):
        for page in pdf:
            pages.append(page.get_textpage().get_text_range())
            page.close()
    text = _HYPHEN.sub("-\n", "\n".join(pages))
    lines = [line for line in text.splitlines() if line.strip() and not line.strip().isdigit()]
    if lines:
        yield document("".join(unwrap(lines, usual_width(lines), text)).split("\n"))
    else:
        log_skip(source.path, "it has no text layer; run OCR on it")
