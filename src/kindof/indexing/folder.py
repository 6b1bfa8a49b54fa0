"""One writer at a time in an index's folder, which never holds anything but an index."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kindof.corpus.readers.folders import INDEX_MARK, is_index
from kindof.errors import KindofError
from kindof.indexing.manifest import MANIFEST, Manifest

_LOCK, _SCRATCH = ".lock", ".kindof-scratch"
_OURS = re.compile(r"\.draft-.*|([a-z]+-)?[0-9a-f]{32}\.(shard|tables)")


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """A failed build keeps its finished shards for the next try. Only a manifest makes them an index."""
    new = not folder.exists()
    if not new and not folder.is_dir():
        raise KindofError.at(folder, None, "is a file; an index needs a folder")
    if not new and not is_index(folder) and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise KindofError.at(folder, None, "is neither empty nor an index; give --out a folder of its own")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / INDEX_MARK).touch()
        lock = FileLock(folder / _LOCK, blocking=False).acquire()
    except Timeout:
        raise KindofError.at(folder, None, "another kindof is writing this index") from None
    except OSError as error:
        raise KindofError.at(folder, None, f"cannot write: {error.strerror}") from error
    with lock:
        try:
            yield
        finally:
            if new and {path.name for path in folder.iterdir()} <= {INDEX_MARK, _LOCK}:
                for path in folder.iterdir():
                    path.unlink()
                folder.rmdir()


@contextmanager
def scratch_folder(folder: Path) -> Iterator[Path]:
    """Inside the index, where every worker can reach it. What a killed build left there goes first."""
    scratch = folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir()
        yield scratch
    except OSError as error:
        raise KindofError.at(folder, None, f"cannot write: {error.strerror}") from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def publish(folder: Path, manifest: Manifest) -> None:
    """Put the manifest in place, then remove what earlier builds left."""
    manifest.write(folder)
    used = {MANIFEST, manifest.tables, *manifest.shards}
    for path in folder.iterdir():
        if path.name not in used and _OURS.fullmatch(path.name):
            with suppress(OSError):  # Windows keeps a file that a reader has open.
                path.unlink()
