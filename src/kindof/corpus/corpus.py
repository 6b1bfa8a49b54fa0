"""The shards of an index, opened as they are needed."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from kindof.corpus.shard import SHARD, Shard

_OPEN_SHARDS = 16
"""Mapped pages count as memory in use, so a large corpus is never mapped whole."""
SENTENCE_BITS = 32
"""A location is the number of a shard, then this many bits for the number of a sentence in it."""

_verified: set[Path] = set()


def read_shard(path: Path) -> Shard:
    """A shard's name is a digest of its input, so a path always stands for the same content."""
    stored = SHARD.read(path, verify=path not in _verified)
    _verified.add(path)
    return Shard(stored.arrays, **stored.meta)


open_shard = lru_cache(_OPEN_SHARDS)(read_shard)


def sentence_at(shards: Sequence[Path], location: int) -> tuple[str, str]:
    """The text of a sentence, and the name of its source."""
    shard, sentence = divmod(location, 1 << SENTENCE_BITS)
    return open_shard(shards[shard]).sentence(sentence)
