import pytest

from kindof.language import load_language


@pytest.mark.parametrize(
    ("code", "term", "heads"),
    [
        ("en", "acute infectious disease of lung", "acute infectious disease|infectious disease|disease"),
        ("en", "vitamin B12", "vitamin"),
        ("en", "hepatitis A", "hepatitis"),
        ("en", "diabetes type 2", "diabetes"),
        ("en", "Crohn's disease", "disease"),
        ("en", "disease caused by fungi", "disease"),
        ("en", "salt and pepper shaker", "shaker"),
        ("en", "pick up truck", "truck"),
        ("en", "cheese, blue", "cheese"),
        ("en", "sea-lion", "lion"),
        ("en", "mother-in-law", "mother"),
        ("en", "forget-me-not", ""),
        ("en", "fruits and vegetables", ""),
        ("en", "dog", ""),
        ("es", "aceite de oliva virgen", "aceite de oliva|aceite"),
        ("es", "pequeño mamífero", "mamífero"),
        ("es", "animal doméstico", "animal"),
        ("es", "frutas y verduras", ""),
        ("fr", "jus de pomme vert", "jus de pomme|jus"),
        ("fr", "petits pois", "pois"),
        ("fr", "être humain", "être"),
        ("fr", "chou-fleur", "chou"),
        ("fr", "porte-avions", ""),
    ],
)
def test_heads(code, term, heads):
    language = load_language(code)
    assert "|".join(language.heads(language.key(term))) == heads


@pytest.mark.parametrize(
    ("code", "term", "other"),
    [
        ("en", "ice-cream", "ice cream"),
        ("en", "ice cream", "icecream"),
        ("en", "icecream", "ice-cream"),
        ("en", "the dog", "dog"),
        ("en", "cheeses, blue", "blue cheese"),
        ("en", "cancer of the lung", "cancer of lung"),
        ("en", "colour", "color"),
        ("en", "CATS", "cat"),
        ("en", "blorpies", "blorpie"),
        ("es", "queso, azul", "queso azul"),
        ("es", "cancion", "canción"),
        ("fr", "Ecole", "école"),
    ],
)
def test_variants(code, term, other):
    language = load_language(code)
    assert other in [language.key(term), *language.variants(language.key(term))]


@pytest.mark.parametrize(
    ("code", "key", "other"),
    [
        ("fr", "cours", "cour"),
        ("es", "sabana", "sábana"),
        ("en", "vitamin a deficiency", "vitamin deficiency"),
    ],
)
def test_a_variant_is_never_another_concept(code, key, other):
    assert other not in load_language(code).variants(key)


@pytest.mark.parametrize(
    ("code", "term"),
    [
        ("en", "crohn's disease"),
        ("en", "1,2-dichloroethane"),
        ("es", "parte de la planta"),
        ("es", "era geológica"),
        ("es", "vitamina e"),
        ("fr", "cours d'eau"),
        ("fr", "cancer de l'estomac"),
        ("fr", "maladie de la peau"),
        ("fr", "vitamine a"),
    ],
)
def test_a_label_reads_as_the_term_did(code, term):
    language = load_language(code)
    assert language.label(language.key(term)) == term


def test_a_paragraph_pasted_as_a_term_has_no_heads_or_variants():
    key = "big dog " * 5000
    assert load_language("en").heads(key) == load_language("en").variants(key) == []
