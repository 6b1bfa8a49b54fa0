"""The arrays of a shard that hold its text, tokens and postings."""

import numpy as np

from kindof.arrays import offsets
from kindof.corpus import kernels
from kindof.corpus.analyse import Analysed
from kindof.store import Arrays, nested


def shard_arrays(analysed: Analysed) -> Arrays:
    passage = analysed.passage
    counts = np.zeros((len(analysed.passage.words), kernels.CLOSED + 1), np.int32)
    kernels.count_tags(passage.lemmas, passage.tags, counts)
    bounds = offsets(counts[:, : kernels.CLOSED].sum(axis=1)).astype(np.int32)
    postings = np.empty(bounds[-1] + 1, np.int32)
    kernels.fill_postings(passage.lemmas, passage.tags, bounds.copy(), postings)
    tags = passage.tags.copy()
    tags[passage.sentences[:-1]] |= np.where(passage.opens, kernels.OPENS, kernels.STARTS).astype(np.uint8)
    return {
        "text": np.frombuffer(analysed.text, np.uint8),
        "lemmas": passage.lemmas,
        "tags": tags,
        "tag_counts": counts,
        "postings": postings[:-1],
        "posting_bounds": bounds,
        "sentences": passage.sentences,
        "opens": passage.opens,
        "sentence_bytes": analysed.sentence_bytes,
        "chunk_sentences": analysed.chunk_sentences,
        **nested("words", analysed.passage.words.arrays()),
    }
