"""The decisions file: JSON Lines under a version line, only ever appended to."""

import os
from collections.abc import Iterable
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from kindof.decisions.entries import Decisions, Entry
from kindof.errors import KindofError
from kindof.files import StrPath, replacing

FORMAT = "kindof decisions"
VERSION = 1
LOCK_SECONDS = 20

_ENTRY = msgspec.json.Decoder(Entry)


class _Header(msgspec.Struct):
    format: str
    version: int


def read_decisions(path: StrPath) -> Decisions:
    return _load(Path(path))[0]


def default_path(taxonomy: StrPath | None, lang: str | None = None) -> Path:
    """Beside the taxonomy or, for a starter pack, in the user's data folder."""
    if taxonomy is None:
        return user_data_path("kindof", appauthor=False) / f"starter-{lang}.decisions.jsonl"
    return Path(f"{Path(taxonomy)}.decisions.jsonl")


class Journal:
    """A decisions file, created if missing, that threads and processes may read and add to at once."""

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path).resolve()
        self._lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=LOCK_SECONDS)
        self._cache: tuple[tuple[int, int], Decisions, int] | None = None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._lock:
            if not self.path.exists() or not self.path.stat().st_size:
                with replacing(self.path) as draft:
                    draft.write_bytes(msgspec.json.encode(_Header(FORMAT, VERSION)) + b"\n")
        self.read()

    def read(self) -> Decisions:
        return self._current()[0]

    def append(self, entries: Iterable[Entry]) -> None:
        """Return only once the entries are on the disk."""
        added = tuple(entries)
        try:
            with self._lock, self.path.open("rb+") as file:
                known, end = self._current()
                file.truncate(end)
                file.seek(end - 1)
                opening = b"" if file.read(1) == b"\n" else b"\n"
                file.write(opening + msgspec.json.Encoder().encode_lines(added))
                file.flush()
                os.fsync(file.fileno())
                self._cache = self._stamp(), Decisions(known.entries + added), file.tell()
        except Timeout as error:
            raise KindofError.at(self.path, None, "another program is holding this file") from error
        except OSError as error:
            raise KindofError.at(self.path, None, f"cannot write: {error.strerror}") from error

    def _current(self) -> tuple[Decisions, int]:
        stamp, cache = self._stamp(), self._cache
        if cache is None or cache[0] != stamp:
            cache = self._cache = stamp, *_load(self.path)
        return cache[1:]

    def _stamp(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns


def _load(path: Path) -> tuple[Decisions, int]:
    """The decisions, and the offset at which the last whole one ends."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise KindofError.at(path, None, f"cannot read decisions: {error.strerror}") from error
    lines = data.removeprefix(b"\xef\xbb\xbf").split(b"\n")
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    _check_header(path, filled[0][1] if filled else b"")
    entries, end = [], len(data)
    for number, line in filled[1:]:
        try:
            entries.append(_ENTRY.decode(line))
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            # A writer that was killed leaves a last line cut short, which it never confirmed.
            if number < len(lines) or not _is_cut_short(line):
                raise KindofError.at(path, number, f"not a decision: {error}") from error
            end -= len(line)
    return Decisions(tuple(entries)), end


def _is_cut_short(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.rstrip(b"\0"), type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return line.endswith(b"\0")


def _check_header(path: Path, line: bytes) -> None:
    try:
        header = msgspec.json.decode(line, type=_Header)
    except (ValueError, msgspec.DecodeError, RecursionError):
        header = None
    if header is None or header.format != FORMAT:
        message = "not a UTF-8 decisions file; read a filled-in spreadsheet with `kindof review --import`"
        raise KindofError.at(path, 1, message)
    if header.version != VERSION:
        message = f"decisions of version {header.version}, and this kindof reads version {VERSION}"
        raise KindofError.at(path, 1, message)
