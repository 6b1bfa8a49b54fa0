"""Files in, index out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from kindof.corpus.chunk import Chunk
from kindof.corpus.corpus import read_shard
from kindof.corpus.readers import ReadOptions
from kindof.errors import KindofError
from kindof.evidence.distribution import distribution
from kindof.evidence.merge import merge
from kindof.evidence.tables import TABLES
from kindof.files import StrPath
from kindof.indexing.folder import publish, scratch_folder, writing
from kindof.indexing.inputs import Inputs, list_inputs
from kindof.indexing.manifest import Manifest, read_manifest
from kindof.indexing.shards import analysis_digest, grouped, write_shard
from kindof.indexing.workers import start_workers
from kindof.language import BUILT_IN, Language, load_language
from kindof.parallel import Workers
from kindof.progress import Progress, silent
from kindof.store import digest_of

Paths = StrPath | Iterable[StrPath]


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
    texts, books = list_inputs(_listed(paths), _listed(dictionaries))
    folder = Path(out).resolve()
    with writing(folder), start_workers(threads, cluster) as workers:
        before = _starting_point(folder, lang, append)
        language = load_language(before.lang)
        options = ReadOptions(language.code, format, field, columns, tagset)
        inputs = Inputs(texts, books, options, before)
        if not inputs.texts and not inputs.books:
            return before
        manifest = _add_shards(folder, before, inputs, language, workers, progress)
        manifest = replace(manifest, tables=_write_tables(folder, manifest.shards, workers, progress))
        publish(folder, manifest)
    return manifest


def _listed(paths: Paths) -> list[StrPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _starting_point(folder: Path, lang: StrPath | None, append: bool) -> Manifest:
    before = read_manifest(folder) if append else None
    language = load_language(lang or (before.lang if before else "en"))
    # A user's pack is named so that it loads from any working directory.
    built_in = language.code in BUILT_IN and language is load_language(language.code)
    name, analysis = (
        str(language.code if built_in else language.folder or language.code),
        analysis_digest(language),
    )
    if before and before.analysis != analysis:
        cause = (
            "by another release of kindof or of its pack" if name == before.lang else f"for '{before.lang}'"
        )
        raise KindofError.at(folder, None, f"was made {cause}; build it again without --append")
    return replace(before, lang=name) if before else Manifest(name, [], "", 0, 0, [], analysis=analysis)


def _add_shards(
    folder: Path, before: Manifest, inputs: Inputs, language: Language, workers: Workers, progress: Progress
) -> Manifest:
    """Dictionaries stand first, then the corpus kind by kind, so appending gives a rebuild's order."""
    progress("Reading", 0, inputs.size)
    entries, text = inputs.chunks(language)
    groups: list[tuple[bool, int]] = []

    def noted(chunks: Iterator[Chunk]) -> Iterator[list[Chunk]]:
        for group in grouped(chunks):
            groups.append((chunks is entries, sum(len(chunk.data) for chunk in group)))
            yield group

    books, corpus = before.shards[: before.dictionaries], before.shards[before.dictionaries :]
    tokens, sentences, done = before.tokens, before.sentences, 0
    write = partial(_write_alike, before.analysis, folder, before.lang)
    for number, name in enumerate(workers.anywhere(write, chain(noted(entries), noted(text)))):
        (is_book, size), arrays = groups[number], read_shard(folder / name).arrays
        (books if is_book else corpus).append(name)
        tokens, sentences, done = (
            tokens + len(arrays["lemmas"]),
            sentences + len(arrays["opens"]),
            done + size,
        )
        progress("Reading", done, inputs.size)
    shards = books + sorted(corpus, key=lambda name: name.partition("-")[0])
    sources = list(inputs.sources)
    return Manifest(
        before.lang, shards, "", tokens, sentences, sources, len(books), before.analysis, inputs.files
    )


def _write_alike(analysis: str, folder: Path, lang: str, chunks: Sequence[Chunk]) -> str:
    if analysis_digest(load_language(lang)) != analysis:
        raise KindofError(
            "a worker has another release of kindof, or of the language pack, than this machine"
        )
    return write_shard(folder, lang, chunks)


def _write_tables(folder: Path, names: Sequence[str], workers: Workers, progress: Progress) -> str:
    progress("Merging", 0, None)
    shards = [folder / name for name in names]
    arrays = merge([partial(read_shard, path) for path in shards], workers.here)
    with scratch_folder(folder) as scratch:
        text = [path for path in shards if read_shard(path).kind != "entries"]
        arrays.update(distribution(arrays, text, scratch, workers, progress))
    name = f"{digest_of(arrays)}.tables"
    TABLES.write(folder / name, arrays)
    return name
