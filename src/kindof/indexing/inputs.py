"""The files of one build: their names in the index, and which of them it already holds."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

import xxhash

from kindof.corpus.chunk import Chunk
from kindof.corpus.readers import ReadOptions
from kindof.corpus.readers.folders import log_skip
from kindof.corpus.readers.source import STDIN
from kindof.errors import KindofError

Reader = Callable[[Path, ReadOptions], Iterator[Chunk]]


@dataclass
class Inputs:
    options: ReadOptions
    sources: dict[str, None] = field(default_factory=dict)
    """The names given so far, in order."""
    files: dict[str, str] = field(default_factory=dict)
    """As in the manifest."""

    def new(self, paths: Iterable[Path]) -> list[Path]:
        """Those that the index lacks. Text that was counted once must not be counted again."""
        held, fresh = set(self.files.values()), []
        for path in paths:
            if path != STDIN and path.is_file():
                place, content = xxhash.xxh3_64_hexdigest(bytes(path.resolve())), _digest(path)
                if content in held:
                    log_skip(path, "the index already holds it")
                    continue
                if self.files.setdefault(place, content) != content:
                    problem = "has changed since it was indexed: build the index again without --append"
                    raise KindofError.at(path, None, f"{problem}, or rename the file if all its text is new")
            fresh.append(path)
        return fresh

    def chunks(self, reader: Reader, paths: Iterable[Path]) -> Iterator[Chunk]:
        for path in paths:
            name = ""
            for chunk in reader(path, self.options):
                name = name or self._name(path, chunk.source)
                yield chunk._replace(source=name)

    def _name(self, path: Path, plain: str) -> str:
        """A name that is taken gets its folder before it or, failing that, a number after it."""
        with_folder = [] if path == STDIN else [f"{path.absolute().parent.name}/{plain}"]
        names = chain(
            [plain], with_folder, (f"{plain} ({number})" for number in count(len(self.sources) + 1))
        )
        printable = (name.encode(errors="replace").decode() for name in names)
        name = next(name for name in printable if name not in self.sources)
        self.sources[name] = None
        return name


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()  # type: ignore[arg-type]
    except OSError as error:
        raise KindofError.at(path, None, f"cannot read: {error.strerror}") from error
