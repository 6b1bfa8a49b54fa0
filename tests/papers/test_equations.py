"""Each equation against a slow, literal version over sets and dictionaries."""

from collections import Counter
from dataclasses import replace
from itertools import product
from math import sqrt

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from kindof.decide.graft import Graft
from kindof.decide.paper2020 import Paper2020, Parameters
from kindof.decide.setting import Setting
from kindof.evidence.pool import Evidence
from kindof.evidence.terms import Terms
from kindof.taxonomy.graph import Taxonomy
from kindof.voters import analogy, asymmetric, cograph, cooccurrence, embed, morfeo, paradigmatic
from kindof.voters.ballot import Pairs
from kindof.voters.ranking import best
from kindof.voters.similarity import Categories

WORDS = ["brie", "feta", "salmon", "rifle", "colitis", "otitis", "blue cheese", "cheese", "musket", "zzz"]
CONTEXT = paradigmatic.context_words(4, 0)


def rows(matrix):
    return [{int(c): float(v) for c, v in zip(r.indices, r.data, strict=True) if v} for r in matrix]


def groups(examples, features, hidden):
    """Each category with the feature sets of its members."""
    found = {}
    for id, parents, has in zip(examples.members.ids, rows(examples.parents), features, strict=True):
        for parent in parents if id != hidden else ():
            found.setdefault(parent, []).append(set(has))
    return found


def highest(scores, count):
    return set(sorted(scores, key=lambda key: (-scores[key], key))[:count])


@pytest.fixture
def terms(setting):
    return Terms.of(setting.evidence, WORDS)


@given(
    st.lists(st.lists(st.sampled_from([0, 0.5, 1, 2]), min_size=6, max_size=6), min_size=1), st.integers(1, 6)
)
def test_best_breaks_ties_by_column(cells, count):
    scores = sp.csr_matrix(np.array(cells, np.float32))
    assert list(map(set, rows(best(scores, count)))) == [highest(row, count) for row in rows(scores)]


def literal_m(documents, a, h, window):
    a, size = a.split(), len(a.split())
    contexts = [
        " ".join(words[max(at - window, 0) : at + size + window])
        for words in documents
        for at in range(len(words))
        if words[at : at + size] == a
    ]
    return sum(f" {h} " in f" {context} " for context in contexts) / (len(contexts) + 1)


@pytest.mark.parametrize("window", [10, 3])
def test_equations_3_and_4(setting, documents, terms, window):
    hypernyms = ["cheese", "fish", "milk", "long gun", "blue cheese", "brie", "dairy food"]
    ids = setting.evidence.ids(hypernyms)
    assert (ids >= 0).all()
    method = Paper2020(setting, Parameters(window=window, p=0.1), frozenset())
    found = method.weigh(terms, np.arange(len(WORDS)).repeat(len(ids)), np.tile(ids, len(WORDS)))
    for (a, h), score, kept in zip(product(WORDS, hypernyms), found.score, found.accepted, strict=True):
        forward, backward = literal_m(documents, a, h, window), literal_m(documents, h, a, window)
        assert (score, kept) == (pytest.approx(forward), forward > 0.1 and forward > backward), (a, h)
    assert found.accepted.any()
    assert found.certain.all()


def test_a_sample_is_bounded_and_seeded(setting):
    terms, ids = Terms.of(setting.evidence, ["cheese"]), setting.evidence.ids(["milk", "salt", "rind"])

    def scores(seed):
        method = Paper2020(setting, Parameters(contexts=9, seed=seed), frozenset())
        return tuple(method.weigh(terms, np.zeros(3, int), ids).score * 10)

    assert scores(0) == scores(0) == pytest.approx(np.rint(scores(0)))
    assert len({scores(seed) for seed in range(4)}) > 1


def test_stored_contexts_stand_in_for_the_text(setting, tables, documents):
    bare = Setting(Evidence(setting.language).pooled_with(replace(tables, shards=())), Taxonomy())
    words, ids = ["brie", "trout", "blue cheese"], bare.evidence.ids(["cheese"] * 3)
    terms = Terms.of(bare.evidence, words)
    expected = [literal_m(documents, word, "cheese", 10) for word in words]
    found = Paper2020(bare, Parameters(), frozenset()).weigh(terms, np.arange(3), ids)
    assert found.score == pytest.approx(expected)
    assert found.accepted.tolist() == [True, False, True]
    ballot = bare.ballot(terms)
    measures = asymmetric.measure(ballot, Pairs(ballot, np.arange(1), ids[:1]))
    assert [*map(float, np.concatenate([*measures.values()]))] == pytest.approx(
        [expected[0], literal_m(documents, "cheese", "brie", 10), 1]
    )


def test_equation_7(setting, documents):
    content = sorted({word for words in documents for word in words} - {"the", "with", "pistol"})
    near = {word: literal_m(documents, "pistol", word, 10) for word in content}
    counts = dict(zip(setting.evidence.ids(list(near)).tolist(), near.values(), strict=True))
    pistol = Terms.of(setting.evidence, ["pistol"])
    assert set(cooccurrence.vectors(pistol, 3, 0).indices) == highest(counts, 3)
    assert not cooccurrence.vectors(pistol, 3, 1000).nnz


