"""The files of one build: their names in the index, and which of them it already holds."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

import xxhash

from kindof.corpus.chunk import Chunk
from kindof.corpus.readers import ReadOptions, list_files, read_corpus, read_dictionary
from kindof.corpus.readers.folders import log_skip
from kindof.corpus.readers.source import STDIN
from kindof.errors import KindofError
from kindof.files import StrPath
from kindof.indexing.foreign import checked
from kindof.indexing.manifest import Manifest
from kindof.language import Language

Reader = Callable[[Path, ReadOptions], Iterator[Chunk]]

_OPENINGS = 50
"""How many files are looked into before a corpus is called foreign."""
_PLAIN = {"", ".txt", ".tsv"}


def list_inputs(paths: Sequence[StrPath], dictionaries: Sequence[StrPath]) -> tuple[list[Path], list[Path]]:
    """The files of each. A dictionary that lies in the corpus's folder is no running text."""
    if not paths and not dictionaries:
        raise KindofError("nothing to index: name a corpus file or folder, or a dictionary")
    texts, books = list_files(paths), list_files(dictionaries, dictionaries=True)
    for role, named, found in ("corpus", paths, texts), ("dictionary", dictionaries, books):
        if named and not found:
            raise _empty(role, named[0])
    taken = {path.resolve() for path in books}
    return [path for path in texts if path.resolve() not in taken], books


def _empty(role: str, path: StrPath) -> KindofError:
    return KindofError.at(path, None, f"the {role} is empty: no text was found")


class Inputs:
    def __init__(self, texts: list[Path], books: list[Path], options: ReadOptions, before: Manifest) -> None:
        self.options, self.sources, self.files = options, dict.fromkeys(before.sources), dict(before.files)
        held = set(before.files.values())
        self.texts, self.books = (
            [path for path in paths if self._is_new(path, held)] for paths in (texts, books)
        )

    @property
    def size(self) -> int | None:
        """The bytes of text to come, where the files tell."""
        paths = self.texts + self.books
        plain = all(path.suffix in _PLAIN and path != STDIN and path.is_file() for path in paths)
        return sum(path.stat().st_size for path in paths) if plain else None

    def chunks(self, language: Language) -> tuple[Iterator[Chunk], Iterator[Chunk]]:
        """Those of the dictionaries and those of the corpus. An empty or foreign one is refused at once."""
        if not self.texts:
            return self._checked("dictionary", read_dictionary, self.books, language), iter(())
        text = self._checked("corpus", read_corpus, self.texts, language)
        return self._read(read_dictionary, self.books), text

    def _is_new(self, path: Path, held: set[str]) -> bool:
        """Text that was counted once must not be counted again."""
        if path == STDIN or not path.is_file():
            return True
        place, content = xxhash.xxh3_64_hexdigest(bytes(path.resolve())), _digest(path)
        if content in held:
            log_skip(path, "the index already holds it")
        elif self.files.setdefault(place, content) != content:
            problem = "has changed since it was indexed: build the index again without --append"
            raise KindofError.at(path, None, f"{problem}, or rename the file if all its text is new")
        return content not in held

    def _checked(self, role: str, reader: Reader, paths: list[Path], language: Language) -> Iterator[Chunk]:
        others = [path for path in paths[:: 1 + len(paths) // _OPENINGS] if path != STDIN and path.is_file()]
        openings = (chunk for path in others for chunk in islice(reader(path, self.options), 1))
        chunks = checked(self._read(reader, paths), openings, language)
        if (first := next(chunks, None)) is None:
            raise _empty(role, paths[0])
        return chain([first], chunks)

    def _read(self, reader: Reader, paths: Iterable[Path]) -> Iterator[Chunk]:
        for path in paths:
            name = ""
            for chunk in reader(path, self.options):
                if not chunk.data.isspace():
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
            return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()
    except OSError as error:
        raise KindofError.at(path, None, f"cannot read: {error.strerror}") from error
