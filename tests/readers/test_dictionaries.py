import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kindof.corpus.readers.formats.table import is_tidy
from kindof.errors import KindofError
from kindof.tables import write_table

ROWS = [("brie", "Fromage à pâte molle, affiné."), ("pâté", "Préparation de viande hachée.")]
CLEAN = "".join(f"{word}\t{definition}\n" for word, definition in ROWS)
SEMICOLONS = CLEAN.replace("\t", ";")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.tsv", CLEAN),
        ("d.tsv.gz", gzip.compress(CLEAN.encode())),
        ("d.txt", CLEAN.replace("\n", "\r\n").encode("utf-16")),
        ("d.tsv", "\n" + CLEAN.replace("\t", " \t ").replace("\n", "\n\t\n")),
        ("d.tsv", "Headword\tDefinition\n" + CLEAN),
        ("d.tsv", "".join(f'"{word}"\t"{definition}"\n' for word, definition in ROWS)),
        ("d.csv", SEMICOLONS),
        ("d.csv", ("Mon glossaire;\n;\nTerme;Définition\n" + SEMICOLONS).encode("cp1252")),
        ("d.csv", "definition,id,term\n" + "".join(f'"{text}",1,{word}\n' for word, text in ROWS)),
    ],
)
def test_tables_as_people_save_them(read, name, content):
    assert read(name, content, dictionary=True) == CLEAN


def test_incomplete_rows_are_reported(read, caplog):
    assert read("d.tsv", CLEAN * 10 + "feta\n", dictionary=True) == CLEAN * 10
    assert "d.tsv: 1 of its rows" in caplog.text


def test_workbook(read, tmp_path):
    write_table(tmp_path / "d.xlsx", ["Terme", "Définition"], ROWS)
    assert read("d.xlsx", (tmp_path / "d.xlsx").read_bytes(), dictionary=True) == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("brie\tnoun\tA cheese.\n", r"d\.tsv:1: has over two columns"),
        ("A soft and pale cheese.\tbrie\n", "definitions where headwords should be"),
        ("brie\nfeta\n", "no row with both"),
        ("<html><p>brie, a cheese</p>", "none of the formats"),
    ],
)
def test_what_is_no_dictionary(read, content, message):
    with pytest.raises(KindofError, match=message):
        read("d.tsv", content, dictionary=True)


@given(st.lists(st.sampled_from(["a\tb\n", "a\tb c\n", "a", "\t", " ", "\n"])))
def test_the_tidiness_check_equals_its_literal_twin(parts):
    block = "".join(parts) + "a\tb\n"
    rows = [line.split("\t") for line in block[:-1].split("\n")]
    expected = all(len(row) == 2 and all(cell and cell == cell.strip() for cell in row) for row in rows)
    assert is_tidy(block.encode()) == expected


def word(name, *senses, pos="noun", lang="en"):
    return json.dumps({"word": name, "lang_code": lang, "pos": pos, "senses": senses}) + "\n"


WIKTEXTRACT = "".join(
    [
        '{"title": "Brie", "redirect": "brie"}\n',
        word(
            "curd",
            {"glosses": ["Thickened milk."], "tags": ["uncountable"]},
            {"glosses": ["A lump."], "tags": ["countable", "obsolete"]},
            {
                "glosses": ["Thickened milk.", "A spread."],
                "raw_glosses": ["Thickened milk.", "(UK) A spread."],
            },
            {"tags": ["no-gloss"]},
        ),
        word("curds", {"glosses": ["plural of curd"], "form_of": [{"word": "curd"}]}),
        word("curd", {"glosses": ["To thicken."]}, pos="verb"),
        word("queso", {"glosses": ["Leche cuajada."]}, lang="es"),
    ]
)


def test_wiktextract(read):
    english = read("k.jsonl", WIKTEXTRACT, dictionary=True)
    assert english == "curd\tThickened milk.\ncurd\t(obsolete) A lump.\ncurd\t(UK) A spread.\n"
    assert read("k", WIKTEXTRACT, dictionary=True, lang="es") == "queso\tLeche cuajada.\n"
    with pytest.raises(KindofError, match="no Wiktextract noun entry in the language 'fr'"):
        read("k.jsonl", WIKTEXTRACT, dictionary=True, lang="fr")


def test_a_corpus_format_does_not_bind_dictionaries(read):
    assert read("d.tsv", CLEAN, dictionary=True, format="jsonl") == CLEAN
