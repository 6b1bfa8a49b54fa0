import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from kindof.errors import KindofError
from kindof.language import BUILT_IN, TOKEN, guess_language, load_language

ROOT = Path(__file__).parents[2]
GERMAN = ROOT / "examples" / "german-pack"


@pytest.mark.parametrize("name", ["EN", "en-GB", "en_us", " en ", "English", "eng"])
def test_names_of_a_built_in_language(name):
    assert load_language(name) is load_language("en")


def test_any_other_code_is_a_language_with_no_data():
    language = load_language("ca-ES")
    assert (language.code, language.folder, language.core, language.suffix_rules) == ("ca", None, (), ())


@pytest.mark.parametrize("name", ["", "klingon", "no/such/pack", "en-pack"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(KindofError, match="unknown language"):
        load_language(name)


@pytest.mark.parametrize("code", BUILT_IN)
def test_the_core_is_one_shallow_tree_in_every_language(code):
    language = load_language(code)
    assert [(c.id, c.parent) for c in language.core] == [(c.id, c.parent) for c in load_language("en").core]
    depths = {None: 0}
    for concept in language.core:
        depths[concept.id] = depths[concept.parent] + 1
    assert Counter(depths.values())[1] == 1
    assert max(depths.values()) <= 7
    assert len(language.core) > 300
    keys = Counter(language.key(label) for concept in language.core for label in concept.labels)
    assert [key for key, count in keys.items() if count > 1 or language.is_stop(key)] == []


@pytest.mark.parametrize("code", BUILT_IN)
def test_each_suffix_rule_alone_claims_its_example(code):
    language = load_language(code)
    assert 20 <= len(language.suffix_rules) <= 30
    for rule in language.suffix_rules:
        assert next(r for r in language.suffix_rules if r.pattern.search(language.key(rule.example))) == rule


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("the wolf is a wild animal that lives in the forests of the north", "en"),
        ("el lobo es un animal salvaje que vive en los bosques del norte", "es"),
        ("le loup est un animal sauvage qui vit dans les forêts du nord", "fr"),
        ("der wolf ist ein wildes tier, das in den wäldern des nordens lebt", None),
        ("", None),
    ],
)
def test_guessing_the_language(text, code):
    assert guess_language(Counter(TOKEN.findall(text))) == code


def test_the_german_pack():
    german = load_language(GERMAN)
    assert german.code == "de"
    assert german.keys(["Bäume", "Hunde", "Krankheiten", "Kinder"]) == ["baum", "hund", "krankheit", "kind"]
    assert {concept.id: concept.parent for concept in german.core}["bird"] == "animal"
    assert german.suffix_rules[2].pattern.search("birnbaum")


def test_every_file_of_a_pack_is_optional(tmp_path):
    assert load_language(tmp_path).keys(["Dogs"]) == ["dogs"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_saved_on_windows(tmp_path, encoding):
    for path in shutil.copytree(GERMAN, tmp_path / "pack").iterdir():
        text = path.read_text("utf-8").replace("Gegenstand, Ding", '"Gegenstand, Ding"')
        path.write_text(text, encoding, newline="\r\n")
    language = load_language(tmp_path / "pack")
    assert (language.core, language.key("Vögel")) == (load_language(GERMAN).core, "vogel")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("language.toml", "head_frist = true", "language.toml: unknown setting 'head_frist'"),
        ("language.toml", "head_first = 'yes'", "head_first must be a bool"),
        ("language.toml", "[words]\nARTICLE = 'the'", "unknown tag 'ARTICLE'"),
        ("language.toml", "[words]\nAUX.be = 'is'", "quote a key that has a dot"),
        ("language.toml", "[singulars]\ns = ''", "a list of replacements"),
        ("language.toml", "[words", "language.toml: Expected ']'"),
        ("lexicon.tsv", "\ndogs dog NOUN", "lexicon.tsv:2: expected 3 columns"),
        ("lexicon.tsv", "dogs\tdog\tNN", "lexicon.tsv:1: unknown tag 'NN'"),
        ("lexicon.tsv.gz", "not compressed", "lexicon.tsv.gz: cannot read"),
        ("core.tsv", "unicorn\tEinhorn", "core.tsv:1: 'unicorn' is not a concept"),
        ("suffixes.tsv", "tree\tbaum\tApfelbaum", "suffixes.tsv:1: 'tree' has no label"),
        ("suffixes.tsv", "tree\t(baum\tApfelbaum", "suffixes.tsv:1: missing )"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_place_and_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(KindofError, match=re.escape(message)):
        language = load_language(tmp_path)
        language.key("dogs"), language.suffix_rules


def test_noun_lemmas_reach_96_percent_on_the_treebanks(shared):
    command = [sys.executable, ROOT / "benchmarks" / "language.py", shared / "formats" / "corpus" / "conllu"]
    rows = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[2:]
    assert [float(row.split("|")[-2]) >= 96 for row in rows] == [True] * 3
