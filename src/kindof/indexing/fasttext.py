"""Train the 2020 paper's word embeddings, fastText's skip-gram or CBOW, on the lemmas of an index."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from kindof.arrays import offsets
from kindof.corpus.corpus import read_shard
from kindof.errors import KindofError, require
from kindof.files import StrPath, replacing
from kindof.indexing.manifest import read_manifest
from kindof.progress import Progress, silent

MODELS = ("skipgram", "cbow")
_BUCKETS = 10_000, 2_000_000
"""Subwords share a table of this many rows at the least, and at the most: one for every 50 tokens."""


@dataclass
class Sentences:
    """Lemmas without punctuation, a shard at a time. gensim reads them once to count, then once an epoch."""

    shards: Sequence[Path]
    passes: int
    progress: Progress
    done: int = 0

    def __iter__(self) -> Iterator[list[str]]:
        for shard in map(read_shard, self.shards):
            self.progress("Training vectors", self.done, self.passes * len(self.shards))
            self.done += 1
            words = np.array([key.replace(" ", "_") for key in shard.words.keys()], object)  # noqa: SIM118
            kept = np.array([any(map(str.isalnum, word)) for word in words], bool)[shard.arrays["lemmas"]]
            lemmas = words[shard.arrays["lemmas"][kept]].tolist()
            for start, end in pairwise(offsets(kept)[shard.arrays["sentences"]].tolist()):
                yield lemmas[start:end]


def train_vectors(
    index: StrPath,
    out: StrPath,
    *,
    model: str = "skipgram",
    size: int = 100,
    window: int = 5,
    epochs: int = 5,
    min_count: int = 5,
    seed: int = 0,
    threads: int = 1,
    progress: Progress = silent,
) -> int:
    """Write fastText's .bin, which keeps the subwords, or a .vec text file; return the number of words.

    With one thread, the same index and seed give the same file.
    """
    if model not in MODELS:
        raise KindofError(f"unknown model {model!r}: choose from {', '.join(MODELS)}")
    if (suffix := Path(out).suffix.lower()) not in (".bin", ".vec"):
        raise KindofError.at(out, None, "vectors are written as .bin, with subwords, or as .vec, in text")
    manifest = read_manifest(index)
    fasttext = require("gensim.models.fasttext", extra="vectors", purpose="Training vectors")
    sentences = Sentences([Path(index, name).resolve() for name in manifest.shards], 1 + epochs, progress)
    trained = fasttext.FastText(
        sg=int(model == "skipgram"),
        vector_size=size,
        window=window,
        min_count=min_count,
        alpha=0.05,  # This and the next are fastText's own defaults, where gensim's differ.
        sample=1e-4,
        bucket=int(np.clip(manifest.tokens // 50, *_BUCKETS)),
        seed=seed,
        workers=threads,
    )
    with replacing(out) as draft:
        draft.touch()  # A folder that cannot be written is better found now than after hours.
        trained.build_vocab(sentences)
        if not len(trained.wv):
            raise KindofError.at(index, None, f"no word occurs {min_count} times; lower the minimum count")
        trained.train(sentences, total_examples=trained.corpus_count, epochs=epochs)
        if suffix == ".bin":
            fasttext.save_facebook_model(trained, str(draft.resolve()))
        else:
            trained.wv.save_word2vec_format(str(draft.resolve()))
    return len(trained.wv)
