"""Working out a file's format from its name and its first bytes."""

import re

from kindof.corpus.readers.source import Source
from kindof.tables.sheet import is_workbook
from kindof.tables.text import extension

_BY_EXTENSION = {
    ".conllu": "conllu",
    ".vert": "vertical",
    ".vrt": "vertical",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
}
_BY_SIGNATURE = {b"%PDF-": "pdf", b"PAR1\x15": "parquet"}
_NOT_PROSE = {".css", ".js", ".svg", ".eps", ".ps", ".rtf"}
_ZIP = b"PK\x03\x04"

_PROLOG = r"\s*(?:<\?xml[^>]*>\s*)?"
_MEDIAWIKI = re.compile(_PROLOG + r"<(?:!DOCTYPE )?mediawiki\b")
_WIKIEXTRACTOR = re.compile(r'\s*<doc id="[^"]*"[^>\n]* url="[^"]*wiki[^"]*" title="')
_MARKUP = re.compile(r"\s*<(?:\?xml|!--|!doctype|html|head|body|meta|title|div|h1|p)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_JSON_LINE = re.compile(r'\s*\{ *"')
_CONLLU_WORD = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]+){9}")
_VERTICAL_TOKEN = re.compile(r"[^\t]{1,40}\t\S+\t.*|[^\t ]+\t[A-Z$:.,'`()]\S*")


def corpus_format(source: Source) -> str | None:
    """None for a file that holds no text that we can read."""
    suffix = extension(source.path)
    for signature, name in _BY_SIGNATURE.items():
        if source.head.startswith(signature):
            return name
    if source.head.startswith(_ZIP):
        return "docx" if suffix == ".docx" or b"word/" in source.head else None
    if not source.encoding or suffix in _NOT_PROSE:
        return None
    return _BY_EXTENSION.get(suffix) or _by_content(source)


def dictionary_format(source: Source) -> str | None:
    if is_workbook(source.head):
        return "table"
    if not source.encoding or source.head.startswith(tuple(_BY_SIGNATURE)):
        return None
    if _JSON_LINE.match(source.sample):
        return "wiktextract"
    return None if _JSON.match(source.sample) or _MARKUP.match(source.sample) else "table"


def _by_content(source: Source) -> str | None:
    sample = source.sample
    if _MEDIAWIKI.match(sample):
        return "mediawiki"
    if _JSON.match(sample):
        return "jsonl" if _JSON_LINE.match(sample) else None
    rows = [line for line in source.sample_lines[:300] if not line.startswith(("<", "#"))]
    if _mostly(_CONLLU_WORD, rows):
        return "conllu"
    if _mostly(_VERTICAL_TOKEN, rows) and sum(row.count(" ") for row in rows) < len(rows):
        return "vertical"
    if _WIKIEXTRACTOR.match(sample):
        return "wikiextractor"
    return "html" if _MARKUP.match(sample) else "text"


def _mostly(pattern: re.Pattern[str], rows: list[str]) -> bool:
    return sum(bool(pattern.fullmatch(row)) for row in rows) > 0.8 * len(rows)
