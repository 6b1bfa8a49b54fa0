"""Group chunks into shards, and build one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock

import xxhash

from kindof.corpus.analyse import analyse
from kindof.corpus.chunk import Chunk, Kind
from kindof.corpus.forms import form_memory
from kindof.corpus.postings import shard_arrays
from kindof.corpus.shard import SHARD, Shard
from kindof.errors import KindofError
from kindof.evidence.extract.grammar import load_grammar
from kindof.evidence.harvest import harvest
from kindof.language import Language, load_language

SHARD_BYTES = 24 << 20
_PREPARING = Lock()
_ANALYSERS = (
    "language/*.py",
    "corpus/*.py",
    "evidence/harvest.py",
    "evidence/extract/*.py",
    "evidence/*/*/*.toml",
)


def grouped(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    """A shard holds chunks of one kind, in the order in which they came."""
    pending: dict[Kind, list[Chunk]] = {}
    sizes: dict[Kind, int] = {}
    for chunk in chunks:
        if not chunk.data.isspace() and chunk.data:
            pending.setdefault(chunk.kind, []).append(chunk)
            sizes[chunk.kind] = sizes.get(chunk.kind, 0) + len(chunk.data)
            if sizes[chunk.kind] >= SHARD_BYTES:
                del sizes[chunk.kind]
                yield pending.pop(chunk.kind)
    yield from pending.values()


def make_shard(chunks: Sequence[Chunk], language: Language) -> Shard:
    with _PREPARING:  # Threads that start together would each fill these caches.
        load_grammar(language)
        form_memory(language, chunks[0].kind == "tagged")
    analysed, kind = analyse(chunks, language), chunks[0].kind
    arrays = shard_arrays(analysed)
    found = harvest(analysed, arrays["tag_counts"], kind, language)
    return Shard({**arrays, **found}, kind, [chunk.source for chunk in chunks])


def write_shard(folder: Path, lang: str, chunks: Sequence[Chunk]) -> str:
    """The file is named after its input, so a build that is run again finds its finished shards."""
    language = load_language(lang)
    digest = xxhash.xxh3_128(analysis_digest(language).encode())
    for chunk in chunks:
        digest.update(f"{chunk.source} {len(chunk.data)}\n".encode(errors="replace"))
        digest.update(chunk.data)
    path = folder / f"{chunks[0].kind}-{digest.hexdigest()}.shard"
    with suppress(KindofError):
        SHARD.read(path)
        return path.name
    shard = make_shard(chunks, language)
    SHARD.write(path, shard.arrays, kind=shard.kind, sources=shard.sources)
    return path.name


@cache
def analysis_digest(language: Language) -> str:
    """Stands for all that a shard depends on besides its text: the release, its analysers and the pack."""
    package = Path(__file__).parents[1]
    files = [path for pattern in _ANALYSERS for path in sorted(package.glob(pattern))]
    if language.folder:
        files += sorted(
            path for kind in ("toml", "tsv", "tsv.gz") for path in language.folder.glob(f"*.{kind}")
        )
    digest = xxhash.xxh3_64(f"{version('kindof')} {language.code}".encode())
    for path in files:
        digest.update(path.name.encode(errors="replace") + path.read_bytes())
    return digest.hexdigest()
