import gzip
import pickle
import sys
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import kindof
from kindof import KindofError, Workbench
from kindof.cli import kindof as cli
from kindof.evidence.embeddings import Embeddings
from kindof.evidence.tables import Count
from kindof.evidence.terms import Terms
from kindof.evidence.vector_files import read_vectors
from kindof.language import load_language
from kindof.sources import open_evidence
from kindof.voters.embed import nearest_nouns

ROWS = "brie 1.0 0.0\ncafé 0.5 -2e-1\n"
NUMBERS = np.array([[1, 0], [0.5, -0.2]], np.float32)
BINARY = b"2 2\nbrie " + NUMBERS[0].tobytes() + "\ncafé ".encode() + NUMBERS[1].tobytes()


@pytest.fixture
def gensim():
    return pytest.importorskip("gensim", reason="the 'vectors' extra is not installed")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="words.vec"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def lines(vectors):
    return "".join(f"{word} {' '.join(map(str, vector))}\n" for word, vector in vectors.items())


@pytest.mark.parametrize(
    "content",
    [
        f"2 2\n{ROWS}",
        ROWS,
        f"\ufeff2 2\n\n{ROWS}\n".replace("\n", " \r\n"),
        ROWS.replace(" ", "\t"),
        gzip.compress(ROWS.encode()),
        BINARY,
    ],
    ids=["word2vec", "no header", "windows", "tabs", "gzip", "binary"],
)
def test_every_format_gives_the_same(saved, content, request):
    if content is BINARY:
        request.getfixturevalue("gensim")
    found = read_vectors(saved(content))
    assert found.words == ["brie", "café"]
    assert (found.vectors == NUMBERS).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no vectors"),
        (f"{ROWS}owl 1.0\n", "vec:3: expected a word and 2 numbers"),
        (f"{ROWS}owl 1.0 2.0 -3.0\n", "vec:3: expected a word and 2 numbers"),
        ("hyponym\thypernym\n", "vec:1: expected a word and its numbers"),
        (f"3 2\n{ROWS}", "has 2 of its 3 words"),
        (f"{ROWS}owl nan 1\n", "'owl' is not all finite"),
        (ROWS.encode("cp1252"), "not in UTF-8"),
        (ROWS.encode("utf-16"), "neither UTF-8 text"),
        ("2 99999999\n", "past the limit"),
        (pickle.dumps({"brie": [1, 0]}), "is a pickle"),
        (BINARY[:-3], "cut short|extra"),
    ],
)
def test_a_bad_file_gets_one_line(saved, content, message):
    with pytest.raises(KindofError, match=message) as raised:
        read_vectors(saved(content))
    assert "\n" not in str(raised.value)


def test_a_missing_file_is_named(index, tmp_path):
    with pytest.raises(KindofError, match=r"absent\.vec: cannot read"):
        Workbench(index=index, starter=False, vectors=tmp_path / "absent.vec")


def test_words_are_matched_to_keys(saved):
    given = {"Cheeses": [0, 1], "cheese": [1, 0], "Owls": [0, 1], "blue_cheese": [-1, 0], "barn": [1, 0]}
    found = Embeddings(saved(lines(given)), load_language("en"))
    vectors = found.vectors(["cheese", "owl", "blue cheese", "barn owl", "zorbel"])
    assert vectors == pytest.approx(np.array([[1, 0], [0, 1], [-1, 0], [0.5**0.5] * 2, [0, 0]]))


def test_the_embed_voter_takes_its_neighbours_from_them(saved, index):
    path = saved(lines({"zorbel": [1, 0.1], "hammer": [1, 0], "bread": [0, 1]}))
    evidence = Workbench(index=index, starter=False, vectors=path).evidence
    found = nearest_nouns(1, 100).of(Terms.of(evidence, ["zorbel"]))
    assert evidence.keys(found.indices) == ["hammer"]


def test_they_fill_in_only_the_vectors_that_are_missing(saved):
    evidence = open_evidence(None, "en", starter=True).naming(["zorbel"])
    ids = np.argsort(-evidence.counts(np.arange(evidence.size))[:, Count.CONTENT])[:1500]
    own = evidence.vectors(ids)
    turned = own @ np.linalg.qr(np.random.default_rng(0).standard_normal((own.shape[1],) * 2))[0]
    path = saved(
        lines({**dict(zip(evidence.keys(ids), turned.round(3), strict=True)), "zorbel": turned[500]})
    )
    evidence = replace(evidence, embeddings=Embeddings(path, evidence.language))
    assert (evidence.vectors(ids)[own.any(axis=1)] == own[own.any(axis=1)]).all()
    assert evidence.vectors(evidence.ids(["zorbel"]))[0] @ own[500] / 2 > 0.9


def test_vectors_of_another_language_are_refused(saved, taxonomy, index):
    with pytest.raises(KindofError, match="only 0 of its words are common in 'en'"):
        kindof.place("brie", taxonomy, index=index, starter=False, vectors=saved("zorbel 1.0 0.0\n"))


@pytest.mark.parametrize("model", ["skipgram", "cbow"])
def test_training_is_repeatable_and_guesses_from_subwords(gensim, index, tmp_path, model):
    one, other = tmp_path / "one.bin", tmp_path / "other.bin"
    for path in one, other:
        kindof.train_vectors(index, path, model=model, size=16, epochs=20)
    assert one.read_bytes() == other.read_bytes()
    misspelt, right, wrong = Embeddings(one, load_language("en")).vectors(["carpenterr", "carpenter", "lake"])
    assert misspelt @ right > misspelt @ wrong


def test_the_command_writes_lemmas_as_text(gensim, index, tmp_path):
    done = CliRunner().invoke(cli, ["vectors", "--index", str(index), "--out", str(tmp_path / "words.vec")])
    words = read_vectors(tmp_path / "words.vec").words
    assert f"vectors of {len(words)} words" in done.output
    assert {"door", "doors", "."} & set(words) == {"door"}


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("words.txt", {}, "written as .bin"),
        ("words.bin", {"model": "glove"}, "unknown model"),
        ("words.bin", {"min_count": 10**6}, "no word occurs"),
        ("absent/words.bin", {}, "cannot write"),
    ],
)
def test_a_bad_request_leaves_nothing(gensim, index, tmp_path, out, options, message):
    with pytest.raises(KindofError, match=message):
        kindof.train_vectors(index, tmp_path / out, **options)
    assert not list(tmp_path.iterdir())


def test_a_missing_extra_is_named(index, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models.fasttext", None)
    with pytest.raises(KindofError, match=r"\[vectors\]"):
        kindof.train_vectors(index, tmp_path / "words.bin")
