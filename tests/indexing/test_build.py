import gzip
import json
import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import kindof
from kindof import KindofError
from kindof.corpus.chunk import Chunk
from kindof.corpus.concordance import sample
from kindof.corpus.corpus import sentence_at
from kindof.corpus.shard import Shard
from kindof.evidence import census, distribution, merge
from kindof.evidence.findings import Relation
from kindof.evidence.pool import Evidence
from kindof.evidence.tables import Count, Tables
from kindof.evidence.terms import Terms
from kindof.indexing import shards
from kindof.indexing.manifest import open_index, read_manifest
from kindof.language import load_language

EN = load_language("en")
SPANISH = (
    "El queso de la sierra es un alimento que se hace con la leche de las ovejas y se vende en los pueblos.\n"
)
GERMAN = "Der Käse aus dem Tal wird mit der Milch von Kühen gemacht und ist auf dem Markt nicht sehr teuer.\n"
ENGLISH = (
    "The cheese of the hills is a food that is made with the milk of ewes and is sold in the villages.\n"
)


def terms_in(folder, *labels):
    return Terms.of(Evidence(EN).pooled_with(open_index(folder)[1]), labels)


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_the_tables_say_what_the_text_says(files, tmp_path, small_shards):
    texts, book = files
    kindof.index(texts, dictionaries=book, out=tmp_path / "ix")
    text = "".join(path.read_text() for path in texts)
    terms = terms_in(tmp_path / "ix", "brie", "barn owls", "feta", "chisel", "cheese", "singer")
    assert terms.counts[:2, Count.FREQUENCY].tolist() == [text.count("brie"), text.count("barn owl")]
    assert terms.hits(Relation.EXAMPLE)[0, terms.ids[4]] == text.count("as brie") + text.count("and brie")
    assert terms.senses.term.tolist() == [0, 5]
    assert {"cheese", "person"} <= set(terms.evidence.keys(terms.phrases.other))
    shares = dict(zip(terms.evidence.keys(terms.context[0].indices), terms.context[0].data, strict=True))
    assert shares["kitchen"] > 0.9 and "lake" not in shares
    likeness = terms.own_vectors @ terms.own_vectors[0]
    assert likeness[2] > max(likeness[1], likeness[3])


def test_the_bytes_do_not_depend_on_threads(files, tmp_path, small_shards, contents, monkeypatch):
    monkeypatch.setattr(distribution, "_BLOCK", 3000)
    for threads in 1, 3:
        kindof.index(files[0], dictionaries=files[1], out=tmp_path / str(threads), threads=threads)
    assert contents(tmp_path / "1") == contents(tmp_path / "3")


def test_appending_gives_the_answers_of_a_rebuild(files, tmp_path, answers, monkeypatch, run):
    texts, book = files
    second = written(tmp_path / "more" / book.name, "brie\tA white cheese.\nyak\tA wild ox.\n")
    tagged = written(
        tmp_path / "a.vert", "Herons\tNNS\theron\neat\tVVP\teat\nfeta\tNN\tfeta\n.\tSENT\t.\n" * 9
    )
    whole = kindof.index(
        [*texts[:2], tagged, *texts[2:]], dictionaries=[book, second], out=tmp_path / "whole"
    )
    monkeypatch.setattr(census, "_SLICE", 50)
    monkeypatch.setattr(merge, "_PENDING_HITS", 50)
    run("index", *texts[:2], tagged, "--dictionary", book, "--out", tmp_path / "grown")
    run("index", "--dictionary", second, "--out", tmp_path / "grown", "--append")
    run("index", *texts, "--out", tmp_path / "grown", "--append")
    assert answers(tmp_path / "grown") == answers(tmp_path / "whole")
    assert read_manifest(tmp_path / "grown").tokens == whole.tokens


