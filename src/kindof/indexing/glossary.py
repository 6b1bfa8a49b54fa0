"""A taxonomy file's own definitions as a source of evidence."""

from collections.abc import Iterable

import numpy as np
import xxhash

from kindof.cache import cached
from kindof.corpus.chunk import Chunk
from kindof.corpus.shard import Shard
from kindof.evidence.tables import Tables, table
from kindof.language import Language
from kindof.store import Arrays, nested, under

_LONGEST = 2000


def glossary_tables(entries: Iterable[tuple[str, str]], source: str, language: Language) -> Tables | None:
    """From (term, definition) pairs, or None if there are none."""
    lines = (f"{' '.join(term.split())}\t{' '.join(text[:_LONGEST].split())}\n" for term, text in entries)
    data = "".join(lines).encode(errors="replace")
    if not data:
        return None
    digest = xxhash.xxh3_128_hexdigest(f"{language.folder}".encode() + data)

    def extract() -> Arrays:
        from kindof.evidence.merge import merge  # Numba loads only if the result is not cached.
        from kindof.indexing.shards import make_shard

        shard = make_shard([Chunk("entries", data, source)], language)
        arrays, nothing = merge([lambda: shard]), np.empty(0, np.int32)
        context = table("context", nothing, len(arrays["counts"]), other=nothing, count=nothing)
        return {**nested("shard", shard.arrays), **nested("tables", {**arrays, **context})}

    arrays = cached(f"glossary {digest}", extract)
    return Tables(under("tables", arrays), (), digest, Shard(under("shard", arrays), "entries", [source]))
