import pytest

from kindof.evidence.extract import noun_phrases
from kindof.language import load_language


@pytest.mark.parametrize(
    ("code", "text", "terms"),
    [
        ("en", "They sell a famous goat cheese.", ["goat cheese", "famous goat cheese"]),
        ("en", "She drew a coat of arms for Mary Jane Baker.", ["coat of arms", "Mary Jane Baker"]),
        ("en", "We have many other cheeses.", []),
        ("es", "Compró una máquina de vapor y un reloj eléctrico.", ["máquina de vapor", "reloj eléctrico"]),
        ("fr", "Il voit un moulin à vent et une lampe électrique.", ["moulin à vent", "lampe électrique"]),
        ("de", "Sie verkaufen frischen Käse.", []),
    ],
)
def test_candidates(read, code, text, terms):
    language = load_language(code)
    passage, spell = read(text, language)
    assert list(map(spell, noun_phrases(passage, language))) == language.keys(terms)