def test_append_never_counts_text_twice(files, tmp_path, caplog):
    text, out = files[0][0], tmp_path / "ix"
    before = kindof.index(text, out=out)
    assert kindof.index([text, shutil.copy(text, tmp_path / "copy.txt")], out=out, append=True) == before
    assert "already holds it" in caplog.text
    written(text, text.read_text() + ENGLISH)
    with pytest.raises(KindofError, match="has changed since it was indexed"):
        kindof.index(text, out=out, append=True)
    with pytest.raises(KindofError, match="was made for 'en'"):
        kindof.index(written(tmp_path / "es.txt", SPANISH), out=out, append=True, lang="es")
    with pytest.raises(KindofError, match="no finished index"):
        kindof.index(text, out=tmp_path / "new", append=True)
    assert not (tmp_path / "new").exists()


def test_files_of_one_name_are_distinct_dictionaries(tmp_path):
    books = [
        written(tmp_path / name / "d.tsv", f"brie\tA {name} cheese.\nbrie\tA region.\n") for name in "ab"
    ]
    assert kindof.index(dictionaries=books, out=tmp_path / "ix").sources == ["d.tsv", "b/d.tsv"]
    assert terms_in(tmp_path / "ix", "brie").senses.order.tolist() == [0, 1, 0, 1]


def test_a_new_index_replaces_the_old_and_its_files(files, tmp_path, contents):
    kindof.index(files[0][0], out=tmp_path / "ix")
    written(tmp_path / "ix/notes.txt", "mine")
    kindof.index(files[0][1], out=tmp_path / "ix")
    kindof.index(files[0][1], out=tmp_path / "fresh")
    assert contents(tmp_path / "ix") == contents(tmp_path / "fresh") | {"notes.txt": b"mine"}


def test_an_index_inside_its_corpus_is_not_read(files, tmp_path):
    first = kindof.index(tmp_path, dictionaries=files[1], out=tmp_path / "ix")
    assert kindof.index(tmp_path, dictionaries=files[1], out=tmp_path / "ix") == first
    assert len(first.sources) == 7


