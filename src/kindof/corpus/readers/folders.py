"""From the paths that a user names to the files to read."""

import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from kindof.corpus.readers.detection import corpus_format, dictionary_format
from kindof.corpus.readers.source import STDIN, open_source
from kindof.errors import KindofError
from kindof.files import StrPath

OnSkip = Callable[[Path, str], object]

INDEX_MARK = ".kindof-index"
_HIDDEN = (".", "~$")  # Word's lock files start with the latter.


def log_skip(path: Path, reason: str) -> None:
    logging.getLogger("kindof").warning("skipped %s: %s", path, reason)


def list_files(
    paths: Iterable[StrPath], on_skip: OnSkip = log_skip, *, dictionaries: bool = False
) -> list[Path]:
    """Each file once, folders walked in sorted order; "-" stands for standard input.

    A file that is named is always listed. What a folder holds in no format of corpora, or of
    `dictionaries`, goes to `on_skip`.
    """
    files: dict[Path, Path] = {}
    for path in map(Path, paths):
        try:
            for file in [path] if path == STDIN else _walk(path, on_skip, dictionaries):
                files.setdefault(file.resolve(), file)
        except OSError as error:
            raise KindofError.at(error.filename, None, f"cannot read: {error.strerror}") from error
    return list(files.values())


def _walk(root: Path, on_skip: OnSkip, dictionaries: bool) -> Iterator[Path]:
    if not root.is_dir():
        root.stat()
        yield root
        return
    pending, entered = [root], set()
    while pending:
        path = pending.pop()
        if reason := _reason_to_skip(path, dictionaries):
            on_skip(path, reason)
        elif not path.is_dir():
            yield path
        elif path.resolve() not in entered:  # Links can lead in a circle.
            entered.add(path.resolve())
            pending += sorted((p for p in path.iterdir() if not p.name.startswith(_HIDDEN)), reverse=True)


def _reason_to_skip(path: Path, dictionaries: bool) -> str | None:
    if path.is_dir():
        return "it is an index" if is_index(path) else None
    if not path.is_file():
        return "it is a broken link or no ordinary file"
    with open_source(path) as source:
        detect = dictionary_format if dictionaries else corpus_format
        return None if detect(source) else "it is not text in a known format"


def is_index(folder: Path) -> bool:
    """Finished or not. Web sites have files of the manifest's name too."""
    if (folder / INDEX_MARK).exists():
        return True
    manifest = folder / "index.json"
    if not manifest.is_file():
        return False
    with manifest.open("rb") as file:
        return b'"kindof index"' in file.read(100)
