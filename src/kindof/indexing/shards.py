"""Group chunks into shards, and build one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import xxhash

from kindof.corpus.analyse import analyse
from kindof.corpus.chunk import Chunk, Kind
from kindof.corpus.postings import shard_arrays
from kindof.corpus.shard import SHARD, Shard
from kindof.evidence.harvest import harvest
from kindof.language import Language, load_language

SHARD_BYTES = 24 << 20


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
    analysed, kind = analyse(chunks, language), chunks[0].kind
    arrays = shard_arrays(analysed)
    found = harvest(analysed, arrays["tag_counts"], kind, language)
    return Shard({**arrays, **found}, kind, [chunk.source for chunk in chunks])


def write_shard(folder: Path, lang: str, chunks: Sequence[Chunk]) -> str:
    """The file is named after its input, so a build that is run again finds its finished shards."""
    digest = xxhash.xxh3_128(f"{SHARD.version} {lang}".encode())
    for chunk in chunks:
        digest.update(f"{chunk.kind} {chunk.source} {len(chunk.data)}\n".encode(errors="replace"))
        digest.update(chunk.data)
    path = folder / f"{digest.hexdigest()}.shard"
    if not path.exists():
        shard = make_shard(chunks, load_language(lang))
        SHARD.write(path, shard.arrays, kind=shard.kind, sources=shard.sources)
    return path.name
