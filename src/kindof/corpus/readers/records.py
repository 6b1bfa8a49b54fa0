"""What the formats made of records share: JSON Lines, Parquet and Wiktextract."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from kindof.corpus.readers.pieces import Piece, document
from kindof.corpus.readers.source import Source

T = TypeVar("T")


def json_records(source: Source, decode: Callable[[str], T], what: str) -> Iterator[tuple[int, T]]:
    """Each record with its line number."""
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                record = decode(line)
            except (ValueError, RecursionError) as error:
                raise source.error(f"is not {what} on one line ({error})", number) from error
            yield number, record


def field_text(source: Source, record: dict[str, Any], field: str, number: int) -> Piece:
    """The document in a record's field: a string, a list of paragraphs, or null."""
    value: Any = record
    for key in [field] if field in record else field.split("."):
        if value is None:
            break
        if not isinstance(value, dict) or key not in value:
            known = ", ".join(map(repr, record))[:200]
            raise source.error(f"has no field '{field}'; name one of {known} with --field", number)
        value = value[key]
    parts = [part for part in (value if isinstance(value, list) else [value]) if part is not None]
    if not all(isinstance(part, str) for part in parts):
        raise source.error(f"the field '{field}' is not text; name another with --field", number)
    return document(line for part in parts for line in part.splitlines())