def test_other_folders_and_files_are_not_written_to(files, tmp_path):
    before = sorted(tmp_path.iterdir())
    for out, cause in (tmp_path, "neither empty nor an index"), (files[1], "is a file"):
        with pytest.raises(KindofError, match=cause):
            kindof.index(files[0], out=out)
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the corpus is empty"),
        (b" \n\n", "the corpus is empty"),
        (None, "No such file"),
        (gzip.compress(ENGLISH.encode() * 99)[:-20], "truncated"),
        (bytes(range(256)) * 99, "in none of the formats"),
        (SPANISH.encode() * 5, "looks like 'es'"),
        ("".join(GERMAN.replace("Käse", f"Käse{n}") for n in range(50)).encode(), "not in the language 'en'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_corpus_is_named_and_leaves_nothing(tmp_path, files, content, cause):
    if content is not None:
        (tmp_path / "bad").write_bytes(content)
    with pytest.raises(KindofError, match=f"bad: .*{cause}"):
        kindof.index(tmp_path / "bad", dictionaries=files[1], out=tmp_path / "ix")
    assert not (tmp_path / "ix").exists()


@pytest.mark.parametrize(
    ("lang", "texts"),
    [
        ("en", ["brie"]),
        ("en", ["a la de " * 99]),
        ("en", ["\u00a0\u2003"]),
        ("en", ["Vive la différence de la vie."]),
        ("en", ["".join(f"zolpi{number}dem tartrate 5 mg, film-coated.\n" for number in range(500))]),
        ("en", [SPANISH * 100 + ENGLISH * 40]),
        ("en", [SPANISH * 9, ENGLISH]),
        ("pt", [SPANISH * 9]),
    ],
    ids=["one word", "few words", "no word", "tiny", "terms", "mixed", "mixed files", "no pack"],
)
def test_an_odd_but_honest_corpus_is_indexed(tmp_path, lang, texts):
    paths = [written(tmp_path / f"{number}.txt", text) for number, text in enumerate(texts)]
    kindof.index(paths, lang=lang, out=tmp_path / "ix")
    assert kindof.info(tmp_path / "ix", terms=["gnu"]).unknown == ["gnu"]


def test_a_users_pack_is_found_from_anywhere_and_names_the_shards(tmp_path, monkeypatch):
    pack = shutil.copytree(Path(__file__).parents[2] / "examples/german-pack", tmp_path / "pack")
    monkeypatch.chdir(tmp_path)
    first = kindof.index(written(tmp_path / "de.txt", GERMAN * 50), lang="./pack", out="ix")
    monkeypatch.chdir(tmp_path / "ix")
    assert kindof.info(".", terms=["Käse"]).coverage["in running text"] == 1
    written(pack / "language.toml", (pack / "language.toml").read_text("utf-8") + "\n# changed\n")
    shards.analysis_digest.cache_clear()
    with pytest.raises(KindofError, match="another release of kindof or of its pack"):
        kindof.index("-", out=".", append=True)
    assert kindof.index("../de.txt", lang="../pack", out=".").shards != first.shards


def test_info_and_standard_input(files, tmp_path, run):
    run("index", "-", "--dictionary", files[1], "--out", tmp_path / "ix", stdin=files[0][0].read_bytes())
    terms = written(tmp_path / "terms.txt", "Brie\nfeta\ngoat cheese\nquokka\n")
    lines = [
        " ".join(line.split())
        for line in run("info", "--index", tmp_path / "ix", "--terms", terms).split("\n")
    ]
    expected = {"definitions 3", "defined 1 25%", "in running text 2 50%", "with any of these 3 75%"}
    assert expected | {"no evidence for quokka", "read from standard input, book.tsv"} <= set(lines)
    assert "vectors" in run("info", "--lang", "es")


def test_every_real_format_goes_through_the_command(shared, tmp_path, run):
    real = shared / "formats/corpus"
    jobs = [[path, "--lang", path.name[:2]] for path in real.glob("conllu/*")]
    jobs += [[real / name] for name in ("vertical", "wikiextractor", "enwiki-table-markup.xml.bz2")]
    jobs += [[real / "enwiki-pages-articles.xml.bz2"], ["--dictionary", real / "kaikki-en-en-extract.jsonl"]]
    for words in jobs:
        run("index", *words, "--out", tmp_path / "ix")
        assert kindof.info(tmp_path / "ix").holdings["terms"] > 10


def test_the_stored_index_of_version_1_opens(tmp_path):
    folder = Path(__file__).parents[1] / "stored/index-1"
    terms, paths = terms_in(folder, "brie", "cheese"), open_index(folder)[1].shards
    assert sentence_at(paths, terms.senses.location[0]) == ("brie: A soft cheese.", "book.tsv")
    assert terms.hits(Relation.EXAMPLE)[0, terms.ids[1]] == 1
    assert sample(paths, ["brie"], 9).sizes.tolist() == [3]
    future = shutil.copytree(folder, tmp_path / "future") / "index.json"
    written(future, json.dumps(json.loads(future.read_text()) | {"version": 99}))
    with pytest.raises(KindofError, match="an index of version 99"):
        kindof.info(future.parent)


def test_counts_hold_ten_thousand_million_tokens():
    shard = shards.make_shard([Chunk("text", b"The ox, the ox and the ox eat the hay, the hay.\n", "t")], EN)
    huge = Shard({**shard.arrays, "tag_counts": shard.arrays["tag_counts"] * 10**8}, "text", ["t"])
    tables = Tables(merge.merge([lambda: huge] * 10))
    counts = tables.arrays["counts"][tables.terms.find(["ox", "the"]), Count.FREQUENCY]
    assert counts.tolist() == [3 * 10**9, 2**32 - 1]
    assert tables.tokens == 6 * 10**9


@pytest.mark.parametrize("pieces", [1, 4])
def test_past_the_cap_the_rarest_terms_go(monkeypatch, pieces):
    monkeypatch.setattr(census, "MOST_TERMS", 10)
    monkeypatch.setattr(census, "_SLICE", 7)
    lines = np.array([f"w{number}\n" for number in range(40) for _ in range(number)])
    chunks = [[Chunk("text", "".join(lines[part::pieces]).encode(), "t")] for part in range(pieces)]
    tables = Tables(merge.merge([partial(shards.make_shard, part, EN) for part in chunks]))
    assert sorted(tables.terms.keys()) == [f"w{number}" for number in range(30, 40)]