def test_equations_8_and_9(setting, terms):
    known = np.unique(setting.examples.parents.indices)
    for id, found in zip(terms.ids, rows(asymmetric.matrix_counts(terms, known, 4, 0)), strict=True):
        first = CONTEXT.of(Terms(setting.evidence, np.array([id]))).indices
        second = rows(CONTEXT.of(Terms(setting.evidence, first)))
        matrix = [[id, *first], *([word, *vector] for word, vector in zip(first, second, strict=True))]
        assert found == Counter(word for row in matrix for word in row if word in known and word != id)


def literal_weights(categories, features, u):
    """Equations 5 and 6, for the features of one term: the weights admitted in each category."""
    admitted = {}
    for feature in features:
        dispersion = sum(any(feature in has for has in members) for members in categories.values())
        for category, members in categories.items():
            if frequency := sum(feature in has for has in members):
                pond = frequency / sqrt(len(members)) * 1 / sqrt(dispersion)
                if pond > u:
                    admitted.setdefault(category, []).append(pond)
    return admitted


@pytest.mark.parametrize("u", [0.001, 0.6])
@pytest.mark.parametrize("kind", [CONTEXT, embed.nearest_nouns(3, 50), morfeo.endings(3, 5), analogy.WORDS])
def test_equations_5_6_10_and_11(setting, terms, kind, u):
    examples = setting.examples
    members, own = rows(kind.of(examples.members)), rows(kind.of(terms))
    assert any(own)
    matched, paradigm = (
        rows(score(kind, examples, terms, terms.ids, u))
        for score in (morfeo.similarity, paradigmatic.paradigm)
    )
    for row, id in enumerate(terms.ids):
        expected = literal_weights(groups(examples, members, id), own[row], u)
        assert matched[row] == pytest.approx({h: sum(w) for h, w in expected.items()})
        assert paradigm[row] == pytest.approx({h: len(w) / (len(own[row]) + 1) for h, w in expected.items()})


@pytest.mark.parametrize("word", ["feta", "salmon", "rifle"])
def test_a_grafted_term_is_hidden_with_its_branch(setting, links, word):
    def scores(setting):
        terms = Terms.of(setting.evidence, [word])
        return rows(morfeo.similarity(CONTEXT, Graft(setting).examples, terms, terms.ids, 0.3))[0]

    unlinked = Setting(setting.evidence, Taxonomy.from_pairs(link for link in links if link[0] != word))
    assert scores(setting) == pytest.approx(scores(unlinked))
    assert scores(setting)


def test_2016_equations_1_and_2_and_footnote_5(setting, terms):
    examples, t = setting.examples, 0.8
    categories = Categories(CONTEXT, examples, 4)
    overlaps = categories.overlaps(terms)
    proportions = rows(categories.proportions(terms, overlaps, t))
    members = rows(CONTEXT.of(examples.members))
    assert any(proportions)
    for row, w in enumerate(map(set, rows(CONTEXT.of(terms)))):
        first, second = {}, {}
        for category, vectors in groups(examples, members, terms.ids[row]).items():
            c = highest(Counter(word for vector in vectors for word in vector), 4)
            if w & c:
                first[category] = len(w & c) / min(len(w), len(c))
                alike = [len(w & k) / (len(w) + len(k) - len(w & k)) > t / 2 for k in vectors if k]
                if any(alike):
                    second[category] = sqrt(sum(alike)) / sqrt(alike.count(False) or 1)
        assert rows(overlaps)[row] == pytest.approx(first)
        assert proportions[row] == pytest.approx(second)


def test_2016_equations_3_and_4(setting, terms):
    evidence, examples = setting.evidence, setting.examples

    def arrows(id):
        near = rows(Terms(evidence, np.array([id])).context)[0]
        own, *others = cooccurrence.frequency(evidence, np.array([id, *near]))
        nouns = cooccurrence.nouns(evidence)
        return highest(
            {x: near[x] for x, often in zip(near, others, strict=True) if often > own and nouns[x]}, 3
        )

    found = rows(cograph.incoming(terms, examples, 3, 0))
    assert any(found)
    for id, scores in zip(terms.ids, found, strict=True):
        k = arrows(id).union(*map(arrows, arrows(id)))
        c = groups(examples, [()] * len(examples), id)
        assert scores == +Counter({x: (x in c) + sum(x in arrows(i) and i != x for i in k) for x in k})


def test_figure_1_starts_at_the_term(setting, terms, monkeypatch):
    monkeypatch.setattr(cograph, "SIGNIFICANCE", 0)
    drawn = cograph.arrows(terms, 0)
    first = {head for tail, head in drawn if tail == terms.ids[0]}
    assert setting.evidence.ids(["cheese"])[0] in first
    assert first & {tail for tail, _ in drawn}
    assert not {(head, tail) for tail, head in drawn} & set(drawn)
    assert cograph.arrows(terms, WORDS.index("zzz")) == []
