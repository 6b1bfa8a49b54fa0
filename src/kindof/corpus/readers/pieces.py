"""What a format's reader yields, and how that is cut into chunks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kindof.corpus.chunk import Chunk, Kind

CHUNK = 1 << 20
MAX_FIELD = 50_000  # Characters; so that a line of entries or of tagged text always fits in a chunk.

Piece = tuple[Kind, bytes]
"""A stretch of the stream of one kind, of any length."""

_ENDS: dict[Kind, tuple[bytes, ...]] = {
    "text": (b"\n\n", b"\n", b". ", b" "),
    "entries": (b"\n",),
    "tagged": (b"\n\n\n", b"\n\n", b"\n"),
}


def document(paragraphs: Iterable[str]) -> Piece:
    lines = "".join(f"{line}\n" for paragraph in paragraphs if (line := " ".join(paragraph.split())))
    return "text", _encode(lines and lines + "\n")


def entry(headword: str, definition: str) -> Piece:
    headword, definition = (" ".join(field[:MAX_FIELD].split()) for field in (headword, definition))
    return "entries", _encode(f"{headword}\t{definition}\n" if headword and definition else "")


def _encode(text: str) -> bytes:
    """JSON and PDF can spell out null characters and halves of surrogate pairs."""
    return text.replace("\0", "").encode(errors="ignore")


def cut(pieces: Iterable[Piece], source: str) -> Iterator[Chunk]:
    """Chunks whose limits depend on the content alone, not on how it arrived."""
    pending: dict[Kind, bytearray] = defaultdict(bytearray)
    for kind, data in pieces:
        buffer = pending[kind]
        buffer += data
        while len(buffer) > CHUNK:
            end = _best_end(buffer, _ENDS[kind])
            yield _chunk(kind, buffer[:end], source)
            del buffer[:end]
    yield from (_chunk(kind, buffer, source) for kind, buffer in pending.items() if buffer.strip())


def _best_end(buffer: bytearray, marks: tuple[bytes, ...]) -> int:
    for mark in marks:
        if (start := buffer.rfind(mark, CHUNK // 2, CHUNK)) >= 0:
            return start + len(mark)
    return next(end for end in range(CHUNK, 0, -1) if buffer[end] & 0xC0 != 0x80)  # Between characters.


def _chunk(kind: Kind, data: bytearray, source: str) -> Chunk:
    return Chunk(kind, bytes(data if data.endswith(b"\n") else data + b"\n"), source)
