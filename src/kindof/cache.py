"""Arrays that take a while to compute and can always be computed again, kept in the user's cache folder."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock

import xxhash
from platformdirs import user_cache_path

from kindof.errors import KindofError
from kindof.store import Arrays, Store

CACHE = Store("cache", 1, durable=False)
_FILLERS = ("evidence", "voters", "language", "starter", "decide")
_LIMIT = 2 << 30
"""Past this many bytes, the entries that were used longest ago go."""


def cache_folder() -> Path:
    return Path(os.environ.get("KINDOF_CACHE") or user_cache_path("kindof"))


def cached(name: str, compute: Callable[[], Arrays]) -> Arrays:
    """`name` must stand for all that the result depends on. A damaged or unwritable cache only costs time."""
    path = cache_folder() / f"{xxhash.xxh3_128_hexdigest(f'{_installation()} {name}'.encode())}.cache"
    with suppress(KindofError, OSError):
        arrays = CACHE.read(path).arrays
        path.touch()
        return arrays
    arrays = compute()
    with suppress(KindofError, OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_room(path.parent)
        CACHE.write(path, arrays)
    return arrays


class Memo:
    """Results by name. Of several threads that want the same one, one computes it and the others wait."""

    def __init__(self) -> None:
        self._results: dict[str, Arrays] = {}
        self._locks: dict[str, Lock] = {}

    def get(self, name: str, compute: Callable[[], Arrays], digest: str = "") -> Arrays:
        """With a `digest` of all else that the result depends on, it is kept on disk too."""
        with self._locks.setdefault(name, Lock()):
            if name not in self._results:
                self._results[name] = cached(f"{digest} {name}", compute) if digest else compute()
        return self._results[name]


@cache
def _installation() -> int:
    """Changes whenever the code that fills the cache does, even under one version number."""
    package = Path(__file__).parent
    return max(file.stat().st_mtime_ns for part in _FILLERS for file in (package / part).glob("*.py"))


def _make_room(folder: Path) -> None:
    used = 0
    for status, path in sorted(
        ((path.stat(), path) for path in folder.glob("*.cache")), key=lambda e: -e[0].st_mtime
    ):
        used += status.st_size
        if used > _LIMIT:
            path.unlink()
