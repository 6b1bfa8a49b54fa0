import pytest

from kindof.evidence.extract import find_senses
from kindof.evidence.findings import Role
from kindof.language import load_language

# A definition, and its heads in order: GENUS unless a role is named.
ENTRIES = {
    "en": {
        "A small, shy animal that eats seeds.": "animal",
        "(zoology) Any of several large birds of the coast.": "bird, COMPLEMENT coast",
        "1. A tool that cuts.": "tool",
        "A species of beetle.": "EMPTY species, beetle",
        "Any of a family of tropical trees.": "EMPTY family, tree",
        "A rare orchid species from Peru.": "orchid, COMPLEMENT peru",
        "In chemistry, a substance that burns.": "substance",
        "A door or gate that swings; a barrier.": "door, ALTERNATIVE gate, SYNONYM barrier",
        "The quality of being brave.": "quality",
        "A part of a machine.": "part, COMPLEMENT machine",
        "A group of islands.": "group, COMPLEMENT island",
        "A sailor's or fisherman's knife.": "knife",
        "A name given to several herbs.": "herb",
        "A slang term for a prison that floats.": "prison",
        "Doubt; uncertainty.": "SYNONYM doubt, SYNONYM uncertainty",
        "Same as Gannet.": "SYNONYM gannet",
        "Alternative spelling of colour.": "SYNONYM colour",
        "A long, thin rope that holds a sail.": "rope",
        "A second or later attempt.": "attempt",
        "A clerk responsible for the mail.": "clerk",
        "A present of money.": "present, COMPLEMENT money",
        "A second that is added to a day.": "second",
        "One who bakes.": "IMPLIED person",
        "That which binds.": "IMPLIED thing",
    },
    "es": {
        "Pequeño árbol que da frutos.": "árbol",
        "Cada uno de los huesos que sostienen el pecho.": "hueso",
        "Décimo mes que se cuenta.": "mes",
        "Cualquiera de varios miles de especies de insectos.": "EMPTY especie, insecto",
        "Especie de ave acuática.": "EMPTY especie, ave",
        "En un barco, cuerda que sujeta la vela.": "cuerda",
        "Acción y efecto de saltar.": "acción, ALTERNATIVE efecto",
        "Ser mitológico que vuela.": "ser",
        "Dícese del caballo que cojea.": "caballo",
        "Variante de alcancía.": "SYNONYM alcancía",
        "El que vende pan.": "IMPLIED persona",
        "Mamífero del orden de los roedores.": "mamífero, ALTERNATIVE roedor",
        "Lo que sobra.": "IMPLIED cosa",
    },
    "fr": {
        "Petit oiseau qui chante.": "oiseau",
        "Dixième mois qui se compte.": "mois",
        "Sorte de gâteau sec.": "EMPTY sorte, gâteau",
        "Nom donné, en Bretagne, à une galette épaisse.": "galette",
        "Terme de marine. Corde qui tient la voile.": "corde",
        "Se dit d'un cheval qui boite.": "cheval",
        "Partie d'une serrure.": "partie, COMPLEMENT serrure",
        "Synonyme de myrtille.": "SYNONYM myrtille",
        "Voyez luth.": "SYNONYM luth",
        "Celui, celle qui vend du pain.": "IMPLIED personne",
        "Ce qui reste.": "IMPLIED chose",
    },
}


@pytest.fixture
def senses(read):
    def senses(text, code="en", dictionary=True):
        passage, spell = read(text, load_language(code), "entries" if dictionary else "text")
        return find_senses(passage, load_language(code), dictionary), spell

    return senses


@pytest.mark.parametrize(
    ("code", "definition", "heads"), [(code, *entry) for code in ENTRIES for entry in ENTRIES[code].items()]
)
def test_the_heads_of_a_definition(senses, code, definition, heads):
    found, spell = senses(f"word\t{definition}", code)
    rows = [f"IMPLIED {term}" for term, which in found.implied.items() if len(which)]
    rows += [
        f"{Role(r).name} {spell(s)}"
        for s, r in zip(found.phrase, found.role, strict=True)
        if s[1] - s[0] == 1
    ]
    assert ", ".join(rows).replace("GENUS ", "") == heads


@pytest.mark.parametrize(
    ("code", "definition", "cuts"),
    [
        ("en", "A large wind instrument.", ["instrument", "wind instrument", "large wind instrument"]),
        ("en", "A unit of length.", ["unit", "unit of length"]),
        (
            "fr",
            "Instrument de musique ancien.",
            ["instrument", "instrument de musique", "instrument de musique ancien"],
        ),
    ],
)
def test_the_genus_comes_in_each_cut_head_first(senses, code, definition, cuts):
    found, spell = senses(f"word\t{definition}", code)
    assert list(map(spell, found.phrase[found.role == Role.GENUS])) == cuts


def test_the_body_leaves_out_labels_and_examples(senses):
    found, spell = senses("din\t(obsolete) A loud noise; as, a din of bells.\nrow (noun)\t(sport) A line.")
    assert list(map(spell, found.headword)) == ["din", "row"]
    assert list(map(spell, found.body)) == ["a loud noise", "a line ."]
    assert found.marginal.tolist() == [True, False]


def test_a_sense_may_define_a_phrase_made_from_its_headword(senses):
    found, spell = senses("chien\tChien de mer, petit requin.\nphoque\tChien de mer, animal marin.", "fr")
    assert list(map(spell, found.headword)) == ["chien de mer", "phoque"]
    assert spell(found.phrase[0]) == "requin"


@pytest.mark.parametrize(
    ("code", "text", "headwords", "genus"),
    [
        ("en", "The cougar, also called puma, is a large cat.", ["cougar", "puma"], "cat"),
        ("en", "Ann Lee (1901-1980) was a Welsh poet and painter.", ["Ann Lee"], "poet"),
        ("en", "In music, a canon or round is a kind of song.", ["canon", "round"], "song"),
        ("en", "Ferns (also known as brackens) are plants.", ["fern", "bracken"], "plant"),
        ("es", "La papa o patata es una planta comestible.", ["papa", "patata"], "planta"),
        ("fr", "Anne Roy, née le 2 mai 1901 à Lyon, est une actrice.", ["Anne Roy"], "actrice"),
    ],
)
def test_an_opening_sentence_defines_each_name_of_its_subject(senses, code, text, headwords, genus):
    found, spell = senses(text, code, dictionary=False)
    assert list(map(spell, found.headword)) == load_language(code).keys(headwords)
    for sense in range(len(headwords)):
        assert spell(found.phrase[(found.sense == sense) & (found.role == Role.GENUS)][0]) == genus


@pytest.mark.parametrize(
    "text",
    [
        "This is a book.",
        "A whale is not a fish.",
        "Rice is grown in water.",
        "We left. A cat is an animal.",
        "",
    ],
)
def test_other_openings_define_nothing(senses, text):
    assert not len(senses(text, dictionary=False)[0].headword)


def test_a_language_without_a_grammar_gives_nothing(senses):
    assert not len(senses("Katze\tEin Tier.", "de")[0].headword)
