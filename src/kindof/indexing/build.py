"""Files in, index out."""

import os
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path

import xxhash

from kindof.corpus.corpus import open_shard
from kindof.corpus.readers import ReadOptions, list_files, read_corpus, read_dictionary
from kindof.errors import KindofError
from kindof.evidence.distribution import distribution
from kindof.evidence.merge import merge
from kindof.evidence.tables import TABLES
from kindof.files import StrPath
from kindof.indexing.manifest import Manifest
from kindof.indexing.shards import grouped, write_shard
from kindof.indexing.workers import workers
from kindof.language import load_language
from kindof.progress import Progress, silent


def index(
    paths: StrPath | Iterable[StrPath],
    *,
    out: StrPath,
    lang: str = "en",
    dictionaries: Iterable[StrPath] = (),
    threads: int | None = None,
    progress: Progress = silent,
) -> Manifest:
    """Index corpus files or folders, and dictionaries, into the folder `out`."""
    language, folder = load_language(lang), Path(out).resolve()
    options = ReadOptions(language.code)
    texts = list_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    books = list_files(dictionaries, dictionaries=True)
    chunks = chain(
        *(read_dictionary(path, options) for path in books), *(read_corpus(path, options) for path in texts)
    )
    folder.mkdir(parents=True, exist_ok=True)
    with workers(threads) as run:
        names = []
        for name in run(partial(write_shard, folder, lang), grouped(chunks)):
            names.append(name)
            progress("Reading", len(names), None)
        if not names:
            raise KindofError("the corpus is empty: its files hold no text")
        shards = [folder / name for name in names]
        progress("Merging", 0, None)
        arrays = merge([partial(open_shard, path) for path in shards])
        arrays.update(distribution(arrays, shards, run, progress))
    tables = f"{xxhash.xxh3_128_hexdigest(' '.join(names).encode())}.tables"
    TABLES.write(folder / tables, arrays)
    manifest = Manifest(
        lang,
        names,
        tables,
        tokens=sum(len(open_shard(path).arrays["lemmas"]) for path in shards),
        sentences=sum(len(open_shard(path).arrays["opens"]) for path in shards),
        sources=list(dict.fromkeys(source for path in shards for source in open_shard(path).sources)),
    )
    manifest.write(folder)
    return manifest
