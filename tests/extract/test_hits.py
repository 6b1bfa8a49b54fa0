import tomllib

import pytest

from kindof.evidence.extract import find_hits
from kindof.evidence.findings import Relation
from kindof.language import BUILT_IN, load_language

PATTERNS = [
    pytest.param(code, pattern, id=pattern["example"])
    for code in BUILT_IN
    for pattern in tomllib.loads((load_language(code).folder / "patterns.toml").read_text("utf-8"))["pattern"]
]


@pytest.fixture
def hits(read):
    def hits(text, code="en"):
        passage, spell = read(text, load_language(code))
        found = find_hits(passage, load_language(code))
        rows = zip(found.left, found.right, found.relation, strict=True)
        return {(spell(left), spell(right), Relation(relation).name) for left, right, relation in rows}

    return hits


@pytest.mark.parametrize(("code", "pattern"), PATTERNS)
def test_a_pattern_finds_the_pairs_of_its_example(hits, code, pattern):
    key = load_language(code).key
    wanted = {(*map(key, pair.split(" > ")), pattern["relation"]) for pair in pattern["finds"]}
    assert wanted <= hits(pattern["example"], code)


def test_a_hypernym_gives_each_cut_and_a_hyponym_its_head(hits):
    assert hits("The grey wolf is a large wild animal.") == {
        (left, right, relation)
        for left, relation in [("grey wolf", "COPULA"), ("wolf", "LOOSE")]
        for right in ["animal", "wild animal", "large wild animal"]
    }


def test_a_name_is_not_cut(hits):
    assert hits("Mary Baker was a painter.") == {("mary baker", "painter", "COPULA")}


def test_a_hypernym_keeps_its_complement(hits):
    rights = {right for _, right, _ in hits("Le violon est un instrument de musique.", "fr")}
    assert rights == {"instrument", "instrument de musique"}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The whale is not a fish."),
        ("en", "It is a fish."),
        ("en", "This animal is a fish."),
        ("en", "The result is a fish."),
        ("en", "A room with a view is a luxury."),
        ("en", "In winter, a blanket of snow covers the hills."),
        ("en", "Here is the cheese. Is a fish here?"),
        ("es", "La ballena no es un pez."),
        ("es", "Este animal es un pez."),
        ("fr", "La baleine n'est pas un poisson."),
        ("fr", "Cet animal est un poisson."),
    ],
)
def test_look_alikes_give_nothing(hits, code, text):
    assert hits(text, code) == set()


def test_the_object_of_a_preposition_is_no_subject(hits):
    assert "france" not in {left for left, _, _ in hits("The capital of France is a city.")}


def test_a_language_without_a_grammar_gives_nothing(hits):
    assert hits("Brie is a cheese.", "de") == set()
