"""Sampling, windows and counting against slow, literal twins."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof import sparse
from kindof.corpus import concordance
from kindof.corpus.chunk import Chunk
from kindof.corpus.corpus import open_shard, sentence_at
from kindof.corpus.phrases import Gazetteer
from kindof.corpus.vocabulary import Vocabulary, hashed
from kindof.evidence import counting, vectors, windows
from kindof.indexing.shards import write_shard

TAGS = {"ox": "NOUN", "yak": "NOUN", "red": "ADJ", "of": "ADP", ",": "PUNCT"}
KEYS = ["ox", "red", "of", "red ox", "ox ox", "ox of red yak", "ox , yak", "gnu", "red gnu"]
LISTED = ["ox", "red", "of"]
SENTENCE = st.lists(st.sampled_from(list(TAGS)), min_size=1, max_size=25)
DOCUMENTS = st.lists(st.lists(SENTENCE, min_size=1, max_size=3), min_size=1, max_size=4)


@pytest.fixture(scope="module")
def shard_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shards")

    def shard_of(documents):
        lines = (["".join(f"{w}\t{w}\t{TAGS[w]}\n" for w in s) + "\n" for s in d] for d in documents)
        return folder / write_shard(folder, "xx", [Chunk("tagged", "".join(d).encode(), "t") for d in lines])

    return shard_of


def occurrences(documents, key, width):
    """Each one's token number, its sentence, and its window with None beyond the document."""
    wanted, position = key.split(), 0
    for document in documents:
        words, start = [word for sentence in document for word in sentence], 0
        for sentence in document:
            for at in range(start, start + len(sentence) - len(wanted) + 1):
                if words[at : at + len(wanted)] == wanted and wanted != ["of"]:
                    before, after = (
                        [w for w in side if w != ","] for side in (words[:at], words[at + len(wanted) :])
                    )
                    gap = [None] * width
                    yield position + at, " ".join(sentence), (gap + before)[-width:] + (after + gap)[:width]
            start += len(sentence)
        position += len(words)


def coded(window, unlisted, outside):
    return [outside if w is None else LISTED.index(w) if w in LISTED else unlisted for w in window]


@given(DOCUMENTS)
def test_a_concordance_with_room_for_all_finds_all(shard_of, documents):
    shards = [shard_of([document]) for document in documents]
    drawn = concordance.sample(shards, KEYS, 1000)
    expected = [list(occurrences(documents, key, 3)) for key in KEYS]
    assert drawn.sizes.tolist() == drawn.frequency.tolist() == list(map(len, expected))
    rows = [row for found in expected for row in found]
    assert [sentence_at(shards, place)[0] for place in drawn.locations()] == [row[1] for row in rows]
    codes = concordance.UNKNOWN, concordance.OUTSIDE
    assert drawn.windows(hashed(LISTED), 3).tolist() == [coded(row[2], *codes) for row in rows]


@given(DOCUMENTS, st.integers(1, 4), st.integers(0, 3))
def test_a_sample_is_evenly_spaced_however_the_corpus_is_cut(shard_of, documents, limit, seed):
    whole, cut = (
        concordance.sample(shards, KEYS, limit, seed)
        for shards in ([shard_of(documents)], [shard_of([document]) for document in documents])
    )
    assert whole.windows(hashed(LISTED), 2).tolist() == cut.windows(hashed(LISTED), 2).tolist()
    everywhere = [row[0] for row in occurrences(documents, "ox", 1)]
    ranks = [everywhere.index(start) for start in whole.starts[: whole.sizes[0]]]
    assert len(ranks) == min(limit, len(everywhere))
    assert all(abs(b - a - len(everywhere) / len(ranks)) < 1 for a, b in pairwise(ranks))


@given(st.integers(2**32, 10**11), st.integers(1, 50_000), st.integers(0, 2**20 - 1))
def test_samples_are_placed_exactly_beyond_32_bits(count, limit, phase):
    step, phase = 10**11 / limit, phase / 2**20
    before = int(concordance._samples_before(*(np.array([value]) for value in (count, step, phase)))[0])
    assert int((before - 1 + phase) * step) < count <= int((before + phase) * step)


@given(DOCUMENTS, st.sampled_from([0, 2**32 - 5, 10**10]), st.sampled_from([2**29, 2**31]))
def test_one_pass_draws_the_windows_of_every_term(shard_of, documents, position, chance):
    words = Vocabulary.of(["ox", "red", "of", "gnu"])[0]
    phrases = [key for key in KEYS if " " in key]
    plan = windows.Plan(
        words.hashes,
        np.array(list(map(KEYS.index, words.keys())), np.int32),
        np.array(coded(words.keys(), windows.UNLISTED, None), np.uint16),
        Gazetteer.of(phrases, np.array(list(map(KEYS.index, phrases)))),
        np.full(len(KEYS), chance, np.uint32),
    )
    shard = open_shard(shard_of(documents))
    arrays, counts = windows.sample_windows(plan, shard.words.hashes, shard.arrays, position)
    for row, key in enumerate(KEYS):
        found = list(occurrences(documents, key, windows.WINDOW))
        drawn = [w for token, _, w in found if (position + token) * 0x9E3779B97F4A7C15 % 2**64 >> 33 < chance]
        ours = arrays["windows"][slice(*arrays["bounds"][row : row + 2])]
        assert ours.tolist() == [coded(window, windows.UNLISTED, windows.OUTSIDE) for window in drawn]
        assert counts[row] == (len(found) if " " in key else 0)


CONTEXTS = st.lists(
    st.lists(st.sampled_from([0, 1, 2, 3, 4, 5, 9, 0xFFFF]), min_size=4, max_size=4), max_size=9
)


@given(st.lists(CONTEXTS, min_size=1, max_size=4), st.integers(1, 7), st.sampled_from([1, 150]))
def test_counting_keeps_the_items_seen_in_most_contexts(terms, most, copies):
    terms = [contexts * copies for contexts in terms]
    table = np.array([row for contexts in terms for row in contexts], np.uint16).reshape(-1, 4)
    counted = counting.commonest(table, np.cumsum([0, *map(len, terms)]), 6, most)
    for contexts, (start, end) in zip(terms, pairwise(counted.indptr), strict=True):
        taken = min(len(contexts), counting.CONTEXTS)
        rows = [contexts[number * len(contexts) // taken] for number in range(taken)]
        tally = Counter(item for row in rows for item in dict.fromkeys(row) if item < 6)
        assert list(
            zip(counted.indices[start:end], counted.data[start:end], strict=True)
        ) == tally.most_common(most)


def test_vectors_agree_with_a_dense_svd_of_ppmi():
    counts = np.random.default_rng(0).poisson(0.7, (40, 30)).astype(np.float32)
    shares = counts.sum(axis=0) ** 0.75 / (counts.sum(axis=0) ** 0.75).sum()
    ppmi = (
        np.log(np.maximum(counts / counts.sum(axis=1, keepdims=True) / shares, 1)) * np.log1p(counts) ** 0.5
    )
    left, values, _ = np.linalg.svd(ppmi / np.linalg.norm(ppmi, axis=1, keepdims=True), full_matrices=False)
    ours = vectors.embed([sparse.Matrix(counts[:25]), sparse.Matrix(counts[25:])], 24).astype(float)
    exact = (left * np.sqrt(values))[:, 1:25]
    ours, exact = (rows / np.linalg.norm(rows, axis=1, keepdims=True) for rows in (ours, exact))
    assert np.abs(ours @ ours.T - exact @ exact.T).max() < 0.03
