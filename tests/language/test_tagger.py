from itertools import pairwise, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof.language import CAPITALISED, TOKEN, Tag, load_language


def tag(code, *sentences):
    language = load_language(code)
    tokens = [TOKEN.findall(sentence) for sentence in sentences]
    forms = [form for sentence in tokens for form in sentence]
    limits = np.cumsum([0, *map(len, tokens)], dtype=np.int32)
    tags = language.tag(np.arange(len(forms), dtype=np.int32), limits, language.analyse(forms))
    return " ".join(Tag(value).name for value in tags)


@pytest.mark.parametrize(
    ("code", "sentence", "tags"),
    [
        ("en", "A small plant used in soups.", "DET ADJ NOUN PARTICIPLE ADP NOUN PUNCT"),
        ("en", "A saw is a tool that cuts wood.", "DET NOUN AUX DET NOUN PRON VERB NOUN PUNCT"),
        ("en", "(music) Song from Wales", "PUNCT NOUN PUNCT NOUN ADP PROPN"),
        ("en", "They use tools.", "PRON VERB NOUN PUNCT"),
        ("es", "Planta herbácea anual que crece.", "NOUN ADJ ADJ PRON VERB PUNCT"),
        ("es", "El lobo es un gran animal salvaje.", "DET NOUN AUX DET ADJ NOUN ADJ PUNCT"),
        ("fr", "Plante herbacée cultivée pour ses fruits.", "NOUN ADJ PARTICIPLE ADP DET NOUN PUNCT"),
        ("fr", "L'été est une saison chaude.", "DET NOUN AUX DET NOUN ADJ PUNCT"),
        (Path(__file__).parents[2] / "examples/german-pack", "Hunde sind treue Tiere", "NOUN AUX ADJ NOUN"),
        ("ca", "El Gos borda 2 cops.", "NOUN NOUN NOUN NUM NOUN PUNCT"),
    ],
)
def test_tags(code, sentence, tags):
    assert tag(code, sentence) == tags


def test_a_headword_is_a_noun_and_sentences_do_not_touch():
    assert tag("en", "They", "run", "", "red") == "PRON NOUN NOUN"
    assert tag("en") == ""


def test_an_endless_run_of_ambiguous_words():
    assert set(tag("en", "plant " * 2000).split()) <= {"NOUN", "VERB"}


def cheapest_costs(language, forms):
    """The literal twin: price every path, and keep the cheapest for each sequence of tags."""
    model, analysis = language.tagger, language.analyse(forms)
    options = []
    for at, (kind, shape) in enumerate(zip(analysis.classes, analysis.shapes, strict=True)):
        opens = at == 0 or not forms[at - 1].isalpha()
        row = 3 * kind + (0 if not shape & CAPITALISED else 1 if opens else 2)
        options.append([(model.states[row, k], model.costs[row, k]) for k in range(model.counts[row])])
    prices = {}
    for path in product(*options):
        states = [state for state, _ in path]
        price = sum(cost for _, cost in path) + sum(
            model.transitions[pair] for pair in pairwise([0, *states, 0])
        )
        tags = " ".join(Tag(model.tags[state]).name for state in states)
        prices[tags] = min(price, prices.get(tags, price))
    return prices


@given(
    st.lists(
        st.sampled_from(["the", "light", "Plant", "that", "cuts", "used", ",", "to", "A"]),
        min_size=2,
        max_size=6,
    )
)
def test_the_kernel_finds_the_cheapest_path(forms):
    prices = cheapest_costs(load_language("en"), forms)
    assert prices[tag("en", " ".join(forms))] == pytest.approx(min(prices.values()), abs=1e-3)
