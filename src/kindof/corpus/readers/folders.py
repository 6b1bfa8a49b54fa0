"""From the paths that a user names to the files to read."""

from collections.abc import Iterable
from pathlib import Path

from kindof.errors import KindofError
from kindof.files import StrPath


def list_files(paths: Iterable[StrPath]) -> list[Path]:
    files: list[Path] = []
    for path in map(Path, paths):
        if str(path) != "-" and not path.exists():
            raise KindofError.at(path, None, "no such file or folder")
        files += sorted(p for p in path.rglob("[!.]*") if p.is_file()) if path.is_dir() else [path]
    return list(dict.fromkeys(files))
