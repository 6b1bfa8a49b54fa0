"""Files in, index out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from kindof.corpus.chunk import Chunk
from kindof.corpus.corpus import read_shard
from kindof.corpus.readers import ReadOptions, list_files, read_corpus, read_dictionary
from kindof.errors import KindofError
from kindof.evidence.distribution import distribution
from kindof.evidence.merge import merge
from kindof.evidence.tables import TABLES
from kindof.files import StrPath
from kindof.indexing.folder import publish, scratch_folder, writing
from kindof.indexing.foreign import checked
from kindof.indexing.inputs import Inputs
from kindof.indexing.manifest import Manifest, read_manifest
from kindof.indexing.shards import analysis_digest, grouped, write_shard
from kindof.indexing.workers import start_workers
from kindof.language import BUILT_IN, Language, load_language
from kindof.parallel import Workers
from kindof.progress import Progress, silent
from kindof.store import digest_of

Paths = StrPath | Iterable[StrPath]
_OPENINGS = 50


def index(
    paths: Paths = (),
    *,
    out: StrPath,
    lang: StrPath | None = None,
    dictionaries: Paths = (),
    append: bool = False,
    format: str | None = None,
    field: str = "text",
    columns: str | None = None,
    tagset: str | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Progress = silent,
) -> Manifest:
    """Index corpus files or folders, and dictionaries, into the folder `out`.

    An index that is there is replaced in one step or, with `append`, added to. `lang` is English unless
    given, or that of the index added to. `format` to `tagset` are as in `ReadOptions`.
    """
    paths, dictionaries, folder = _listed(paths), _listed(dictionaries), Path(out).resolve()
    if not paths and not dictionaries:
        raise KindofError("nothing to index: name a corpus file or folder, or a dictionary")
    texts, books = list_files(paths), list_files(dictionaries, dictionaries=True)
    texts = _without(texts, books)
    with writing(folder), start_workers(threads, cluster) as workers:
        before = read_manifest(folder) if append else None
        language = _language(lang, before, folder)
        inputs = Inputs(ReadOptions(language.code, format, field, columns, tagset))
        if before:
            inputs.sources, inputs.files = dict.fromkeys(before.sources), dict(before.files)
        named = len(books) + len(texts)
        books, texts = inputs.new(books), inputs.new(texts)
        if before and named and not books and not texts:
            return before

        names = []
        chunks = _chunks(inputs, books, texts, language, corpus_named=bool(paths))
        for name in workers.anywhere(partial(write_shard, folder, _spelling(language)), grouped(chunks)):
            names.append(name)
            progress("Reading", len(names), None)
        # Kind by kind, so that the order of the text does not depend on where shards were cut.
        names = sorted([*(before.shards if before else ()), *names], key=lambda name: name.partition("-")[0])
        shards = [folder / name for name in names]
        manifest = Manifest(
            _spelling(language),
            names,
            _write_tables(folder, shards, workers, progress),
            tokens=sum(len(read_shard(path).arrays["lemmas"]) for path in shards),
            sentences=sum(len(read_shard(path).arrays["opens"]) for path in shards),
            sources=list(inputs.sources),
            analysis=analysis_digest(language),
            files=inputs.files,
        )
        publish(folder, manifest)
    return manifest


def _listed(paths: Paths) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _without(texts: list[Path], books: list[Path]) -> list[Path]:
    """A dictionary that lies in the corpus's folder is no running text."""
    taken = {path.resolve() for path in books}
    return [path for path in texts if path.resolve() not in taken]


def _language(lang: StrPath | None, before: Manifest | None, folder: Path) -> Language:
    language = load_language(lang or (before.lang if before else "en"))
    if before and before.analysis != analysis_digest(language):
        same = _spelling(language) == before.lang
        cause = "by another release of kindof or of its pack" if same else f"for the language {before.lang}"
        raise KindofError.at(folder, None, f"was made {cause}; build it again without --append")
    return language


def _spelling(language: Language) -> str:
    """What loads the same language from any working directory."""
    built_in = language.code in BUILT_IN and language is load_language(language.code)
    return language.code if built_in or not language.folder else str(language.folder)


def _chunks(
    inputs: Inputs, books: list[Path], texts: list[Path], language: Language, corpus_named: bool
) -> Iterator[Chunk]:
    """The corpus comes first, so that an empty or foreign one is refused before any work."""
    reader, paths = (read_corpus, texts) if texts else (read_dictionary, books)
    others = [path for path in paths[:: 1 + len(paths) // _OPENINGS] if path.is_file()]
    openings = (chunk for path in others for chunk in islice(reader(path, inputs.options), 1))
    chunks = checked((c for c in inputs.chunks(reader, paths) if not c.data.isspace()), openings, language)
    with suppress(StopIteration):
        return chain([next(chunks)], chunks, inputs.chunks(read_dictionary, books if texts else []))
    raise KindofError(f"the {'corpus' if corpus_named else 'dictionary'} is empty: its files hold no text")


def _write_tables(folder: Path, shards: Sequence[Path], workers: Workers, progress: Progress) -> str:
    progress("Merging", 0, None)
    arrays = merge([partial(read_shard, path) for path in shards], workers.here)
    with scratch_folder(folder) as scratch:
        text = [path for path in shards if read_shard(path).kind != "entries"]
        arrays.update(distribution(arrays, text, scratch, workers, progress))
    name = f"{digest_of(arrays)}.tables"
    TABLES.write(folder / name, arrays)
    return name
