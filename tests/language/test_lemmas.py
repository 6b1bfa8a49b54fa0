import pickle
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof.language import BUILT_IN, CAPITALISED, INFLECTED, TOKEN, load_language

LEMMAS = {
    "en": """leaves:leaf saw building physics means species mice:mouse analyses:analysis viruses:virus
        fungi:fungus cookies:cookie flies:fly firemen:fireman specimen is:be were:be an:a includes:include
        used Crohn':crohn sea-lions:sea-lion mothers-in-law:mother-in-law AIDS:aids CDs:cd Texas:texas
        blorfaries:blorfary""",
    "es": """peces:pez jóvenes:joven crisis países:país canciones:canción infecciosas:infecciosa es:ser
        son:ser fue:ser del:de al:a las:el una:un vino haya cultivadas:cultivada zorbaciones:zorbación""",
    "fr": """été cours chevaux:cheval travaux:travail Œufs:oeuf yeux:oeil est:être fut:être l’:le d':de
        qu':que du:de aux:à les:le une:un vertes:verte ans:an arcs-en-ciel:arc-en-ciel
        choux-fleurs:chou-fleur fût a""",
}


@pytest.mark.parametrize("code", BUILT_IN)
def test_lemmas(code):
    expected = {item.split(":")[0]: item.split(":")[-1] for item in LEMMAS[code].split()}
    assert dict(zip(expected, load_language(code).analyse(list(expected)).lemmas, strict=True)) == expected


def test_shapes():
    shapes = load_language("en").analyse(["dog", "Dog", "dogs", "Dogs", "Crohn'", "café"]).shapes
    assert shapes.tolist() == [0, CAPITALISED, INFLECTED, CAPITALISED | INFLECTED, CAPITALISED, 0]


def test_typography_does_not_tell_words_apart():
    forms = ["micro-écoles", "Micro\u2011Écoles", unicodedata.normalize("NFD", "micro-éco\u00adles")]
    assert set(load_language("fr").analyse(forms).lemmas) == {"micro-école"}
    assert load_language("fr").fold("Œil Élevé") == "oeil eleve"


@pytest.mark.parametrize(
    ("code", "term", "key"),
    [
        ("en", "  Infectious\u00a0 Diseases ", "infectious disease"),
        ("en", "MeatToppings", "meat topping"),
        ("en", "meat_topping", "meat topping"),
        ("en", "DNAPolymerase", "dna polymerase"),
        ("en", "pH mRNA iPhone McDonald", "ph mrna iphone mcdonald"),
        ("en", "Banks (finance)", "bank"),
        ("en", "Crohn’s disease", "crohn s disease"),
        ("es", "Enfermedades infecciosas", "enfermedad infecciosa"),
        ("fr", "Cours d’eau", "cours de eau"),
        ("de", "Große Hunde", "große hunde"),
    ],
)
def test_keys(code, term, key):
    assert load_language(code).keys([term]) == [key]


@given(st.sampled_from([*BUILT_IN, "ca"]), st.text("abeilsxéœ'’- ,1", max_size=30))
def test_a_term_gets_the_lemmas_that_it_has_in_a_corpus(code, text):
    language = load_language(code)
    assert language.key(text) == " ".join(language.analyse(TOKEN.findall(text)).lemmas)


@given(st.sampled_from([*BUILT_IN, "ca"]), st.text(max_size=12) | st.text("as'-,( İ\u00ad\u0301", max_size=9))
def test_any_text_is_a_term(code, text):
    language = load_language(code)
    key = language.key(text)
    assert key not in language.variants(key) + language.heads(key)
    assert bool(language.label(key)) == bool(key)


def test_a_language_travels_to_another_process_by_name():
    assert pickle.loads(pickle.dumps(load_language("fr"))) is load_language("fr")
